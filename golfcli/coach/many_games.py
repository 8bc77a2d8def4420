"""Reviews many games on several cores, skipping those that cannot be read or fail audit."""

import json
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import chain
from math import fsum
from typing import Any, NamedTuple

from golfcli.coach.review import Decision, judge_decisions
from golfcli.files.reading import source_name
from golfcli.game.errors import GolfError
from golfcli.game.text import listed, quoted
from golfcli.logs.audit import require_honest
from golfcli.logs.meta import LogMeta
from golfcli.logs.models import Log
from golfcli.logs.reader import log_from_json, read_entries
from golfcli.parallel import Progress, map_on_cores


class PlayerFilter(NamedTuple):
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

    def not_found(self, paths: Sequence[str]) -> GolfError:
        """Return the error for when none of the games in these paths, or saved, has this player."""
        where = listed(paths, "or") if paths else "your saved games"
        who = f" by {quoted(self.name)}" if self.name else ""
        seat = f" in seat {self.seat}" if self.seat else ""
        return GolfError(f"found no scored hole played{who}{seat} in {where}")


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


class StoredGame(NamedTuple):
    """A log as text, which is small to keep and can be sent to another process."""

    file: str
    game: int
    text: str

    def log(self) -> Log:
        return log_from_json(json.loads(self.text))


def readable_games(
    files: Iterable[str], required: Collection[str], warn: Callable[[str], None]
) -> list[StoredGame]:
    """Collect the games that can be read. One that cannot is an error only in a `required` file."""
    games = []
    for file, game, log in chain.from_iterable(map(read_entries, files)):
        if isinstance(log, Log):
            games.append(StoredGame(file, game, json.dumps(log.to_json())))
        else:
            _skip(log, file in required, warn)
    return games


def review_games(
    games: Sequence[StoredGame],
    whose: PlayerFilter,
    jobs: int,
    required: Collection[str],
    warn: Callable[[str], None],
    progress: Progress,
) -> list[Performance]:
    """Return the performances in these games. A game that fails its audit has none."""
    performances = []
    results = map_on_cores(partial(_review, whose), games, jobs)
    for stored, result in zip(games, results, strict=True):
        if isinstance(result, GolfError):
            _skip(result, stored.file in required, warn)
        else:
            performances += result
        progress(1)
    return performances


def worst_mistakes(performances: Iterable[Performance]) -> list[tuple[Performance, Decision]]:
    """Return every mistake with the game that it was made in, the costliest first."""
    mistakes = [(game, mistake) for game in performances for mistake in game.mistakes]
    return sorted(mistakes, key=lambda pair: -pair[1].loss)


def _review(whose: PlayerFilter, stored: StoredGame) -> list[Performance] | GolfError:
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
