"""`golfcli report` rebuilds a match's report from its logs."""

import sys
from contextlib import nullcontext
from typing import Any

import click

from golfcli.cli.exits import complain, echo_err
from golfcli.cli.options import OUTPUT_FILE
from golfcli.cli.report_output import (
    Outputs,
    adjust_luck_option,
    gate_option,
    output_options,
    rank_by_option,
    suggest_replay,
)
from golfcli.game.errors import GolfError
from golfcli.match.formats.wording import how_to_repeat
from golfcli.match.log_file import whole_log
from golfcli.match.merge import Merger
from golfcli.match.plan import WHOLE, Match
from golfcli.match.report import RankBy
from golfcli.match.tally import MatchTally, Tally
from golfcli.match.tournament import TournamentTally


@click.command("report")
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False)
)
@gate_option
@adjust_luck_option
@rank_by_option
@click.option(
    "--without",
    metavar="NAME",
    multiple=True,
    help="Rank a tournament as if this bot had not entered. Repeatable.",
)
@click.option(
    "--logs", type=OUTPUT_FILE, metavar="FILE", help="Write the games as one log, in deal order."
)
@output_options
def command(
    paths: tuple[str, ...],
    gate: float | None,
    adjust_luck: bool | None,
    rank_by: RankBy | None,
    without: tuple[str, ...],
    logs: str | None,
    **given: Any,
) -> None:
    """Report on a match from its logs.

    It takes a tournament's logs too. Every game is audited, and shards are merged. PATH is a file,
    a folder, or - for standard input. A gap, a conflict, an edit or a mix of matches exits 2.

    \b
    Example:
      golfcli report shards/ --gate -0.25 --junit report.xml
      golfcli report class.jsonl --rank-by wins --without ada
    """

    def new_tally(match: Match) -> Tally:
        if not match.pairing:
            if rank_by or without:
                raise GolfError("--rank-by and --without need a tournament's logs, not a match's")
            return MatchTally(match, gate, adjust_luck=bool(adjust_luck))
        if gate is not None:
            raise GolfError("a gate judges a match of two bots, and these are a tournament's logs")
        return TournamentTally(match, WHOLE, bool(adjust_luck), rank_by or "margin", without)

    outputs = Outputs(**given)
    outputs.check(logs)
    with whole_log(logs) if logs else nullcontext() as keep:
        merger = Merger(new_tally, keep)
        report = merger.merge(paths).report()
    code = outputs.deliver(report)
    if not merger.has_checksums:
        complain(
            "some of these logs have no checksum, so an edit to their bots, "
            "rules' name or number of deals would not show"
        )
    if merger.first_fault and merger.first_fault.file != "-":
        suggest_replay("the first fault", *merger.first_fault)
    elif merger.worst_game and merger.worst_game.file != "-" and not outputs.as_json:
        suggest_replay("the worst deal", *merger.worst_game)
    for fault in report.first_faults[:1]:
        echo_err(how_to_repeat(report, fault.deal))
    sys.exit(code)
