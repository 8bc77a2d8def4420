"""`golfcli match` plays bots against each other, and reports the result."""

import sys
from typing import Any

import click

from golfcli.bots.spec import parse_bot
from golfcli.cli import match_options
from golfcli.cli.match_options import MatchOptions
from golfcli.cli.match_run import play_and_report
from golfcli.cli.options import whole_number
from golfcli.cli.report_output import adjust_luck_option, gate_option, output_options
from golfcli.match.plan import MOST_DEALS, WHOLE
from golfcli.match.tally import MatchTally

DEALS = 1000
SEQUENTIAL_DEALS = 20_000


@click.command("match")
@click.argument("named", metavar="BOT BOT... | FILE", nargs=-1, required=True)
@click.option(
    "--deals",
    type=whole_number(1, MOST_DEALS),
    metavar="N",
    help="How many deals, each played from every seat.  "
    f"[default: {DEALS}; with --sequential, up to {SEQUENTIAL_DEALS}]",
)
@match_options.card_options
@gate_option
@click.option(
    "--sequential/--no-sequential", default=None, help="Stop as soon as the gate is decided."
)
@click.option("--fail-fast", is_flag=True, help="Stop at the first deal in which a bot faults.")
@adjust_luck_option
@match_options.run_options
@output_options
def command(named: tuple[str, ...], **given: Any) -> None:
    """Play bots against each other, and gate on the result.

    BOT is a built-in such as basic, py:MODULE:OBJECT or exec:COMMAND, and NAME=BOT labels it.
    Give 2 to 10, or one YAML match file. Exits 4 if a bot faults.

    \b
    Example:
      golfcli match new=py:mybot:choose basic --seed 1 --gate -0.25
    """
    options = MatchOptions(**given)
    if len(named) == 1:
        options = match_options.from_match_file(named[0], options)
    else:
        options.bots = [parse_bot(text) for text in named]
    sequential, gate, shard = options.sequential, options.gate, options.shard or WHOLE
    if options.table or options.gauntlet or options.rank_by:
        raise click.UsageError("That file describes a tournament; run it with golfcli tournament.")
    if sequential and gate is None:
        raise click.UsageError("--sequential needs a --gate to decide.")
    if sequential and shard != WHOLE:
        raise click.UsageError("--sequential needs every deal in turn; drop it or --shard.")
    deals = SEQUENTIAL_DEALS if sequential else DEALS
    match = match_options.planned_match(options, deals, gate if sequential else None)
    sys.exit(play_and_report(MatchTally(match, gate, shard, bool(options.adjust_luck)), options))
