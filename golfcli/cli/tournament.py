"""`golfcli tournament` ranks many bots."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from golfcli.bots.registry import BUILTINS
from golfcli.bots.spec import BotSpec, parse_bot
from golfcli.cli import match_options
from golfcli.cli.exits import complain
from golfcli.cli.match_run import play_and_report
from golfcli.cli.options import PLAYERS, whole_number
from golfcli.cli.report_output import adjust_luck_option, output_options
from golfcli.match.bot_folder import bots_in_files, bots_in_folder
from golfcli.match.plan import MOST_TOURNAMENT_DEALS, WHOLE, Pairing
from golfcli.match.runner import match_between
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
@match_options.card_options
@adjust_luck_option
@match_options.run_options
@output_options
def command(named: tuple[str, ...], **options: Any) -> None:
    """Rank many bots, in a round robin or a gauntlet.

    BOT is as for match, or a .py file. A FOLDER stands for every bot in it. A forfeit counts as a
    loss, and a bot that cannot start forfeits its games. Exits 4 if a bot faults.

    \b
    Example:
      golfcli tournament entries/ basic expert --seed 1 --html ranking.html
    """
    if len(named) == 1 and not _is_folder(named[0]):
        lineup = match_options.from_match_file(named[0], options)
    else:
        bots = [bot for text in named for bot in _bots(text)]
        lineup = match_options.Lineup(bots, match_options.rules_from_options(options))
    if options.get("gate") is not None:
        complain("a tournament has no gate, so the match file's is ignored")
    outputs = match_options.checked_outputs(lineup, options)

    pairing = Pairing(options["table"] or 2, bool(options["gauntlet"]))
    seed, deals = match_options.chosen_seed(options), options["deals"] or DEALS
    match = match_between(lineup.bots, lineup.rules, seed, deals, pairing=pairing)
    tally = TournamentTally(match, options["shard"] or WHOLE, bool(options["adjust_luck"]))
    sys.exit(play_and_report(lineup.bots, tally, options, outputs))


def _is_folder(text: str) -> bool:
    return text.lower() not in BUILTINS and os.path.isdir(text)


def _bots(text: str) -> list[BotSpec]:
    if _is_folder(text):
        return bots_in_folder(text, complain)
    if text.endswith(".py") and os.path.isfile(text):
        return bots_in_files([Path(text)], complain)
    return [parse_bot(text)]
