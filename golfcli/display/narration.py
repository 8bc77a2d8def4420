"""Puts moves and their consequences into sentences. It names only the cards that it is given."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golfcli.display.style import PLAIN, Style
from golfcli.game.adjustments import Adjustment
from golfcli.game.cards import Card
from golfcli.game.moves import Event, Note
from golfcli.game.position import ONLOOKER
from golfcli.game.result import Result
from golfcli.game.rules import Rules
from golfcli.game.text import listed

_ACTIONS = {
    "flip": "turned up {card} in slot {slot}",
    "peek": "peeked at {card_in}slot {slot}",
    "draw": "drew {card}",
    "take": "took {card}",
    "swap": "swapped {placed} for {card} in slot {slot}",
    "discard": "discarded {thrown}",
    "knock": "knocked",
    "pass": "passed",
    "look": "looked at {card_in}{owners} slot {slot}",
    "pick": "picked {own} slot {slot}",
    "exchange": "exchanged it for {owners} slot {slot}",
    "claim": "claimed slot {slot}",
    "replace": "claimed slot {slot} as a match",
    "snap": "snapped {card} from {owners} slot {slot}",
    "give": "filled the gap with {own} slot {slot}",
}
_CONSEQUENCES = {
    "reshuffled": "The stock had run out, so the discards were shuffled into a new one.",
    "removed": "{Who} matched {cards}, which went on the discard pile.",
    "closed": "That closes the hole.",
    "claim-right": "Right: {cards} left slots {slots}, and the new card is in slot {last_slot}.",
    "claim-wrong": "Wrong: slots {slots} hold {cards}. They stay, and the new card is discarded.",
    "snap-right": "A match: it goes on the pile.",
    "snap-wrong": "No match: it stays where it is.",
    "penalty": "{Who} got a penalty card, unseen, in slot {last_slot}.",
}
_REASONS = {
    "set-bonus": "bonus for matched columns of one rank",
    "match-value": "a match that has a value of its own",
    "zero-hand": "a hand of exactly this total scores nothing",
    "kamikaze": "kamikaze hand at the table",
    "closer-doubles": "doubled for closing without the lowest hand",
    "closer-penalty": "penalty for closing without the lowest hand",
    "lowest-scores-zero": "the lowest hand scores nothing",
    "closer-bonus": "bonus for closing with the lowest hand",
    "total-reset": "the total landed exactly on a number that drops",
}


class Narrator(NamedTuple):
    """Tells a game between these players. The seat `you`, if any, is called "You"."""

    names: Sequence[str]
    style: Style = PLAIN
    you: int = ONLOOKER

    def move(self, event: Event, notes: Sequence[Note] = (), placed: Card | None = None) -> str:
        """Describe a move and its consequences. `placed` is the card swapped in, if seen."""
        told = [f"{self.who(event.seat)} {self.deed(event, placed)}.", *self.notes(notes)]
        return " ".join(told)

    def deed(self, event: Event, placed: Card | None = None, held_named: bool = False) -> str:
        """Describe a move without its player: `took [QS]`. A card just named is `it`."""
        card = self.style.card(event.card) if event.card else "a card"
        return _ACTIONS[event.move.kind].format(
            card=card,
            card_in=f"{card} in " if event.card else "",
            placed=self.style.card(placed) if placed and not held_named else "it",
            thrown="it" if held_named else card,
            slot=event.move.slot,
            own=self.whose(event.seat, event.seat),
            owners=self.whose(event.move.owner or event.seat, event.seat),
        )

    def notes(self, notes: Sequence[Note]) -> list[str]:
        return [self._note(note) for note in notes]

    def _note(self, note: Note) -> str:
        return _CONSEQUENCES[note.kind].format(
            Who=self.who(note.seat),
            cards=listed(map(self.style.card, note.cards)),
            slots=listed(note.slots),
            last_slot=note.slots[-1] if note.slots else None,
        )

    def adjustment(self, adjustment: Adjustment) -> str:
        """Describe an adjustment, as in `+5: penalty for closing without the lowest hand`."""
        return f"{self.style.words(f'{adjustment.points:+}')}: {_REASONS[adjustment.reason]}"

    def last_turns(self, rules: Rules, closer: int) -> Iterator[str]:
        if rules.last_turns:
            others = [seat for seat in range(1, len(self.names) + 1) if seat != closer]
            if others == [self.you]:
                yield "You get one last turn."
            else:
                who = self.who(others[0]) if len(others) == 1 else "Everyone else"
                yield f"{who} gets one last turn."

    def ending(self, result: Result) -> str:
        if result.end == "limit" or result.closed_by is None:
            return "The turn limit was reached."
        return f"{self.who(result.closed_by)} {'knocked' if result.end == 'knock' else 'went out'}."

    def winners(self, seats: Sequence[int], totals: Sequence[int]) -> str:
        total = self.style.number(totals[seats[0] - 1])
        if len(seats) > 1:
            return f"{listed(map(self.who, seats))} share the win with {total}."
        return f"{self.who(seats[0])} {'win' if seats[0] == self.you else 'wins'} with {total}."

    def final_result(self, seats: Sequence[int], totals: Sequence[int]) -> str:
        """Name the winners of a finished game, and say why anyone who tied with them lost."""
        level = (seat for seat, total in enumerate(totals, 1) if total == min(totals))
        told = [self.winners(seats, totals)]
        told += (
            f"{self.who(seat)} closed, and lost the tie." for seat in level if seat not in seats
        )
        return " ".join(told)

    def who(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat - 1]

    def whose(self, seat: int, doer: int | None = None) -> str:
        if seat == self.you:
            return "your"
        return "their own" if seat == doer else f"{self.names[seat - 1]}'s"
