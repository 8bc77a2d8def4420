"""`golfcli export` writes logs as CSV."""

import sys

import click

from golfcli.cli import exits, options
from golfcli.files.reading import UnreadableError, source_name
from golfcli.game.errors import GolfError
from golfcli.logs.audit import require_honest
from golfcli.logs.export import csv_header, csv_rows
from golfcli.logs.reader import entries_in


@click.command("export")
@click.argument("paths", metavar="PATH...", type=options.LOG_PATH, nargs=-1, required=True)
@click.option(
    "--by",
    type=click.Choice(["game", "hole", "move"], case_sensitive=False),
    default="game",
    show_default=True,
    help="A row for each seat in each game or hole, or for each move.",
)
@click.option("--reveal", is_flag=True, help="Name the hidden cards of a hole that is in play.")
@click.option("--bom", is_flag=True, help="Begin with a byte-order mark, so Excel reads accents.")
def command(paths: tuple[str, ...], by: str, reveal: bool, bom: bool) -> None:
    """Write games as CSV, for pandas and spreadsheets.

    A PATH is a log, a folder of logs, - for standard input, or last. A game that fails its audit
    (exit 1) or cannot be read (exit 2) is named on standard error and left out.

    \b
    Example:
      golfcli export match.jsonl --by hole > holes.csv
    """
    header = ("\ufeff" if bom else "") + csv_header(by)
    code = exits.OK
    for file, game, log in entries_in(paths):
        try:
            if isinstance(log, UnreadableError):
                raise log
            require_honest(log, f"{source_name(file)}, game {game},")
        except GolfError as error:
            exits.complain(str(error))
            code = max(code, error.exit_code)
        else:
            options.write_output("-", header + csv_rows(log, by, file, game, reveal=reveal), False)
            header = ""
    sys.exit(code)
