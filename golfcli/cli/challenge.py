"""`golfcli challenge` prints the code that deals a game's cards again."""

import sys

import click

from golfcli.cli import options
from golfcli.cli.exits import stderr_is_terminal
from golfcli.display.layout import Verbatim
from golfcli.display.style import style_for
from golfcli.files.reading import source_name
from golfcli.game.errors import GolfError
from golfcli.game.text import listed
from golfcli.logs.audit import read_honest_log
from golfcli.logs.challenge_code import write_code
from golfcli.play.same_cards.challenge import challenge_from


@click.command("challenge")
@click.argument("path", metavar="LOG", type=options.LOG_PATH)
@click.option("--reveal", is_flag=True, help="Make a code even though the game is unfinished.")
@options.game_option
@options.spoken_option
@options.json_option
def command(path: str, reveal: bool, game: int | None, spoken: bool, as_json: bool) -> None:
    """Make a code that deals a friend the same cards.

    They play it with golfcli play --challenge CODE: in your seat, by the same rules, against the
    same bots, with your score to beat. golfcli compare then checks both logs and names the winner.

    \b
    Example:
      golfcli challenge last
    """
    log, source = read_honest_log(path, game), source_name(path)
    if log.status == "unfinished" and not reveal:
        raise GolfError(
            f"{source} is unfinished, and a code gives its cards away; finish it, or add --reveal"
        )
    challenge = challenge_from(log, source)
    code = write_code(challenge)
    if as_json:
        options.echo_json({"code": code, "to_beat": challenge.to_beat})
        return
    if not (sys.stdout.isatty() and stderr_is_terminal()):  # a script reads the code alone
        click.echo(code)
    style = style_for(sys.stderr, spoken=spoken)
    advice = ["Send a friend this line to paste:", Verbatim(f"golfcli play --challenge {code}")]
    if scores := listed(map(style.number, challenge.to_beat)):
        advice.append(f"They will be told to beat {scores}.")
    click.echo("\n".join(style.fit(advice)), err=True)
