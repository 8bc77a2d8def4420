"""Summaries of saved games and scorecards, cached so that each file is read and audited once.

The index is only a cache. An entry is used while its file is unchanged, and an index that is
missing, damaged or from another release is rebuilt. It holds no seed and no card.
"""

import json
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from golfcli import __version__
from golfcli.display.console import command_to_copy
from golfcli.files.writing import write_atomically
from golfcli.game.errors import GolfError, Warn
from golfcli.logs.saves import GAMES, SCORECARDS, SaveFolder, home
from golfcli.play.history import summaries
from golfcli.play.history.summaries import Summary
from golfcli.play.settings import read_settings

_MANY = 200
"""About as many games as can be audited without a noticeable wait."""


class Save(NamedTuple):
    file: str
    modified: float
    summary: Summary


def saved_games(
    warn: Warn = lambda _: None, only: Callable[[str], bool] | None = None
) -> Generator[Save, None, None]:
    """Yield the saved games, latest first, with a warning for each that cannot be read.

    A file that is not in the index yet is skipped if `only` returns false for its path.
    """
    claim = claimed_name()
    with closing(_saves(GAMES, summaries.summarise_game, warn, only)) as saves:
        yield from (save._replace(summary=save.summary.claimed_by(claim)) for save in saves)


def claimed_name() -> str:
    """Return whose record has the games played with no name, if anyone has claimed them."""
    return str(read_settings(lambda _: None, ["claim"]).get("claim", ""))


def saved_scorecards(warn: Warn) -> Iterator[Save]:
    """Yield the saved scorecards, latest first, with a warning for each that cannot be read."""
    return _saves(SCORECARDS, summaries.summarise_scorecard, warn)


def latest_unfinished(warn: Warn) -> Path:
    """Return the game that `play --resume` goes on with when no file is named."""
    online = ""
    with closing(saved_games(warn)) as saves:
        for file, _, game in saves:
            if game.online_command:
                online = online or online_advice(game.online_command, file)
            elif game.status == "unfinished":
                if online:
                    warn(f"a later game {online}")
                return Path(file)
    if online:
        raise GolfError(f"the latest unfinished game {online}")
    raise GolfError("there is no unfinished game to resume; start one with golfcli play")


def online_advice(command: str, file: object) -> str:
    return f"is online; go on with it by typing:\n{command_to_copy(command, '--resume', file)}"


def latest_finished() -> Path:
    """Return the latest game that is over or, if none is, the latest game."""
    with closing(saved_games()) as saves:
        over = (Path(save.file) for save in saves if save.summary.status != "unfinished")
        return next(over, None) or GAMES.latest()


def index_game(path: os.PathLike[str]) -> None:
    """Add one game to the index now, so that `history` never has many to catch up on."""
    name = os.path.basename(os.path.realpath(path))
    for _ in saved_games(only=lambda file: os.path.basename(file) == name):
        pass


def _saves(
    folder: SaveFolder,
    summarise: Callable[[str], Summary],
    warn: Warn,
    only: Callable[[str], bool] | None = None,
) -> Generator[Save, None, None]:
    files, stored = folder.stats(), _read_index(folder)
    # The change time catches an edit that kept the size and restored the modification time.
    stamps = {file: [st.st_mtime_ns, st.st_ctime_ns, st.st_size] for file, st in files.items()}
    index = {file: entry for file, entry in stored.items() if entry[0] == stamps.get(file)}
    reads = 0
    try:
        for file, stat in files.items():
            if file not in index:
                if only and not only(file):
                    continue
                if (reads := reads + 1) == _MANY:
                    warn(f"indexing the saved {folder.noun}s; it will be quicker next time")
                try:
                    index[file] = [stamps[file], summarise(file)]
                except GolfError as error:
                    warn(f"skipped {error}")
                    continue
            yield Save(file, stat.st_mtime, Summary(*index[file][1]))
    finally:  # also after Ctrl-C, so that the work is not repeated
        if index != stored:
            _write_index(folder, index)


def _index_path(folder: SaveFolder) -> os.PathLike[str]:
    return home() / f"{folder.noun}s.index"


def _checksum(body: str) -> str:
    """Return a hash that matches only an undamaged index from this release."""
    return sha256(f"{__version__} {Summary._fields} {body}".encode()).hexdigest()


def _read_index(folder: SaveFolder) -> dict[str, Any]:
    with suppress(OSError, ValueError), open(_index_path(folder), encoding="utf-8") as stream:
        checksum, _, body = stream.read().partition("\n")
        if checksum == _checksum(body):
            return dict(json.loads(body))
    return {}


def _write_index(folder: SaveFolder, index: dict[str, Any]) -> None:
    body = json.dumps(index, separators=(",", ":"))
    with suppress(GolfError):  # in a read-only folder the commands are only slower
        write_atomically(_index_path(folder), f"{_checksum(body)}\n{body}", private=True)
