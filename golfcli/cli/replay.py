"""`golfcli replay` shows a logged game as text, step by step or as a page."""

import click

from golfcli.cli import options
from golfcli.display.console import Console
from golfcli.display.stepping import Stepper
from golfcli.display.story import ALL_CARDS
from golfcli.display.transcript import Replay
from golfcli.files.reading import STDIN, source_name
from golfcli.game.errors import GolfError
from golfcli.game.position import ONLOOKER
from golfcli.logs.audit import require_honest
from golfcli.logs.models import Log
from golfcli.logs.reader import read_log


@click.command("replay")
@click.argument("path", metavar="LOG", type=options.LOG_PATH)
@click.option(
    "--hole",
    type=options.HOLE,
    metavar="N",
    help="Show only this hole, or with --step start at it.",
)
@click.option("--seat", type=options.SEAT, metavar="N", help="Show only what this seat saw.")
@click.option("--reveal", is_flag=True, help="Show every card, even of an unfinished game.")
@click.option("--step", is_flag=True, help="Go a move at a time, forward and back.")
@options.spoken_option
@options.output_option("--html", "Write a web page.")
@click.option("--coach", is_flag=True, help="Put the coach's marks on the page.")
@options.force_option
@options.game_option
def command(
    path: str,
    hole: int | None,
    seat: int | None,
    reveal: bool,
    step: bool,
    spoken: bool,
    html: str | None,
    coach: bool,
    force: bool,
    game: int | None,
) -> None:
    """Go through a game, here or in a browser.

    A finished game is shown with every card, and an unfinished one as an onlooker saw it.

    \b
    Examples:
      golfcli replay last
      golfcli replay game.json --hole 3 --seat 1 --step
      golfcli replay game.json --html game.html --coach
    """
    if html is None and coach:
        raise click.UsageError("--coach marks a page; add --html FILE, or try golfcli review.")
    if html is not None and (step or hole):
        raise click.UsageError("A page holds the whole game; leave out --step and --hole.")
    if step and path == STDIN:
        raise click.UsageError("--step reads keys from standard input; name the log's file.")
    log, source = read_log(path, game), source_name(path)
    options.check_seat(seat, len(log.players), source)
    if html is not None:
        from golfcli.pages.replay.page import replay_page

        page = replay_page(log, seat=seat, reveal=reveal, coach=coach)
        has_secrets = reveal or (log.status == "unfinished" and seat is not None)
        options.write_output(html, page, force, private=has_secrets)
    require_honest(log, source)  # a page shows the findings, so it is written either way
    if html is None:
        if (hole or step) and (hole or 1) > len(log.holes):
            fix = (
                f"give --hole 1 to {len(log.holes)}" if log.holes else "leave out --hole and --step"
            )
            raise GolfError(f"{source} has no hole {hole or 1}; {fix}")
        hidden = log.status == "unfinished" and not reveal
        _print_replay(log, seat or (ONLOOKER if hidden else ALL_CARDS), hole, step, spoken)


def _print_replay(log: Log, viewer: int, hole: int | None, step: bool, spoken: bool) -> None:
    console = Console(spoken=spoken)
    replay = Replay(log, viewer, console.style)
    if step:
        Stepper(replay, console).run(hole or 1)
    else:
        console.say_all(replay.lines(hole))
