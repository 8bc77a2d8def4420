"""Runs independent pieces of work in several processes.

`multiprocessing` is slow to import, so it is imported only where a process is really started.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias, TypeVar

from golfcli.game.errors import GolfError

_MOST_ON_WINDOWS = 61  # Python's process pools refuse more there

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

Progress: TypeAlias = Callable[[int], None]
"""Called with the number of steps done since it was last called."""


class WorkerKilledError(GolfError):
    def __init__(self) -> None:
        super().__init__("a worker process was killed; if memory ran out, try fewer --jobs")


def all_cores() -> int:
    """Return the number of cores that this process may use."""
    if sys.platform == "win32":
        return min(os.cpu_count() or 1, _MOST_ON_WINDOWS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_on_cores(
    work: Callable[[_Item], _Result], items: Sequence[_Item], jobs: int
) -> Iterator[_Result]:
    """Yield the result for each item, in order. Up to `jobs` processes do the work."""
    jobs = min(jobs, len(items), _MOST_ON_WINDOWS if sys.platform == "win32" else jobs)
    if jobs <= 1:
        yield from map(work, items)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        yield from pool.map(work, items)
    except BrokenProcessPool:
        raise WorkerKilledError from None
    finally:
        pool.shutdown(cancel_futures=True)


def exit_with_the_parent() -> None:
    """Make this worker end if its parent is killed, or it would wait for more work for ever."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    exit_with_the_parent()
