"""`golfcli practice` sets a person's past mistakes as puzzles."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from golfcli.cli import options
from golfcli.cli.coach_options import player_option, review_with_progress
from golfcli.cli.exits import complain

if TYPE_CHECKING:
    from golfcli.coach.many_games import Performance, PlayerFilter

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
@player_option
@options.jobs_option
@options.spoken_option
def command(paths: tuple[str, ...], count: int, player: str | None, **given: Any) -> None:
    """Try your worst decisions again, as puzzles.

    The puzzles that you have missed come first, and then the worst moves of your latest saved
    games, or of the games named.

    \b
    Example:
      golfcli practice
    """
    from golfcli.coach.many_games import PlayerFilter
    from golfcli.coach.puzzles import Record
    from golfcli.display.console import Console
    from golfcli.play.learning.practice import practise

    if "-" in paths:
        raise click.UsageError("Your answers come from standard input; name the log as a file.")
    record, whose = Record.load(), PlayerFilter(name=player, bots=False)
    puzzles = [puzzle for puzzle in record.missed if whose.includes(puzzle.player)][:count]
    new, has_played = record.find_new(_reviews(paths, whose, given), count - len(puzzles))
    puzzles += new
    if player is not None and not (puzzles or has_played):
        raise whose.not_found(paths)
    console = Console(spoken=given["spoken"])
    if puzzles:
        practise(puzzles, record, console)
    else:
        console.say("There are no mistakes left to practise. Play a game with golfcli play.")


def _reviews(
    paths: tuple[str, ...], whose: "PlayerFilter", given: dict[str, Any]
) -> Iterator[list["Performance"]]:
    """Review the games named all at once, or else the saves a few at a time, latest first."""
    from golfcli.coach.many_games import readable_games
    from golfcli.logs.reader import log_files
    from golfcli.logs.saves import GAMES

    files = list(log_files(paths) if paths else GAMES.stats())
    size = len(files) if paths else _GAMES_AT_A_TIME
    while files:
        games, files = readable_games(files[:size], paths, complain), files[size:]
        yield review_with_progress(games, whose, paths, given)
