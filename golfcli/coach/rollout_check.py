"""Checks the coach's estimates by playing moves out, and puts intervals on the results."""

from collections.abc import Sequence
from functools import partial
from math import fsum, sqrt
from statistics import fmean
from typing import NamedTuple

from golfcli.bots.master.rollouts import rollouts
from golfcli.bots.master.search import HINT, THOROUGH
from golfcli.coach.advice import Analysis
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.parallel import Progress, map_on_cores
from golfcli.student_t import t_critical

_BATCH = 20
"""Rollouts are faster in batches, which are still small enough to share among the cores."""


class Interval(NamedTuple):
    """A loss, with its 95% interval."""

    loss: float
    low: float
    high: float


class Rollouts(NamedTuple):
    """How many rollouts to play of each move, and how."""

    number: int
    seed: str = "0"
    jobs: int = 1
    progress: Progress | None = None

    def analyse(self, view: View) -> tuple[Analysis, dict[Move, Interval]]:
        """Rank every move by its rollouts, and give each one's loss against the best."""
        if (analysis := Analysis(view, THOROUGH)).exact:
            return analysis, {move: Interval(x, x, x) for move, x in analysis.losses.items()}
        margins = self._margins(view, view.legal)
        analysis.rank_by({move: fmean(each) for move, each in margins.items()})
        best = margins[analysis.best]
        intervals = {move: _interval(view, best, margins[move]) for move in analysis.losses}
        return analysis, intervals | {analysis.best: Interval(0.0, 0.0, 0.0)}

    def compare(self, view: View, better: Move, worse: Move) -> Interval:
        """Measure what one move loses against another. The loss is negative if it gains."""
        if (analysis := Analysis(view, HINT)).exact:
            loss = analysis.search.worths[better].margin - analysis.search.worths[worse].margin
            if self.progress:
                self.progress(self.number)
            return Interval(loss, loss, loss)
        margins = self._margins(view, (better, worse))
        return _interval(view, margins[better], margins[worse])

    def _margins(self, view: View, moves: Sequence[Move]) -> dict[Move, list[float]]:
        numbers = range(self.number)
        batches = [numbers[start : start + _BATCH] for start in numbers[::_BATCH]]
        margins: dict[Move, list[float]] = {move: [] for move in moves}
        for batch in map_on_cores(partial(rollouts, view, moves, self.seed), batches, self.jobs):
            for move in moves:
                margins[move] += batch[move]
            if self.progress:
                self.progress(len(batch[moves[0]]))
        return margins


def _interval(view: View, better: Sequence[float], worse: Sequence[float]) -> Interval:
    """Return Student's t interval for the differences between rollouts on the same cards."""
    gaps = [good - bad for good, bad in zip(better, worse, strict=True)]
    loss, count = fmean(gaps), len(gaps)
    # A few rollouts can all agree by chance. Allowing for one more that is off by the gap between
    # the best and worst cards keeps the interval from claiming certainty.
    one_card = max(view.rules.points.values()) - min(view.rules.points.values())
    variance = (fsum((gap - loss) ** 2 for gap in gaps) + one_card**2) / (count - 1)
    reach = t_critical(count - 1) * sqrt(variance / count)
    return Interval(loss, loss - reach, loss + reach)
