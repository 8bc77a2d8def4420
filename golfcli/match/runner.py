"""Runs a match: here, in worker processes or on a cluster, with the same result."""

import os
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from typing import NamedTuple

from golfcli.bots.base import DEFAULT_TIMEOUTS, Timeouts, Trace
from golfcli.bots.spec import BotSpec
from golfcli.game.playable import check_table
from golfcli.game.rules import Rules
from golfcli.game.text import LONGEST_NAME
from golfcli.match.log_file import LogWriter, packing_of
from golfcli.match.outcome import PlayedDeal
from golfcli.match.plan import Match, distinct_names
from golfcli.match.playing import Work, play_deals
from golfcli.match.tally import Tally


class RunOptions(NamedTuple):
    """How a match is run. None of this changes a deal's result or its log but the timeouts."""

    jobs: int = 1
    scheduler: str | None = None
    timeouts: Timeouts = DEFAULT_TIMEOUTS
    trace: Trace | None = None
    logs: str | None = None
    resume: bool = False
    fail_fast: bool = False


def match_between(
    bots: list[BotSpec], rules: Rules, seed: str, deals: int, sequential_gate: float | None = None
) -> Match:
    check_table(rules, len(bots))
    names = distinct_names([bot.name for bot in bots], LONGEST_NAME)
    return Match(names, tuple(bot.label for bot in bots), rules, seed, deals, sequential_gate)


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_match(
    bots: list[BotSpec], tally: Tally, run: RunOptions
) -> Generator[PlayedDeal, None, None]:
    """Play what is left of the tally's match, and yield each deal once it is logged and added."""
    match = tally.match
    named = tuple(bot._replace(name=name) for bot, name in zip(bots, match.names, strict=True))
    work = Work(match, named, run.timeouts, packing_of(run.logs) if run.logs else None)
    with ExitStack() as stack:
        writer = stack.enter_context(closing(LogWriter(run.logs))) if run.logs else None
        if writer and run.resume:
            from golfcli.match.resume import tally_logged_deals

            writer.keep = tally_logged_deals(writer.path, tally)
        for played in _deals(work, tally.deals_left, run, stack):
            if writer:
                writer.write(played.stored)
            tally.add(played.outcome)
            yield played
            decided = match.sequential_gate is not None and not tally.deals_left
            if decided or (run.fail_fast and played.complaints):
                break
        if writer:
            writer.write(b"")  # even a shard with no deals leaves its file


def _deals(work: Work, numbers: range, run: RunOptions, stack: ExitStack) -> Iterator[PlayedDeal]:
    jobs = min(run.jobs, len(numbers))
    if not numbers:
        return iter(())
    if run.scheduler:
        from golfcli.match.cluster import play_on_cluster

        deals = play_on_cluster(work, numbers, run.scheduler)
    elif jobs > 1 and not run.trace:
        from golfcli.match.workers import play_in_workers

        deals = play_in_workers(work, numbers, jobs)
    else:
        deals = play_deals(work, numbers, run.trace)
    return stack.enter_context(closing(deals))
