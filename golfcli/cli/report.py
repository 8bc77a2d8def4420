"""`golfcli report`."""

import sys
from contextlib import nullcontext
from typing import Any

import click

from golfcli.cli.options import OUTPUT_FILE
from golfcli.cli.report_output import Outputs, gate_option, output_options, suggest_replay


@click.command("report")
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False)
)
@gate_option
@click.option(
    "--logs", type=OUTPUT_FILE, metavar="FILE", help="Write the games as one log, in deal order."
)
@output_options
def command(paths: tuple[str, ...], gate: float | None, logs: str | None, **options: Any) -> None:
    """Report on a match from its logs.

    Every game is audited, and shards are merged. PATH is a file, a folder, or - for standard
    input. A gap, a conflict or a mix of matches exits 2.

    \b
    Example:
      golfcli report shards/ --gate -0.25 --junit report.xml
    """
    from golfcli.match.log_file import whole_log
    from golfcli.match.merge import merge_logs

    outputs = Outputs(**options)
    outputs.check(logs)
    with whole_log(logs) if logs else nullcontext() as keep:
        report, worst_game = merge_logs(paths, gate, keep)
    code = outputs.deliver(report)
    if worst_game and worst_game.file != "-" and not outputs.as_json:
        suggest_replay(*worst_game)
    sys.exit(code)
