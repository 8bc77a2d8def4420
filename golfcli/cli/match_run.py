"""Runs a match or tournament with its progress shown, and suggests what to do next."""

from collections.abc import Iterable, Sequence
from contextlib import closing

from golfcli.bots.spec import BotSpec, with_first_in_process
from golfcli.cli.exits import complain, echo_err
from golfcli.cli.match_options import MatchOptions
from golfcli.cli.progress import MatchProgress
from golfcli.cli.report_output import suggest_replay
from golfcli.files.shell import shell_command
from golfcli.game.text import counted, printable
from golfcli.match.formats.wording import how_to_repeat
from golfcli.match.plan import Match
from golfcli.match.report import MatchReport, Report, TournamentReport
from golfcli.match.runner import RunOptions, run_match
from golfcli.match.tally import Tally


def play_and_report(tally: Tally, options: MatchOptions) -> int:
    """Play the tally's match, write its report, and return the exit code."""
    debugging = bool(options.in_process or options.trace or options.show_prints)
    run = RunOptions(
        jobs=1 if debugging else options.jobs,
        scheduler=options.scheduler,
        timeouts=options.timeouts,
        trace=options.trace,
        logs=options.logs,
        resume=options.resume,
        fail_fast=options.fail_fast,
    )
    seated = [bot._replace(shows_prints=options.show_prints) for bot in options.bots]
    _announce(tally, secret=options.seed_file is not None)
    _play(with_first_in_process(seated) if options.in_process else seated, tally, run, debugging)
    report = tally.report()
    code = options.deliver(report)
    if report.first_faults or not options.as_json:
        _suggest_next_step(report, options)
    return code


def _announce(tally: Tally, *, secret: bool) -> None:
    match = tally.match
    at_most = "" if match.sequential_gate is None else "up to "
    deals = counted(len(tally.schedule.deals), "deal")
    tables = f" at each of {len(match.tables)} tables" if len(match.tables) > 1 else ""
    seed = "a secret seed" if secret else f"the seed {match.seed}"
    echo_err(f"Playing {at_most}{deals}{tables} from {seed}")


def _play(bots: Sequence[BotSpec], tally: Tally, run: RunOptions, debugging: bool) -> None:
    try:
        with (
            MatchProgress(tally, plain=debugging) as progress,
            closing(run_match(bots, tally, run)) as played_deals,
        ):
            for played in played_deals:
                progress.advance(played.complaints)
    except KeyboardInterrupt:
        kept = "add --resume to go on" if run.logs else "with --logs FILE it could be resumed"
        complain(f"stopped after {counted(tally.steps_done, 'deal')}; {kept}")
        raise
    progress.sum_up()


def _suggest_next_step(report: Report, options: MatchOptions) -> None:
    """Say how to look at the first fault, or else at the first bot's worst deal."""
    match, logs, bots = report.match, options.logs, options.bots
    # There is nothing to see in the games of an entry that could never run.
    faults = [fault for fault in report.first_faults if not bots[fault.bot].problem]
    broken = [line.bot for line in report.broken] if isinstance(report, TournamentReport) else []
    for fault in sorted(faults, key=lambda fault: fault.bot in broken)[:1]:
        if logs:
            suggest_replay("the first fault", logs, fault.game)
        if match.pairing and options.match_file:  # its rules may be only in that file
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


def _command_for_deal(
    match: Match, deal: int, bots: Iterable[BotSpec], options: MatchOptions
) -> str:
    """Return a command that plays just this deal between these bots."""
    words: list[object] = ["golfcli", "match"]
    if options.match_file:
        words += [options.match_file, *(["--no-sequential"] if options.sequential else [])]
    else:
        words += [bot.text for bot in bots]
    if options.seed_file is None:
        words += ["--seed", match.seed]
    repeated = {
        "--seed-file": options.seed_file,
        "--rules": options.rules_name,
        "--holes": options.holes,
        "--move-timeout": options.move_timeout,
        "--start-timeout": options.start_timeout,
    }
    words += [word for pair in repeated.items() if pair[1] is not None for word in pair]
    for change in options.changes:
        words += ["--set", change]
    words += ["--deals", deal, "--shard", f"{deal}/{deal}"]
    return printable(shell_command(words))
