"""`golfcli practice` sets a person's past mistakes as puzzles."""

from typing import TYPE_CHECKING

import click

from golfcli.cli import options
from golfcli.cli.coach_options import player_option, progress_bar
from golfcli.cli.exits import complain
from golfcli.game.errors import GolfError
from golfcli.game.text import listed, quoted

if TYPE_CHECKING:
    from golfcli.coach.puzzles import Puzzle, Record
    from golfcli.coach.trends import Whose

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
def command(
    paths: tuple[str, ...], count: int, player: str | None, jobs: int | None, spoken: bool
) -> None:
    """Try your worst decisions again, as puzzles.

    The puzzles that you have missed come first, and then the worst moves of your latest saved
    games, or of the games named.

    \b
    Example:
      golfcli practice
    """
    from golfcli.coach.puzzles import Record
    from golfcli.coach.trends import Whose
    from golfcli.display.console import Console
    from golfcli.play.learning.practice import practise

    if "-" in paths:
        raise click.UsageError("Your answers come from standard input; name the log as a file.")
    record, whose = Record.load(), Whose(name=player, bots=False)
    puzzles = [puzzle for puzzle in record.missed if whose.includes(puzzle.player)][:count]
    new, has_played = _new_puzzles(paths, whose, record, count - len(puzzles), jobs, spoken)
    puzzles += new
    if player is not None and not (puzzles or has_played):
        where = listed(paths, "or") if paths else "your saved games"
        raise GolfError(f"found no scored hole played by {quoted(player)} in {where}")
    console = Console(spoken=spoken)
    if puzzles:
        practise(puzzles, record, console)
    else:
        console.say("There are no mistakes left to practise. Play a game with golfcli play.")


def _new_puzzles(
    paths: tuple[str, ...],
    whose: "Whose",
    record: "Record",
    count: int,
    jobs: int | None,
    spoken: bool,
) -> tuple[list["Puzzle"], bool]:
    """Return the worst mistakes not yet tried, and whether any game had the player in it.

    It goes back through the saves only as far as needed.
    """
    from golfcli.coach.puzzles import Puzzle
    from golfcli.coach.trends import readable_games, review_games
    from golfcli.logs.reader import log_files
    from golfcli.logs.saves import GAMES

    files = list(log_files(paths) if paths else GAMES.stats())
    found: list[Puzzle] = []
    has_played = False
    while files and len(found) < count:
        size = len(files) if paths else _GAMES_AT_A_TIME
        games, files = readable_games(files[:size], paths, complain), files[size:]
        mistakes = []
        with progress_bar("Games", len(games), spoken=spoken) as progress:
            for performances in review_games(
                games, whose, options.chosen_jobs(jobs), paths, complain
            ):
                mistakes += [(made, game.name) for game in performances for made in game.mistakes]
                has_played = has_played or bool(performances)
                progress(1)
        mistakes.sort(key=lambda pair: -pair[0].loss)
        found = record.new([*found, *(Puzzle.of(made, name) for made, name in mistakes)])
    return found[:count], has_played
