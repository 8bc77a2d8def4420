"""The sentences over the table at each step, and the one under the page's title."""

from golfcli.display import announcements
from golfcli.display.narration import Narrator
from golfcli.display.story import latest_moment
from golfcli.display.style import Style
from golfcli.game.cards import UNSEEN, Card, card_name
from golfcli.game.hole import Hole, View
from golfcli.game.moves import DISCARD
from golfcli.game.result import Result
from golfcli.logs.models import Log
from golfcli.pages.render import signed
from golfcli.rulesets.play_words import power_words


class _Prose(Style):
    def card(self, card: Card) -> str:
        return "a card" if card == UNSEEN else f"the {card_name(card)}"

    def number(self, number: int) -> str:
        return signed(number)


class Captions:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._narrator = Narrator(log.names, _Prose())

    def deal(self, hole: Hole) -> str:
        return self._narrator.starts(hole.rules, hole.first)

    def move(self, hole: Hole, viewer: int, before: View, after: View) -> str:
        """Describe the latest move, naming only the cards that this viewer has seen."""
        moment = latest_moment(hole, before.phase, viewer)
        event, told = moment.event, self._narrator.tell([moment], before)
        gives_a_power = event.move == DISCARD and after.phase in ("look", "pick")
        if gives_a_power and event.card and (power := hole.rules.power_of(event.card)):
            who = self._narrator.who(event.seat)
            return f"{told} Its power lets {who} {power_words(power, 'their')}."
        return told

    def scores(self, result: Result) -> str:
        narrator = self._narrator
        extras = map(narrator.adjusted, result.adjustments)
        return " ".join([narrator.ending(result), "All cards are turned up.", *extras])

    def outcome(self) -> str:
        return announcements.outcome(self._narrator, self._log)
