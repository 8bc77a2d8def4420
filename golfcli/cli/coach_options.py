"""What the coach's commands share: their options, and their slow work with a progress bar."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from golfcli.cli import options
from golfcli.cli.exits import complain
from golfcli.cli.options import Decorated

if TYPE_CHECKING:
    from golfcli.coach.many_games import Performance, PlayerFilter, StoredGame
    from golfcli.coach.rollout_check import Rollouts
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
def chosen_rollouts(given: dict[str, Any], positions: int = 1) -> Iterator["Rollouts"]:
    """Set up the rollouts that the options ask for, with one bar for this many positions."""
    from golfcli.coach.rollout_check import Rollouts

    number, jobs = given["rollouts"], options.chosen_jobs(given["jobs"])
    with _progress_bar("Rollouts", number * positions, spoken=given["spoken"]) as progress:
        yield Rollouts(number, given["seed"] or "0", jobs, progress)


def review_with_progress(
    games: Sequence["StoredGame"],
    whose: "PlayerFilter",
    paths: Sequence[str],
    given: dict[str, Any],
) -> list["Performance"]:
    """Review many games. One that fails its audit is an error only if its file is in `paths`."""
    from golfcli.coach.many_games import review_games

    with _progress_bar("Games", len(games), spoken=given["spoken"]) as progress:
        jobs = options.chosen_jobs(given["jobs"])
        return review_games(games, whose, jobs, paths, complain, progress)


@contextmanager
def _progress_bar(label: str, steps: int, *, spoken: bool) -> Iterator["Progress"]:
    """Draw a bar on standard error, if that is a terminal that someone is looking at."""
    hidden = spoken or not steps or sys.stderr is None or not sys.stderr.isatty()
    with click.progressbar(
        length=steps, label=label, file=sys.stderr, hidden=hidden, width=12
    ) as bar:
        yield bar.update
