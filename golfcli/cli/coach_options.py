"""What the coach's commands share: their options, and their slow work with a progress bar."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

import click

from golfcli.cli import options
from golfcli.cli.exits import complain
from golfcli.cli.options import Decorated
from golfcli.cli.progress import progress_bar

if TYPE_CHECKING:
    from golfcli.coach.many_games import Performance, PlayerFilter, StoredGame
    from golfcli.coach.rollout_check import Rollouts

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


class SlowWork(NamedTuple):
    jobs: int | None
    spoken: bool
    rollouts: int | None = None
    seed: str | None = None

    @contextmanager
    def rolling_out(self, positions: int = 1) -> Iterator["Rollouts"]:
        """Set up the rollouts that the options ask for, with one bar for this many positions."""
        from golfcli.coach.rollout_check import Rollouts

        number, jobs = self.rollouts or 0, options.chosen_jobs(self.jobs)
        with progress_bar("Rollouts", number * positions, hidden=self.spoken) as bar:
            yield Rollouts(number, self.seed or "0", jobs, bar.update)

    def review(
        self, games: Sequence["StoredGame"], whose: "PlayerFilter", paths: Sequence[str]
    ) -> list["Performance"]:
        """Review many games. One that fails its audit is an error only if it is in `paths`."""
        from golfcli.coach.many_games import review_games

        with progress_bar("Games", len(games), hidden=self.spoken) as bar:
            jobs = options.chosen_jobs(self.jobs)
            return review_games(games, whose, jobs, paths, complain, bar.update)
