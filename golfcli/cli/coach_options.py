"""What the coach's commands share: their options, and their slow work with a progress bar."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import click

from golfcli.cli import options
from golfcli.cli.exits import complain
from golfcli.cli.progress import progress_bar
from golfcli.coach.many_games import Performance, PlayerFilter, StoredGame, review_games
from golfcli.coach.rollout_check import Rollouts

MOST_ROLLOUTS = 100_000

player_option = click.option("--player", metavar="NAME", help="Only this player's decisions.")


rollout_options = options.all_of(
    click.option(
        "--rollouts",
        type=options.whole_number(2, MOST_ROLLOUTS),
        metavar="N",
        help="Check the coach by playing each move out N times.",
    ),
    options.seed_option("Fixes the cards that rollouts deal.  [default: 0]"),
    options.jobs_option,
)


@dataclass(kw_only=True)
class CoachOptions:
    """The options that `analyse`, `review` and `practice` share."""

    jobs: int
    spoken: bool
    game: int | None = None
    rollouts: int | None = None
    seed: str | None = None
    as_json: bool = False

    @contextmanager
    def rolling_out(self, positions: int = 1) -> Iterator[Rollouts]:
        """Set up the rollouts that the options ask for, with one bar for this many positions."""
        number = self.rollouts or 0
        with progress_bar("Rollouts", number * positions, hidden=self.spoken) as bar:
            yield Rollouts(number, self.seed or "0", self.jobs, bar.update)

    def review(
        self, games: Sequence[StoredGame], whose: PlayerFilter, paths: Sequence[str]
    ) -> list[Performance]:
        """Review many games. One that fails its audit is an error only if it is in `paths`."""
        with progress_bar("Games", len(games), hidden=self.spoken) as bar:
            return review_games(games, whose, self.jobs, paths, complain, bar.update)
