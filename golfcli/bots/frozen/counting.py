"""Card counting: what the cards that a seat has not seen are likely to be."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property, lru_cache
from math import perm, prod

from golfcli.bots.frozen.appraisal import Appraiser
from golfcli.game.cards import UNSEEN, Card, Layout, rank_of
from golfcli.game.hole import View
from golfcli.game.scoring import cancels


class CardCount:
    """How many cards of each kind a seat has not seen. `grids` are the view's, as kinds."""

    def __init__(self, view: View, appraiser: Appraiser) -> None:
        self._appraiser = appraiser
        self._rules = rules = view.rules
        self._scores: dict[Layout, float] = {}
        self.grids = [appraiser.kinds_in(grid) for grid in view.grids]
        seen = [appraiser.kind[card] for card in (*view.discards, view.held)]
        for grid in self.grids:
            seen += grid
        packs = len(rules.deck(len(view.grids))) // len(rules.pack)
        left = {kind: packs * copies - seen.count(kind) for kind, copies in appraiser.pack.items()}
        # With every card seen, a draw can still come from a reshuffle.
        self.unseen: Mapping[Card, int] = {
            kind: copies for kind, copies in left.items() if copies > 0
        } or appraiser.pack
        self.total = sum(self.unseen.values())
        points = rules.points
        self.mean = (
            sum([points[kind] * copies for kind, copies in self.unseen.items()]) / self.total
        )

    def expected_score(self, column: Layout) -> float:
        """Return the exact average score of this column, if it were turned up now."""
        if (score := self._scores.get(column)) is None:
            score = self._scores[column] = self._compute_score(column)
        return score

    def _compute_score(self, column: Layout) -> float:
        rules = self._rules
        known = [card for card in column if card is not None and card != UNSEEN]
        hidden, known_points = column.count(UNSEEN), sum([rules.points[card] for card in known])
        score = known_points + hidden * self.mean
        if not (rules.columns_match and can_match(column, rules.rows)) or hidden > self.total:
            return score
        if rules.wild or rules.match_values:
            return score - self._saved_by_special_matches(column)
        for rank in (rank_of(known[0]),) if known else self._by_rank:
            copies, mean = self._by_rank.get(rank, (0, 0.0))
            if copies >= hidden and cancels(rules, known + [rank] * hidden):
                chance = perm(copies, hidden) / perm(self.total, hidden)
                score -= chance * (known_points + hidden * mean)
        return score

    def _saved_by_special_matches(self, column: Layout) -> float:
        """Return what matching saves on average, by going through each way to match.

        This would do for any rules, but it is slower than counting by rank.
        """
        saved = sum(
            points * prod([perm(self.unseen.get(kind, 0), copies) for kind, copies in needed])
            for needed, points in _ways_to_match(self._appraiser, column)
        )
        return saved / perm(self.total, column.count(UNSEEN))

    @cached_property
    def _by_rank(self) -> dict[str, tuple[int, float]]:
        """For each rank, the number of unseen cards and their mean value."""
        sums: dict[str, tuple[int, int]] = {}
        for kind, copies in self.unseen.items():
            count, points = sums.get(rank_of(kind), (0, 0))
            sums[rank_of(kind)] = count + copies, points + copies * self._rules.points[kind]
        return {rank: (count, points / count) for rank, (count, points) in sums.items()}


@lru_cache(maxsize=1 << 12)
def _ways_to_match(
    appraiser: Appraiser, column: Layout
) -> list[tuple[list[tuple[Card, int]], int]]:
    """Return, for each match that the column could be, the hidden cards and the points saved."""
    ways, points = [], appraiser.rules.points
    for match, score in appraiser.matched_columns.items():
        pairs = [(seen, card) for seen, card in zip(column, match, strict=True) if card]
        if all(seen in (UNSEEN, card) for seen, card in pairs):
            needed = Counter(card for seen, card in pairs if seen == UNSEEN)
            ways.append((list(needed.items()), sum(points[card] for _, card in pairs) - score))
    return ways


def can_match(column: Layout, rows: int) -> bool:
    """Return whether the column is whole: it has lost no card and gained no penalty card."""
    return len(column) == rows and None not in column
