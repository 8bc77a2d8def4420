"""Is the first bot's margin at least the gate? Judged once at the end, or after every deal."""

from typing import Literal, TypeAlias

from golfcli.game.rules import Rules
from golfcli.game.student_t import CONFIDENCE
from golfcli.match.statistics import Estimate

Verdict: TypeAlias = Literal["pass", "fail", "undecided"]

_WEALTH_TO_DECIDE = 2 / (1 - CONFIDENCE)  # 40, for the 2.5% on each side of a 95% interval
_MOST_AT_STAKE = 0.9


def judge(margin: Estimate, gate: float) -> Verdict:
    if margin.low is not None and margin.low >= gate:
        return "pass"
    return "fail" if margin.high is not None and margin.high < gate else "undecided"


def margin_bound(rules: Rules) -> int:
    """The most by which the cards of two grids can differ."""
    points = (0, *rules.points.values())
    return max(1, rules.slots * (max(points) - min(points)))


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

    def add(self, margin: float) -> None:
        """Margins must come in an order that was fixed before any was known."""
        if self.verdict != "undecided":
            return
        stake = self._sum / self._squares  # about Kelly's, from earlier deals only
        excess = min(max(margin, -self._bound), self._bound) - self._gate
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
