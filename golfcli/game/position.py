"""All that one seat knows. Bots, the screen and the coach get this, never the board."""

from typing import NamedTuple

from golfcli.game.cards import Card, Layout
from golfcli.game.moves import Event, Move, Phase
from golfcli.game.rules import Rules

ONLOOKER = 0
"""The `seat` of someone who watches and sees only what is public."""


class Position(NamedTuple):
    """A position as one seat has seen it. Seats and slots count from 1; tuples are by seat."""

    rules: Rules
    hole: int
    seat: int
    first: int
    to_move: int
    phase: Phase
    legal: tuple[Move, ...]
    """The moves open to this seat: none unless it is the one to move."""
    move_number: int
    """The number, in this hole, of the move that is being decided."""
    grids: tuple[Layout, ...]
    """By slot: the card if this seat has seen it there, `"??"` if not, `None` if it has left."""
    face_down: tuple[tuple[int, ...], ...]
    discards: tuple[Card, ...]
    """The pile, bottom first."""
    stock: int
    held: Card | None
    """The card in the mover's hand; `"??"` if this seat has not seen it."""
    chosen: tuple[tuple[int, int], ...]
    """The owner and slot of each card singled out so far by a claim, pick or snap."""
    closed_by: int | None
    totals: tuple[int, ...]
    """From before this hole."""
    turns_left: int
    """Turns of all seats, this one included, before the limit."""
    since: tuple[Event, ...]
    """This hole's moves, from this seat's own last one on."""

    @property
    def players(self) -> int:
        return len(self.grids)

    @property
    def grid(self) -> Layout:
        """This seat's own grid."""
        return self.grids[self.seat - 1]

    @property
    def rivals(self) -> tuple[int, ...]:
        """The other seats, in the order in which they play after this one."""
        return (*range(self.seat + 1, len(self.grids) + 1), *range(1, self.seat))
