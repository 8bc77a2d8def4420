"""What a line of play is worth to one seat, and that worth once the hole has ended."""

from collections.abc import Iterable, Sequence
from math import fsum
from typing import NamedTuple

from golfcli.bots.master.values import Values
from golfcli.game.chances import Situation
from golfcli.game.endings import Endings, Scores
from golfcli.game.hole import View
from golfcli.game.result import Result
from golfcli.game.standings import Standings, margins

_FEWEST_SAMPLES, _USUAL_SAMPLES = 8, 20
_SAMPLES_TO_COUNT_WINS = 200


class Worth(NamedTuple):
    margin: float
    chance: float
    """The chance to win the game. A win that is shared counts as that share."""
    settled: float = 0.0
    """The chance that the line was played to the game's end. The rest of `chance` is estimated."""


def average(worths: Sequence[tuple[float, Worth]]) -> Worth:
    """Return the mean of worths that each come with a chance."""
    return Worth(*[fsum([chance * worth[at] for chance, worth in worths]) for at in range(3)])


class EndingWorths:
    """Values the finished holes that can follow one view."""

    def __init__(self, view: View, start: Situation, values: Values) -> None:
        self._view, self._values, self._endings = view, values, Endings(start)
        self.key = self._endings.key
        self._cases = max(_USUAL_SAMPLES / self._endings.cost, _FEWEST_SAMPLES)
        self._larger_samples: dict[object, float] = {}
        """By key, how many cases are scored for an ending that has had a closer look."""
        self._worths: dict[int, Worth] = {}
        self._after_results: dict[object, Worth] = {}

    def share_out(self, endings: Sequence[Situation], cases: int, samples: int) -> None:
        """Score these exactly if that takes no more than `cases`, or else sample them.

        Half of `samples` is left for a closer look.
        """
        cost = self._endings.cost
        if cost * sum(map(self._endings.cases, endings)) <= cases:
            self._cases = cases
        else:
            self._cases = max(samples / cost / max(2 * len(endings), 20), _FEWEST_SAMPLES)

    def look_closer(self, endings: Iterable[Situation], samples: int) -> None:
        """Share out new samples among those of these endings that are not exact."""
        keys = {self.key(ending) for ending in endings if not self.scores(ending).exact}
        cases = samples / self._endings.cost / max(len(keys), 8)
        self._larger_samples = dict.fromkeys(keys, cases) if cases > 2 * self._cases else {}

    def scores(self, ending: Situation) -> Scores:
        return self._endings.scores(ending, self._most_cases(ending))

    def worth(self, ending: Situation) -> Worth:
        scores = self.scores(ending)  # the same object for endings that score alike
        if id(scores) not in self._worths:
            self._worths[id(scores)] = self._worth_of(scores, self._most_cases(ending))
        return self._worths[id(scores)]

    def from_the_totals(self, start: Situation) -> list[float]:
        """Return what each move gains by closing the hole on a total that drops.

        The values cannot tell, since they do not see the totals.
        """
        return [
            self._endings.drop(start, move, _SAMPLES_TO_COUNT_WINS) for move in start.board.legal
        ]

    def _most_cases(self, ending: Situation) -> float:
        if not self._larger_samples:
            return self._cases  # the usual case, which spares making the key
        return self._larger_samples.get(self.key(ending), self._cases)

    def _worth_of(self, scores: Scores, cases: float) -> Worth:
        at = self._view.seat - 1
        margin = margins(scores.means)[at]
        if not scores.results:
            return Worth(margin, self._estimated_chance(scores.means))
        _, chance, settled = average([(p, self._after(result)) for p, result in scores.results])
        if not scores.exact and cases < _SAMPLES_TO_COUNT_WINS:
            # A small sample's spread varies less than its share of wins does.
            gaps = [(p, margins(one.scores)[at] - margin) for p, one in scores.results]
            squares = [p * gap * gap for p, gap in gaps]
            chance = self._estimated_chance(scores.means, fsum(squares))
        return Worth(margin, chance, settled)

    def _after(self, result: Result) -> Worth:
        if (key := (result.scores, result.closed_by)) not in self._after_results:
            view = self._view
            before = Standings(view.rules, view.totals, view.hole - 1, None, view.details.carryover)
            if winners := before.after(result).winners():
                self._after_results[key] = Worth(0, (view.seat in winners) / len(winners), 1)
            else:
                self._after_results[key] = Worth(0, self._estimated_chance(result.scores))
        return self._after_results[key]

    def _estimated_chance(self, scores: Sequence[float], variance: float = 1) -> float:
        totals = [total + score for total, score in zip(self._view.totals, scores, strict=True)]
        return float(self._values.chances_from_totals(self._view, totals, max(variance, 1)))
