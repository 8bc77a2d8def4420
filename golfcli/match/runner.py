"""Runs a match or tournament: here, in worker processes or on a cluster, with the same result."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from typing import NamedTuple

from golfcli.bots.base import DEFAULT_TIMEOUTS, Timeouts, Trace
from golfcli.bots.spec import BotSpec
from golfcli.game.rules import Rules
from golfcli.game.text import LONGEST_NAME
from golfcli.match.log_file import log_writer, packing_of
from golfcli.match.outcome import PlayedDeal
from golfcli.match.plan import Match, Pairing, distinct_names
from golfcli.match.playing import Work, play_steps
from golfcli.match.tally import Tally


class RunOptions(NamedTuple):
    """How a match is run. Only the timeouts can change a deal's result or its log."""

    jobs: int = 1
    scheduler: str | None = None
    timeouts: Timeouts = DEFAULT_TIMEOUTS
    trace: Trace | None = None
    """It is used only with one job."""
    logs: str | None = None
    resume: bool = False
    fail_fast: bool = False


def match_between(
    bots: Sequence[BotSpec],
    rules: Rules,
    seed: str,
    deals: int,
    sequential_gate: float | None = None,
    pairing: Pairing | None = None,
) -> Match:
    names = distinct_names([bot.name for bot in bots], LONGEST_NAME)
    labels = tuple(bot.label for bot in bots)
    match = Match(names, labels, rules, seed, deals, sequential_gate, pairing)
    match.check()
    return match


def run_match(
    bots: Sequence[BotSpec], tally: Tally, run: RunOptions
) -> Generator[PlayedDeal, None, None]:
    """Play what is left of the tally's match, and yield each deal once it is logged and added."""
    match = tally.match
    named = tuple(bot._replace(name=n) for bot, n in zip(bots, match.shown_names, strict=True))
    packing = packing_of(run.logs) if run.logs else None
    work = Work(match, tally.schedule, named, run.timeouts, packing, tally.adjusts_luck)
    with ExitStack() as stack:
        writer = stack.enter_context(log_writer(run.logs)) if run.logs else None
        if writer and run.resume:
            from golfcli.match.resume import tally_logged_deals

            writer.resume_at = tally_logged_deals(writer.path, tally)
        steps = range(0) if run.fail_fast and tally.first_faults else tally.steps_left
        for played in stack.enter_context(closing(_play(work, steps, run))):
            if writer:
                writer.write(played.stored)
            tally.add(played.outcome)
            yield played
            decided = match.sequential_gate is not None and not tally.steps_left
            if decided or (run.fail_fast and played.complaints):
                break
        if writer:
            writer.write(b"")  # even a shard with no deals leaves its file


def _play(work: Work, steps: range, run: RunOptions) -> Generator[PlayedDeal, None, None]:
    if run.scheduler and steps:
        from golfcli.match.cluster import play_on_cluster

        return play_on_cluster(work, steps, run.scheduler)
    if (jobs := min(run.jobs, len(steps))) > 1:
        from golfcli.match.workers import play_in_workers

        return play_in_workers(work, steps, jobs)
    return play_steps(work, steps, run.trace)
