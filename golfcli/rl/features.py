"""Turns a view into one vector of numbers from -1 to 1. docs/training.md gives the layout."""

import struct
from collections import Counter
from functools import lru_cache
from itertools import product
from operator import truediv
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from golfcli.game.cards import UNSEEN, Card, Layout, rank_of
from golfcli.game.hole import View
from golfcli.game.moves import Phase
from golfcli.game.rules import Rules
from golfcli.rl.places import most_places, seats_in_order, slots_by_place

PHASES = get_args(Phase)
FACE_DOWN, CHOSEN = 2, 1
"""The bits of a row's number in `Features.table` that mark a card face down or singled out."""

_PACKED_PHASES = dict(zip(PHASES, map(bytes, np.eye(len(PHASES), dtype=np.float32)), strict=True))
_PER_SEAT = 4
_PROGRESS = struct.Struct("3f")
_LEAD_SCALE = 50


def scaled_lead(points: Any) -> Any:
    """Squeeze a difference in totals, or an array of them, to between -1 and 1."""
    return points / (abs(points) + _LEAD_SCALE)


class Features:
    """The observation vector of one rule set at one size of table."""

    def __init__(self, rules: Rules, players: int) -> None:
        deck = rules.deck(players)
        traits = {
            card: (rank_of(card), n, rules.power_of(card)) for card, n in rules.points.items()
        }
        copies = Counter(traits[card] for card in deck)
        kinds = list(copies)
        # This has bare ranks too, since a position that is read from text may leave out suits.
        self.kind_of = {card: kinds.index(kind) for card, kind in traits.items() if kind in copies}
        self.copies = list(copies.values())
        """How many cards of each kind the deck has."""
        self.deck_size = len(deck)

        most_points = max(abs(points) for _, points, _ in kinds) or 1
        faces: list[list[float]] = [[0, 0, 0] + [0.0] * len(kinds), [1, 1, 0] + [0.0] * len(kinds)]
        faces += [[1, 0, kind[1] / most_points, *(kind == k for k in kinds)] for kind in kinds]
        rows = product(faces, (0, 1), (0, 1))
        self.table = np.array(
            [[*f[:2], down, chosen, *f[2:]] for f, down, chosen in rows], np.float32
        )
        """The numbers for one place. No card, an unseen card and each kind have four rows each."""
        self.row_of: dict[Card | None, int] = {None: 0, UNSEEN: 4}
        self.row_of |= {card: 8 + 4 * kind for card, kind in self.kind_of.items()}

        self.places = most_places(rules, players)
        self.packed_rows: list[bytes] = [row.tobytes() for row in self.table]
        card_numbers = (players * self.places + 2) * self.table.shape[1]
        progress = _PROGRESS.size // self.table.itemsize
        self.size = card_numbers + len(kinds) + players * _PER_SEAT + len(PHASES) + progress

    def of(self, view: View) -> NDArray[np.float32]:
        """Return the vector for this view.

        It is joined from packed floats, since small NumPy calls are much slower. The parts that
        seldom change between moves are cached.
        """
        rules, seats = view.rules, seats_in_order(view)
        parts = []
        for owner in seats:
            grid, face_down = view.grids[owner - 1], view.face_down[owner - 1]
            if view.chosen or rules.snapping:
                chosen = tuple(slot for seat, slot in view.chosen if seat == owner)
                slots = tuple(slots_by_place(view, owner))
                parts.append(_packed_grid(self, grid, face_down, chosen, slots))
            else:
                parts.append(_packed_grid(self, grid, face_down))
        turns = view.turns_left / (rules.turn_limit * len(seats))
        parts += (
            self.packed_rows[self.row_of[view.held]],
            _packed_pile(self, view.discards),
            _packed_seats(seats, view.to_move, view.first, view.closed_by, view.totals),
            _PACKED_PHASES[view.phase],
            _PROGRESS.pack(view.stock / self.deck_size, turns, view.hole / rules.holes),
        )
        return np.frombuffer(bytearray().join(parts), np.float32)


@lru_cache(maxsize=64)
def _packed_grid(
    features: Features,
    grid: Layout,
    face_down: tuple[int, ...],
    chosen: tuple[int, ...] = (),
    slots_in_places: tuple[int, ...] | None = None,
) -> bytes:
    rows = [features.row_of[card] for card in grid]
    for slot in face_down:
        rows[slot - 1] |= FACE_DOWN
    for slot in chosen:
        rows[slot - 1] |= CHOSEN
    if slots_in_places is not None:
        rows = [rows[slot - 1] for slot in slots_in_places]
        rows += [features.row_of[None]] * (features.places - len(rows))
    return b"".join([features.packed_rows[row] for row in rows])


@lru_cache(maxsize=64)
def _packed_pile(features: Features, discards: tuple[Card, ...]) -> bytes:
    """Return the top discard's row, and then the share of each kind that is in the pile."""
    kind_of, counts = features.kind_of, [0.0] * len(features.copies)
    for card in discards:
        counts[kind_of[card]] += 1.0
    top = features.packed_rows[features.row_of[discards[-1] if discards else None]]
    return top + struct.pack(f"{len(counts)}f", *map(truediv, counts, features.copies))


@lru_cache(maxsize=64)
def _packed_seats(
    seats: tuple[int, ...], to_move: int, first: int, closer: int | None, totals: tuple[int, ...]
) -> bytes:
    numbers: list[float] = []
    for seat in seats:
        lead = scaled_lead(totals[seat - 1] - totals[seats[0] - 1])
        numbers += (seat == to_move, seat == first, seat == closer, lead)
    return struct.pack(f"{len(numbers)}f", *numbers)
