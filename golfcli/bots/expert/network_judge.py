"""Values plans with a network, and at a table of two plays to win the whole game."""

from math import sqrt

from golfcli.bots.expert.network import Network
from golfcli.game.hole import View
from golfcli.game.moves import Move

WIN = 200.0
"""What winning the game is worth beside the margin, in points."""


def plan_values(view: View, network: Network, *, to_win: bool) -> dict[tuple[Move, ...], float]:
    encoder = network.encoder
    plans = encoder.positions.plans(view)
    mean_array, variance_array = network.outlook(encoder.features(encoder.unpack(plans.positions)))
    values = mean_array.tolist()
    if to_win and len(view.grids) == 2 and view.rules.target is None:
        lead = view.totals[2 - view.seat] - view.totals[view.seat - 1]
        later = network.hole_variance * (view.rules.holes - view.hole)
        values = _weighed_by_the_totals(values, variance_array.tolist(), lead, later)
    return dict(zip(plans.moves, values, strict=True))


def _weighed_by_the_totals(
    means: list[float], variances: list[float], lead: int, later_variance: float
) -> list[float]:
    """Add the chance of winning, which favours safety when ahead and risk when behind."""
    spreads = [sqrt(later_variance + (variance if variance > 1 else 1)) for variance in variances]
    worths = [
        mean + WIN * _normal_curve((lead + mean) / spread)
        for mean, spread in zip(means, spreads, strict=True)
    ]
    # Back to points: divide by what one more point of margin is worth to the best plan.
    most = max(worths)
    mean, spread = means[worths.index(most)], max(spreads)
    steeper = _normal_curve((lead + mean + 1) / spread) - _normal_curve((lead + mean) / spread)
    return [mean + (worth - most) / (1 + WIN * steeper) for worth in worths]


def _normal_curve(z: float) -> float:
    """Within 0.01 of the normal distribution, without exp(), which differs between machines."""
    stretched = z * (0.78 + 0.17 * z * z)
    return 0.5 + 0.5 * stretched / sqrt(1 + stretched * stretched)
