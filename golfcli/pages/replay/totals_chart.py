"""The chart of running totals. Positions are in percent of the plot, from its top left corner."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from golfcli.pages.axis import Axis, round_step
from golfcli.pages.replay.timeline import HoleSteps

_MOST_GRID_LINES = 5
_MOST_LABELS = 12


class TotalsChart(NamedTuple):
    totals: list[tuple[int, float]]
    """Round totals, each with its height."""
    holes: list[tuple[int, float, bool]]
    """Each hole's number and position, and whether there is room to label it."""
    lines: list[str]
    """By seat, the points of a polyline."""


def totals_chart(scored: Sequence[HoleSteps]) -> TotalsChart:
    by_seat = zip(*(hole.scores for hole in scored), strict=True)
    running = [list(accumulate(scores, initial=0)) for scores in by_seat]
    least, most = min(map(min, running)), max(1, *map(max, running))
    step = round_step(max((most - least) / _MOST_GRID_LINES, 1))
    y = Axis(math.floor(least / step) * step, math.ceil(most / step) * step)
    x = Axis(0, len(scored))
    labelled = x.ticks(_MOST_LABELS, whole=True)
    return TotalsChart(
        # Widening the axis to round numbers can add a step at each end.
        [(int(total), y.down(total)) for total in y.ticks(_MOST_GRID_LINES + 2, whole=True)],
        [(hole.number, x.across(at), at in labelled) for at, hole in enumerate(scored, 1)],
        [
            " ".join(f"{x.across(at)},{y.down(total)}" for at, total in enumerate(line))
            for line in running
        ],
    )
