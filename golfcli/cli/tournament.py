"""`golfcli tournament` ranks many bots."""

import sys
from typing import Any

import click

from golfcli.cli import match_options
from golfcli.cli.exits import complain
from golfcli.cli.match_options import MatchOptions
from golfcli.cli.match_run import play_and_report
from golfcli.cli.options import PLAYERS, whole_number
from golfcli.cli.report_output import adjust_luck_option, output_options, rank_by_option
from golfcli.match.bot_folder import entries_named, is_folder
from golfcli.match.plan import MOST_TOURNAMENT_DEALS, WHOLE, Pairing
from golfcli.match.tournament import TournamentTally

DEALS = 100


@click.command("tournament")
@click.argument("named", metavar="BOT BOT... | FOLDER | FILE", nargs=-1, required=True)
@click.option(
    "--deals",
    type=whole_number(1, MOST_TOURNAMENT_DEALS),
    metavar="N",
    help=f"How many deals each table plays, from every seat.  [default: {DEALS}]",
)
@click.option("--table", type=PLAYERS, metavar="N", help="The seats at each table.  [default: 2]")
@click.option(
    "--gauntlet/--round-robin",
    default=None,
    help="Play only the first bot against the rest, or all against all.  [default: round robin]",
)
@rank_by_option
@match_options.card_options
@adjust_luck_option
@match_options.run_options
@output_options
def command(named: tuple[str, ...], **given: Any) -> None:
    """Rank many bots, in a round robin or a gauntlet.

    BOT is as for match, or a .py file. A FOLDER enters each file and each subfolder in it, so
    class/ada/bot.py plays as ada. An entry that finishes no game comes last, with the reason.
    Exits 4 if a bot faults.

    \b
    Example:
      golfcli tournament class/ basic expert --seed 1 --html ranking.html
    """
    options = MatchOptions(**given)
    if len(named) == 1 and not is_folder(named[0]):
        options = match_options.from_match_file(named[0], options)
    else:
        options.bots = entries_named(named, complain)
    if options.gate is not None:
        complain("a tournament has no gate, so the match file's is ignored")
    pairing = Pairing(options.table or 2, bool(options.gauntlet))
    match = match_options.planned_match(options, DEALS, pairing=pairing)
    shard, rank_by = options.shard or WHOLE, options.rank_by or "margin"
    tally = TournamentTally(match, shard, bool(options.adjust_luck), rank_by)
    sys.exit(play_and_report(tally, options))
