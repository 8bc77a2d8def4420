"""Where the lines of the running totals go, in percent of the plot from its top left."""

import math
from collections.abc import Sequence
from itertools import accumulate, count
from typing import NamedTuple

from golfcli.pages.replay.film import FilmedHole

_MOST_RULES = 5
_MOST_LABELS = 12


class TotalsChart(NamedTuple):
    totals: list[tuple[int, float]]
    """Round totals, each with its height."""
    holes: list[tuple[int, float, bool]]
    """Each hole's number and place, and whether there is room to label it."""
    lines: list[str]
    """By seat, the points of a polyline."""


def totals_chart(scored: Sequence[FilmedHole]) -> TotalsChart:
    by_seat = zip(*(hole.scores for hole in scored), strict=True)
    running = [list(accumulate(scores, initial=0)) for scores in by_seat]
    least, most = min(map(min, running)), max(1, *map(max, running))
    step = _round_step((most - least) / _MOST_RULES)
    low, high = math.floor(least / step) * step, math.ceil(most / step) * step
    label_every = _round_step(len(scored) / _MOST_LABELS)

    def x(played: int) -> float:
        return round(100 * played / len(scored), 2)

    def y(total: int) -> float:
        return round(100 * (high - total) / (high - low), 2)

    return TotalsChart(
        [(total, y(total)) for total in range(low, high + 1, step)],
        [(hole.number, x(at), at % label_every == 0) for at, hole in enumerate(scored, 1)],
        [" ".join(f"{x(at)},{y(total)}" for at, total in enumerate(line)) for line in running],
    )


def _round_step(at_least: float) -> int:
    steps = (size * 10**power for power in count() for size in (1, 2, 5))
    return int(next(step for step in steps if step >= at_least))
