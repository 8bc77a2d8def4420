"""Writes files so that nothing is ever lost, and keeps two processes from writing the same one."""

import errno
import glob
import gzip
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from golfcli.files.reading import STDIN, AnyPath, logs_in_folder, reason, source_name
from golfcli.game.errors import GolfError, Warn
from golfcli.game.text import quoted


def write_atomically(path: AnyPath, text: str, *, private: bool = False) -> None:
    """Replace a file in one step, or raise `GolfError` and leave it as it was.

    A file whose name ends in `.gz` is gzipped.
    """
    try:
        target = Path(os.path.realpath(path))
    except (TypeError, ValueError):  # not text, or a character that no file name can have
        raise GolfError(f"{quoted(repr(path))} is not the path of a file") from None
    data, mode = text.encode(), 0o600 if private else 0o666
    draft = target.parent / f"{_draft_prefix(target)}{os.urandom(4).hex()}.draft"
    if Path(path).suffix.lower() == ".gz":
        data = gzip.compress(data, mtime=0)
    try:
        if is_device(path):
            Path(path).write_bytes(data)
            return
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _replace(draft, target)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """Move a finished draft over the target, even if Windows has the target open elsewhere."""
    if sys.platform != "win32":
        os.replace(draft, target)
    else:
        for _ in range(5):  # a virus scanner lets go within a moment
            with suppress(PermissionError):
                return os.replace(draft, target)
            time.sleep(0.02)
        _overwrite(target, draft.read_bytes())


def _overwrite(target: Path, data: bytes) -> None:
    """Write over a file in place. It is grown first, so that a full disk leaves it as it was."""
    with open(target, "r+b") as stream:
        stream.truncate(max(len(data), target.stat().st_size))
        stream.write(data)
        stream.truncate()
        stream.flush()
        os.fsync(stream.fileno())


@contextmanager
def locked(path: AnyPath, *, wait_seconds: float = 0) -> Iterator[None]:
    """Hold the lock on a file, or raise `GolfError` if another process keeps it too long."""
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(path))
    marker = target.with_name(f".{target.name[:100]}.lock")
    lock = FileLock(marker, timeout=wait_seconds)
    try:
        lock.acquire()
    except Timeout:
        raise GolfError(f"{path} is open in another golfcli; quit that one first") from None
    except OSError as error:
        raise cannot_write(path, error) from None
    try:
        yield
    finally:
        with suppress(OSError):
            marker.unlink()  # while it is held, so that it is never another process's
        lock.release()


def make_folder_for(path: Path) -> None:
    """Make the folder that a file is to be written in, if it is missing."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from None


def remove_drafts(target: Path) -> None:
    """Delete the temporary files that a killed `write_atomically` left behind."""
    with suppress(OSError):
        for draft in target.parent.glob(f"{glob.escape(_draft_prefix(target))}{'?' * 8}.draft"):
            draft.unlink()


def is_device(path: AnyPath) -> bool:
    """Return whether a path is a device or a pipe, which must be written to and not replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def refuse_to_overwrite(path: AnyPath) -> None:
    if os.path.isfile(path):
        raise GolfError(f"{path} already exists; choose another name, or add --force to replace it")


def refuse_to_replace_input(output: AnyPath | None, inputs: Iterable[AnyPath | None]) -> None:
    """Raise `GolfError` if `output` is one of the input files, under any of its names.

    An input may be `-`, for the file that standard input comes from, or a folder, for the logs
    in it. `None` is an option that was not given. Standard output and devices replace nothing.
    """
    if output is None or output == "-" or not os.path.isfile(output):
        return
    written = os.stat(output)
    for name, read in _input_files(inputs):
        if os.path.samestat(written, read):
            same = "an input" if name == os.fspath(output) else f"the same file as {name}, an input"
            raise GolfError(f"{output} is {same} of this command; write to another file")


def _input_files(inputs: Iterable[AnyPath | None]) -> Iterator[tuple[str, os.stat_result]]:
    for path in inputs:
        if path is None or (path == STDIN and sys.stdin is None):
            continue
        with suppress(OSError, ValueError):  # the reader reports an input that cannot be read
            found = os.fstat(sys.stdin.fileno()) if path == STDIN else os.stat(path)
            if stat.S_ISDIR(found.st_mode):
                yield from _input_files(log for log in logs_in_folder(path) if os.path.isfile(log))
            else:
                yield source_name(path), found


def cannot_write(path: AnyPath, error: OSError) -> GolfError:
    """Return the error to show for a write that failed."""
    fix = "check the folder"
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        fix = "free some space"
    elif isinstance(error, PermissionError):
        fix = "close any program that has it open" if sys.platform == "win32" else "get permission"
    return GolfError(f"{path}: cannot write it: {reason(error)}; {fix} or choose another path")


def _draft_prefix(target: Path) -> str:
    return f".{target.name[:50]}."


class SaveFile:
    """A file that is saved again after each step of a game or scorecard."""

    def __init__(self, path: Path, warn: Warn) -> None:
        self.path = path
        self._warn = warn
        self._text: str | None = None
        self._private = False
        self._written: str | None = None
        self._failing = False

    def save(self, text: str, *, private: bool = False) -> None:
        """Save the text. Only the first save raises if it fails; a later one warns, once."""
        self._text, self._private = text, private
        if is_device(self.path):  # it would get every version, one after another
            return
        try:
            self.flush()
        except GolfError as error:
            if self._written is None:
                raise
            if not self._failing:
                self._warn(f"{error}\nthe last good save is whole, and each step tries again")
            self._failing = True
        else:
            if self._failing:
                self._warn(f"{self.path} is saved again")
            self._failing = False

    def flush(self) -> None:
        """Raise `GolfError` unless the file holds the latest text."""
        if self._text is not None and self._text != self._written:
            write_atomically(self.path, self._text, private=self._private)
            self._written = self._text
