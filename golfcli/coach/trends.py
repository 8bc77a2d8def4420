"""Reviews many games: points lost per hole over time, and the kinds of mistake that cost most."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, pairwise
from math import fsum
from typing import Any, NamedTuple

from golfcli.coach.review import Decision, judge_decisions
from golfcli.files.reading import source_name
from golfcli.game.errors import GolfError
from golfcli.logs.audit import require_honest
from golfcli.logs.meta import LogMeta
from golfcli.logs.models import Log
from golfcli.logs.reader import log_from_json, read_entries
from golfcli.parallel import map_on_cores

MOST_PERIODS = 10


class Whose(NamedTuple):
    """Whose decisions to review. With no seat or name it is the people's."""

    seat: int | None = None
    name: str | None = None
    bots: bool = True
    """Whether a game with no people in it is reviewed for everyone."""

    def seats(self, log: Log) -> list[int]:
        everyone = range(1, len(log.players) + 1)
        if self.seat is None and self.name is None:
            return log.people or list(everyone if self.bots else ())
        return [
            seat
            for seat, name in zip(everyone, log.names, strict=True)
            if self.seat in (None, seat) and self.includes(name)
        ]

    def includes(self, name: str) -> bool:
        return self.name is None or name.casefold() == self.name.casefold()


class Performance(NamedTuple):
    """How one player did in one game."""

    file: str
    game: int
    started: str
    """When the game began, if its log says."""
    names: list[str]
    seat: int
    rules: str
    holes: int
    lost: float
    mistakes: list[Decision]
    """The decisions that earned a mark."""

    @property
    def name(self) -> str:
        return self.names[self.seat - 1]

    def to_json(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "game": self.game,
            "started": self.started or None,
            "seat": self.seat,
            "holes": self.holes,
            "lost": round(self.lost, 3),
            "mistakes": [mistake.to_json() for mistake in self.mistakes],
        }


class Cost(NamedTuple):
    """What one kind of mistake has cost."""

    kind: str
    mistakes: int
    lost: float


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
        """Total the mistakes by kind, the costliest first."""
        losses = defaultdict(list)
        for game in self.games:
            for mistake in game.mistakes:
                losses[mistake.kind].append(mistake.loss)
        costs = [Cost(kind, len(each), fsum(each)) for kind, each in losses.items()]
        return sorted(costs, key=lambda cost: -cost.lost)

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.games[0].name,
            "rules": self.games[0].rules,
            "holes": self.holes,
            "lost_per_hole": round(self.lost_per_hole, 3),
            "kinds": [cost._asdict() | {"lost": round(cost.lost, 3)} for cost in self.costs()],
            "games": [game.to_json() for game in self.games],
        }


class Stored(NamedTuple):
    """A log as text, which is small to keep and can be sent to another process."""

    file: str
    game: int
    text: str

    def log(self) -> Log:
        return log_from_json(json.loads(self.text))


def readable_games(
    files: Iterable[str], required: Collection[str], warn: Callable[[str], None]
) -> list[Stored]:
    """Collect the games that can be read. One that cannot is an error only in a `required` file."""
    games = []
    for file, game, log in chain.from_iterable(map(read_entries, files)):
        if isinstance(log, Log):
            games.append(Stored(file, game, json.dumps(log.to_json())))
        else:
            _skip(log, file in required, warn)
    return games


def review_games(
    games: Sequence[Stored],
    whose: Whose,
    jobs: int,
    required: Collection[str],
    warn: Callable[[str], None],
) -> Iterator[list[Performance]]:
    """Yield the performances in each game. A game that fails its audit has none."""
    results = map_on_cores(partial(_review, whose), games, jobs)
    for stored, result in zip(games, results, strict=True):
        if isinstance(result, GolfError):
            _skip(result, stored.file in required, warn)
        yield [] if isinstance(result, GolfError) else result


def trends(performances: Iterable[Performance]) -> list[Trend]:
    """Group performances by player and rules. Games without a date keep their order."""
    groups = defaultdict(list)
    for performance in sorted(performances, key=lambda performance: performance.started):
        groups[performance.name, performance.rules].append(performance)
    return [Trend(groups[key]) for key in sorted(groups)]


def _review(whose: Whose, stored: Stored) -> list[Performance] | GolfError:
    log = stored.log()
    try:
        require_honest(log, source_name(stored.file))
    except GolfError as error:
        return error
    seats, holes = whose.seats(log), len(log.scores_by_hole)
    if not (seats and holes):
        return []
    decisions = list(judge_decisions(log, seats))
    about = stored.file, stored.game, LogMeta.of(log.meta).started, log.names
    performances = []
    for seat in seats:
        own = [decision for decision in decisions if decision.seat == seat]
        lost = fsum(decision.loss for decision in own)
        mistakes = [decision for decision in own if decision.mark]
        performances.append(Performance(*about, seat, log.rules.name, holes, lost, mistakes))
    return performances


def _skip(error: GolfError, required: bool, warn: Callable[[str], None]) -> None:
    if required:
        raise error
    warn(f"skipped {error}")
