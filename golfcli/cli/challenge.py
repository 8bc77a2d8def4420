import click

from golfcli.cli import options
from golfcli.game.errors import GolfError


@click.command("challenge")
@click.argument("path", metavar="LOG", type=options.LOG_PATH)
@click.option("--reveal", is_flag=True, help="Make a code even though the game is unfinished.")
@options.game_option
@options.json_option
def command(path: str, reveal: bool, game: int | None, as_json: bool) -> None:
    """Make a code that deals a friend the same cards.

    They play it with golfcli play --challenge CODE: in your seat, by the same rules, against the
    same bots. golfcli compare then lays the two logs side by side.

    \b
    Example:
      golfcli challenge last
    """
    from golfcli.files.reading import source_name
    from golfcli.logs.audit import read_honest_log
    from golfcli.logs.challenge_code import write_code
    from golfcli.play.challenge import challenge_from

    log, source = read_honest_log(path, game), source_name(path)
    if log.status == "unfinished" and not reveal:
        raise GolfError(
            f"{source} is unfinished, and a code gives its cards away; finish it, or add --reveal"
        )
    code = write_code(challenge_from(log, source))
    if as_json:
        options.echo_json({"code": code})
    else:
        click.echo(code)
        click.echo("Send that to a friend, for: golfcli play --challenge CODE", err=True)
