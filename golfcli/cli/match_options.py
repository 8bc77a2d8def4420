"""The options that `match` and `tournament` share, and the checks on them."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import click

from golfcli.bots.registry import BUILTINS
from golfcli.bots.spec import BotSpec
from golfcli.cli.bot_options import ProcessOptions, process_options, show_prints_option
from golfcli.cli.exits import complain
from golfcli.cli.options import (
    OUTPUT_FILE,
    all_of,
    changed_rules,
    chosen_rules,
    holes_option,
    in_process_option,
    jobs_option,
    read_seed_file,
    rules_options,
    seed_option,
)
from golfcli.cli.report_output import Outputs
from golfcli.files.reading import source_name
from golfcli.files.writing import refuse_to_replace_input
from golfcli.game.deal import new_seed
from golfcli.game.errors import GolfError
from golfcli.game.rules import Rules
from golfcli.match.plan import WHOLE, Match, Pairing, Shard
from golfcli.match.report import RankBy
from golfcli.match.runner import match_between

_TYPOGRAPHIC_QUOTE = re.compile("[\u2018-\u201f\u00ab\u00bb\u2039\u203a]")


@dataclass(kw_only=True, eq=False, repr=False)
class MatchOptions(Outputs, ProcessOptions):
    """The options of `match` and `tournament`. One that was not given is `None`."""

    deals: int | None
    seed: str | None
    seed_file: str | None
    rules_name: str | None
    changes: tuple[str, ...]
    holes: int | None
    adjust_luck: bool | None
    jobs: int
    shard: Shard | None
    scheduler: str | None
    logs: str | None
    resume: bool
    show_prints: bool
    in_process: bool
    bots: Sequence[BotSpec] = ()
    # Only from a match file.
    match_file: str | None = None
    written_rules: Rules | None = None
    rules_path: str | None = None
    seed_source: str = "--seed"
    # Only for a match.
    gate: float | None = None
    sequential: bool | None = None
    fail_fast: bool = False
    # Only for a tournament.
    table: int | None = None
    gauntlet: bool | None = None
    rank_by: RankBy | None = None


def _shard(typed: str) -> Shard:
    found = re.fullmatch(r"\s*([0-9]{1,10})\s*/\s*([0-9]{1,10})\s*", typed)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter("write K/N with K from 1 to N, such as 2/4.")
    return Shard(int(found[1]), int(found[2]))


card_options = all_of(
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
run_options = all_of(
    jobs_option,
    click.option("--shard", type=_shard, metavar="K/N", help="Play only deals K, K + N, ..."),
    click.option("--scheduler", metavar="ADDRESS", help="Play on the workers of a Dask scheduler."),
    click.option(
        "--logs", type=OUTPUT_FILE, metavar="FILE", help="Log every game, to a .jsonl or .jsonl.gz."
    ),
    click.option("--resume", is_flag=True, help="Continue from the deals that are in --logs."),
    process_options,
    show_prints_option,
    in_process_option,
)


def from_match_file(path: str, options: MatchOptions) -> MatchOptions:
    """Read a match file, and fill in the options that the command line did not give."""
    names_a_bot = path.lower() in BUILTINS or re.search("(py|exec):|=", path)
    if path.endswith(".py") or (names_a_bot and not os.path.exists(path)):
        raise click.UsageError("Give at least two bots, or a match file.")
    from golfcli.match.match_file import read_match_file

    written = read_match_file(path)
    used = {key: value for key, value in written.options.items() if getattr(options, key) is None}
    if options.seed_file is not None:
        used.pop("seed", None)
    if "seed" in used:
        used["seed_source"] = source_name(path)
    used |= {"bots": written.bots, "written_rules": written.rules, "rules_path": written.rules_path}
    return replace(options, match_file=path, **used)


def planned_match(
    options: MatchOptions, deals: int, gate: float | None = None, pairing: Pairing | None = None
) -> Match:
    """Check the options, and return the match that they ask for. A `gate` makes it sequential."""
    if options.written_rules and options.rules_name is None:
        rules = changed_rules(options.written_rules, options.changes, options.holes)
    else:
        rules = chosen_rules(options.rules_name, options.changes, options.holes)
    _check(options)
    seed = _chosen_seed(options)
    return match_between(options.bots, rules, seed, options.deals or deals, gate, pairing)


def _check(options: MatchOptions) -> None:
    """Refuse options that conflict and outputs that cannot be written, before any play."""
    logs = options.logs
    if options.seed is not None and options.seed_file is not None:
        raise click.UsageError("Give --seed or --seed-file, not both.")
    if options.resume and not logs:
        raise click.UsageError("--resume needs the --logs FILE to continue from.")
    local = {
        "--trace": options.trace,
        "--show-prints": options.show_prints,
        "--in-process": options.in_process,
    }
    for name, given in local.items():
        if options.scheduler and given:
            raise click.UsageError(f"{name} needs the bots to run here; drop it or --scheduler.")
    inputs = [options.match_file, options.rules_path, *(f for b in options.bots for f in b.files)]
    for path in (*options.files.values(), logs):
        refuse_to_replace_input(path, inputs)
    if logs and os.path.isfile(logs) and not (options.resume or options.force):
        raise GolfError(
            f"{logs} already exists; add --resume to continue from it, choose another name, "
            "or add --force to replace it"
        )
    options.check(logs, resume=options.resume)


def _chosen_seed(options: MatchOptions) -> str:
    """Return the seed that was given, or that of the log to resume, or else a new one."""
    seed, source = options.seed, options.seed_source
    if options.seed_file is not None:
        seed, source = read_seed_file(options.seed_file), source_name(options.seed_file)
    if seed and _TYPOGRAPHIC_QUOTE.match(seed):  # they stay, as a seed always deals the same cards
        complain(
            f"warning: {source}: the seed is in typographic quotes, which count as part of it and "
            "so change the cards; remove them, unless you mean them"
        )
    if seed is None and options.resume and options.logs:
        from golfcli.match.resume import seed_in

        seed = seed_in(options.logs)
    if seed is None and options.shard not in (None, WHOLE):
        complain("every shard needs the same --seed; give the others this one's")
    return seed or new_seed()
