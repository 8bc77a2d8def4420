"""Shows how far a match has got: a bar on a terminal, and a few plain lines anywhere else."""

import sys
import time
from collections import Counter

import click

from golfcli.cli.bot_options import echo_err
from golfcli.cli.exits import complain
from golfcli.match.outcome import Complaint

_BAR_WIDTH = 24
_REDRAW_SECONDS = 0.1
_QUIET_SECONDS = 5
_MOST_LINES = 10
_COMPLAINTS_FOR_EACH_BOT = 2


class Progress:
    def __init__(self, deals: int, *, plain: bool = False) -> None:
        self._deals = deals
        self._on_terminal = not plain and sys.stderr is not None and sys.stderr.isatty()
        self._started = self._shown_at = time.monotonic()
        self._first: tuple[int, float] | None = None
        self._done = self._shown_done = self._drawn_width = 0
        self._complaints: Counter[int] = Counter()

    def advance(self, done: int) -> None:
        now, self._done = time.monotonic(), done
        self._first = self._first or (done, now)
        waited = now - self._shown_at
        if self._on_terminal and waited >= _REDRAW_SECONDS:
            filled = _BAR_WIDTH * done // self._deals
            self._draw(f"[{'#' * filled:-<{_BAR_WIDTH}}] {self._status(now)}")
        elif waited >= _QUIET_SECONDS and done - self._shown_done >= self._deals / _MOST_LINES:
            echo_err(self._status(now))
        else:
            return
        self._shown_at, self._shown_done = now, done

    def complain(self, complaint: Complaint) -> None:
        """Show a fault, unless enough of that bot's have been shown."""
        self._complaints[complaint.bot] += 1
        if self._complaints[complaint.bot] <= _COMPLAINTS_FOR_EACH_BOT:
            self.clear()
            complain(complaint.text)

    def clear(self) -> None:
        if self._drawn_width:
            self._draw("")
            click.echo("\r", err=True, nl=False)

    def finish(self) -> None:
        if max(self._complaints.values(), default=0) > _COMPLAINTS_FOR_EACH_BOT:
            complain("there were more faults, which the report counts")
        if self._done and not self._on_terminal:
            seconds = time.monotonic() - self._started
            echo_err(f"{self._done} of {self._deals} deals, done in {seconds:.1f} s")

    def _draw(self, line: str) -> None:
        click.echo("\r" + line.ljust(self._drawn_width), err=True, nl=False)
        self._drawn_width = len(line)

    def _status(self, now: float) -> str:
        """Return the count and the time left. The pace leaves out start-up and resumed deals."""
        status = f"{self._done} of {self._deals} deals"
        if self._first is None or self._done == self._first[0]:
            return status
        pace = (now - self._first[1]) / (self._done - self._first[0])
        minutes, seconds = divmod(round(pace * (self._deals - self._done)), 60)
        return f"{status}, {minutes}:{seconds:02} to go"
