"""The `expert` bot, and the values of moves that it and the coach use.

It asks a trained network where there is one for the rules and table size, and otherwise a
hand-written lookahead.
"""

from collections.abc import Sequence
from math import sqrt
from pathlib import Path
from typing import TypeAlias

from golfcli.bots.base import Bot
from golfcli.bots.builtin.appraisal import legal_moves, rounds_played
from golfcli.bots.expert.lookahead import Lookahead
from golfcli.bots.expert.network import WEIGHTS, Network, network_for
from golfcli.game.hole import View
from golfcli.game.moves import KNOCK, Move
from golfcli.game.rules import FEATURES

Plan: TypeAlias = tuple[Move, ...]
"""One move, or two with no new card seen in between."""

PATIENCE = 20
"""After this many rounds closing the hole earns a bonus, so that every hole ends."""
IMPATIENCE = 0.5
"""That bonus, in points for each further round."""
WIN = 200.0
"""What winning the game is worth, in points of margin."""


class ExpertBot(Bot):
    """Its choice depends on the view alone, so a resumed game goes on as it would have."""

    features = FEATURES

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._weights = weights
        self._planned: tuple[object, Move] | None = None

    def choose(self, view: View) -> Move:
        if len(legal_moves(view)) == 1:
            return view.legal[0]
        # Remembering a plan's second move only saves time: valuing it again gives the same move.
        planned, self._planned = self._planned, None
        if planned and planned[0] == _table(view, view.move_number) and planned[1] in view.legal:
            return planned[1]
        values = plan_values(view, self._weights, to_win=True)
        first, *rest = max(values, key=values.__getitem__)
        if rest and rounds_played(view) <= PATIENCE:
            self._planned = _table(view, view.move_number + 1), rest[0]
        return first


def _table(view: View, move_number: int) -> object:
    """Return what must be unchanged for a plan's second move to apply."""
    return view.hole, move_number, view.seat, view.grids, view.totals


def move_values(view: View, *, to_win: bool = True) -> dict[Move, float]:
    """Return, for each legal move, the margin in points that the seat can expect from this hole.

    With `to_win`, safe moves count for more when the seat is ahead in the game, and risky moves
    when it is behind.
    """
    legal_moves(view)
    values: dict[Move, float] = {}
    for (first, *_), value in plan_values(view, to_win=to_win).items():
        values[first] = max(values.get(first, value), value)
    return values


def plan_values(view: View, weights: Path = WEIGHTS, *, to_win: bool) -> dict[Plan, float]:
    """Return the expected margin after each plan that is open to the seat."""
    network = network_for(view.rules, len(view.grids), weights)
    if network and not _hole_is_ending(view, to_win=to_win):
        values = _network_values(view, network, to_win=to_win)
    else:
        lookahead = Lookahead(view)
        values = {(move,): lookahead.value(move) for move in view.legal}
    overdue = rounds_played(view) - PATIENCE
    if overdue > 0 and view.closed_by is None:
        bonus = IMPATIENCE * overdue
        return {
            plan: value + bonus * _brings_the_end_nearer(view, plan[-1])
            for plan, value in values.items()
        }
    return values


def _hole_is_ending(view: View, *, to_win: bool) -> bool:
    """Return whether the lookahead beats the network here, because the hole is about to end.

    The lookahead knows nothing of winning, so the network keeps the last turn of a whole game.
    """
    if view.turns_left <= len(view.grids):
        return True
    last = view.closed_by == view.seat % len(view.grids) + 1 and view.rules.swapped_in == "up"
    return last and not (to_win and view.hole == view.rules.holes and len(view.grids) == 2)


def _brings_the_end_nearer(view: View, move: Move) -> bool:
    if view.rules.ending == "knock":
        return move == KNOCK
    if move.kind == "swap":
        return view.rules.swapped_in == "up" and move.slot in view.face_down[view.seat - 1]
    flip_follows = move.kind == "discard" and view.rules.after_discard != "nothing"
    return flip_follows or move.kind in ("flip", "draw")


def _network_values(view: View, network: Network, *, to_win: bool) -> dict[Plan, float]:
    encoder = network.encoder
    plans = encoder.positions.plans(view)
    means, variances = network.predict(encoder.features(encoder.unpack(plans.positions)))
    values = means.tolist()
    if to_win and len(view.grids) == 2 and view.rules.target is None:
        lead = view.totals[2 - view.seat] - view.totals[view.seat - 1]
        later = network.hole_variance * (view.rules.holes - view.hole)
        values = _with_chance_of_winning(values, variances.tolist(), lead, later)
    return dict(zip(plans.moves, values, strict=True))


def _with_chance_of_winning(
    means: Sequence[float], variances: Sequence[float], lead: int, later_variance: float
) -> list[float]:
    """Return the margins, adjusted for each plan's chance of winning a two-player game."""
    spreads = [sqrt(later_variance + (variance if variance > 1 else 1)) for variance in variances]
    worths = [
        mean + WIN * _normal_cdf((lead + mean) / spread)
        for mean, spread in zip(means, spreads, strict=True)
    ]
    # Convert back to points: divide by what one more point of margin is worth to the best plan.
    most = max(worths)
    mean, spread = means[worths.index(most)], max(spreads)
    slope = _normal_cdf((lead + mean + 1) / spread) - _normal_cdf((lead + mean) / spread)
    return [mean + (worth - most) / (1 + WIN * slope) for worth in worths]


def _normal_cdf(z: float) -> float:
    """Return the normal distribution to within 0.01, avoiding exp(), which varies by machine."""
    stretched = z * (0.78 + 0.17 * z * z)
    return 0.5 + 0.5 * stretched / sqrt(1 + stretched * stretched)
