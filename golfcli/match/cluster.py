"""Shares deals among the workers of a Dask scheduler, and hands them back in order."""

import pickle
import traceback
from collections import deque
from collections.abc import Generator
from concurrent.futures import CancelledError
from dataclasses import dataclass
from threading import Lock
from typing import Any

import golfcli
from golfcli.game.errors import GolfError
from golfcli.game.text import quoted
from golfcli.match.outcome import PlayedDeal
from golfcli.match.playing import Work, play_steps

_DEALS_IN_A_TASK = 8  # each task starts its bots afresh
_CONNECT_SECONDS = 10
_NO_WORKER_SECONDS = 60

_building_models = Lock()


def play_on_cluster(work: Work, steps: range, address: str) -> Generator[PlayedDeal, None, None]:
    try:
        import distributed
    except ImportError:
        raise GolfError(
            "--scheduler needs Dask, which comes with the cluster extra; "
            'in a clone of golfcli, run: pip install ".[cluster]"'
        ) from None
    dask: Any = distributed  # much of it is untyped

    class Client(dask.Client):  # type: ignore[misc]
        def __del__(self) -> None:
            """Do nothing. After a bad address, Dask's would wait 20 s and print a traceback."""

    scheduler = f"the Dask scheduler at {quoted(address, 200)}"
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # Dask has no one type for a bad address
        fix = "check that it runs, at an address like tcp://HOST:8786"
        if address.startswith("tls://"):
            fix = "check that it runs, and that distributed.comm.tls is set in Dask's configuration"
        raise GolfError(f"cannot reach {scheduler}: {quoted(str(error), 120)}; {fix}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_NO_WORKER_SECONDS)
            yield from _in_order(client, work, steps)
        except TimeoutError:
            raise GolfError(f"{scheduler} has no workers; start some with dask worker") from None
        except (CancelledError, OSError, dask.KilledWorker):
            raise GolfError(f"{scheduler} or its workers went away; look at their logs") from None
        except (ImportError, AttributeError) as error:
            raise GolfError(
                f"a worker of {scheduler} cannot run golfcli: {quoted(str(error), 120)}; "
                f"install golfcli {golfcli.__version__} on every worker"
            ) from None


@dataclass
class _Task:
    """A call of `_run_task` that runs when it is unpickled.

    Dask is given only bytes and `pickle.loads`. So the scheduler needs no golfcli, and a worker
    without it fails the task in the usual way, where an unreadable task would hang the worker.
    """

    work: Work
    steps: range

    def __reduce__(self) -> tuple[Any, ...]:
        return _run_task, (golfcli.__version__, pickle.dumps(self.work), self.steps)


def _in_order(client: Any, work: Work, steps: range) -> Generator[PlayedDeal, None, None]:
    waiting: deque[Any] = deque()
    for batch in work.batches(steps, _DEALS_IN_A_TASK):
        waiting.append(client.submit(pickle.loads, pickle.dumps(_Task(work, batch)), pure=False))
        # Enough to keep every thread busy while one task lags, and no more.
        while len(waiting) > 3 * sum(client.nthreads().values()):
            yield from _result(client, waiting.popleft())
    while waiting:
        yield from _result(client, waiting.popleft())


def _result(client: Any, future: Any) -> list[PlayedDeal]:
    while True:
        try:
            answer = future.result(timeout=_NO_WORKER_SECONDS)
        except TimeoutError:  # Dask would wait for ever for lost workers to come back
            client.wait_for_workers(1, timeout=_NO_WORKER_SECONDS)
            continue
        played: list[PlayedDeal] | Exception = pickle.loads(answer)
        if isinstance(played, Exception):
            raise played
        return played


def _run_task(version: str, pickled_work: bytes, steps: range) -> bytes:
    """Return the played deals, pickled. An error is returned too, or Dask would log the seed."""
    try:
        if version != golfcli.__version__:
            raise GolfError(f"a worker has golfcli {golfcli.__version__}; install {version} there")
        work = pickle.loads(pickled_work)
        if work.packing or work.with_luck:
            from golfcli.match.logged_game import build_models

            with _building_models:  # Pydantic goes wrong if two threads build one together
                build_models()
        return pickle.dumps(list(play_steps(work, steps)))
    except GolfError as error:
        return pickle.dumps(error)
    except Exception:
        return pickle.dumps(RuntimeError(f"on a worker: {traceback.format_exc()}"))
