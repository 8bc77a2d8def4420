"""Means with Student's t intervals. Sums are exact, so no rounding depends on their order."""

import math
from collections.abc import Iterable
from copy import deepcopy
from fractions import Fraction
from typing import NamedTuple

from golfcli.student_t import CONFIDENCE, t_critical


class Estimate(NamedTuple):
    """A mean and its interval. The mean needs one value, and the interval two."""

    value: float | None = None
    low: float | None = None
    high: float | None = None

    def to_json(self, key: str) -> dict[str, float | None]:
        return {key: self.value, f"{key}_low": self.low, f"{key}_high": self.high}


class Sample:
    """Running sums, kept as whole numbers for each denominator: `Fraction` is ten times slower."""

    def __init__(self, values: Iterable[float] = ()) -> None:
        self.size = 0
        self.least, self.most = math.inf, -math.inf
        self._sums: dict[int, tuple[int, int]] = {}
        for value in values:
            self.add(value)

    def add(self, value: float, divisor: int = 1) -> None:
        """Add `value / divisor` to the sample."""
        numerator, denominator = value.as_integer_ratio()
        denominator *= divisor
        total, squares = self._sums.get(denominator, (0, 0))
        self._sums[denominator] = total + numerator, squares + numerator * numerator
        self.size += 1
        self.least, self.most = min(self.least, value / divisor), max(self.most, value / divisor)

    def mean(self) -> Fraction:
        totals = (Fraction(total, bottom) for bottom, (total, _) in self._sums.items())
        return sum(totals, Fraction()) / self.size

    def variance(self) -> float:
        if self.size < 2:
            return 0.0
        squares = sum(Fraction(top, bottom**2) for bottom, (_, top) in self._sums.items())
        return float((squares - self.size * self.mean() ** 2) / (self.size - 1))

    def estimate(self, confidence: float = CONFIDENCE) -> Estimate:
        if self.size < 2:
            return Estimate(float(self.mean())) if self.size else Estimate()
        mean = float(self.mean())
        reach = t_critical(self.size - 1, confidence) * math.sqrt(self.variance() / self.size)
        return Estimate(mean, mean - reach, mean + reach)

    def cautious_estimate(
        self, bad: float, good: float, confidence: float = CONFIDENCE
    ) -> Estimate:
        """Return the estimate with its interval widened to allow for one more value.

        The low end allows for one as low as `bad`, and the high end for one as high as `good`.
        Otherwise a sample that happened to miss a rare outcome would look exact.
        """
        value, low, high = self.estimate(confidence)
        if low is None or high is None:
            return Estimate(value)
        worse, better = deepcopy(self), deepcopy(self)
        worse.add(min(bad, self.least))
        better.add(max(good, self.most))
        lower, higher = worse.estimate(confidence).low, better.estimate(confidence).high
        assert lower is not None
        assert higher is not None
        return Estimate(value, min(low, lower), max(high, higher))

    def share_estimate(self) -> Estimate:
        """Return the estimate of a share, such as a win rate, which lies between 0 and 1."""
        estimate = self.cautious_estimate(0, 1)
        return Estimate(*(None if x is None else min(max(x, 0.0), 1.0) for x in estimate))
