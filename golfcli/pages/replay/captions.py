"""The sentences over the table at each step, and the one under the page's title."""

from golfcli.display import announcements
from golfcli.display.narration import Narrator
from golfcli.display.story import latest_event, placed
from golfcli.display.style import Style
from golfcli.game.cards import UNSEEN, Card, card_name
from golfcli.game.hole import Hole, View
from golfcli.game.moves import DISCARD, PASS, Event, Spot, slot_of, spot_of
from golfcli.game.result import Result
from golfcli.logs.models import Log
from golfcli.pages.render import signed
from golfcli.rulesets.play_words import power_words

_DECLINED = {
    "snap": "did not snap",
    "flip": "turned no card up",
    "look": "chose not to look at a card",
    "pick": "chose not to exchange",
}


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
        opens = hole.phase == "opening" and hole.rules.first_turn != "usual"
        return f"{self._narrator.who(hole.seat)} {'opens first' if opens else 'starts'}."

    def move(self, hole: Hole, viewer: int, before: View, after: View) -> str:
        """Describe the latest move, naming only the cards that this viewer has seen."""
        event = latest_event(hole, viewer)
        who = self._narrator.who(event.seat)
        if event.move == PASS:
            return f"{who} {_DECLINED.get(before.phase, 'passed')}."
        if event.move.kind in ("look", "pick", "exchange", "give"):
            deed = self._power_move(event, before, after)
            return " ".join([f"{who} {deed}.", *self._narrator.notes(hole.notes)])
        told = self._narrator.move(event, hole.notes, placed(event, after))
        gives_a_power = event.move == DISCARD and after.phase in ("look", "pick")
        if gives_a_power and event.card and (power := hole.rules.power_of(event.card)):
            return f"{told} Its power lets {who} {power_words(power, 'their')}."
        return told

    def scores(self, result: Result) -> str:
        narrator = self._narrator
        extras = (f"{narrator.who(a.seat)} {narrator.adjustment(a)}." for a in result.adjustments)
        return " ".join([narrator.ending(result), "All cards are turned up.", *extras])

    def outcome(self) -> str:
        return announcements.outcome(self._narrator, self._log)

    def _power_move(self, event: Event, before: View, after: View) -> str:
        """Describe a look, a pick, an exchange or a gift, with the place and card of each side."""
        seat, move = event.seat, event.move

        def place(spot: Spot, view: View = before) -> str:
            owner, slot = spot
            card = view.grids[owner - 1][slot - 1]
            known = f" ({self._narrator.style.card(card)})" if card and card != UNSEEN else ""
            return f"{self._narrator.whose(owner, seat)} slot {slot}{known}"

        if move.kind == "look":
            return f"used the power to look at {place(spot_of(move), after)}"
        if move.kind == "pick":
            return f"chose {place((seat, slot_of(move)))} to exchange with another player's card"
        if move.kind == "exchange":
            return f"exchanged {place(before.chosen[0])} with {place(spot_of(move))}"
        return f"moved {place((seat, slot_of(move)))} into the gap at {place(before.chosen[0])}"
