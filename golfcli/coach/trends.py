"""Trends over many games: points lost per hole over time, and the costliest kinds of mistake."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import fsum
from typing import Any, NamedTuple

from golfcli.coach.many_games import Performance
from golfcli.coach.review import Decision

MOST_PERIODS = 10


class Cost(NamedTuple):
    """What one kind of mistake has cost."""

    kind: str
    mistakes: int
    lost: float


def costs_by_kind(decisions: Iterable[Decision]) -> list[Cost]:
    """Total the decisions that earned a mark by their kind, the costliest first."""
    losses = defaultdict(list)
    for decision in decisions:
        if decision.mark:
            losses[decision.kind].append(decision.loss)
    costs = [Cost(kind, len(each), fsum(each)) for kind, each in losses.items()]
    return sorted(costs, key=lambda cost: -cost.lost)


class Trend(NamedTuple):
    """One player's games under one set of rules, oldest first."""

    games: Sequence[Performance]

    @property
    def holes(self) -> int:
        return sum(game.holes for game in self.games)

    @property
    def lost_per_hole(self) -> float:
        return fsum(game.lost for game in self.games) / self.holes

    def periods(self) -> list["Trend"]:
        """Split the games into runs of nearly equal length."""
        count = min(len(self.games), MOST_PERIODS)
        edges = [len(self.games) * period // count for period in range(count + 1)]
        return [Trend(self.games[start:end]) for start, end in pairwise(edges)]

    def costs(self) -> list[Cost]:
        return costs_by_kind(mistake for game in self.games for mistake in game.mistakes)

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.games[0].name,
            "rules": self.games[0].rules,
            "holes": self.holes,
            "lost_per_hole": round(self.lost_per_hole, 3),
            "kinds": [cost._asdict() | {"lost": round(cost.lost, 3)} for cost in self.costs()],
            "games": [game.to_json() for game in self.games],
        }


def trends(performances: Iterable[Performance]) -> list[Trend]:
    """Group performances by player and rules. Games without a date keep their order."""
    groups = defaultdict(list)
    for performance in sorted(performances, key=lambda performance: performance.started):
        groups[performance.name, performance.rules].append(performance)
    return [Trend(groups[key]) for key in sorted(groups)]
