"""Counts, in self-play, what the cards that a rival has seen and kept turn out to be."""

from collections.abc import Iterator

import numpy as np

from golfcli.bots.master.beliefs import CASES, kept_cards
from golfcli.bots.master.columns import KNOTS, Array, blend
from golfcli.bots.master.network import Network
from golfcli.bots.master.training.self_play import Tables
from golfcli.game.chances import Situation
from golfcli.game.hole import Hole
from golfcli.game.moves import Spot
from golfcli.game.rules import Rules
from golfcli.game.scoring import score_hand

STEPS = 500
"""How many moves are watched in every hole, at a table of two and at a table of four."""
_PRIOR = 2
"""Each count starts from this, so that a rare case gets no extreme odds."""


def count_odds(rules: Rules, network: Network, seed: str) -> Array:
    """Return the table for `Beliefs` that makes each knot as common as it was in play."""
    cases, true, unseen = map(np.array, zip(*_watch(rules, network, seed), strict=True))
    blends = np.array([blend(rules.points[kind]) for kind in rules.kinds])
    in_case = np.eye(CASES)[cases].T
    table = np.ones((CASES, len(KNOTS)))
    for _ in range(12):
        weights = unseen * (table @ blends.T)[cases]
        expected = weights / weights.sum(axis=1, keepdims=True) @ blends
        table *= (in_case @ np.array(list(map(blend, true))) + _PRIOR) / (
            in_case @ expected + _PRIOR * table
        )
    return np.clip(table, 0.005, 50)


def _watch(rules: Rules, network: Network, seed: str) -> Iterator[tuple[int, int, list[int]]]:
    """Yield a kept card's case, its points, and how many cards of each kind the watcher missed."""
    for players in (2, 4):
        tables = Tables(rules, players, f"{seed} kept {players}")
        for step in range(STEPS):
            for hole in tables.holes:
                view = hole.view(hole.seat)
                if view.phase == "turn" and (view.closed_by or step % 4 == 0):
                    pool, *reshuffles = Situation.seen_in(view).blanks.pools
                    unseen = [len(pool.get(kind, ())) for kind in rules.kinds]
                    for spot, case in () if reshuffles else kept_cards(view):
                        yield case, _points(hole, spot), unseen
            tables.play_best(network)


def _points(hole: Hole, spot: Spot) -> int:
    """Return what a card scores. Odds for single cards cannot make a pair, so it counts as 0s."""
    owner, slot = spot
    cancelled = score_hand(hole.rules, hole.open_view().grids[owner - 1]).cancelled
    return 0 if slot in cancelled else hole.rules.points[hole.card_at(owner, slot)]
