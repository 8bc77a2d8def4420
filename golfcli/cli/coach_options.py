"""What the coach's commands share: their options and their progress bar."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from golfcli.cli import options
from golfcli.cli.options import Decorated

if TYPE_CHECKING:
    from golfcli.parallel import Progress

MOST_ROLLOUTS = 100_000


player_option = click.option("--player", metavar="NAME", help="Only this player's decisions.")


def rollout_options(command: Decorated) -> Decorated:
    """Add `--rollouts`, `--seed` and `--jobs`."""
    rollouts = click.option(
        "--rollouts",
        type=options.whole_number(2, MOST_ROLLOUTS),
        metavar="N",
        help="Check the coach by playing each move out N times.",
    )
    seed = options.seed_option("Fixes the cards that rollouts deal.  [default: 0]")
    return rollouts(seed(options.jobs_option(command)))


@contextmanager
def progress_bar(label: str, steps: int, *, spoken: bool) -> Iterator["Progress"]:
    """Draw a bar on standard error, if that is a terminal that someone is looking at."""
    hidden = spoken or not steps or sys.stderr is None or not sys.stderr.isatty()
    with click.progressbar(
        length=steps, label=label, file=sys.stderr, hidden=hidden, width=12
    ) as bar:
        yield bar.update
