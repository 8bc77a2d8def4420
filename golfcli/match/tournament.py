"""Adds up a tournament's deals into a ranking and a crosstable.

Every table plays the same deals, so its results are not independent of the other tables'. Each
figure is therefore averaged over the tables first, which leaves one independent value a deal.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations
from math import comb
from operator import add
from typing import TypeAlias

from golfcli.game.standings import margins
from golfcli.match.gate import judge_difference, margin_bound
from golfcli.match.luck import variance_ratio
from golfcli.match.outcome import DealOutcome
from golfcli.match.plan import WHOLE, Match, Shard
from golfcli.match.report import PairReport, Standing, TournamentReport
from golfcli.match.statistics import Estimate, Sample
from golfcli.match.tally import WHOLE_WIN, Tally, points_and_wins


class _MeanByDeal:
    """For each deal, the mean of one figure over the tables that have it."""

    def __init__(self) -> None:
        self._sums = array("d")
        self._tables = 0

    def add(self, deal_index: int, value: float) -> None:
        self._tables += deal_index == 0
        if deal_index == len(self._sums):
            self._sums.append(value)
        else:
            self._sums[deal_index] += value

    def values(self) -> list[float]:
        return [total / self._tables for total in self._sums]


# A key is a bot alone, or a bot and one opponent.
_Figures: TypeAlias = defaultdict[tuple[int, ...], _MeanByDeal]


class TournamentTally(Tally):
    """Scores a tournament. A forfeited game is lost, by the most that the rules allow."""

    def __init__(self, match: Match, shard: Shard = WHOLE, adjust_luck: bool = False) -> None:
        super().__init__(match, shard, adjust_luck)
        assert match.pairing is not None
        self._gauntlet = match.pairing.gauntlet
        self._forfeit_margin = margin_bound(match.rules)
        self._margins: _Figures = defaultdict(_MeanByDeal)
        self._adjusted: _Figures = defaultdict(_MeanByDeal)
        self._wins: _Figures = defaultdict(_MeanByDeal)

    def report(self) -> TournamentReport:
        bots = range(len(self.match.names))
        plain = [Sample(self._strength(bot, self._margins)) for bot in bots]
        judged = self._adjusted if self.adjusts_luck else self._margins
        strengths = [self._strength(bot, judged) for bot in bots]
        samples = [Sample(values) for values in strengths]
        order = sorted(bots, key=lambda bot: -(samples[bot].estimate().value or 0))
        apart = self._places_told_apart([strengths[bot] for bot in order])
        above, below = Counter(low for _, low in apart), Counter(high for high, _ in apart)
        ranking = tuple(
            Standing(
                bot,
                plain[bot].estimate(),
                samples[bot].estimate() if self.adjusts_luck else None,
                Sample(self._wins[bot,].values()).share_estimate(),
                best_place=1 + above[place],
                worst_place=len(bots) - below[place],
            )
            for place, bot in enumerate(order, 1)
        )
        return TournamentReport(
            **self._shared_fields(),
            variance_ratio=variance_ratio(plain, samples),
            ranking=ranking,
            pairs=self._pairs(),
            ties=tuple(_ties(len(bots), apart)),
            lead=_difference(strengths[order[0]], strengths[order[1]]).estimate(),
            forfeit_margin=self._forfeit_margin,
        )

    def _score(self, deal: DealOutcome) -> None:
        table = self.match.tables[deal.table - 1]
        index = self.steps_done % len(self.schedule.deals)
        points, wins = points_and_wins(self.match, deal)
        if any(game.forfeit for game in deal.games):
            scores = self._scores_with_forfeits(deal)
        else:
            holes = sum(len(game.scores) for game in deal.games)
            scores = [total / holes for total in points]
        _add_margins(self._margins, table, index, scores)
        if self.adjusts_luck:
            adjusted = list(map(add, scores, self._luck.points_a_hole(deal)))
            _add_margins(self._adjusted, table, index, adjusted)
        for bot, won in zip(table, wins, strict=True):
            for key in [(bot,), *((bot, opponent) for opponent in table if opponent != bot)]:
                self._wins[key].add(index, won / (len(table) * WHOLE_WIN))

    def _scores_with_forfeits(self, deal: DealOutcome) -> list[float]:
        """Return the points a hole of each bot at the table, with each game weighing the same."""
        scores = dict.fromkeys(self.match.tables[deal.table - 1], 0.0)
        for rotation, game in enumerate(deal.games, 1):
            seated = self.match.seated(deal.table, deal.number, rotation)
            if game.forfeit:
                scores[seated[game.forfeit.seat - 1]] += self._forfeit_margin
                continue
            for bot, holes in zip(seated, zip(*game.scores, strict=True), strict=True):
                scores[bot] += sum(holes) / len(holes)
        return [total / len(deal.games) for total in scores.values()]

    def _strength(self, bot: int, figures: _Figures) -> list[float]:
        """Return the margins, by deal, that a bot is ranked on.

        In a gauntlet the first bot is the only opponent that all share, so it is the zero.
        """
        if not self._gauntlet:
            return figures[bot,].values()
        if bot == 0:
            return [0.0] * len(self.schedule.deals)
        return figures[bot, 0].values()

    def _places_told_apart(self, ranked: Sequence[list[float]]) -> set[tuple[int, int]]:
        """Return each pair of places of which the first is shown to be the stronger."""
        comparisons = comb(len(ranked), 2)
        return {
            (high, low)
            for (high, better), (low, worse) in combinations(enumerate(ranked, 1), 2)
            if judge_difference(_difference(better, worse), self.match.rules, comparisons) == "pass"
        }

    def _pairs(self) -> dict[tuple[int, int], PairReport]:
        def estimate(figures: _Figures, pair: tuple[int, int]) -> Estimate:
            return Sample(figures[pair].values()).estimate()

        return {
            pair: PairReport(
                estimate(self._margins, pair),
                estimate(self._adjusted, pair) if self.adjusts_luck else None,
                Sample(self._wins[pair].values()).share_estimate(),
            )
            for pair in permutations(range(len(self.match.names)), 2)
            if pair in self._wins
        }


def _add_margins(
    figures: _Figures, table: Sequence[int], deal_index: int, scores: Sequence[float]
) -> None:
    """Add each bot's margin, against the whole table and against each opponent."""
    for bot, margin in zip(table, margins(scores), strict=True):
        figures[bot,].add(deal_index, margin)
    for (bot, own), (opponent, theirs) in permutations(zip(table, scores, strict=True), 2):
        figures[bot, opponent].add(deal_index, theirs - own)


def _difference(first: Sequence[float], second: Sequence[float]) -> Sample:
    return Sample(ours - theirs for ours, theirs in zip(first, second, strict=True))


def _ties(places: int, apart: set[tuple[int, int]]) -> Iterable[range]:
    """Yield the longest runs of places whose first and last cannot be told apart."""
    reached = 0
    for first in range(1, places):
        level = [last for last in range(first + 1, places + 1) if (first, last) not in apart]
        if level and level[-1] > reached:
            reached = level[-1]
            yield range(first, reached + 1)
