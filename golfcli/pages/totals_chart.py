"""The chart of running totals. Positions are in percent of the plot, from its top left corner."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from golfcli.pages.axis import Axis, round_step

_MOST_GRID_LINES = 5
_MOST_LABELS = 12


class TotalsChart(NamedTuple):
    totals: list[tuple[int, float]]
    """Round totals, each with its height."""
    holes: list[tuple[int, float, bool]]
    """Each hole's number and position, and whether there is room to label it."""
    lines: list[list[list[tuple[float, float]]]]
    """By seat, the points of a line for each run of holes that the player was there for."""
    marker_step: int
    """How many holes lie between a line's markers."""


Run: TypeAlias = Sequence[tuple[int, int]]
"""A player's totals, each with the number of holes that had been scored by then."""


def totals_chart(numbers: Sequence[int], runs_by_seat: Sequence[Sequence[Run]]) -> TotalsChart:
    """Chart the totals over the holes that have these numbers."""
    totals = [total for runs in runs_by_seat for run in runs for _, total in run]
    least, most = min(0, *totals), max(1, *totals)
    step = round_step(max((most - least) / _MOST_GRID_LINES, 1))
    y = Axis(math.floor(least / step) * step, math.ceil(most / step) * step)
    x = Axis(0, len(numbers))
    labelled = x.ticks(_MOST_LABELS, whole=True)
    return TotalsChart(
        # Widening the axis to round numbers can add a step at each end.
        [(int(total), y.down(total)) for total in y.ticks(_MOST_GRID_LINES + 2, whole=True)],
        [(number, x.across(at), at in labelled) for at, number in enumerate(numbers, 1)],
        [
            [[(x.across(at), y.down(total)) for at, total in run] for run in runs]
            for runs in runs_by_seat
        ],
        math.ceil(len(numbers) / _MOST_LABELS),
    )
