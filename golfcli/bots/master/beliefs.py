"""What play reveals about the face-down cards that a rival has seen and kept.

Such cards are mostly low or make a match, the more so late in a hole and once the rival has
knocked. How much so is counted in self-play, and stored beside each network.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from math import fsum
from pathlib import Path
from typing import Self

import numpy as np

from golfcli.bots.master.columns import Array, blend
from golfcli.bots.master.network import PRECISION
from golfcli.game.cards import UNSEEN, Layout
from golfcli.game.chances import Odds
from golfcli.game.hole import View
from golfcli.game.moves import Spot
from golfcli.game.position import rounds_played
from golfcli.game.rules import Rules
from golfcli.game.scoring import score_hand

_ROUNDS = (1, 2, 3, 5, 8, 12)
_MOST_CARDS = 4
CASES = 2 * (len(_ROUNDS) + 1) * _MOST_CARDS


def kept_cards(view: View) -> Iterator[tuple[Spot, int]]:
    """Yield each card that its owner has seen and this seat has not, with the case that it is:
    whether the owner has closed the hole, how late it is, and how many cards the owner has."""
    stage = bisect_right(_ROUNDS, rounds_played(view))
    for (owner, slot), seats in view.details.known:
        grid = view.grids[owner - 1]
        if seats >> owner & 1 and grid[slot - 1] == UNSEEN:
            cards = min(len(grid) - grid.count(None), _MOST_CARDS)
            closed = owner == view.closed_by
            yield (owner, slot), (2 * stage + closed) * _MOST_CARDS + cards - 1


@lru_cache(maxsize=4096)
def points_added(rules: Rules, grid: Layout, slot: int) -> tuple[int, ...]:
    """Return what each kind of card would add to a hand in this slot, less for making a match."""
    hands = (score_hand(rules, (*grid[: slot - 1], kind, *grid[slot:])) for kind in rules.kinds)
    before = score_hand(rules, grid).score
    return tuple(
        hand.score - before if hand.cancelled else rules.points[kind]
        for kind, hand in zip(rules.kinds, hands, strict=True)
    )


class Beliefs:
    def __init__(self, table: Array, rules: Rules) -> None:
        """`table` has, by case and then by knot, the odds of a card that adds those points."""
        self._table, self._rules = table, rules
        self._odds = cache(self._odds_in)

    @classmethod
    def load(cls, path: Path, rules: Rules) -> Self | None:
        with np.load(path, allow_pickle=False) as stored:
            return cls(stored["beliefs"] / PRECISION, rules) if "beliefs" in stored else None

    def about(self, view: View) -> dict[Spot, Odds]:
        return {
            (owner, slot): self._odds(case, points_added(self._rules, view.grids[owner - 1], slot))
            for (owner, slot), case in kept_cards(view)
        }

    def _odds_in(self, case: int, added: tuple[int, ...]) -> Odds:
        odds = (fsum(self._table[case] * blend(points)) for points in added)
        by_kind = dict(zip(self._rules.kinds, odds, strict=True))
        return {card: by_kind.get(kind, 1.0) for card, kind in self._rules.kind_of.items()}
