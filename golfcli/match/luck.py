"""Takes the luck of the cards out of a match's results. Luck averages zero, so this is unbiased."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from golfcli.match.outcome import DealOutcome
from golfcli.match.plan import Match
from golfcli.match.statistics import Sample

if TYPE_CHECKING:
    from golfcli.logs.models import Log


def game_luck(log: "Log") -> tuple[float, ...]:
    """Return the points by which the cards favoured each seat over a whole game."""
    from golfcli.coach.luck import luck_by_seat

    # The last digits vary between machines.
    return tuple(round(points, 6) for points in luck_by_seat(log))


class LuckScale:
    """Turns the luck of each deal into points a hole.

    When a target score ends the game, luck also changes how many holes are played, and dividing
    by that number would bias the result. So the divisor comes from the table's earlier deals.
    """

    def __init__(self, match: Match) -> None:
        self._match = match
        self._table = self._deals = self._holes = 0

    def points_a_hole(self, deal: DealOutcome) -> list[float]:
        """Return the luck of each bot at the table. Call this once for each deal, in order."""
        match = self._match
        if deal.table != self._table:
            self._table, self._deals, self._holes = deal.table, 0, 0
        holes = match.rules.holes * match.seats
        if match.rules.target is not None and self._holes:
            holes = round(self._holes / self._deals) or 1
        self._deals += 1
        self._holes += sum(len(game.scores) for game in deal.games)

        luck = dict.fromkeys(match.tables[deal.table - 1], 0.0)
        for rotation, game in enumerate(deal.games, 1):
            seated = match.seated(deal.table, deal.number, rotation)
            for bot, points in zip(seated, game.luck, strict=False):
                luck[bot] += points
        return [points / holes for points in luck.values()]


def variance_ratio(plain: Iterable[Sample], adjusted: Iterable[Sample]) -> float | None:
    """Return how many times the adjustment cut the variance, or `None` if there is none to cut."""
    before, after = (sum(sample.variance() for sample in side) for side in (plain, adjusted))
    return before / after if before and after else None
