"""The sentence over the table at each step, and the one under the page's title."""

from golfcli.display import announcements
from golfcli.display.narration import Narrator
from golfcli.display.story import latest_event, placed
from golfcli.display.style import Style
from golfcli.game.cards import Card, card_name
from golfcli.game.hole import Hole, View
from golfcli.game.moves import PASS
from golfcli.game.result import Result
from golfcli.logs.models import Log
from golfcli.pages.render import signed

_DECLINED = {"snap": "did not snap", "flip": "turned no card up"}


class _Prose(Style):
    def card(self, card: Card) -> str:
        return f"the {card_name(card)}"

    def number(self, number: int) -> str:
        return signed(number)


class Captions:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._narrator = Narrator(log.names, _Prose())

    def deal(self, hole: Hole) -> str:
        return f"{self._narrator.who(hole.first)} starts."

    def move(self, hole: Hole, viewer: int, before: View, after: View) -> str:
        """The latest move, with only those cards that this viewer saw."""
        event = latest_event(hole, viewer)
        if event.move == PASS:
            declined = _DECLINED.get(before.phase, "passed up the power")
            return f"{self._narrator.who(event.seat)} {declined}."
        return self._narrator.move(event, hole.notes, placed(event, after))

    def scores(self, result: Result) -> str:
        narrator = self._narrator
        extras = (f"{narrator.who(a.seat)} {narrator.adjustment(a)}." for a in result.adjustments)
        return " ".join([narrator.ending(result), "All cards are turned up.", *extras])

    def outcome(self) -> str:
        return announcements.outcome(self._narrator, self._log)
