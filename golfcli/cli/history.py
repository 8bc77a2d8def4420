"""`golfcli history` lists the saved games and each person's record."""

import click

from golfcli.cli import options
from golfcli.cli.exits import complain
from golfcli.display.console import Console
from golfcli.play.history.listing import history_lines
from golfcli.play.history.record import History

LATEST = 10


@click.command("history")
@click.option("--all", "every_game", is_flag=True, help=f"List more than the latest {LATEST}.")
@click.option("--audit", is_flag=True, hidden=True, expose_value=False)  # every game is audited
@options.spoken_option
@options.json_option
def command(every_game: bool, spoken: bool, as_json: bool) -> None:
    """List your saved games and your record.

    Scorecards for real cards are included. Finished games make up each person's record against
    bots, and a leaderboard for people who play together. JSON has every game.

    \b
    Example:
      golfcli history
    """
    history = History.load(complain)
    if as_json:
        options.echo_json(history.to_json())
        return
    console = Console(spoken=spoken)
    console.say_all(history_lines(history, None if every_game else LATEST, console.style))
