"""Adds up a tournament's deals into a ranking and a crosstable.

Every table plays the same deals, so its results are not independent of the other tables'. Each
figure is therefore averaged over the tables first, which leaves one independent value a deal.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, permutations
from math import comb
from operator import add, sub
from typing import TypeAlias

from golfcli.game.errors import GolfError
from golfcli.game.scoring import margin_bound
from golfcli.game.standings import margins
from golfcli.game.text import clean_name, counted, nearest, quoted
from golfcli.match.gate import judge, shared_confidence
from golfcli.match.luck import variance_ratio
from golfcli.match.outcome import DealOutcome
from golfcli.match.plan import WHOLE, Match, Shard
from golfcli.match.report import Figures, RankBy, Standing, TournamentReport
from golfcli.match.statistics import Sample
from golfcli.match.tally import WHOLE_WIN, Tally, points_and_wins

# A key is a bot alone, or a bot and one opponent.
_Key: TypeAlias = tuple[int, ...]
_Means: TypeAlias = defaultdict[_Key, Sequence[float]]
_Tables: TypeAlias = Mapping[tuple[int, ...], Sequence[float]]
"""For each table, deal after deal: its bots' scores, then their adjusted scores, then wins."""

_FIGURES = _SCORES, _ADJUSTED, _WINS = range(3)


class _Results:
    """The margins, adjusted margins and wins at some of the tables."""

    def __init__(self, tables: _Tables) -> None:
        self.margins, self.adjusted, self.wins = (_means(tables, figure) for figure in _FIGURES)


def _means(tables: _Tables, figure: int) -> _Means:
    """Return, for each key and deal, a margin or win rate averaged over the tables that have it."""
    sums: _Means = defaultdict(list)
    counts: Counter[_Key] = Counter()
    for table, numbers in tables.items():
        size, is_margin = len(table), figure != _WINS
        columns = [numbers[figure * size + at :: len(_FIGURES) * size] for at in range(size)]
        deals = zip(*columns, strict=True)
        alone = zip(*map(margins, deals), strict=True) if is_margin else columns
        found: dict[_Key, Iterable[float]] = dict(zip(combinations(table, 1), alone, strict=True))
        for (bot, own), (opponent, theirs) in permutations(zip(table, columns, strict=True), 2):
            found[bot, opponent] = map(sub, theirs, own) if is_margin else own
        for key, values in found.items():
            sums[key] = array("d", map(add, sums[key], values) if counts[key] else values)
            counts[key] += 1
    for key, count in counts.items():
        sums[key] = array("d", (total / count for total in sums[key]))
    return sums


class TournamentTally(Tally):
    """Scores a tournament. A forfeited game is lost, by the most that the rules allow.

    Only the end shows which bots never finish a game, so the tables are kept apart until then.
    """

    def __init__(
        self,
        match: Match,
        shard: Shard = WHOLE,
        adjust_luck: bool = False,
        rank_by: RankBy = "margin",
        without: Iterable[str] = (),
    ) -> None:
        super().__init__(match, shard, adjust_luck)
        self._rank_by = rank_by
        self._without = {_bot_called(name, match) for name in without}
        if match.gauntlet and 0 in self._without:
            raise GolfError(f"{match.names[0]} is at every table of this gauntlet; leave it in")
        if (left := len(match.names) - len(self._without)) < match.seats:
            raise GolfError(f"that leaves {counted(left, 'bot')} for tables of {match.seats}")
        self._forfeit_margin = margin_bound(match.rules)
        self._numbers = {
            table: array("d") for table in match.tables if self._without.isdisjoint(table)
        }
        self._finished_a_game: set[int] = set()

    def add(self, deal: DealOutcome) -> None:
        if self.match.tables[deal.table - 1] in self._numbers:
            super().add(deal)
        else:
            self.steps_done += 1

    def report(self) -> TournamentReport:
        bots = [bot for bot in range(len(self.match.names)) if bot not in self._without]
        broken = [bot for bot in bots if self._faults[bot] and bot not in self._finished_a_game]
        sound = [bot for bot in bots if bot not in broken]
        played = [(table, numbers) for table, numbers in self._numbers.items() if numbers]
        results = _Results({table: n for table, n in played if set(table).isdisjoint(broken)})
        spoilt = _Results({table: n for table, n in played if set(table).intersection(broken)})
        pairs = {
            (bot, opponent): self._figures(source, (bot, opponent))
            for bot, opponent in permutations(bots, 2)
            for source in [spoilt if bot in broken or opponent in broken else results]
            if (bot, opponent) in source.wins
        }
        ranked, apart = self._ranking(results, sound)
        last = len(sound) + 1, len(bots)
        return TournamentReport(
            **self._shared_fields(),
            variance_ratio=variance_ratio(
                (Sample(self._by_deal(results.margins, (bot,))) for bot in sound),
                (Sample(self._by_deal(results.adjusted, (bot,))) for bot in sound),
            ),
            without=tuple(sorted(self._without)),
            tables=len(self._numbers),
            rank_by=self._rank_by,
            ranked=ranked,
            broken=tuple(self._standing(spoilt, bot, *last) for bot in broken),
            pairs=pairs,
            ties=tuple(_ties(len(sound), apart)),
        )

    def _score(self, deal: DealOutcome) -> None:
        table = self.match.tables[deal.table - 1]
        points, wins = points_and_wins(self.match, deal)
        forfeits = [game.forfeit is not None for game in deal.games]
        if not all(forfeits):
            self._finished_a_game.update(table)
        if any(forfeits):
            scores = self._scores_with_forfeits(deal)
        else:
            scores = [total / deal.holes for total in points]
        adjusted = map(add, scores, self._luck.points_a_hole(deal)) if self.adjusts_luck else scores
        shares = (won / (len(table) * WHOLE_WIN) for won in wins)
        self._numbers[table].extend([*scores, *adjusted, *shares])

    def _scores_with_forfeits(self, deal: DealOutcome) -> list[float]:
        """Return the points a hole of each bot at the table, with each game weighing the same."""
        scores = dict.fromkeys(self.match.tables[deal.table - 1], 0.0)
        for game, seated in deal.seatings(self.match):
            if game.forfeit:
                scores[seated[game.forfeit.seat - 1]] += self._forfeit_margin
                continue
            for bot, holes in zip(seated, zip(*game.scores, strict=True), strict=True):
                scores[bot] += sum(holes) / len(holes)
        return [total / len(deal.games) for total in scores.values()]

    def _by_deal(self, means: _Means, key: _Key, even: float = 0.0) -> Sequence[float]:
        """Return a figure for each deal.

        In a gauntlet the first bot is the only opponent that all share. So the others are measured
        against it, and its own figure is that of an `even` match.
        """
        if not self.match.gauntlet or len(key) > 1:
            return means[key]
        return means[*key, 0] if key != (0,) else [even] * len(means[key])

    def _figures(self, results: _Results, key: _Key) -> Figures:
        adjusted = self._by_deal(results.adjusted, key)
        return Figures(
            Sample(self._by_deal(results.margins, key)).estimate(),
            Sample(adjusted).estimate() if self.adjusts_luck else None,
            Sample(results.wins[key]).share_estimate(),
        )

    def _standing(self, results: _Results, bot: int, best: int, worst: int) -> Standing:
        figures = self._figures(results, (bot,))
        return Standing(**vars(figures), bot=bot, best_place=best, worst_place=worst)

    def _ranking(
        self, results: _Results, bots: Sequence[int]
    ) -> tuple[tuple[Standing, ...], set[tuple[int, int]]]:
        """Rank the bots. Also return each pair of places whose first is shown to be the better."""
        points = strength = {bot: self._by_deal(results.adjusted, (bot,)) for bot in bots}
        if self._rank_by == "wins":
            even = 1 / self.match.seats
            strength = {bot: self._by_deal(results.wins, (bot,), even) for bot in bots}

        def merit(bot: int) -> tuple[float, float]:
            # Rounded, so that the margin and not the order of adding settles equal win rates.
            return round(_mean(strength[bot]), 12), _mean(points[bot])

        order = sorted(bots, key=merit, reverse=True)
        apart = {
            (high, low)
            for (high, better), (low, worse) in combinations(enumerate(order, 1), 2)
            if self._is_better(strength[better], strength[worse], comb(len(bots), 2))
        }
        above, below = Counter(low for _, low in apart), Counter(high for high, _ in apart)
        return tuple(
            self._standing(results, bot, 1 + above[place], len(bots) - below[place])
            for place, bot in enumerate(order, 1)
        ), apart

    def _is_better(self, ours: Sequence[float], theirs: Sequence[float], comparisons: int) -> bool:
        """Compare two bots on the same deals, as one of several that share the 5% of error."""
        difference = Sample(our - their for our, their in zip(ours, theirs, strict=True))
        confidence = shared_confidence(comparisons)
        if self._rank_by == "margin":
            return judge(difference, 0, self.match.rules, confidence) == "pass"
        low = difference.cautious_estimate(-1, 1, confidence).low
        return low is not None and low > 0


def _bot_called(name: str, match: Match) -> int:
    name = clean_name(name)
    for names in (match.names, match.shown_names):
        if name in names:
            return names.index(name)
    guess = nearest(name, match.shown_names, cutoff=0) or ""
    raise GolfError(f"this tournament has no bot {quoted(name)}; did you mean {quoted(guess)}?")


def _mean(values: Iterable[float]) -> float:
    return Sample(values).estimate().value or 0


def _ties(places: int, apart: set[tuple[int, int]]) -> Iterable[range]:
    """Yield the longest runs of places whose first and last cannot be told apart."""
    reached = 0
    for first in range(1, places):
        level = [last for last in range(first + 1, places + 1) if (first, last) not in apart]
        if level and level[-1] > reached:
            reached = level[-1]
            yield range(first, reached + 1)
