"""`golfcli play` starts or resumes a game at this keyboard."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from golfcli.bots.spec import with_first_in_process
from golfcli.cli import options
from golfcli.cli.bot_options import chosen_timeouts, echo_err, process_options
from golfcli.cli.exits import complain
from golfcli.cli.table_options import (
    every_snap_option,
    fill_seats,
    memory_aid_option,
    refuse_options,
    remembered_name,
    run_session,
    seat_options,
    table_options,
    table_rules,
    was_typed,
)
from golfcli.game.deal import Deal, new_seed
from golfcli.game.errors import GolfError

if TYPE_CHECKING:
    from golfcli.play.session import TableOptions
    from golfcli.play.setup import Setup, Who

_SETTING_UP = ("seed", "seed_file", "cut", "rules_name", "changes", "holes", "players", "against")


class _Options(NamedTuple):
    saved: str | None
    resume: bool
    rules_name: str | None
    changes: tuple[str, ...]
    holes: int | None
    players: int | None
    seats: tuple[str, ...]
    against: str | None
    seed: str | None
    seed_file: str | None
    cut: str | None
    proof: bool
    challenge: str | None
    tutor: bool
    memory_aid: bool
    every_snap: bool
    log: str | None
    force: bool
    spoken: bool
    start_timeout: float | None
    move_timeout: float | None
    trace: bool
    in_process: bool


@click.command("play")
@click.argument("saved", metavar="[FILE]", type=options.LOG_PATH, required=False)
@click.option("--resume", is_flag=True, help="Go on with FILE, or the latest unfinished game.")
@options.rules_options()
@options.holes_option
@seat_options
@options.seed_option("Fixes the cards.  [default: a new secret one]")
@click.option(
    "--seed-file",
    type=click.Path(),
    metavar="FILE",
    help="Read the seed from the file that golfcli commit --save wrote.",
)
@options.cut_option("Text that the other players chose, which changes the shuffle.")
@click.option(
    "--proof", is_flag=True, help="Show the commitment, seed and receipt even against bots alone."
)
@click.option("--challenge", metavar="CODE", help="Play the cards that a friend played.")
@click.option("--tutor/--no-tutor", help="Warn before a bad move. Each warning counts as a hint.")
@memory_aid_option
@every_snap_option
@table_options
@process_options
@options.in_process_option
def command(**chosen: Any) -> None:
    """Play Golf against bots or friends.

    Every move is saved. BOT is random, basic, expert, master, py:MODULE:OBJECT or exec:COMMAND.

    \b
    Examples:
      golfcli play
      golfcli play --against expert --holes 3
      golfcli play --seat Ann --seat Bob --seat bot:basic --rules cabo
      golfcli play --resume
    """
    from golfcli.display.console import Console
    from golfcli.logs.saves import GAMES
    from golfcli.play.greetings import wants_another_game
    from golfcli.play.setup import read_who, rematch

    given = _Options(**chosen)
    seats = [read_who(typed, complain) for typed in given.seats]
    if given.saved is not None and not given.resume:
        raise click.UsageError("To go on with a saved game, add --resume before its file.")
    console = Console(spoken=given.spoken)
    timeouts = chosen_timeouts(given.start_timeout, given.move_timeout)

    def play(setup: "Setup", path: Path, *, again: bool) -> None:
        if given.memory_aid:
            setup.meta["memory_aid"] = True
        table, trace = _table(given, again), echo_err if given.trace else None
        run_session(setup, path, console, table, timeouts, trace)

    with ExitStack() as stack:
        if given.resume:
            setup, path = _resumed(seats, given, stack)
        else:
            setup = (
                _new(seats, given)
                if given.challenge is None
                else _challenge(seats, given.challenge)
            )
            path = stack.enter_context(GAMES.new(given.log, force=given.force))
        if given.in_process:
            marked = with_first_in_process(list(setup.bots.values()))
            setup.bots.update(zip(list(setup.bots), marked, strict=True))
        play(setup, path, again=False)
    while wants_another_game(setup, console):
        with GAMES.new(None) as path:
            play(setup := rematch(setup), path, again=True)


def _table(given: _Options, again: bool) -> "TableOptions":
    from golfcli.play.session import TableOptions

    table = TableOptions(given.every_snap, proof=given.proof or bool(given.seed_file), again=again)
    if given.tutor:
        from golfcli.play.learning.tutor import WarningTutor

        return table._replace(tutor=WarningTutor())
    return table


def _new(seats: list["Who"], given: _Options) -> "Setup":
    from golfcli.play.setup import new_game

    if seats and not any(isinstance(who, str) for who in seats):
        # Only bots are seated, so this may well be a script, which settings must not affect.
        rules_name = given.rules_name if was_typed("rules_name") else None
        rules = options.chosen_rules(rules_name, given.changes, given.holes)
        against = given.against if was_typed("against") else None
    else:
        rules = table_rules(given.rules_name, given.changes, given.holes)
        against = given.against
    seed = given.seed or new_seed()
    if given.seed_file is not None:
        refuse_options(("seed",), "--seed-file")
        seed = options.read_seed_file(given.seed_file)
    everyone = fill_seats(seats, given.players, against)
    return new_game(rules, Deal(seed, given.cut or ""), everyone)


def _challenge(seats: list["Who"], code: str) -> "Setup":
    from golfcli.logs.challenge_code import read_code
    from golfcli.play.same_cards.challenge import challenge_game

    refuse_options(_SETTING_UP, "A challenge")
    return challenge_game(read_code(code), seats or [remembered_name()], complain)


def _resumed(seats: list["Who"], given: _Options, stack: ExitStack) -> tuple["Setup", Path]:
    from golfcli.logs.audit import read_honest_log
    from golfcli.logs.saves import GAMES
    from golfcli.play.history.save_index import latest_unfinished, online_advice
    from golfcli.play.history.summaries import online_command
    from golfcli.play.setup import resumed_game

    refuse_options((*_SETTING_UP, "challenge"), "A resumed game")
    source = latest_unfinished(complain) if given.saved is None else given.saved
    if given.log and os.path.realpath(given.log) != os.path.realpath(source):
        path = stack.enter_context(GAMES.new(given.log, force=given.force))
    else:
        path = stack.enter_context(GAMES.existing(source))
    log = read_honest_log(source)
    if log.status != "unfinished":
        raise GolfError(f"{source} is over; see it with golfcli replay, or start a new game")
    if command := online_command(log):
        raise GolfError(f"that game {online_advice(command, source)}")
    return resumed_game(log, seats, complain), path
