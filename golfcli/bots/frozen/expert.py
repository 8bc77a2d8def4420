"""The `expert` bot, and the values that it plays by.

It asks a trained network where there is one for the rules and table size, and otherwise a
hand-written lookahead.
"""

from collections.abc import Sequence
from math import sqrt
from typing import TypeAlias

from golfcli.bots.base import Bot, legal_moves
from golfcli.bots.frozen.lookahead import Lookahead
from golfcli.bots.frozen.network import Network, network_for
from golfcli.game.cards import UNSEEN
from golfcli.game.hole import View
from golfcli.game.moves import KNOCK, TAKE, Move
from golfcli.game.position import rounds_played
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

    def __init__(self) -> None:
        self._planned: tuple[View, Plan] | None = None

    def choose(self, view: View) -> Move:
        if len(legal_moves(view)) == 1:
            return view.legal[0]
        # Remembering a plan's second move only saves time: valuing it again gives the same move.
        planned, self._planned = self._planned, None
        if planned and _follows(view, *planned):
            return planned[1][1]
        (values,) = plan_values([view], to_win=True)
        plan = max(values, key=values.__getitem__)
        if len(plan) > 1 and rounds_played(view) <= PATIENCE:
            self._planned = view, plan
        return plan[0]


def _follows(view: View, before: View, plan: Plan) -> bool:
    """Return whether this view is what the plan's first move made of the earlier one."""
    if plan[0] == TAKE:
        pile, held = before.discards[:-1], before.discards[-1] if view.details.taken else None
    else:
        pile, held = (*before.discards, before.held or UNSEEN), None
    changed = ("phase", "legal", "move_number", "since", "details")
    expected = before._replace(discards=pile, held=held, **{f: getattr(view, f) for f in changed})
    return view == expected and plan[1] in view.legal


def move_values(views: Sequence[View]) -> list[dict[Move, float]]:
    """Return, for each view's legal moves, the margin of the best plan that starts with it."""
    found: list[dict[Move, float]] = []
    for plans in plan_values(views, to_win=False):
        values: dict[Move, float] = {}
        found.append(values)
        for (first, *_), value in plans.items():
            values[first] = max(values.get(first, value), value)
    return found


def plan_values(views: Sequence[View], *, to_win: bool) -> list[dict[Plan, float]]:
    """Return the margin of each view's plans. The views must share their rules and table size.

    With `to_win`, safe plans count for more when the seat is ahead in the game, and risky plans
    when it is behind.
    """
    network = network_for(views[0].rules, views[0].players)
    found: dict[int, dict[Plan, float]] = {}
    if network:
        suited = [at for at, view in enumerate(views) if not _hole_is_ending(view, to_win)]
        values = _network_values([views[at] for at in suited], network, to_win)
        found = dict(zip(suited, values, strict=True))
    return [
        _with_impatience(view, found.get(at) or _lookahead_values(view))
        for at, view in enumerate(views)
    ]


def _lookahead_values(view: View) -> dict[Plan, float]:
    lookahead = Lookahead(view)
    return {(move,): lookahead.value(move) for move in view.legal}


def _with_impatience(view: View, values: dict[Plan, float]) -> dict[Plan, float]:
    overdue = rounds_played(view) - PATIENCE
    if overdue <= 0 or view.closed_by is not None:
        return values
    bonus = IMPATIENCE * overdue
    return {
        plan: value + bonus * _brings_the_end_nearer(view, plan[-1])
        for plan, value in values.items()
    }


def _brings_the_end_nearer(view: View, move: Move) -> bool:
    if view.rules.ending == "knock":
        return move == KNOCK
    if move.kind == "swap":
        return view.rules.swapped_in == "up" and move.slot in view.face_down[view.seat - 1]
    flip_follows = move.kind == "discard" and view.rules.after_discard != "nothing"
    return flip_follows or move.kind in ("flip", "draw")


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
    all_plans = [network.encoder.positions.plans(view) for view in views]
    positions = [position for plans in all_plans for position in plans.positions]
    means, variances = (array.tolist() for array in network.predict(positions))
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
