"""All that one seat knows. Bots, the screen and the coach get this, never the board."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from golfcli.game.cards import Card, Layout
from golfcli.game.moves import Event, Move, Phase, Spot
from golfcli.game.result import Carryover, End
from golfcli.game.rules import Power, Rules

ONLOOKER = 0
"""The `seat` of someone who watches and sees only what is public."""

EVERYONE = -1
"""A set of seats is a number with bit `1 << seat` for each. This one has every bit."""

IN_HAND: Spot = (0, 0)
"""Stands for the held card in a list of spots."""

Known: TypeAlias = tuple[tuple[Spot, int], ...]
"""Each face-down card that someone has seen, in order, with the set of seats that have."""


class Reshuffle(NamedTuple):
    """The cards of one reshuffled pile that have not been shown to everyone since."""

    cards: tuple[Card, ...]
    """In sorted order, which gives nothing away."""
    spots: tuple[Spot, ...]
    """Where those that have been drawn now lie. The others are the stock."""


class Details(NamedTuple):
    """The rest of what everyone at the table knows. Sampling needs it; a player seldom does."""

    known: Known = ()
    taken: bool = False
    """Whether the held card came from the discard pile."""
    power: Power | None = None
    """The power of the card just thrown away, until it has been used."""
    looked: tuple[Spot, ...] = ()
    """The cards looked at so far with that power."""
    discarder: int | None = None
    """During a round of snapping, whose turn it follows, if not the mover's."""
    last_seat: int | None = None
    """Who takes the very last turn, if the hole was closed by a snap in another seat's turn."""
    end: End | None = None
    """How the hole was closed or ended, if not as `usual_end` says."""
    reshuffles: tuple[Reshuffle, ...] = ()
    carryover: Carryover = Carryover()

    def to_json(self) -> dict[str, Any]:
        """Return the fields that are set, as plain tuples."""
        fields = zip(self._fields, self, NO_DETAILS, strict=True)
        return {name: _tuples(value) for name, value, usual in fields if value != usual}

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Details":
        if not fields:
            return NO_DETAILS
        details = cls(**{name: _tuples(value) for name, value in fields.items()})
        return details._replace(
            reshuffles=tuple(map(Reshuffle._make, details.reshuffles)),
            carryover=Carryover._make(details.carryover),
        )


NO_DETAILS = Details()


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list | tuple) else value


def usual_end(rules: Rules, closed_by: int | None) -> End:
    if closed_by is None:
        return "limit"
    return "knock" if rules.ending == "knock" else "out"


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
    chosen: tuple[Spot, ...]
    """The owner and slot of each card singled out so far by a claim, pick or snap."""
    closed_by: int | None
    totals: tuple[int, ...]
    """The totals from before this hole."""
    turns_left: int
    """How many turns all seats together have left before the limit, counting this one."""
    since: tuple[Event, ...]
    """This hole's moves, from this seat's own last one on."""
    details: Details = Details()
    """Not part of the public API."""

    @property
    def players(self) -> int:
        return len(self.grids)

    @property
    def grid(self) -> Layout:
        """This seat's own grid. An onlooker's is empty."""
        return self.grids[self.seat - 1] if self.seat else ()

    @property
    def rivals(self) -> tuple[int, ...]:
        """The other seats, in the order in which they play after this one."""
        return (*range(self.seat + 1, len(self.grids) + 1), *range(1, self.seat))


def rounds_played(view: Position) -> int:
    """Return how many turns every seat has had in this hole."""
    return (view.rules.turn_limit * len(view.grids) - view.turns_left) // len(view.grids)
