"""Shows how far a long job has got, on standard error."""

import sys
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from typing import TYPE_CHECKING

import click

from golfcli.cli.exits import complain, stderr_is_terminal

if TYPE_CHECKING:
    from click._termui_impl import ProgressBar

    from golfcli.match.outcome import Complaint
    from golfcli.match.tally import Tally

_REDRAW_SECONDS = 0.1
_FIRST_LINE_SECONDS = 5
_LINE_SECONDS = 20
_ERASE_LINE = "\r\033[K"


def progress_bar(label: str, steps: int, *, hidden: bool) -> "ProgressBar[int]":
    """Return a bar, which is drawn only on a terminal."""
    hidden = hidden or not steps or not stderr_is_terminal()
    return click.progressbar(length=steps, label=label, file=sys.stderr, hidden=hidden, width=12)


class MatchProgress(ExitStack):
    """A match's bar and its faults. Where no bar is drawn, it is printed as a line now and then."""

    def __init__(self, tally: "Tally", *, plain: bool) -> None:
        super().__init__()
        self._tally, self._plain = tally, plain or not stderr_is_terminal()
        self._started = time.time()
        self._due = self._started + (_FIRST_LINE_SECONDS if self._plain else _REDRAW_SECONDS)
        self._bar: ProgressBar[int] | None = None
        self._shown: int | None = None
        self._faults: Counter[int] = Counter()
        self._faults_to_show = 1 if tally.match.pairing else 2  # for each bot

    def advance(self, complaints: Iterable["Complaint"]) -> None:
        """Note that a deal was added to the tally, and show its faults."""
        tally, now = self._tally, time.time()
        if self._shown is None:  # resumed deals must not set the pace
            self._shown = tally.steps_done - 1
        for complaint in complaints:
            self._faults[complaint.bot] += 1
            if self._faults[complaint.bot] <= self._faults_to_show:
                click.echo("" if self._plain else _ERASE_LINE, err=True, nl=False)
                complain(complaint.text)
        if now >= self._due or (self._bar and not self._plain and not tally.steps_left):
            bar = self._bar or self._start_bar(len(tally.schedule.steps) - self._shown)
            bar.update(tally.steps_done - self._shown)
            self._shown = tally.steps_done
            self._due = now + (_LINE_SECONDS if self._plain else _REDRAW_SECONDS)
            if self._plain and tally.steps_left:
                click.echo(bar.format_progress_line(), err=True)

    def sum_up(self) -> None:
        if max(self._faults.values(), default=0) > self._faults_to_show:
            complain("there were more faults, which the report counts")
        if self._plain and self._shown is not None:
            seconds = time.time() - self._started
            click.echo(f"{self._count()} deals, done in {seconds:.1f} s", err=True)

    def _start_bar(self, steps: int) -> "ProgressBar[int]":
        bar = self._bar = progress_bar("Deals", steps, hidden=self._plain)
        bar.show_percent, bar.show_eta = False, self._tally.test is None
        bar.start = bar.last_eta = self._started
        bar.item_show_func = lambda _: self._status()
        return self.enter_context(bar)

    def _count(self) -> str:
        return f"{self._tally.steps_done} of {len(self._tally.schedule.steps)}"

    def _status(self) -> str:
        if self._tally.test is None:
            return self._count()
        verdict, share = self._tally.test.leaning
        return f"{self._count()}, {int(100 * share)}% of the evidence for a {verdict}"
