"""Where every card of a hole lies, and the physical acts that move them. It judges nothing."""

from collections.abc import Generator
from typing import Literal, TypeAlias

from golfcli.game.cards import Card, Layout
from golfcli.game.deal import Shuffle
from golfcli.game.grid import Grid, PlacedCard, Showing
from golfcli.game.moves import PRIVATE_KINDS, Event, Move, Note, Phase, build
from golfcli.game.rules import MOST_PLAYERS, Rules

Request: TypeAlias = tuple[int, Phase, tuple[Move, ...]]
"""Who must decide, what about, and the legal moves."""

Script: TypeAlias = Generator[Request, Move, None]
"""A stretch of play, written in the order in which it happens.

It yields a request wherever a seat must decide, and is sent back one of the legal moves.
"""

_SEATS = tuple(range(MOST_PLAYERS + 1))


class Board:
    def __init__(self, rules: Rules, players: int, hole: int, first: int, shuffle: Shuffle) -> None:
        self.rules = rules
        self.players = players
        self._hole = hole
        self._shuffle = shuffle
        self.deck = deck = shuffle(hole, 0, rules.deck(players))
        self.reshuffles: list[list[Card]] = []

        dealt = players * rules.slots
        self.showing = Showing(players, rules.slots)
        self.grids = [
            Grid(deck[(seat - first) % players : dealt : players], seat, self.showing)
            for seat in range(1, players + 1)
        ]
        self.stock = list(deck[: dealt - 1 : -1])  # the top card last, to pop it
        self.discards = [self.stock.pop()] if rules.start_discard else []

        self.held: Card | None = None
        self.held_in_sight = False
        self.chosen: tuple[tuple[int, int], ...] = ()
        self.closed_by: int | None = None
        self.closed_how: Literal["out", "knock"] = "out"

        self.events: list[Event] = []
        self.public_events: list[Event] = []
        self.notes: list[Note] = []

    def seats_from(self, seat: int) -> tuple[int, ...]:
        """Every seat in playing order, starting with this one."""
        return _SEATS[seat : self.players + 1] + _SEATS[1:seat]

    def layouts_seen_by(self, seat: int) -> list[Layout]:
        return [grid.seen_by(seat) for grid in self.grids]

    def record(self, seat: int, move: Move, card: Card | None = None) -> None:
        event = build(Event, (seat, move, card))
        self.events.append(event)
        if move.kind in PRIVATE_KINDS:
            event = build(Event, (seat, move, None))
        self.public_events.append(event)

    def can_draw(self) -> bool:
        return bool(self.stock) or len(self.discards) > 1

    def draw(self, seat: int) -> Card:
        """The stock's top card, after making a new stock if need be."""
        if not self.stock:
            stock = list(self._shuffle(self._hole, len(self.reshuffles) + 1, self.discards[:-1]))
            self.reshuffles.append(stock)
            self.stock = stock[::-1]
            del self.discards[:-1]
            self.notes.append(Note("reshuffled", seat))
        return self.stock.pop()

    def release_held(self) -> Card:
        card, self.held = self.held, None
        assert card is not None
        return card

    def put_held(self, seat: int, slot: int) -> None:
        grid, card = self.grids[seat - 1], self.release_held()
        if self.rules.swapped_in == "up":
            grid.put_face_up(slot, card)
        else:
            seen_by = None if self.held_in_sight else frozenset((seat,))
            grid.lay(slot, PlacedCard(card, face_down=True, seen_by=seen_by))

    def close(self, seat: int, how: Literal["out", "knock"]) -> None:
        """Close the hole, unless it is closed already."""
        if self.closed_by is None:
            self.closed_by, self.closed_how = seat, how
            self.notes.append(Note("closed", seat))

    def within_reach(self, seat: int) -> bool:
        """Whether powers and snaps may touch this seat's cards."""
        return not (self.rules.closer_protected and seat == self.closed_by)
