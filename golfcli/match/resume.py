"""Picks a match up from the log that an earlier run left."""

import os
from collections.abc import Generator
from contextlib import closing

from golfcli.files.strict_json import parse_json
from golfcli.game.errors import GolfError
from golfcli.logs.audit import require_honest
from golfcli.logs.models import Log
from golfcli.logs.reader import log_from_json
from golfcli.match.log_file import not_as_written, whole_lines
from golfcli.match.logged_game import Place, identify, outcome_of
from golfcli.match.outcome import DealOutcome, GameOutcome
from golfcli.match.tally import Tally


def seed_in(path: str) -> str | None:
    """The seed of the match that a log was begun for, if it holds a whole game."""
    with closing(_games(path)) as games:
        return next((identify(log, source)[0].seed for log, source, _ in games), None)


def tally_logged_deals(path: str, tally: Tally) -> int:
    """Audit and add each whole deal. Returns how many bytes of the file they take."""
    outcomes: list[GameOutcome] = []
    kept = 0
    for log, source, end in _games(path):
        match, place = identify(log, source)
        if way := tally.match.difference(match):
            raise GolfError(
                f"{source}: it is from another match, which differs in its {way}; "
                "resume with the bots and options that began it"
            )
        if not tally.deals_left or place != Place(tally.deals_left[0], len(outcomes) + 1):
            raise GolfError(
                f"{source}: deal {place.deal} is out of place; resume with the --shard that "
                "began this log"
            )
        require_honest(log, source)
        outcomes.append(outcome_of(log))
        if len(outcomes) == len(match.names):
            tally.add(DealOutcome(place.deal, tuple(outcomes)))
            outcomes = []
            if end is None:
                raise not_as_written(path)
            kept = end
    return kept


def _games(path: str) -> Generator[tuple[Log, str, int | None], None, None]:
    if not os.path.isfile(path):
        return
    for number, line in enumerate(whole_lines(path), 1):
        source = f"{path}: game {number}"
        try:
            log = log_from_json(parse_json(line.text.decode(), number))
        except UnicodeError:
            raise not_as_written(path) from None
        except GolfError as error:
            raise GolfError(f"{source}: {error}") from None
        yield log, source, line.end
