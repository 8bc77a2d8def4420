"""Adds up a tournament's deals into a ranking and a crosstable.

Every table plays the same deals, so its results are not independent of the other tables'. Each
figure is therefore averaged over the tables first, which leaves one independent value a deal.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb

from golfcli.game.standings import margins
from golfcli.match.gate import judge_difference, margin_bound
from golfcli.match.outcome import DealOutcome
from golfcli.match.plan import WHOLE, Match, Shard
from golfcli.match.report import PairReport, Standing, TournamentReport
from golfcli.match.statistics import Sample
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


class TournamentTally(Tally):
    """Scores a tournament. A forfeited game is lost, by the most that the rules allow."""

    def __init__(self, match: Match, shard: Shard = WHOLE) -> None:
        super().__init__(match, shard)
        assert match.pairing is not None
        self._gauntlet = match.pairing.gauntlet
        self._forfeit_margin = margin_bound(match.rules)
        # A key is a bot alone, or a bot and an opponent that comes later in the list.
        self._margins: dict[tuple[int, ...], _MeanByDeal] = defaultdict(_MeanByDeal)
        self._wins: dict[tuple[int, ...], _MeanByDeal] = defaultdict(_MeanByDeal)

    def report(self) -> TournamentReport:
        bots = range(len(self.match.names))
        strengths = [self._strength(bot) for bot in bots]
        estimates = [Sample(values).estimate() for values in strengths]
        order = sorted(bots, key=lambda bot: -(estimates[bot].value or 0))
        apart = self._places_told_apart([strengths[bot] for bot in order])
        above, below = Counter(low for _, low in apart), Counter(high for high, _ in apart)
        ranking = tuple(
            Standing(
                bot,
                estimates[bot],
                Sample(self._wins[bot,].values()).share_estimate(),
                best_place=1 + above[place],
                worst_place=len(bots) - below[place],
            )
            for place, bot in enumerate(order, 1)
        )
        return TournamentReport(
            **self._shared_fields(),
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
        shares = [won / (len(table) * WHOLE_WIN) for won in wins]
        for bot, margin, share in zip(table, margins(scores), shares, strict=True):
            self._margins[bot,].add(index, margin)
            self._wins[bot,].add(index, share)
        for first, second in combinations(range(len(table)), 2):
            pair = table[first], table[second]
            self._margins[pair].add(index, scores[second] - scores[first])
            self._wins[pair].add(index, shares[first])
            self._wins[pair[::-1]].add(index, shares[second])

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

    def _strength(self, bot: int) -> list[float]:
        """Return the margins, by deal, that a bot is ranked on.

        In a gauntlet the first bot is the only opponent that all share, so it is the zero.
        """
        if not self._gauntlet:
            return self._margins[bot,].values()
        if bot == 0:
            return [0.0] * len(self.schedule.deals)
        return [0 - margin for margin in self._margins[0, bot].values()]

    def _places_told_apart(self, ranked: Sequence[list[float]]) -> set[tuple[int, int]]:
        """Return each pair of places of which the first is shown to be the stronger."""
        comparisons = comb(len(ranked), 2)
        return {
            (high, low)
            for (high, better), (low, worse) in combinations(enumerate(ranked, 1), 2)
            if judge_difference(_difference(better, worse), self.match.rules, comparisons) == "pass"
        }

    def _pairs(self) -> dict[tuple[int, int], PairReport]:
        pairs = {}
        for key in [key for key in self._margins if len(key) == 2]:
            first, second = key
            for pair, sign in (((first, second), 1), ((second, first), -1)):
                margin = Sample(sign * value for value in self._margins[key].values())
                win_rate = Sample(self._wins[pair].values()).share_estimate()
                pairs[pair] = PairReport(margin.estimate(), win_rate)
        return pairs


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
