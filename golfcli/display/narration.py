"""Puts moves and their consequences into sentences. It names only the cards that it is given."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golfcli.display.style import PLAIN, Style
from golfcli.game.adjustments import Adjustment
from golfcli.game.cards import UNSEEN, Card
from golfcli.game.hole import View
from golfcli.game.moves import DISCARD, PASS, Event, Note, Phase, Spot
from golfcli.game.position import ONLOOKER
from golfcli.game.result import Result
from golfcli.game.rules import Rules
from golfcli.game.text import listed

_DEEDS = {
    "flip": ("turned up", "{card} in slot {slot}"),
    "peek": ("peeked at", "{card_in}slot {slot}"),
    "draw": ("drew", "{card}"),
    "take": ("took", "{card}"),
    "swap": ("swapped", "{placed} for {card} in slot {slot}"),
    "discard": ("discarded", "{thrown}"),
    "knock": ("knocked", ""),
    "pass": ("passed", ""),
    "look": ("looked at", "{card_in}{spot}"),
    "pick": ("picked", "{spot_and_card}"),
    "exchange": ("exchanged", "{picked} for {spot_and_card}"),
    "claim": ("claimed", "slot {slot}"),
    "replace": ("claimed", "slot {slot} as a match"),
    "snap": ("snapped", "{card} from {spot}"),
    "give": ("filled the gap with", "{spot_and_card}"),
}
_DECLINED = {
    "snap": "did not snap",
    "flip": "turned no card up",
    "look": "chose not to look at a card",
    "pick": "chose not to exchange cards",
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


class Moment(NamedTuple):
    """One move, with only those cards that one viewer saw."""

    number: int
    phase: Phase
    event: Event
    placed: Card | None
    """The card that a swap put in."""
    notes: Sequence[Note]


class Narrator(NamedTuple):
    """Tells a game between these players. The seat `you`, if any, is called "You"."""

    names: Sequence[str]
    style: Style = PLAIN
    you: int = ONLOOKER

    def tell(self, run: Sequence[Moment], before: View | None = None) -> str:
        """Return one player's run of moves as a sentence, followed by what it caused.

        With the view from `before` them, it also names the face-down cards that were moved.
        """
        first, *rest = run
        picked_up = first.event.move.kind in ("draw", "take")
        if picked_up and rest and not first.event.card:  # the next move may have shown it
            shown = rest[0].event.card if rest[0].event.move == DISCARD else rest[0].placed
            first = first._replace(event=first.event._replace(card=shown))
        deeds = [self._deed(moment, before, held_named=picked_up) for moment in (first, *rest)]
        told = [
            what if at and first.phase == "opening" else f"{verb} {what}".rstrip()
            for at, (verb, what) in enumerate(deeds)
        ]
        sentence = f"{self.who(first.event.seat)} {listed(told)}."
        return " ".join([sentence, *map(self._note, run[-1].notes)])

    def _deed(self, moment: Moment, before: View | None, *, held_named: bool) -> tuple[str, str]:
        """Return a move's verb and its object. A card that has just been named is `it`."""
        _, phase, (seat, move, shown), placed, _ = moment
        if move == PASS and phase in _DECLINED:
            return _DECLINED[phase], ""
        card = self.style.card(shown) if shown else "a card"
        spot = move.owner or seat, move.slot or 0
        verb, what = _DEEDS[move.kind]
        return verb, what.format(
            card=card,
            card_in=f"{card} in " if shown else "",
            placed=self.style.card(placed) if placed and not held_named else "it",
            thrown="it" if held_named else card,
            slot=move.slot,
            spot=self._spot(spot, seat),
            spot_and_card=self._spot(spot, seat, before),
            picked=self._spot(before.chosen[0], seat, before) if before and before.chosen else "it",
        )

    def _spot(self, spot: Spot, doer: int, view: View | None = None) -> str:
        owner, slot = spot
        card = view.grids[owner - 1][slot - 1] if view and slot else None
        known = f" ({self.style.card(card)})" if card and card != UNSEEN else ""
        return f"{self.whose(owner, doer)} slot {slot}{known}"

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

    def adjusted(self, adjustment: Adjustment) -> str:
        return f"{self.who(adjustment.seat)} {self.adjustment(adjustment)}."

    def starts(self, rules: Rules, first: int) -> str:
        # By some rules the opening cards decide who takes the first turn.
        verb = "play" if rules.first_turn == "usual" else "open"
        return f"{self.who(first)} {verb}{'' if first == self.you else 's'} first."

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
