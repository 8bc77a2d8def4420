"""Shares deals among processes on this machine, and hands them back in order."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Generator
from contextlib import closing
from itertools import cycle
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from golfcli.game.errors import GolfError
from golfcli.match.outcome import PlayedDeal
from golfcli.match.playing import Work, play_deals

_STOP_SECONDS = 5


def play_in_workers(work: Work, numbers: range, jobs: int) -> Generator[PlayedDeal, None, None]:
    """Workers take every `jobs`th deal, and a full pipe holds back one that gets far ahead."""
    # Forking saves each worker its imports, but only Linux does it safely.
    context = multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing
    workers: list[BaseProcess] = []
    pipes: list[Connection] = []
    try:
        for job in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            worker = context.Process(target=_work, args=(work, numbers[job::jobs], theirs))
            worker.start()
            theirs.close()
            workers.append(worker)
            pipes.append(ours)
        for _, pipe in zip(numbers, cycle(pipes)):
            yield _receive(pipe)
        _wait_for(workers)  # their bots get time to exit by themselves
    finally:
        _stop(workers)
        for pipe in pipes:
            pipe.close()


def _receive(pipe: Connection) -> PlayedDeal:
    try:
        received: PlayedDeal | Exception = pipe.recv()
    except (EOFError, OSError):
        raise GolfError(
            "a worker process was killed; if memory ran out, try fewer --jobs"
        ) from None
    if isinstance(received, Exception):
        raise received
    return received


def _wait_for(workers: list[BaseProcess]) -> None:
    for worker in workers:
        worker.join(_STOP_SECONDS)


def _stop(workers: list[BaseProcess]) -> None:
    for worker in workers:
        worker.terminate()
    _wait_for(workers)
    for worker in workers:
        worker.kill()
        worker.join()


def _work(work: Work, numbers: range, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the runner's to act on
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # unwind, and so end the bots
    threading.Thread(target=_die_with_the_runner, daemon=True).start()
    try:
        with closing(play_deals(work, numbers)) as deals:
            for played in deals:
                pipe.send(played)
    except BrokenPipeError:
        pass
    except Exception as error:
        error.add_note(traceback.format_exc())
        pipe.send(error)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _die_with_the_runner() -> None:
    runner = multiprocessing.parent_process()
    assert runner is not None
    runner.join()
    os._exit(1)
