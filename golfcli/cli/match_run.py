"""What `match` and `tournament` share: their options, and running with progress shown."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import Any, NamedTuple

import click

from golfcli.bots.registry import BUILTINS
from golfcli.bots.spec import BotSpec, with_first_in_process
from golfcli.cli.bot_options import chosen_timeouts, echo_err, process_options
from golfcli.cli.exits import complain
from golfcli.cli.match_progress import Progress
from golfcli.cli.options import (
    OUTPUT_FILE,
    Decorated,
    changed_rules,
    chosen_jobs,
    chosen_rules,
    holes_option,
    in_process_option,
    jobs_option,
    read_seed_file,
    rules_options,
    seed_option,
)
from golfcli.cli.report_output import Outputs, suggest_replay
from golfcli.files.writing import refuse_to_replace_input
from golfcli.game.deal import new_seed
from golfcli.game.errors import GolfError
from golfcli.game.rules import Rules
from golfcli.game.text import counted, printable, shell_command
from golfcli.match.formats.wording import how_to_repeat
from golfcli.match.plan import WHOLE, Match, Shard
from golfcli.match.report import MatchReport, Report
from golfcli.match.runner import RunOptions, run_match
from golfcli.match.tally import Tally

Options = dict[str, Any]


def _shard(typed: str) -> Shard:
    found = re.fullmatch(r"\s*([0-9]{1,10})\s*/\s*([0-9]{1,10})\s*", typed)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter("write K/N with K from 1 to N, such as 2/4.")
    return Shard(int(found[1]), int(found[2]))


def _all_of(*options: Callable[[Any], Any]) -> Callable[[Decorated], Decorated]:
    def decorate(command: Decorated) -> Decorated:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


card_options = _all_of(
    seed_option("Fixes every deal.  [default: a new one, which is printed]"),
    click.option(
        "--seed-file",
        type=click.Path(readable=False),
        metavar="FILE",
        help="Read a secret seed from a file, or with - from standard input.",
    ),
    rules_options(),
    holes_option,
)
run_options = _all_of(
    jobs_option,
    click.option("--shard", type=_shard, metavar="K/N", help="Play only deals K, K + N, ..."),
    click.option("--scheduler", metavar="ADDRESS", help="Play on the workers of a Dask scheduler."),
    click.option(
        "--logs", type=OUTPUT_FILE, metavar="FILE", help="Log every game, to a .jsonl or .jsonl.gz."
    ),
    click.option("--resume", is_flag=True, help="Continue from the deals that are in --logs."),
    process_options,
    in_process_option,
)


class Entrants(NamedTuple):
    bots: Sequence[BotSpec]
    rules: Rules
    files: Sequence[str] = ()
    """The files that they were read from."""


def rules_from_options(options: Options) -> Rules:
    return chosen_rules(options["rules_name"], options["changes"], options["holes"])


def from_match_file(path: str, options: Options) -> Entrants:
    """Read a match file, and fill in the options that the command line did not give."""
    names_a_bot = path.lower() in BUILTINS or re.search("(py|exec):|=", path)
    if path.endswith(".py") or (names_a_bot and not os.path.exists(path)):
        raise click.UsageError("Give at least two bots, or a match file.")
    from golfcli.match.match_file import read_match_file

    written = read_match_file(path)
    given = written.options.items()
    if options["seed_file"] is not None:
        given = {key: value for key, value in given if key != "seed"}.items()
    options |= {key: value for key, value in given if options.get(key) is None}
    options["match_file"] = path
    files = [path, *filter(None, [written.rules_path])]
    if options["rules_name"] is not None:
        return Entrants(written.bots, rules_from_options(options), files)
    rules = changed_rules(written.rules, options["changes"], options["holes"])
    return Entrants(written.bots, rules, files)


def checked_outputs(entrants: Entrants, options: Options) -> Outputs:
    """Refuse options that conflict and outputs that cannot be written, before any play."""
    if options["seed"] is not None and options["seed_file"] is not None:
        raise click.UsageError("Give --seed or --seed-file, not both.")
    if options["resume"] and not options["logs"]:
        raise click.UsageError("--resume needs the --logs FILE to continue from.")
    for option in ("trace", "in_process"):
        if options["scheduler"] and options[option]:
            name = option.replace("_", "-")
            raise click.UsageError(f"--{name} needs the bots to run here; drop it or --scheduler.")
    outputs = Outputs(*(options[name] for name in Outputs._fields))
    inputs = [*entrants.files, *(file for bot in entrants.bots for file in bot.files)]
    for path in (*outputs.files.values(), options["logs"]):
        refuse_to_replace_input(path, inputs)
    logs = options["logs"]
    if logs and os.path.isfile(logs) and not (options["resume"] or options["force"]):
        raise GolfError(
            f"{logs} already exists; add --resume to continue from it, choose another name, "
            "or add --force to replace it"
        )
    outputs.check(logs, resume=options["resume"])
    return outputs


def chosen_seed(options: Options) -> str:
    """Return the seed that was given, or that of the log to resume, or else a new one."""
    if options["seed_file"] is not None:
        return read_seed_file(options["seed_file"])
    seed: str | None = options["seed"]
    if seed is None and options["resume"]:
        from golfcli.match.resume import seed_in

        seed = seed_in(options["logs"])
    if seed is None and options["shard"] not in (None, WHOLE):
        complain("every shard needs the same --seed; give the others this one's")
    return seed or new_seed()


def play_and_report(
    bots: Sequence[BotSpec], tally: Tally, options: Options, outputs: Outputs
) -> int:
    """Play the tally's match, write its report, and return the exit code."""
    run = RunOptions(
        jobs=1 if options["in_process"] else chosen_jobs(options["jobs"]),
        scheduler=options["scheduler"],
        timeouts=chosen_timeouts(options["start_timeout"], options["move_timeout"]),
        trace=echo_err if options["trace"] else None,
        logs=options["logs"],
        resume=options["resume"],
        fail_fast=options.get("fail_fast", False),
    )
    seated = with_first_in_process(bots) if options["in_process"] else bots
    _announce(tally, secret=options["seed_file"] is not None)
    _play(seated, tally, run)
    report = tally.report()
    code = outputs.deliver(report)
    if report.first_faults or not outputs.as_json:
        _suggest_next_step(report, bots, options)
    return code


def _announce(tally: Tally, *, secret: bool) -> None:
    match = tally.match
    at_most = "" if match.sequential_gate is None else "up to "
    deals = counted(len(tally.schedule.deals), "deal")
    tables = f" at each of {len(match.tables)} tables" if len(match.tables) > 1 else ""
    seed = "a secret seed" if secret else f"the seed {match.seed}"
    echo_err(f"Playing {at_most}{deals}{tables} from {seed}")


def _play(bots: Sequence[BotSpec], tally: Tally, run: RunOptions) -> None:
    progress = Progress(len(tally.steps_left), plain=run.trace is not None)
    try:
        with closing(run_match(bots, tally, run)) as played_deals:
            for played in played_deals:
                for complaint in played.complaints:
                    progress.complain(complaint)
                progress.advance(tally.steps_done)
    except KeyboardInterrupt:
        progress.clear()
        kept = "add --resume to go on" if run.logs else "with --logs FILE it could be resumed"
        complain(f"stopped after {counted(tally.steps_done, 'deal')}; {kept}")
        raise
    finally:
        progress.clear()
    progress.finish()


def _suggest_next_step(report: Report, bots: Sequence[BotSpec], options: Options) -> None:
    """Say how to look at the first fault, or else at the first bot's worst deal."""
    match, logs = report.match, options["logs"]
    for fault in report.first_faults[:1]:
        if logs:
            suggest_replay("the first fault", logs, fault.game)
        if match.pairing and "match_file" in options:  # its rules may be only in that file
            echo_err(how_to_repeat(report, fault.deal))
        else:
            at_table = [bots[bot] for bot in match.tables[fault.table - 1]]
            command = _command_for_deal(match, fault.deal, at_table, options)
            echo_err(f"To play deal {fault.deal} again: {command}")
        return
    for worst in report.worst_deals[:1] if isinstance(report, MatchReport) else ():
        if logs:
            suggest_replay("the worst deal", logs, worst.game)
        else:
            command = _command_for_deal(match, worst.deal, bots, options)
            echo_err(f"To log the worst deal alone: {command} --logs worst.jsonl")


def _command_for_deal(match: Match, deal: int, bots: Iterable[BotSpec], options: Options) -> str:
    """Return a command that plays just this deal between these bots."""
    words: list[object] = ["golfcli", "match"]
    if "match_file" in options:
        words += [options["match_file"], *(["--no-sequential"] if options["sequential"] else [])]
    else:
        words += [
            bot.target if bot.kind == "builtin" else f"{bot.kind}:{bot.target}" for bot in bots
        ]
    if options["seed_file"] is None:
        words += ["--seed", match.seed]
    for name in ("seed_file", "rules_name", "holes", "move_timeout", "start_timeout"):
        if options[name] is not None:
            words += [f"--{name.removesuffix('_name').replace('_', '-')}", options[name]]
    for change in options["changes"]:
        words += ["--set", change]
    words += ["--deals", deal, "--shard", f"{deal}/{deal}"]
    return printable(shell_command(words))
