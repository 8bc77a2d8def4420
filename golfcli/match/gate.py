"""Decides whether a margin is at least the gate: once at the end, or after every deal."""

import math
from typing import Literal, TypeAlias

from golfcli.game.rules import Rules
from golfcli.game.scoring import margin_bound
from golfcli.match.statistics import Sample
from golfcli.student_t import CONFIDENCE

Verdict: TypeAlias = Literal["pass", "fail", "undecided"]

# The largest imaginary deal that still lets two identical bots pass -0.25 in 100 deals.
_IMAGINARY_POINTS = 8
_IMAGINARY_DEALS = 100
_SHORT_MATCH_FACTOR = 1.5
_ORDINARY_AWARD = 50  # no preset gives more points than this for one card, bonus or penalty

_WEALTH_TO_DECIDE = 2 / (1 - CONFIDENCE)  # 40, for the 2.5% on each side of a 95% interval
_MOST_AT_STAKE = 0.9


def judge(margins: Sample, gate: float, rules: Rules, confidence: float = CONFIDENCE) -> Verdict:
    """Judge a fixed number of deals, allowing for one bad or good deal that did not come up."""
    points = imaginary_points(rules, margins.size)
    bad, good = min(-points, gate - points / 2), max(points, gate + points / 2)
    _, low, high = margins.cautious_estimate(bad, good, confidence)
    if low is not None and low >= gate:
        return "pass"
    return "fail" if high is not None and high < gate else "undecided"


def shared_confidence(comparisons: int) -> float:
    """Return the confidence for each of several comparisons that share the 5% of error."""
    return 1 - (1 - CONFIDENCE) / comparisons


def imaginary_points(rules: Rules, deals: int) -> float:
    """Return the points a hole by which the imaginary deal is lost or won.

    It is smallest at 100 deals. A shorter match has had less chance to meet a costly fault, and
    a longer one can afford to allow for it, up to the worst that can happen.
    """
    awards = (
        *rules.points.values(),
        *rules.match_values.values(),
        *rules.set_points.values(),
        *(int(total) - reset for total, reset in rules.total_resets.items()),
        rules.closer_penalty,
        rules.closer_bonus,
        rules.kamikaze_points,
        rules.set_bonus,
        rules.zero_hand or 0,
    )
    # Halved, because an award in one of a deal's two games moves its margin by half.
    points = max(_IMAGINARY_POINTS, (max(map(abs, awards)) - _ORDINARY_AWARD) / 2)
    length = max(deals, 1) / _IMAGINARY_DEALS
    factor = math.sqrt(length) if length >= 1 else min(1 / length, _SHORT_MATCH_FACTOR)
    return min(points * factor, margin_bound(rules))


class SequentialTest:
    """Testing by betting, after Waudby-Smith and Ramdas.

    One gambler bets that each margin will be above the gate, and one that it will be below. If
    the true mean is not on a gambler's side, the chance that their wealth ever grows 40-fold is
    at most 1 in 40 (Ville's inequality), however often we look. See "Estimating means of bounded
    random variables by betting", arXiv:2010.09686.
    """

    def __init__(self, gate: float, bound: float) -> None:
        self.verdict: Verdict = "undecided"
        self._gate = gate
        self._bound = bound
        self._largest_stake = _MOST_AT_STAKE / (bound + abs(gate))
        self._wealth_above = self._wealth_below = 1.0
        self._sum = 0.0
        self._squares = (bound / 10) ** 2  # a guess, which keeps the first stakes modest

    @property
    def leaning(self) -> tuple[Verdict, float]:
        """The nearer verdict, and the share of the evidence for it that is in. This can fall."""
        wealth = max(self._wealth_above, self._wealth_below)
        share = math.log(max(wealth, 1), _WEALTH_TO_DECIDE)
        return "pass" if wealth == self._wealth_above else "fail", min(share, 1)

    def add(self, margin: float) -> None:
        """Add a deal's margin. The deals must come in an order that was fixed before play."""
        assert abs(margin) <= self._bound, "the test is only valid for margins within the bound"
        if self.verdict != "undecided":
            return
        stake = self._sum / self._squares  # about Kelly's, from earlier deals only
        excess = margin - self._gate
        if stake > 0:
            self._wealth_above *= 1 + min(stake, self._largest_stake) * excess
        else:
            self._wealth_below *= 1 + max(stake, -self._largest_stake) * excess
        self._sum += excess
        self._squares += excess * excess
        if self._wealth_above >= _WEALTH_TO_DECIDE:
            self.verdict = "pass"
        elif self._wealth_below >= _WEALTH_TO_DECIDE:
            self.verdict = "fail"
