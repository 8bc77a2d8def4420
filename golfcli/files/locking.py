"""Keeps two golfcli processes from writing the same file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from golfcli.files.reading import AnyPath
from golfcli.files.writing import cannot_write
from golfcli.game.errors import GolfError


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
