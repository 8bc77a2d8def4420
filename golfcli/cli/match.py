"""`golfcli match`."""

import os
import re
import shlex
import sys
from contextlib import closing
from typing import Any

import click

from golfcli.bots.registry import BUILTINS
from golfcli.bots.spec import BotSpec, parse_bot
from golfcli.cli.bot_options import chosen_timeouts, echo_err, process_options
from golfcli.cli.exits import complain
from golfcli.cli.match_progress import Progress
from golfcli.cli.options import (
    OUTPUT_FILE,
    changed_rules,
    chosen_rules,
    holes_option,
    rules_options,
    seed_option,
)
from golfcli.cli.report_output import Outputs, gate_option, output_options, suggest_replay
from golfcli.game.deal import new_seed
from golfcli.game.rules import Rules
from golfcli.game.text import counted
from golfcli.match.plan import MOST_DEALS, WHOLE, Shard
from golfcli.match.report import Report
from golfcli.match.runner import RunOptions, all_cores, match_between, run_match
from golfcli.match.tally import Tally

DEALS = 1000
SEQUENTIAL_DEALS = 20_000


def _shard(typed: str) -> Shard:
    found = re.fullmatch(r"\s*([0-9]{1,10})\s*/\s*([0-9]{1,10})\s*", typed)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter("write K/N with K from 1 to N, such as 2/4.")
    return Shard(int(found[1]), int(found[2]))


@click.command("match")
@click.argument("entrants", metavar="BOT BOT... | FILE", nargs=-1, required=True)
@click.option(
    "--deals",
    type=click.IntRange(1, MOST_DEALS),
    metavar="N",
    help="How many deals, each played from every seat.  "
    f"[default: {DEALS}; with --sequential, up to {SEQUENTIAL_DEALS}]",
)
@seed_option("Fixes every deal.  [default: a new one, which is printed]")
@rules_options()
@holes_option
@gate_option
@click.option(
    "--sequential/--no-sequential", default=None, help="Stop as soon as the gate is decided."
)
@click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Processes.  [default: all cores]"
)
@click.option("--shard", type=_shard, metavar="K/N", help="Play only deals K, K + N, ...")
@click.option("--scheduler", metavar="ADDRESS", help="Play on the workers of a Dask scheduler.")
@click.option(
    "--logs", type=OUTPUT_FILE, metavar="FILE", help="Log every game, to a .jsonl or .jsonl.gz."
)
@click.option("--resume", is_flag=True, help="Go on from the deals that are in --logs already.")
@click.option("--fail-fast", is_flag=True, help="Stop at the first deal in which a bot faults.")
@process_options
@output_options
def command(entrants: tuple[str, ...], **options: Any) -> None:
    """Play bots against each other, and gate on the result.

    BOT is random, basic, expert, py:MODULE:OBJECT or exec:COMMAND, and NAME=BOT labels it. Give 2
    to 10, or one YAML match file. Exits 4 if a bot faults.

    \b
    Example:
      golfcli match new=py:mybot:choose basic --seed 1 --gate -0.25
    """
    outputs = Outputs(*(options[name] for name in Outputs._fields))
    bots, rules = _table(entrants, options)
    _check_combinations(options)
    outputs.check(options["logs"], resume=options["resume"])
    seed = options["seed"] or _resumed_seed(options) or new_seed()
    deals = options["deals"] or (SEQUENTIAL_DEALS if options["sequential"] else DEALS)
    sequential_gate = options["gate"] if options["sequential"] else None
    match = match_between(bots, rules, seed, deals, sequential_gate)
    tally = Tally(match, options["gate"], options["shard"] or WHOLE)
    run = RunOptions(
        jobs=options["jobs"] or all_cores(),
        scheduler=options["scheduler"],
        timeouts=chosen_timeouts(options["start_timeout"], options["move_timeout"]),
        trace=echo_err if options["trace"] else None,
        logs=options["logs"],
        resume=options["resume"],
        fail_fast=options["fail_fast"],
    )
    _play(bots, tally, run)
    report = tally.report()
    code = outputs.deliver(report)
    if not outputs.as_json:
        _point_to_worst_deal(report, run.logs)
    sys.exit(code)


def _table(entrants: tuple[str, ...], options: dict[str, Any]) -> tuple[list[BotSpec], Rules]:
    """The bots and the rules. A match file also fills in the options that were not given."""
    rules_name, changes, holes = options["rules_name"], options["changes"], options["holes"]
    if len(entrants) > 1:
        return [parse_bot(text) for text in entrants], chosen_rules(rules_name, changes, holes)
    path = entrants[0]
    if not os.path.exists(path) and (path.lower() in BUILTINS or re.search("(py|exec):|=", path)):
        raise click.UsageError("Give at least two bots, or a match file.")

    from golfcli.match.match_file import read_match_file

    written = read_match_file(path)
    options |= {key: value for key, value in written.options.items() if options[key] is None}
    if rules_name is not None:
        return written.bots, chosen_rules(rules_name, changes, holes)
    return written.bots, changed_rules(written.rules, changes, holes)


def _check_combinations(options: dict[str, Any]) -> None:
    sharded = options["shard"] not in (None, WHOLE)
    if options["sequential"] and options["gate"] is None:
        raise click.UsageError("--sequential needs a --gate to decide.")
    if options["sequential"] and sharded:
        raise click.UsageError("--sequential needs every deal in turn; drop it or --shard.")
    if options["resume"] and not options["logs"]:
        raise click.UsageError("--resume needs the --logs FILE to go on from.")
    if options["scheduler"] and options["trace"]:
        raise click.UsageError("--trace shows only bots that run here; drop it or --scheduler.")
    if sharded and not options["seed"] and not options["resume"]:
        complain("every shard of a match needs the same --seed; give the others this one's")


def _resumed_seed(options: dict[str, Any]) -> str | None:
    if not options["resume"]:
        return None
    from golfcli.match.resume import seed_in

    return seed_in(options["logs"])


def _play(bots: list[BotSpec], tally: Tally, run: RunOptions) -> None:
    deals = len(tally.deals_left)
    at_most = "" if tally.match.sequential_gate is None else "up to "
    echo_err(f"Playing {at_most}{counted(deals, 'deal')} from the seed {tally.match.seed}")
    progress = Progress(deals, plain=run.trace is not None)
    try:
        with closing(run_match(bots, tally, run)) as played_deals:
            for played in played_deals:
                for complaint in played.complaints:
                    progress.complain(complaint)
                progress.advance(tally.deals)
    except KeyboardInterrupt:
        progress.clear()
        kept = "add --resume to go on" if run.logs else "with --logs FILE a match can be resumed"
        complain(f"stopped after {counted(tally.deals, 'deal')}; {kept}")
        raise
    finally:
        progress.clear()
    progress.finish()


def _point_to_worst_deal(report: Report, logs: str | None) -> None:
    for worst in report.worst_deals[:1]:
        if logs:
            suggest_replay(logs, worst.game)
        elif report.match.sequential_gate is None:
            alone = (
                f"--seed {shlex.quote(report.match.seed)} --shard {worst.deal}/{report.match.deals}"
            )
            echo_err(f"To log the worst deal alone, add: {alone} --logs worst.jsonl")
