"""The sentence over the table at each step, and the one under the page's title."""

from golfcli.game.cards import UNSEEN, Card, card_name
from golfcli.game.hole import Hole
from golfcli.game.moves import PASS
from golfcli.game.result import Result
from golfcli.game.text import counted
from golfcli.game.view import View
from golfcli.pages.render import signed
from golfcli.record.models import Log
from golfcli.table.narration import Narrator
from golfcli.table.page.scene import ALL_CARDS
from golfcli.table.style import Style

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
        event = hole.events[-1] if viewer == ALL_CARDS else hole.event_seen_by(viewer)
        if event.move == PASS:
            declined = _DECLINED.get(before.phase, "passed up the power")
            return f"{self._narrator.who(event.seat)} {declined}."
        slot = event.move.slot
        placed = after.grids[event.seat - 1][slot - 1] if slot and not event.move.owner else None
        return self._narrator.move(event, hole.notes, None if placed == UNSEEN else placed)

    def scores(self, result: Result) -> str:
        narrator = self._narrator
        extras = (f"{narrator.who(a.seat)} {narrator.adjustment(a)}." for a in result.adjustments)
        return " ".join([narrator.ending(result), "All cards are turned up.", *extras])

    def outcome(self) -> str:
        """How the game stands, by a log that has passed its audit."""
        log = self._log
        if log.status == "unfinished":
            scored = sum(hole.result is not None for hole in log.holes)
            return f"Unfinished, with {counted(scored, 'hole')} scored."
        won = self._narrator.winners(log.winners, log.totals)
        if log.forfeit:
            return f"{self._narrator.who(log.forfeit.seat)} forfeited ({log.forfeit.reason}). {won}"
        return won
