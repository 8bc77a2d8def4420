"""RunOptions with Student's t intervals. Sums are exact, so no rounding depends on their order."""

import math
from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95

_LARGE_SAMPLE = 300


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


def t_critical(degrees: int) -> float:
    """How many standard errors a 95% interval reaches to each side."""
    if degrees >= _LARGE_SAMPLE:
        return _expanded_from_the_normal(degrees)
    low, high = 0.0, math.pi / 2
    while low < (angle := (low + high) / 2) < high:
        low, high = (angle, high) if _coverage(angle, degrees) < CONFIDENCE else (low, angle)
    return math.sqrt(degrees) * math.tan(angle)


def _coverage(angle: float, degrees: int) -> float:
    """P(|t| < sqrt(degrees) tan(angle)), which for whole degrees is a finite series."""
    odd, cosine = degrees % 2, math.cos(angle)
    series, term = 0.0, cosine if odd else 1.0
    for power in range(odd, degrees - 1, 2):
        series += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    series *= math.sin(angle)
    return (angle + series) * 2 / math.pi if odd else series


def _expanded_from_the_normal(degrees: int) -> float:
    """The Cornish-Fisher expansion, good to eleven digits in a large sample."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / degrees**power for power, term in enumerate(terms))
