"""Options of the commands that run bots."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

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


def all_of(*options: Callable[[Any], Any]) -> Callable[[Decorated], Decorated]:
    """Return one decorator that adds these options, in this order."""
    return lambda command: reduce(lambda under, option: option(under), reversed(options), command)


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
        "--trace", is_flag=True, help="Show all that py: and exec: bots read and write, on stderr."
    ),
)
show_prints_option = click.option(
    "--show-prints", is_flag=True, help="Show what py: and exec: bots print, on stderr."
)


def chosen_timeouts(start: float | None, move: float | None) -> Timeouts:
    return Timeouts(start or DEFAULT_TIMEOUTS.start, move or DEFAULT_TIMEOUTS.move)


def echo_err(line: str) -> None:
    click.echo(line, err=True)
