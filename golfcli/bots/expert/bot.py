"""The `expert` bot, and the evaluator that it plays by.

The evaluator asks a trained network where there is one for the rules and table size, and otherwise
a hand-written lookahead.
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


class Evaluator:
    """Values plans as the margin in points that the seat can expect from this hole.

    With `to_win`, safe plans count for more when the seat is ahead in the game, and risky plans
    when it is behind.
    """

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._weights = weights

    def move_values(self, view: View, *, to_win: bool = True) -> dict[Move, float]:
        """Return, for each legal move, the value of the best plan that starts with it."""
        legal_moves(view)
        values: dict[Move, float] = {}
        for (first, *_), value in self.plan_values([view], to_win=to_win)[0].items():
            values[first] = max(values.get(first, value), value)
        return values

    def plan_values(self, views: Sequence[View], *, to_win: bool) -> list[dict[Plan, float]]:
        """Return the values of each view's plans. The views must share their rules and table size.

        A network values many views together several times as fast as one by one.
        """
        network = network_for(views[0].rules, views[0].players, self._weights)
        found: dict[int, dict[Plan, float]] = {}
        if network:
            suited = [at for at, view in enumerate(views) if not _hole_is_ending(view, to_win)]
            values = _network_values([views[at] for at in suited], network, to_win)
            found = dict(zip(suited, values, strict=True))
        return [
            self._with_impatience(view, found.get(at) or self._lookahead_values(view))
            for at, view in enumerate(views)
        ]

    def _lookahead_values(self, view: View) -> dict[Plan, float]:
        lookahead = self._lookahead(view)
        return {(move,): lookahead.value(move) for move in view.legal}

    def _lookahead(self, view: View) -> Lookahead:
        return Lookahead(view)

    def _with_impatience(self, view: View, values: dict[Plan, float]) -> dict[Plan, float]:
        overdue = rounds_played(view) - PATIENCE
        if overdue <= 0 or view.closed_by is not None:
            return values
        bonus = IMPATIENCE * overdue
        return {
            plan: value + bonus * self._brings_the_end_nearer(view, plan[-1])
            for plan, value in values.items()
        }

    def _brings_the_end_nearer(self, view: View, move: Move) -> bool:
        if view.rules.ending == "knock":
            return move == KNOCK
        if move.kind == "swap":
            return view.rules.swapped_in == "up" and move.slot in view.face_down[view.seat - 1]
        flip_follows = move.kind == "discard" and view.rules.after_discard != "nothing"
        return flip_follows or move.kind in ("flip", "draw")


EXPERT = Evaluator()
move_values = EXPERT.move_values


class ExpertBot(Bot):
    """Its choice depends on the view alone, so a resumed game goes on as it would have."""

    features = FEATURES

    def __init__(self, evaluator: Evaluator = EXPERT) -> None:
        self._evaluator = evaluator
        self._planned: tuple[object, Move] | None = None

    def choose(self, view: View) -> Move:
        if len(legal_moves(view)) == 1:
            return view.legal[0]
        # Remembering a plan's second move only saves time: valuing it again gives the same move.
        planned, self._planned = self._planned, None
        if planned and planned[0] == _table(view, view.move_number) and planned[1] in view.legal:
            return planned[1]
        (values,) = self._evaluator.plan_values([view], to_win=True)
        first, *rest = max(values, key=values.__getitem__)
        if rest and rounds_played(view) <= PATIENCE:
            self._planned = _table(view, view.move_number + 1), rest[0]
        return first


def _table(view: View, move_number: int) -> object:
    """Return what must be unchanged for a plan's second move to apply."""
    return view.hole, move_number, view.seat, view.grids, view.totals


def _hole_is_ending(view: View, to_win: bool) -> bool:
    """Return whether the lookahead beats the network here, because the hole is about to end.

    The lookahead knows nothing of winning, so the network keeps the last turn of a whole game.
    """
    if view.turns_left <= len(view.grids):
        return True
    last = view.closed_by == view.seat % len(view.grids) + 1 and view.rules.swapped_in == "up"
    return last and not (to_win and view.hole == view.rules.holes and len(view.grids) == 2)


def _network_values(views: list[View], network: Network, to_win: bool) -> list[dict[Plan, float]]:
    if not views:
        return []
    encoder = network.encoder
    all_plans = [encoder.positions.plans(view) for view in views]
    packed = encoder.unpack([position for plans in all_plans for position in plans.positions])
    means, variances = (array.tolist() for array in network.predict(encoder.features(packed)))
    found, end = [], 0
    for view, plans in zip(views, all_plans, strict=True):
        start, end = end, end + len(plans.moves)
        values = means[start:end]
        if to_win and view.players == 2 and view.rules.target is None:
            lead = view.totals[2 - view.seat] - view.totals[view.seat - 1]
            later = network.hole_variance * (view.rules.holes - view.hole)
            values = _with_chance_of_winning(values, variances[start:end], lead, later)
        found.append(dict(zip(plans.moves, values, strict=True)))
    return found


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
