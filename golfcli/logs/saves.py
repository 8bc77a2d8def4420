"""Where games and scorecards are saved. Only one process at a time may use each."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from platformdirs import user_data_path

from golfcli.files.reading import STDIN, AnyPath, reason
from golfcli.files.writing import is_device, locked, refuse_to_overwrite, remove_drafts
from golfcli.game.deal import digest
from golfcli.game.errors import GolfError


def home() -> Path:
    chosen = os.environ.get("GOLFCLI_HOME")
    return Path(os.path.expanduser(chosen)) if chosen else user_data_path("golfcli", False)


class SaveFolder(NamedTuple):
    """A folder of saves. One that is kept elsewhere has a `.path` file here that points to it."""

    noun: str
    started_by: str

    @property
    def folder(self) -> Path:
        return home() / f"{self.noun}s"

    def stats(self) -> dict[str, os.stat_result]:
        """Return the path and status of every save that still exists, the latest first."""
        found = {}
        with suppress(OSError), os.scandir(self.folder) as entries:
            for entry in entries:
                with suppress(OSError, ValueError):
                    path = entry.path
                    if path.endswith(".path"):
                        path = os.fsdecode(Path(path).read_bytes())
                    if not entry.name.startswith(".") and S_ISREG((stat := os.stat(path)).st_mode):
                        found[path] = stat
        return dict(sorted(found.items(), key=lambda it: (it[1].st_mtime_ns, it[0]), reverse=True))

    def latest(self) -> Path:
        for path in self.stats():
            return Path(path)
        raise GolfError(f"there is no saved {self.noun} yet; start one with {self.started_by}")

    @contextmanager
    def new(self, path: AnyPath | None, *, force: bool = False) -> Iterator[Path]:
        """Lock and yield the path for a new save: the one given, or a new one in the folder."""
        with self._lock(self._fresh_path() if path is None else path) as target:
            if not force:
                refuse_to_overwrite(target)
            yield target

    @contextmanager
    def existing(self, path: AnyPath) -> Iterator[Path]:
        """Lock and yield the path of a save that is to be resumed."""
        if not os.path.isfile(path):
            raise GolfError(f"{path}: there is no such file; name a saved {self.noun}")
        with self._lock(path) as target:
            yield target

    @contextmanager
    def _lock(self, path: AnyPath) -> Iterator[Path]:
        """Lock a save against every other golfcli until the block ends."""
        if path in (STDIN, "") or os.fspath(path).lower().endswith(".gz"):
            raise GolfError(f"a {self.noun} is saved to a plain file; name one, such as my.json")
        if is_device(path):
            yield Path(path)
            return
        target = Path(os.path.realpath(path))
        with locked(path):
            remove_drafts(target)
            self._point_to(target)
            yield Path(path)

    def _fresh_path(self) -> Path:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if not os.access(self.folder, os.W_OK):
                raise PermissionError(0, "it is read-only")
        except OSError as error:
            raise GolfError(
                f"{self.folder}: cannot save a {self.noun} there: {reason(error)}; "
                "set GOLFCLI_HOME to a folder that you can write in, or name a file to save to"
            ) from None
        return self.folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}.json"

    def _point_to(self, target: Path) -> None:
        if target.parent != Path(os.path.realpath(self.folder)):
            with suppress(OSError):  # the save itself does not need the home folder
                self.folder.mkdir(parents=True, exist_ok=True)
                name = digest(ascii(os.fspath(target)))[:16]
                (self.folder / f"{name}.path").write_bytes(os.fsencode(target))


GAMES = SaveFolder("game", "golfcli play")
SCORECARDS = SaveFolder("scorecard", "golfcli scorecard")
