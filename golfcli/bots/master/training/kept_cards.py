"""Counts, in self-play, what the cards that a rival has seen and kept turn out to be."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from golfcli.bots.master.beliefs import CASES, kept_cards, points_added
from golfcli.bots.master.columns import KNOTS, Array, blend
from golfcli.bots.master.network import Network
from golfcli.bots.master.training.self_play import Tables
from golfcli.game.chances import Situation
from golfcli.game.hole import Hole, View
from golfcli.game.rules import Rules
from golfcli.game.scoring import score_hand

STEPS = 500
"""How many moves are watched in every hole, at a table of two and at a table of four."""
_PRIOR = 2
"""Each count starts from this, so that a rare case gets no extreme odds."""


class _Sighting(NamedTuple):
    """A kept card, and what the seat that could not see it knew."""

    case: int
    points: int
    added: tuple[int, ...]
    """By kind, what a card would add to the hand there."""
    unseen: list[int]
    """By kind, how many cards the seat had not seen."""


def count_odds(rules: Rules, network: Network, seed: str) -> Array:
    """Return the table for `Beliefs` that makes each knot as common as it was in play."""
    cases, true, added, unseen = map(np.array, zip(*_watch(rules, network, seed), strict=True))
    values = range(least := min(added.min(), 0), added.max() + 1)
    blends = np.array(list(map(blend, values)))
    by_value = np.zeros((len(cases), len(values)))
    np.add.at(by_value, (np.arange(len(cases))[:, None], added - least), unseen)
    in_case = np.eye(CASES)[cases].T
    table = np.ones((CASES, len(KNOTS)))
    for _ in range(12):
        weights = by_value * (table @ blends.T)[cases]
        expected = weights / weights.sum(axis=1, keepdims=True) @ blends
        table *= (in_case @ blends[true - least] + _PRIOR) / (in_case @ expected + _PRIOR * table)
    return np.clip(table, 0.005, 50)


def _watch(rules: Rules, network: Network, seed: str) -> Iterator[_Sighting]:
    for players in (2, 4):
        tables = Tables(rules, players, f"{seed} kept {players}")
        for step in range(STEPS):
            for hole in tables.holes:
                view = hole.view(hole.seat)
                if view.phase == "turn" and (view.closed_by or step % 4 == 0):
                    yield from _sightings(hole, view)
            tables.play_best(network)


def _sightings(hole: Hole, view: View) -> Iterator[_Sighting]:
    rules, (pool, *reshuffles) = view.rules, Situation.seen_in(view).blanks.pools
    unseen = [len(pool.get(kind, ())) for kind in rules.kinds]
    for (owner, slot), case in () if reshuffles else kept_cards(view):
        added = points_added(rules, view.grids[owner - 1], slot)
        points = added[rules.kinds.index(rules.kind_of[hole.card_at(owner, slot)])]
        # Odds for single cards cannot make a pair of two unseen ones, so those count as 0s.
        if slot in score_hand(rules, hole.open_view().grids[owner - 1]).cancelled:
            points = min(points, 0)
        yield _Sighting(case, points, added, unseen)
