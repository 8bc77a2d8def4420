"""Finds and reads logs: files, folders and standard input, one game in memory at a time."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from numbers import Integral
from typing import Any, NamedTuple

from pydantic import ValidationError

from golfcli.files.json_stream import Document, documents
from golfcli.files.problems import check_format, first_problem
from golfcli.files.reading import (
    AnyPath,
    Source,
    UnreadableError,
    check_decoded,
    logs_in_folder,
    source_name,
    text_chunks,
)
from golfcli.files.strict_json import parse_json
from golfcli.game.errors import GolfError
from golfcli.game.text import counted, listed
from golfcli.logs.models import FORMAT, VERSION, Log


class Entry(NamedTuple):
    """One game of a file, numbered from 1: its log, or why it cannot be read."""

    file: str
    game: int
    log: Log | UnreadableError


def log_files(paths: Iterable[AnyPath]) -> Iterator[str]:
    """Yield the paths, with each folder replaced by the logs anywhere below it, in name order."""
    for path in map(str, paths):
        yield from logs_in_folder(path) if os.path.isdir(path) else [path]


def read_entries(path: Source) -> Iterator[Entry]:
    """Yield every game of one file, including those that cannot be read."""
    file, number = path if isinstance(path, str) else source_name(path), 0
    try:
        for number, document in enumerate(documents(text_chunks(path)), 1):
            yield Entry(file, number, _read_document(file, number, document))
    except UnreadableError as error:
        yield Entry(file, number + 1, error)
    except GolfError as error:
        yield Entry(file, number + 1, UnreadableError(file, str(error)))


def entries_in(paths: Sequence[str]) -> Iterator[Entry]:
    """Return every game in these files and folders. Raises `GolfError` if there is none."""
    entries = chain.from_iterable(map(read_entries, log_files(paths)))
    if (first := next(entries, None)) is None:
        raise GolfError(f"no game was found in {listed(paths)}; give a log, or a folder of logs")
    return chain([first], entries)


def read_logs(path: Source) -> Iterator[Log]:
    r"""Yield the games of a path or an open file. Raises `GolfError` at an unreadable one.

    >>> import io, json
    >>> from golfcli import Game
    >>> lines = [json.dumps(Game(name).log().to_json()) for name in ("cabo", "skyjo")]
    >>> [log.rules.name for log in read_logs(io.StringIO("\n".join(lines)))]
    ['cabo', 'skyjo']
    """
    for entry in read_entries(path):
        if isinstance(entry.log, UnreadableError):
            raise entry.log
        yield entry.log


def read_log(path: Source, game: int | None = None) -> Log:
    """Read the only game of a path or an open file, or the game with this number, from 1.

    >>> from tempfile import TemporaryDirectory
    >>> from golfcli import Game
    >>> with TemporaryDirectory() as folder:
    ...     Game(players=["Ann", "Bob"]).save(f"{folder}/game.json")
    ...     read_log(f"{folder}/game.json").names
    ['Ann', 'Bob']
    """
    if game is not None and not (isinstance(game, Integral) and game >= 1):
        raise GolfError(f"there is no game {game!r}; games are numbered from 1")
    entries, count = read_entries(path), 0
    for _, count, log in entries:
        if count == (game or 1):
            if isinstance(log, UnreadableError):
                raise log
            if game is None and next(entries, None):
                raise UnreadableError(path, "it holds several games; choose one with --game N")
            return log
    advice = f"choose --game 1 to {count}" if count else "is it the right file?"
    raise UnreadableError(path, f"it holds {counted(count, 'game')}; {advice}")


def log_from_json(stored: Any) -> Log:
    """Check parsed JSON against the models. Raises `GolfError` with the first problem."""
    if isinstance(stored, list):
        raise GolfError("this is a JSON list, not a game; put one game on each line (jq -c '.[]')")
    check_format(stored, "game log", FORMAT, [VERSION])
    try:
        return Log.model_validate(stored)
    except ValidationError as error:
        raise GolfError(str(first_problem(error, from_golfcli=True))) from None


def _read_document(file: str, number: int, document: Document) -> Log | UnreadableError:
    try:
        check_decoded(file, document.text, document.line)
        return log_from_json(parse_json(document.text, document.line))
    except UnreadableError as error:
        return error
    except GolfError as error:
        return UnreadableError(file, f"game {number}: {error}" if number > 1 else str(error))
