"""`golfcli practice` sets a person's past mistakes as puzzles."""

from collections.abc import Iterator
from itertools import islice

import click

from golfcli.cli import options
from golfcli.cli.coach_options import CoachOptions, player_option
from golfcli.cli.exits import complain
from golfcli.coach.many_games import Performance, PlayerFilter, readable_games
from golfcli.coach.puzzles import Record
from golfcli.coach.reasons import KINDS
from golfcli.display.console import Console
from golfcli.game.text import listed, quoted
from golfcli.logs.reader import log_files
from golfcli.logs.saves import GAMES
from golfcli.play.learning.practice import practise

_GAMES_AT_A_TIME = 20


@click.command("practice")
@click.argument("paths", metavar="[LOG|FOLDER]...", type=options.LOG_PATH, nargs=-1)
@click.option(
    "--count",
    type=options.whole_number(1, 1000),
    default=5,
    metavar="N",
    help="How many puzzles.  [default: 5]",
)
@click.option("--habit", metavar="KIND", help="Only one kind of mistake, as a review names it.")
@player_option
@options.jobs_option
@options.spoken_option
def command(
    paths: tuple[str, ...],
    count: int,
    habit: str | None,
    player: str | None,
    jobs: int,
    spoken: bool,
) -> None:
    """Try your worst decisions again, as puzzles.

    The puzzles that you have missed come first, and then the worst moves of your latest saved
    games, or of the games named.

    \b
    Example:
      golfcli practice
    """
    if "-" in paths:
        raise click.UsageError("Your answers come from standard input; name the log as a file.")
    if habit and habit not in KINDS:
        raise click.UsageError(f"There is no habit {quoted(habit)}; give {listed(KINDS, 'or')}.")
    record, whose = Record.load(), PlayerFilter(name=player, bots=False)
    missed = (puzzle for puzzle in record.missed if whose.includes(puzzle.player))
    puzzles = list(islice((one for one in missed if not habit or one.kind() == habit), count))
    reviews = _reviews(paths, whose, CoachOptions(jobs=jobs, spoken=spoken))
    new, has_played = record.find_new(reviews, count - len(puzzles), habit)
    puzzles += new
    if player is not None and not (puzzles or has_played):
        raise whose.not_found(paths)
    console = Console(spoken=spoken)
    if puzzles:
        practise(puzzles, record, console)
    else:
        which = "such " * bool(habit)
        console.say(
            f"There are no {which}mistakes left to practise. Play a game with golfcli play."
        )


def _reviews(
    paths: tuple[str, ...], whose: PlayerFilter, given: CoachOptions
) -> Iterator[list[Performance]]:
    """Review the games named all at once, or else the saves a few at a time, latest first."""
    files = list(log_files(paths) if paths else GAMES.stats())
    size = len(files) if paths else _GAMES_AT_A_TIME
    while files:
        games, files = readable_games(files[:size], paths, complain), files[size:]
        yield given.review(games, whose, paths)
