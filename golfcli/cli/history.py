import click

from golfcli.cli import options
from golfcli.cli.exits import complain

LATEST = 10


@click.command("history")
@click.option("--all", "every_game", is_flag=True, help=f"List more than the latest {LATEST}.")
@options.json_option
def command(every_game: bool, as_json: bool) -> None:
    """List your saved games and your record.

    The record counts finished games, and gives points a hole for you and for your rivals. JSON
    has every game.

    \b
    Example:
      golfcli history
    """
    from golfcli.play.history import games_played, history_json, history_lines

    games = list(games_played(complain))
    if as_json:
        options.echo_json(history_json(games))
    else:
        click.echo("\n".join(history_lines(games, None if every_game else LATEST)))
