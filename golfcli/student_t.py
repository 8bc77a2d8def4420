"""The critical values of Student's t distribution, for confidence intervals."""

import math
from functools import lru_cache
from statistics import NormalDist

CONFIDENCE = 0.95

_LARGE_SAMPLE = 300


@lru_cache(maxsize=64)
def t_critical(degrees: int, confidence: float = CONFIDENCE) -> float:
    """Return how many standard errors a confidence interval reaches to each side."""
    if degrees >= _LARGE_SAMPLE:
        return _expanded_from_the_normal(degrees, confidence)
    low, high = 0.0, math.pi / 2
    while low < (angle := (low + high) / 2) < high:
        low, high = (angle, high) if _coverage(angle, degrees) < confidence else (low, angle)
    return math.sqrt(degrees) * math.tan(angle)


def _coverage(angle: float, degrees: int) -> float:
    """Return P(|t| < sqrt(degrees) tan(angle)), which for whole degrees is a finite series."""
    odd, cosine = degrees % 2, math.cos(angle)
    series, term = 0.0, cosine if odd else 1.0
    for power in range(odd, degrees - 1, 2):
        series += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    series *= math.sin(angle)
    return (angle + series) * 2 / math.pi if odd else series


def _expanded_from_the_normal(degrees: int, confidence: float) -> float:
    """Use the Cornish-Fisher expansion, which is accurate in a large sample."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / degrees**power for power, term in enumerate(terms))
