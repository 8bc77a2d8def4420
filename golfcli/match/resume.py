"""Continues a match from the log that an earlier run left."""

import os
from collections.abc import Generator
from contextlib import closing

from golfcli.files.strict_json import parse_json
from golfcli.game.deal import match_deal
from golfcli.game.errors import GolfError
from golfcli.game.game import GameState
from golfcli.logs.audit import require_honest
from golfcli.logs.reader import log_from_json
from golfcli.logs.writer import log_line
from golfcli.match.log_file import StoredLine, not_as_written, stored_lines
from golfcli.match.logged_game import LoggedGame, ReadGame, deal_outcome, game_log, identify
from golfcli.match.outcome import GameOutcome
from golfcli.match.plan import Match, Place
from golfcli.match.tally import Tally

_START_OF_THE_HOLES = b',"holes":['


def seed_in(path: str) -> str | None:
    """Return the seed of the match in a log, or `None` if it holds no whole game."""
    with closing(_games(path)) as games:
        return next((logged.match.seed for _, logged in games if logged), None)


def tally_logged_deals(path: str, tally: Tally) -> int:
    """Audit and add each whole deal in the log. Return how many bytes of the file they take.

    What follows them will be cut off, so it too must belong to this match.
    """
    games: list[ReadGame] = []
    kept = 0
    for line, logged in _games(path):
        due = tally.next_place._replace(rotation=len(games) + 1) if tally.steps_left else None
        if logged is None:
            if due is None or not _could_start_game(line.text, tally.match, due):
                raise not_as_written(path)
            break
        _require_place(logged, tally.match, due)
        require_honest(logged.log, logged.source)
        games.append(logged.summed_up(with_luck=tally.adjusts_luck))
        if len(games) == tally.match.seats and not line.torn:
            if line.end is None:
                raise not_as_written(path)
            tally.add(deal_outcome(logged.place, games))
            games, kept = [], line.end
    return kept


def _require_place(logged: LoggedGame, match: Match, due: Place | None) -> None:
    source = logged.source
    if way := match.difference(logged.match):
        raise GolfError(
            f"{source}: it is from another {logged.match.kind}, which differs in its {way}; "
            "resume with the bots and options that began it"
        )
    logged.require_unedited()
    if logged.place != due:
        raise GolfError(
            f"{source}: {match.described(logged.place)} is out of place; resume with the --shard "
            "that began this log"
        )


def _could_start_game(torn: bytes, match: Match, place: Place) -> bool:
    """Return whether a torn line has this game's rules, players and seed, as far as it goes."""
    unplayed = GameState(match.rules, match.seats, match_deal(match.seed, place.deal).shuffle)
    log = game_log(match, place, unplayed, GameOutcome((), (), 0, None))
    start = log_line(log).encode().partition(_START_OF_THE_HOLES)[0]
    return start.startswith(torn[: len(start)])


def _games(path: str) -> Generator[tuple[StoredLine, LoggedGame | None], None, None]:
    """Yield each line with its game, which is `None` if the line was cut short."""
    for number, line in enumerate(stored_lines(path) if os.path.isfile(path) else (), 1):
        source, is_json = f"{path}: game {number}", False
        try:
            fields, is_json = parse_json(line.text.decode(), number), True
            log = log_from_json(fields)
        except (GolfError, UnicodeError) as error:
            if line.torn and not is_json:
                yield line, None
                return
            if isinstance(error, UnicodeError):
                raise not_as_written(path) from None
            raise GolfError(f"{source}: {error}") from None
        yield line, identify(log, source)
