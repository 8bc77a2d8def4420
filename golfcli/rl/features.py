"""Turns a view into one vector of numbers from -1 to 1. docs/training.md gives the layout."""

import struct
from collections import Counter
from functools import lru_cache
from itertools import product
from operator import itemgetter, truediv
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from golfcli.game.cards import UNSEEN, Card
from golfcli.game.hole import View
from golfcli.game.moves import Phase
from golfcli.game.rules import Rules
from golfcli.game.standings import playing_order
from golfcli.rl.actions import most_places, slots_by_place

PHASES = get_args(Phase)
FACE_DOWN, CHOSEN = 2, 1
"""The bits of a row's number in `Features.table` that mark a card face down or singled out."""

_PHASE_FLAGS = {phase: [float(phase == other) for other in PHASES] for phase in PHASES}
_PER_SEAT = 4
_PROGRESS = 3
_LEAD_SCALE = 50


def scaled_lead(points: Any) -> Any:
    """Squeeze a difference in totals, or an array of them, to between -1 and 1."""
    return points / (abs(points) + _LEAD_SCALE)


@lru_cache(maxsize=256)  # these change only a few times in a hole
def _per_seat(
    viewer: int, to_move: int, first: int, closer: int | None, totals: tuple[int, ...]
) -> tuple[tuple[int, ...], list[float]]:
    """Return the seats, starting with the viewer's, and the numbers that describe them."""
    seats = playing_order(viewer, len(totals))
    numbers: list[float] = []
    for seat in seats:
        lead = scaled_lead(totals[seat - 1] - totals[viewer - 1])
        numbers += (seat == to_move, seat == first, seat == closer, lead)
    return seats, numbers


class Features:
    """The observation vector of one rule set at one size of table."""

    def __init__(self, rules: Rules, players: int) -> None:
        deck, kinds = rules.deck(players), rules.kinds
        # This has bare ranks too, since a position that is read from text may leave out suits.
        self.kind_of = {card: kinds.index(k) for card, k in rules.kind_of.items() if k in kinds}
        copies = Counter(rules.kind_of[card] for card in deck)
        self.copies = [copies[kind] for kind in kinds]
        """How many cards of each kind the deck has."""
        self.deck_size = len(deck)

        most_points = max(abs(rules.points[kind]) for kind in kinds) or 1
        faces: list[list[float]] = [[0, 0, 0] + [0.0] * len(kinds), [1, 1, 0] + [0.0] * len(kinds)]
        faces += [[1, 0, rules.points[k] / most_points, *(k == n for n in kinds)] for k in kinds]
        rows = product(faces, (0, 1), (0, 1))
        self.table = np.array(
            [[*f[:2], down, chosen, *f[2:]] for f, down, chosen in rows], np.float32
        )
        """The numbers for one place. No card, an unseen card and each kind have four rows each."""
        self.row_of: dict[Card | None, int] = {None: 0, UNSEEN: 4}
        self.row_of |= {card: 8 + 4 * kind for card, kind in self.kind_of.items()}

        self._places = most_places(rules, players)
        card_numbers = (players * self._places + 2) * self.table.shape[1]
        self.size = card_numbers + len(kinds) + players * _PER_SEAT + len(PHASES) + _PROGRESS
        self._row_bytes = [row.tobytes() for row in self.table]
        self._rest_format = f"{self.size - card_numbers}f"

    def of(self, view: View) -> NDArray[np.float32]:
        """Return the vector for this view."""
        seats, per_seat = _per_seat(
            view.seat, view.to_move, view.first, view.closed_by, view.totals
        )
        in_pile, kind_of = [0] * len(self.copies), self.kind_of
        for card in view.discards:
            in_pile[kind_of[card]] += 1
        rest = list(map(truediv, in_pile, self.copies))
        rest += per_seat
        rest += _PHASE_FLAGS[view.phase]
        rest += (
            view.stock / self.deck_size,
            view.turns_left / (view.rules.turn_limit * len(seats)),
            view.hole / view.rules.holes,
        )
        # For so few numbers, joining bytes is twice as fast as NumPy.
        cards = itemgetter(*self._rows(view, seats))(self._row_bytes)
        parts = (*cards, struct.pack(self._rest_format, *rest))
        return np.frombuffer(bytearray().join(parts), np.float32)

    def _rows(self, view: View, seats: tuple[int, ...]) -> list[int]:
        """Return the table's row for each place of each grid, the held card and the top discard."""
        row_of, chosen, snapping, rows = self.row_of, view.chosen, view.rules.snapping, []
        for owner in seats:
            grid = [row_of[card] for card in view.grids[owner - 1]]
            for slot in view.face_down[owner - 1]:
                grid[slot - 1] |= FACE_DOWN
            for seat, slot in chosen:
                if seat == owner:
                    grid[slot - 1] |= CHOSEN
            if snapping:
                grid = [grid[slot - 1] for slot in slots_by_place(view, owner)]
                grid += [row_of[None]] * (self._places - len(grid))
            rows += grid
        return [*rows, row_of[view.held], row_of[view.discards[-1] if view.discards else None]]
