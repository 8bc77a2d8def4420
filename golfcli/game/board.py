"""The whole state of a hole as plain data, and the acts that move its cards. It judges nothing.

Cards are tracked by number, in the order in which they were shuffled, so a card can move about
while its face is unknown. A reshuffle gives its cards new numbers.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import NamedTuple, TypeAlias

from golfcli.game.cards import UNSEEN, Card, Layout
from golfcli.game.deal import Shuffle
from golfcli.game.errors import GolfError
from golfcli.game.moves import PRIVATE_KINDS, Event, Move, Note, Phase, Spot, fast_tuple
from golfcli.game.position import EVERYONE, IN_HAND, Known, Reshuffle, usual_end
from golfcli.game.result import Carryover, End, Result
from golfcli.game.rules import MOST_PLAYERS, Power, Rules

Reveal: TypeAlias = Callable[[int, int, int, int | None], Card]
"""Is told each time that the rules show a card, and returns it, or `"??"` if it is not known here.

Its arguments are the hole, the round of shuffling, the card's index in that shuffle, and the seat
that sees it, or `None` for everyone.
"""

_SEATS = tuple(range(MOST_PLAYERS + 1))


class UnknownCardError(GolfError):
    """The rules show a card to everyone, but its face is not known. The hole cannot go on."""


class Pool(NamedTuple):
    """Any of these cards is as likely as another to lie in any of these spots, or in the stock."""

    cards: list[Card]
    spots: list[Spot]


@dataclass(eq=False, slots=True)
class Board:
    """What views need is kept up to date here, since a match makes a view for every move."""

    rules: Rules
    hole: int
    first: int
    totals: tuple[int, ...]
    carryover: Carryover
    shuffle: Shuffle
    reveal: Reveal | None
    turns_left: int

    # The cards, by number.
    faces: list[Card] = field(default_factory=list)
    seen_by: list[int] = field(default_factory=list)
    has_unknown_cards: bool = False
    rounds: tuple[tuple[int, Sequence[Card]], ...] = ()
    """For each shuffle, its first card's number and the cards that went into it."""

    # Where they lie. The lists of tuples are by seat, then by slot.
    grids: list[list[int | None]] = field(default_factory=list)
    shown: list[Layout] = field(default_factory=list)
    """What everyone knows of each grid."""
    filled: list[tuple[int, ...]] = field(default_factory=list)
    face_down: list[tuple[int, ...]] = field(default_factory=list)
    known: Known = ()
    next_card: int = 0
    """The stock is this card and all with higher numbers."""
    pile: list[int] = field(default_factory=list)
    discards: tuple[Card, ...] = ()
    """The faces of the pile."""
    held: int | None = None

    # The decision that is due.
    seat: int = 0
    phase: Phase = "opening"
    legal: tuple[Move, ...] = ()
    turn_of: int = 0
    power: Power | None = None
    looked: tuple[Spot, ...] = ()
    chosen: tuple[Spot, ...] = ()

    # The end.
    closed_by: int | None = None
    last_seat: int = 0
    """The last turns go round as far as this seat: the one in whose turn the hole was closed."""
    end: End = "limit"
    result: Result | None = None

    # What has happened.
    events: list[Event] = field(default_factory=list)
    public_events: list[Event] = field(default_factory=list)
    latest_move_of: list[int] = field(default_factory=lambda: [-1] * (MOST_PLAYERS + 1))
    """By seat, an index into the events."""
    earlier_moves: int = 0
    """How many moves came before `events`, in a hole that was set up from a position."""
    notes: tuple[Note, ...] = ()
    has_details: bool = True
    """False while a view's `details` are sure to be empty, apart from `known` and `taken`."""

    def copy(self) -> "Board":
        twin = Board(*_all_fields(self))
        twin.faces, twin.seen_by, twin.pile = self.faces[:], self.seen_by[:], self.pile[:]
        twin.grids, twin.shown = [grid[:] for grid in self.grids], self.shown[:]
        twin.filled, twin.face_down = self.filled[:], self.face_down[:]
        twin.events, twin.public_events = self.events[:], self.public_events[:]
        twin.latest_move_of = self.latest_move_of[:]
        return twin

    # Seats.

    def seats_from(self, seat: int) -> tuple[int, ...]:
        """Return every seat in playing order, starting with this one."""
        return _SEATS[seat : len(self.totals) + 1] + _SEATS[1:seat]

    def within_reach(self, seat: int) -> bool:
        """Whether powers and snaps may touch this seat's cards."""
        return not (self.rules.closer_protected and seat == self.closed_by)

    def record(self, move: Move, card: Card | None = None) -> None:
        seat, events = self.seat, self.events
        self.latest_move_of[seat] = len(events)
        events.append(event := fast_tuple(Event, (seat, move, card)))
        if move.kind in PRIVATE_KINDS:
            event = fast_tuple(Event, (seat, move, None))
        self.public_events.append(event)

    def note(self, note: Note) -> None:
        self.notes += (note,)

    def close(self, seat: int, how: End) -> None:
        """Close the hole, unless it is closed already."""
        if self.closed_by is None:
            self.closed_by, self.end, self.last_seat = seat, how, self.turn_of
            self.has_details |= how != usual_end(self.rules, seat)
            self.note(Note("closed", seat))

    # The stock and the pile.

    def deal(self) -> None:
        players, slots = len(self.totals), self.rules.slots
        self._shuffle_into_stock(self.rules.deck(players))
        self.has_details = bool(self.rules.features) or any(self.carryover)
        self.next_card = dealt = players * slots
        self.grids = [
            [*range((seat - self.first) % players, dealt, players)] for seat in self.seats_from(1)
        ]
        self.shown = [(UNSEEN,) * slots] * players
        self.filled = [tuple(range(1, slots + 1))] * players
        self.face_down = self.filled[:]
        if self.rules.start_discard:
            self.discard(self.draw())

    def add_round(self, cards: Sequence[Card], order: Sequence[Card]) -> None:
        """Number the cards of one shuffle, which came out in this order."""
        self.rounds += ((len(self.faces), cards),)
        self.faces += order
        self.seen_by += [0] * len(order)

    def _shuffle_into_stock(self, cards: Sequence[Card]) -> None:
        order = self.shuffle(self.hole, len(self.rounds), cards)
        self.next_card = len(self.faces)
        self.add_round(cards, order)
        self.has_unknown_cards |= bool(self.reveal) or UNSEEN in order

    def can_draw(self) -> bool:
        return self.next_card < len(self.faces) or len(self.pile) > 1

    def draw(self) -> int:
        """Take the stock's top card, after reshuffling the pile if the stock is empty."""
        if self.next_card == len(self.faces):
            self._shuffle_into_stock(self.discards[:-1])
            self.pile, self.discards = self.pile[-1:], self.discards[-1:]
            self.has_details = True
            self.note(Note("reshuffled", self.seat))
        number = self.next_card
        self.next_card = number + 1
        return number

    def take(self) -> int:
        self.discards = self.discards[:-1]
        return self.pile.pop()

    def discard(self, number: int) -> Card:
        if self.has_unknown_cards:
            self.show(number)
        self.seen_by[number] = EVERYONE
        self.pile.append(number)
        self.discards += (card := self.faces[number],)
        return card

    def release_held(self) -> int:
        number, self.held = self.held, None
        assert number is not None
        return number

    # The grids.

    def card_at(self, seat: int, slot: int) -> int:
        number = self.grids[seat - 1][slot - 1]
        assert number is not None
        return number

    def put_face_up(self, seat: int, slot: int, number: int) -> Card:
        """Put a card in a slot in place of the one that is there, and return its face."""
        if self.has_unknown_cards:
            self.show(number)
        self.seen_by[number] = EVERYONE
        index = seat - 1
        self.grids[index][slot - 1] = number
        shown = [*self.shown[index]]
        shown[slot - 1] = card = self.faces[number]
        self.shown[index] = tuple(shown)
        if slot in (face_down := self.face_down[index]):
            self.face_down[index] = _without(face_down, slot)
            if self.known:
                self.known = _known_with(self.known, (seat, slot), 0)
        return card

    def put_face_down(self, seat: int, slot: int, number: int) -> None:
        """Put a card in a slot in place of the one that is there. Whoever has seen it knows it."""
        index, seats = seat - 1, self.seen_by[number]
        self.grids[index][slot - 1] = number
        shown = [*self.shown[index]]
        shown[slot - 1] = self.faces[number] if seats == EVERYONE else UNSEEN
        self.shown[index] = tuple(shown)
        if slot not in self.face_down[index]:
            self.face_down[index] = _with(self.face_down[index], slot)
        self.known = _known_with(self.known, (seat, slot), seats)

    def swap(self, seat: int, slot: int) -> Card:
        """Put the held card in a slot, and discard the card that was there."""
        leaving, number = self.grids[seat - 1][slot - 1], self.held
        assert leaving is not None
        assert number is not None
        card, self.held = self.discard(leaving), None
        if self.rules.swapped_in == "up":
            self.put_face_up(seat, slot, number)
        else:
            self.put_face_down(seat, slot, number)
        return card

    def lift(self, seat: int, slot: int) -> tuple[int, bool]:
        """Take a card out of a grid. Return it, and whether it lay face down."""
        index, shown = seat - 1, self.shown[seat - 1]
        card = self.card_at(seat, slot), slot in self.face_down[index]
        self.grids[index][slot - 1] = None
        self.shown[index] = (*shown[: slot - 1], None, *shown[slot:])
        self.filled[index] = _without(self.filled[index], slot)
        self.face_down[index] = _without(self.face_down[index], slot)
        self.known = _known_with(self.known, (seat, slot), 0)
        return card

    def lay(self, seat: int, slot: int, number: int, face_down: bool) -> None:
        """Put a card in an empty slot, or in a new one after the last."""
        if slot > len(self.grids[seat - 1]):
            self.grids[seat - 1].append(None)
            self.shown[seat - 1] += (None,)
        self.filled[seat - 1] = _with(self.filled[seat - 1], slot)
        (self.put_face_down if face_down else self.put_face_up)(seat, slot, number)

    def face_up_cards(self, seat: int) -> Layout:
        """Return a grid with its face-down cards unseen, even those that everyone knows."""
        face_down = self.face_down[seat - 1]
        if not self.known:
            return self.shown[seat - 1]
        cards = enumerate(self.shown[seat - 1], 1)
        return tuple(UNSEEN if slot in face_down else card for slot, card in cards)

    def all_cards(self, seat: int) -> Layout:
        return tuple([None if n is None else self.faces[n] for n in self.grids[seat - 1]])

    def final_cards(self, seat: int) -> Layout:
        """Return a grid for scoring, which shows its cards to everyone."""
        if not self.face_down[seat - 1]:
            return self.shown[seat - 1]
        if self.has_unknown_cards:
            for slot in self.face_down[seat - 1]:
                if self.seen_by[number := self.card_at(seat, slot)] != EVERYONE:
                    self._find_out(number, None)
        return self.all_cards(seat)

    # Who has seen what.

    def show(self, number: int, seat: int | None = None) -> Card:
        """Show a card to one seat or to everyone, and return its face."""
        before = self.seen_by[number]
        self.seen_by[number] = after = EVERYONE if seat is None else before | 1 << seat
        if self.has_unknown_cards and after != before:
            self._find_out(number, seat)
        return self.faces[number]

    def show_in_place(self, owner: int, slot: int, seat: int | None = None) -> Card:
        """Show a card in a grid to one seat or to everyone, without turning it over."""
        number = self.card_at(owner, slot)
        card = self.show(number, seat)
        if slot in self.face_down[owner - 1]:
            self.put_face_down(owner, slot, number)
        return card

    def _find_out(self, number: int, seat: int | None) -> None:
        """Ask `reveal` for a card that the rules now show to one seat or to everyone."""
        round_ = bisect_right(self.rounds, number, key=itemgetter(0)) - 1
        index = number - self.rounds[round_][0]
        if self.reveal and (card := self.reveal(self.hole, round_, index, seat)) != UNSEEN:
            self.faces[number] = card
        if seat is None and self.faces[number] == UNSEEN:
            where = f"reshuffle {round_}" if round_ else "the deck"
            raise UnknownCardError(f"card {index + 1} of {where} is shown, but it is not known")

    def order_of(self, round_: int) -> list[Card]:
        """Return the cards of one shuffle, top first."""
        start, cards = self.rounds[round_]
        return self.faces[start : start + len(cards)]

    def never_seen(self) -> list[Pool]:
        """Return, for each shuffle, the cards that nobody has seen and where they lie."""
        pools = []
        for start, cards in self.rounds:
            numbers = range(start, start + len(cards))
            left = sorted(cards)  # not from their faces, which may be unknown here
            for number in numbers:
                if self.seen_by[number]:
                    left.remove(self.faces[number])
            spots = [
                (owner, slot)
                for owner, slots in enumerate(self.face_down, 1)
                for slot in slots
                if (number := self.card_at(owner, slot)) in numbers and not self.seen_by[number]
            ]
            pools.append(Pool(left, spots))
        return pools

    def hidden_reshuffled_cards(self) -> tuple[Reshuffle, ...]:
        """Return what everyone can work out about the cards that went into each reshuffle."""
        spots = {
            number: (owner, slot)
            for owner, grid in enumerate(self.grids, 1)
            for slot, number in enumerate(grid, 1)
            if number is not None
        }
        if self.held is not None:
            spots[self.held] = IN_HAND
        found = []
        for start, cards in self.rounds[1:]:
            numbers = range(start, start + len(cards))
            hidden = [number for number in numbers if self.seen_by[number] != EVERYONE]
            if hidden:
                shown = Counter(self.faces[n] for n in numbers if self.seen_by[n] == EVERYONE)
                left = tuple(sorted((Counter(cards) - shown).elements()))
                found.append(Reshuffle(left, tuple(sorted(spots[n] for n in hidden if n in spots))))
        return tuple(found)


_all_fields = attrgetter(*(item.name for item in fields(Board)))


@lru_cache(maxsize=4096)
def _with(slots: tuple[int, ...], slot: int) -> tuple[int, ...]:
    return tuple(sorted({*slots, slot}))


@lru_cache(maxsize=4096)
def _without(slots: tuple[int, ...], slot: int) -> tuple[int, ...]:
    return tuple(other for other in slots if other != slot)


def _known_with(known: Known, spot: Spot, seats: int) -> Known:
    """Return what is known once the face-down card in this spot has been seen by these seats."""
    at = bisect_left(known, (spot,))
    rest = known[at + 1 :] if at < len(known) and known[at][0] == spot else known[at:]
    return (*known[:at], (spot, seats), *rest) if seats else known[:at] + rest
