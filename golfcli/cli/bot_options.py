"""Options of the commands that run bots."""

import math

import click

from golfcli.bots.base import DEFAULT_TIMEOUTS, Timeouts
from golfcli.cli.options import Decorated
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


def process_options(command: Decorated) -> Decorated:
    """Add `--move-timeout` and `--start-timeout`, for `chosen_timeouts`, and `--trace`."""
    command = click.option(
        "--trace", is_flag=True, help="Show all that py: and exec: bots read and write, on stderr."
    )(command)
    for name, about in (("start", "to start"), ("move", "for each move")):
        command = click.option(
            f"--{name}-timeout",
            type=seconds,
            metavar="SECONDS",
            help=f"A bot's time {about}.  [default: {getattr(DEFAULT_TIMEOUTS, name):g}]",
        )(command)
    return command


show_prints_option = click.option(
    "--show-prints", is_flag=True, help="Show what py: and exec: bots print, on stderr."
)


def chosen_timeouts(start: float | None, move: float | None) -> Timeouts:
    return Timeouts(start or DEFAULT_TIMEOUTS.start, move or DEFAULT_TIMEOUTS.move)


def echo_err(line: str) -> None:
    click.echo(line, err=True)
