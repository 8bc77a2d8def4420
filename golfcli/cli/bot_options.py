"""Options of the commands that run bots."""

import math
from dataclasses import dataclass

import click

from golfcli.bots.base import DEFAULT_TIMEOUTS, Timeouts, Trace
from golfcli.cli.exits import echo_err
from golfcli.cli.options import all_of
from golfcli.game.text import plain_minus, quoted


def number(typed: str) -> float:
    """Parse a number. Click's own floats accept `nan` and `inf`, and refuse a typeset minus."""
    try:
        value = float(plain_minus(typed))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise click.BadParameter(f"{quoted(typed)} is not a number; write it like 2 or -0.25.")
    return value


def seconds(typed: str) -> float:
    if (value := number(typed)) <= 0:
        raise click.BadParameter("give more than 0 seconds.")
    return value


process_options = all_of(
    *(
        click.option(
            f"--{name}-timeout",
            type=seconds,
            metavar="SECONDS",
            help=f"A bot's time {about}.  [default: {getattr(DEFAULT_TIMEOUTS, name):g}]",
        )
        for name, about in (("move", "for each move"), ("start", "to start"))
    ),
    click.option(
        "--trace",
        is_flag=True,
        callback=lambda _context, _param, given: echo_err if given else None,
        help="Show all that py: and exec: bots read and write, on stderr.",
    ),
)
show_prints_option = click.option(
    "--show-prints", is_flag=True, help="Show what py: and exec: bots print, on stderr."
)


@dataclass(kw_only=True, eq=False, repr=False)
class ProcessOptions:
    """The values of `process_options`."""

    move_timeout: float | None = None
    start_timeout: float | None = None
    trace: Trace | None = None

    @property
    def timeouts(self) -> Timeouts:
        start, move = DEFAULT_TIMEOUTS
        return Timeouts(self.start_timeout or start, self.move_timeout or move)
