"""A view as one vector of numbers from -1 to 1. The manual's page on training gives the layout."""

from collections import Counter
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from golfcli.game.cards import UNSEEN, Card, rank_of
from golfcli.game.hole import View
from golfcli.game.moves import Phase
from golfcli.game.rules import Rules
from golfcli.rl.places import most_places, seats_in_order, slots_by_place

_PHASES = get_args(Phase)
_PRESENT, _UNSEEN, _FACE_DOWN, _CHOSEN, _POINTS, _FIRST_KIND = range(6)
_PER_SEAT = 4
_PROGRESS = 3
_LEAD_SCALE = 50


class Features:
    def __init__(self, rules: Rules, players: int) -> None:
        deck = rules.deck(players)
        traits = {card: (rank_of(card), rules.points[card], rules.power_of(card)) for card in deck}
        kinds = list(dict.fromkeys(traits.values()))
        self._kind_of = {card: kinds.index(traits[card]) for card in deck}
        self._copies = Counter(self._kind_of[card] for card in deck)
        self._deck_size = len(deck)
        self._most_points = max(abs(rules.points[card]) for card in deck) or 1
        self._places = most_places(rules, players)
        self._cards_shape = (players * self._places + 2, _FIRST_KIND + len(kinds))
        rows, width = self._cards_shape
        self.size = rows * width + len(kinds) + players * _PER_SEAT + len(_PHASES) + _PROGRESS

    def of(self, view: View) -> NDArray[np.float32]:
        rest = [
            *self._discarded(view),
            *self._seats(view),
            *(view.phase == phase for phase in _PHASES),
            view.stock / self._deck_size,
            view.turns_left / (view.rules.turn_limit * view.players),
            view.hole / view.rules.holes,
        ]
        return np.concatenate([self._cards(view).ravel(), np.array(rest, dtype=np.float32)])

    def _cards(self, view: View) -> NDArray[np.float32]:
        """A row for each place of each grid, then the card in hand and the top discard."""
        rows = np.zeros(self._cards_shape, dtype=np.float32)
        for ahead, owner in enumerate(seats_in_order(view)):
            for index, slot in enumerate(slots_by_place(view, owner), ahead * self._places):
                self._describe(rows[index], view.rules, view.grids[owner - 1][slot - 1])
                rows[index, _FACE_DOWN] = slot in view.face_down[owner - 1]
                rows[index, _CHOSEN] = (owner, slot) in view.chosen
        self._describe(rows[-2], view.rules, view.held)
        self._describe(rows[-1], view.rules, view.discards[-1] if view.discards else None)
        return rows

    def _describe(self, row: NDArray[np.float32], rules: Rules, card: Card | None) -> None:
        if card is None:
            return
        row[_PRESENT] = 1
        if card == UNSEEN:
            row[_UNSEEN] = 1
        else:
            row[_POINTS] = rules.points[card] / self._most_points
            row[_FIRST_KIND + self._kind_of[card]] = 1

    def _discarded(self, view: View) -> list[float]:
        in_pile = Counter(self._kind_of[card] for card in view.discards)
        return [in_pile[kind] / copies for kind, copies in self._copies.items()]

    def _seats(self, view: View) -> list[float]:
        numbers: list[float] = []
        for seat in seats_in_order(view):
            lead = view.totals[seat - 1] - view.totals[view.seat - 1]
            numbers += [seat == view.to_move, seat == view.first, seat == view.closed_by]
            numbers.append(lead / (abs(lead) + _LEAD_SCALE))
        return numbers
