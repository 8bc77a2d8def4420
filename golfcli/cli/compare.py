"""`golfcli compare` checks attempts at the same cards, and names the winner."""

import os
import sys

import click

from golfcli.cli import exits, options
from golfcli.display.console import Console
from golfcli.files.reading import source_name
from golfcli.game.errors import GolfError
from golfcli.game.text import listed
from golfcli.logs.reader import log_files, read_logs
from golfcli.logs.saves import GAMES
from golfcli.play.same_cards.compare import compare, comparison_lines, winners


@click.command("compare")
@click.argument("paths", metavar="LOG...", type=options.LOG_PATH, nargs=-1, required=True)
@options.spoken_option
@options.json_option
def command(paths: tuple[str, ...], spoken: bool, as_json: bool) -> None:
    """Compare attempts at one daily game or challenge.

    Each log is audited, and the lowest total wins. It exits 1 unless all have the same cards, rules
    and opponents, and the built-in bots made their own moves. A LOG may also be a folder.

    \b
    Example:
      golfcli compare last friend.json
    """
    logs = []
    for path in log_files(paths):
        if not (found := [(source_name(path), log) for log in read_logs(path)]):
            raise GolfError(f"{source_name(path)} holds no game; is it the right file?")
        logs += found
    if not logs:
        raise GolfError(f"no game was found in {listed(paths)}; give logs, or a folder of logs")
    attempts = compare(logs)
    ok = not any(attempt.problems for attempt in attempts)
    if as_json:
        options.echo_json(
            {
                "ok": ok,
                "attempts": [attempt.to_json() for attempt in attempts],
                "winners": [score._asdict() for score in winners(attempts)],
            }
        )
    else:
        console = Console(spoken=spoken)
        saved_here = set(map(os.path.realpath, GAMES.stats()))
        own = [at for at, it in enumerate(attempts, 1) if os.path.realpath(it.file) in saved_here]
        console.say_all(comparison_lines(attempts, own, console.style))
    if not ok:
        sys.exit(exits.CHECK_FAILED)
