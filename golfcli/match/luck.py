"""Takes the luck of the cards out of a match's results. Luck averages zero, so this is unbiased."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from golfcli.match.outcome import DealOutcome
from golfcli.match.plan import Match
from golfcli.match.statistics import Sample

if TYPE_CHECKING:
    from golfcli.logs.models import Log


def game_luck(log: "Log") -> tuple[tuple[float, ...], ...]:
    """Return the points by which the cards favoured each seat, by hole and then by seat."""
    from golfcli.coach.luck import luck_by_hole

    # The last digits vary between machines.
    by_hole = luck_by_hole(log, as_played=True)
    return tuple(tuple(round(points, 6) for points in luck) for luck in by_hole)


class LuckScale:
    """Turns the luck of each deal into points a hole.

    When a target score ends the game, luck also changes how many holes are played, and dividing
    by that number would bias the result. So a hole's luck is divided by the number that was to be
    expected before it, from the totals so far and from the table's earlier deals.
    """

    def __init__(self, match: Match) -> None:
        self._match = match
        self._table = self._games = self._holes = 0

    def points_a_hole(self, deal: DealOutcome) -> list[float]:
        """Return the luck of each bot at the table. Call this once for each deal, in order."""
        match = self._match
        if deal.table != self._table:
            self._table, self._games, self._holes = deal.table, 0, 0
        luck = dict.fromkeys(match.tables[deal.table - 1], 0.0)
        for game, seated in deal.seatings(match):
            for played, by_seat in enumerate(game.luck):
                holes = self._expected_holes(game.scores[:played])
                for bot, points in zip(seated, by_seat, strict=True):
                    luck[bot] += points / holes
        self._games += len(deal.games)
        self._holes += deal.holes
        return list(luck.values())

    def _expected_holes(self, scores: Sequence[Sequence[int]]) -> float:
        """Return about how many holes a deal has in all, if one of its games starts like this."""
        from golfcli.bots.master.values import values_for

        rules, seats = self._match.rules, self._match.seats
        if rules.target is None:
            return rules.holes * seats
        usual = self._holes / self._games if self._holes else None
        usual = min(usual or 1 + rules.target / values_for(rules).typical_score, rules.holes)
        highest = max(map(sum, zip(*scores, strict=True)), default=0)
        to_go = max(usual * (1 - highest / rules.target), 1)
        return min(len(scores) + to_go, rules.holes) + usual * (seats - 1)


def variance_ratio(plain: Iterable[Sample], adjusted: Iterable[Sample]) -> float | None:
    """Return how many times the adjustment cut the variance, or `None` if there is none to cut."""
    before, after = (sum(sample.variance() for sample in side) for side in (plain, adjusted))
    return before / after if before and after else None
