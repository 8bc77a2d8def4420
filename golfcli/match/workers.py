"""Shares deals among processes on this machine, and hands them back in order."""

import multiprocessing
import signal
import sys
import traceback
from collections.abc import Generator
from contextlib import closing
from itertools import chain, cycle, islice, tee
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from golfcli.match.outcome import PlayedDeal
from golfcli.match.playing import Work, play_steps
from golfcli.parallel import WorkerKilledError, exit_with_the_parent

_STOP_SECONDS = 5
_LARGEST_BATCH = 100


def play_in_workers(work: Work, steps: range, jobs: int) -> Generator[PlayedDeal, None, None]:
    """Give each worker every `jobs`th batch. A full pipe holds back one that gets far ahead."""
    # Bots are started afresh at each table, so it pays to give a table's deals to one worker.
    size = 1 if work.schedule.tables == 1 else min(max(len(steps) // (4 * jobs), 1), _LARGEST_BATCH)
    # Forking saves each worker its imports, but only Linux does it safely.
    context = multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing
    workers: list[BaseProcess] = []
    pipes: list[Connection] = []
    try:
        for job in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            worker = context.Process(target=_work, args=(work, steps, size, job, jobs, theirs))
            worker.start()
            theirs.close()
            workers.append(worker)
            pipes.append(ours)
        for _, pipe in zip(work.batches(steps, size), cycle(pipes)):
            yield from _receive(pipe)
        for worker in workers:
            worker.join(_STOP_SECONDS)  # its bots get time to exit by themselves
    finally:
        for worker in workers:
            worker.kill()  # a bot's process ends with the one that started it
            worker.join()
        for pipe in pipes:
            pipe.close()


def _receive(pipe: Connection) -> list[PlayedDeal]:
    try:
        received: list[PlayedDeal] | Exception = pipe.recv()
    except (EOFError, OSError):
        raise WorkerKilledError from None
    if isinstance(received, Exception):
        raise received
    return received


def _work(work: Work, steps: range, size: int, job: int, jobs: int, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # the runner handles Ctrl-C
    exit_with_the_parent()
    to_play, to_send = tee(islice(work.batches(steps, size), job, None, jobs))
    try:
        with closing(play_steps(work, chain.from_iterable(to_play))) as deals:
            for batch in to_send:
                pipe.send(list(islice(deals, len(batch))))
            next(deals, None)  # lets the last table's bots exit by themselves
    except BrokenPipeError:
        pass
    except Exception as error:
        error.add_note(traceback.format_exc())
        pipe.send(error)
