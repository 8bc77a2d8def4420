"""`golfcli report` rebuilds a match's report from its logs."""

import sys
from contextlib import nullcontext
from typing import Any

import click

from golfcli.cli.bot_options import echo_err
from golfcli.cli.exits import complain
from golfcli.cli.options import OUTPUT_FILE
from golfcli.cli.report_output import (
    Outputs,
    adjust_luck_option,
    gate_option,
    output_options,
    suggest_replay,
)
from golfcli.game.errors import GolfError
from golfcli.match.plan import Match
from golfcli.match.tally import MatchTally, Tally
from golfcli.match.tournament import TournamentTally


@click.command("report")
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False)
)
@gate_option
@adjust_luck_option
@click.option(
    "--logs", type=OUTPUT_FILE, metavar="FILE", help="Write the games as one log, in deal order."
)
@output_options
def command(
    paths: tuple[str, ...],
    gate: float | None,
    adjust_luck: bool | None,
    logs: str | None,
    **options: Any,
) -> None:
    """Report on a match from its logs.

    It takes a tournament's logs too. Every game is audited, and shards are merged. PATH is a file,
    a folder, or - for standard input. A gap, a conflict, an edit or a mix of matches exits 2.

    \b
    Example:
      golfcli report shards/ --gate -0.25 --junit report.xml
    """
    from golfcli.match.formats.wording import how_to_repeat
    from golfcli.match.log_file import whole_log
    from golfcli.match.merge import Merger

    def new_tally(match: Match) -> Tally:
        if not match.pairing:
            return MatchTally(match, gate, adjust_luck=bool(adjust_luck))
        if gate is not None:
            raise GolfError("a gate judges a match of two bots, and these are a tournament's logs")
        return TournamentTally(match, adjust_luck=bool(adjust_luck))

    outputs = Outputs(**options)
    outputs.check(logs)
    with whole_log(logs) if logs else nullcontext() as keep:
        merger = Merger(new_tally, keep)
        report = merger.merge(paths).report()
    code = outputs.deliver(report)
    if not merger.has_checksums:
        complain(
            "some of these logs have no checksum, as in golfcli 1.0, so an edit to their bots, "
            "rules' name or number of deals would not show"
        )
    if merger.first_fault and merger.first_fault.file != "-":
        suggest_replay("the first fault", *merger.first_fault)
    elif merger.worst_game and merger.worst_game.file != "-" and not outputs.as_json:
        suggest_replay("the worst deal", *merger.worst_game)
    for fault in report.first_faults[:1]:
        echo_err(how_to_repeat(report, fault.deal))
    sys.exit(code)
