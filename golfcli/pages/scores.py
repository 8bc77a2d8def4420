"""A game's scores as a table, and its totals as a chart, for `scores.html` to draw."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from golfcli.pages.axis import Axis, round_step

_MOST_GRID_LINES = 5
_MOST_LABELS = 12


class Column(NamedTuple):
    """One scored hole. A player who was away has `None` for a score."""

    number: int
    scores: Sequence[int | None]
    totals: Sequence[int]
    """From after the hole."""
    closed_by: int | None
    confirmed: bool = True
    has_replay: bool = False


class Chart(NamedTuple):
    x: Axis
    y: Axis
    labelled_holes: list[float]
    labelled_totals: range
    lines: list[tuple[int, list[tuple[int, int]]]]
    """A seat's totals over a run of holes, each with the number of holes scored by then."""
    marker_step: int


def totals_chart(columns: Sequence[Column]) -> Chart:
    lines: list[tuple[int, list[tuple[int, int]]]] = []
    for seat in range(1, len(columns[0].scores) + 1):
        points: list[tuple[int, int]] = []
        for at, column in enumerate(columns):
            if (score := column.scores[seat - 1]) is not None:
                total = column.totals[seat - 1]
                if points[-1:] != [(at, total - score)]:  # they have just arrived or come back
                    lines.append((seat, points := [(at, total - score)]))
                points.append((at + 1, total))
    totals = [total for _, points in lines for _, total in points]
    least, most = min(0, *totals), max(1, *totals)
    step = int(round_step(max((most - least) / _MOST_GRID_LINES, 1)))
    grid = range(least // step * step, most + step, step)
    x, y = Axis(0, len(columns)), Axis(grid[0], grid[-1])
    holes = x.ticks(_MOST_LABELS, whole=True)
    return Chart(x, y, holes, grid, lines, math.ceil(len(columns) / _MOST_LABELS))
