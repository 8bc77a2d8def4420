"""Shares deals among the workers of a Dask scheduler, and hands them back in order."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import CancelledError
from threading import Lock
from typing import Any

import golfcli
from golfcli.game.errors import GolfError
from golfcli.game.text import quoted
from golfcli.match.outcome import PlayedDeal
from golfcli.match.playing import Work, play_deals

_DEALS_IN_A_TASK = 8  # each task starts its bots afresh
_CONNECT_SECONDS = 10
_NO_WORKER_SECONDS = 60

_building_models = Lock()


def play_on_cluster(work: Work, numbers: range, address: str) -> Generator[PlayedDeal, None, None]:
    try:
        import distributed
    except ImportError:
        raise GolfError(
            "--scheduler needs Dask, which comes with the cluster extra; "
            'in a clone of golfcli, run: pip install ".[cluster]"'
        ) from None
    dask: Any = distributed  # much of it is untyped
    scheduler = f"the Dask scheduler at {quoted(address, 200)}"
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise GolfError(
            f"cannot reach {scheduler}; check that it runs, at an address like tcp://HOST:8786"
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_NO_WORKER_SECONDS)
            yield from _in_order(client, work, numbers)
        except TimeoutError:
            raise GolfError(f"{scheduler} has no workers; start some with dask worker") from None
        except (CancelledError, OSError, dask.KilledWorker):
            raise GolfError(f"{scheduler} or its workers went away; look at their logs") from None


def _in_order(client: Any, work: Work, numbers: range) -> Generator[PlayedDeal, None, None]:
    waiting: deque[Any] = deque()
    for start in range(0, len(numbers), _DEALS_IN_A_TASK):
        batch = numbers[start : start + _DEALS_IN_A_TASK]
        waiting.append(client.submit(_play_batch, golfcli.__version__, work, batch, pure=False))
        # Enough to keep every thread busy while one task lags, and no more.
        while len(waiting) > 3 * sum(client.nthreads().values()):
            yield from _result(client, waiting.popleft())
    while waiting:
        yield from _result(client, waiting.popleft())


def _result(client: Any, future: Any) -> list[PlayedDeal]:
    while True:
        try:
            played, error = future.result(timeout=_NO_WORKER_SECONDS)
        except TimeoutError:  # Dask would wait for ever for lost workers to come back
            client.wait_for_workers(1, timeout=_NO_WORKER_SECONDS)
            continue
        if error:
            raise error
        return list(played)


def _play_batch(
    version: str, work: Work, numbers: range
) -> tuple[list[PlayedDeal], GolfError | None]:
    """An error is returned and not raised, for Dask would log the task's arguments and seed."""
    if version != golfcli.__version__:
        return [], GolfError(f"a worker has golfcli {golfcli.__version__}; install {version} there")
    if work.packing:
        _build_log_models()
    try:
        return list(play_deals(work, numbers)), None
    except GolfError as error:
        return [], error


def _build_log_models() -> None:
    """Pydantic builds a model on first use, which goes wrong if two threads get there together."""
    from golfcli.logs.models import Forfeit, Log, LoggedDeal, Player

    with _building_models:
        for model in (Player, Forfeit, LoggedDeal, Log):
            model.model_rebuild()
