"""The axes of every chart: where a value goes, and which round numbers to label."""

import math
from typing import NamedTuple


class Axis(NamedTuple):
    """A range of values. Positions are in percent of the plot, from its top left corner."""

    low: float
    high: float

    def across(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def down(self, value: float) -> float:
        return round(100 - self.across(value), 2)

    def ticks(self, most: int = 6, *, whole: bool = False) -> list[float]:
        """Return the round numbers that divide the axis into at most `most` steps."""
        step = round_step(max((self.high - self.low) / most, 1 if whole else 0))
        multiples = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return [round(multiple * step, 9) for multiple in multiples]


def round_step(at_least: float) -> float:
    """Return the smallest of ..., 0.5, 1, 2, 5, 10, 20, ... that is at least this large."""
    unit: float = 10 ** math.floor(math.log10(at_least))
    return next(unit * size for size in (1, 2, 5, 10) if unit * size >= at_least)
