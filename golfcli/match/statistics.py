"""RunOptions with Student's t intervals. Sums are exact, so no rounding depends on their order."""

import math
from fractions import Fraction
from typing import NamedTuple

from golfcli.game.student_t import t_critical


class Estimate(NamedTuple):
    """`value` needs one sample, and the interval two."""

    value: float | None = None
    low: float | None = None
    high: float | None = None

    def within(self, least: float, most: float) -> "Estimate":
        return Estimate(*(None if x is None else min(max(x, least), most) for x in self))


class Sample:
    """Fractions, summed as whole numbers for each denominator, which is ten times as fast."""

    def __init__(self) -> None:
        self.size = 0
        self._sums: dict[int, tuple[int, int]] = {}

    def add(self, numerator: int, denominator: int = 1) -> None:
        total, squares = self._sums.get(denominator, (0, 0))
        self._sums[denominator] = total + numerator, squares + numerator * numerator
        self.size += 1

    def copy(self) -> "Sample":
        copy = Sample()
        copy.size, copy._sums = self.size, dict(self._sums)
        return copy

    def estimate(self) -> Estimate:
        if not self.size:
            return Estimate()
        total = sum(Fraction(top, bottom) for bottom, (top, _) in self._sums.items())
        squares = sum(Fraction(top, bottom**2) for bottom, (_, top) in self._sums.items())
        mean = float(total / self.size)
        if self.size < 2:
            return Estimate(mean)
        variance = (squares - total * total / self.size) / (self.size - 1)
        reach = t_critical(self.size - 1) * math.sqrt(variance / self.size)
        return Estimate(mean, mean - reach, mean + reach)
