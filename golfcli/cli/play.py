"""`golfcli play` starts or resumes a game at this keyboard."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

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
    was_typed,
)
from golfcli.game.deal import Deal, new_seed
from golfcli.game.errors import GolfError

if TYPE_CHECKING:
    from golfcli.play.people import Tutor
    from golfcli.play.setup import Setup, Who

_SETTING_UP = ("seed", "seed_file", "cut", "rules_name", "changes", "holes", "players", "against")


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
@click.option("--challenge", metavar="CODE", help="Play the cards that a friend played.")
@click.option(
    "--tutor", is_flag=True, help="Warn before a bad move. Each warning counts as a hint."
)
@memory_aid_option
@every_snap_option
@table_options
@process_options
@options.in_process_option
def command(saved: str | None, resume: bool, **given: Any) -> None:
    """Play Golf against bots or friends.

    Every move is saved. BOT is random, basic, expert, master, py:MODULE:OBJECT or exec:COMMAND.

    \b
    Examples:
      golfcli play
      golfcli play --against expert --holes 3
      golfcli play --seat Ann --seat Bob --seat bot:basic --rules cabo
      golfcli play --resume
    """
    from golfcli.logs.saves import GAMES
    from golfcli.play.setup import read_who

    seats = [read_who(typed, complain) for typed in given["seats"]]
    if saved is not None and not resume:
        raise click.UsageError("To go on with a saved game, add --resume before its file.")
    with ExitStack() as stack:
        if resume:
            refuse_options((*_SETTING_UP, "challenge"), "A resumed game")
            setup, path = _resumed(saved, seats, given, stack)
        else:
            setup = _new(seats, given) if given["challenge"] is None else _challenge(seats, given)
            path = stack.enter_context(GAMES.new(given["log"], force=given["force"]))
        if given["memory_aid"]:
            setup.meta["memory_aid"] = True
        if given["in_process"]:
            marked = with_first_in_process(list(setup.bots.values()))
            setup.bots.update(zip(list(setup.bots), marked, strict=True))
        run_session(
            setup,
            path,
            spoken=given["spoken"],
            every_snap=given["every_snap"],
            tutor=_tutor() if given["tutor"] else None,
            timeouts=chosen_timeouts(given["start_timeout"], given["move_timeout"]),
            trace=echo_err if given["trace"] else None,
        )


def _tutor() -> "Tutor":
    from golfcli.play.learning.tutor import WarningTutor

    return WarningTutor()


def _new(seats: list["Who"], given: dict[str, Any]) -> "Setup":
    from golfcli.play.setup import new_game

    if seats and not any(isinstance(who, str) for who in seats):
        # Only bots are seated, so this may well be a script, which settings must not affect.
        given = given | {name: None for name in ("rules_name", "against") if not was_typed(name)}
    rules = options.chosen_rules(given["rules_name"], given["changes"], given["holes"])
    seed = given["seed"] or new_seed()
    if given["seed_file"] is not None:
        refuse_options(("seed",), "--seed-file")
        seed = options.read_seed_file(given["seed_file"])
    return new_game(rules, Deal(seed, given["cut"] or ""), fill_seats(seats, given))


def _challenge(seats: list["Who"], given: dict[str, Any]) -> "Setup":
    from golfcli.logs.challenge_code import read_code
    from golfcli.play.same_cards.challenge import challenge_game

    refuse_options(_SETTING_UP, "A challenge")
    return challenge_game(read_code(given["challenge"]), seats or [remembered_name()], complain)


def _resumed(
    saved: str | None, seats: list["Who"], given: dict[str, Any], stack: ExitStack
) -> tuple["Setup", Path]:
    from golfcli.logs.audit import read_honest_log
    from golfcli.logs.saves import GAMES
    from golfcli.play.history.save_index import latest_unfinished
    from golfcli.play.setup import resumed_game

    source = latest_unfinished(complain) if saved is None else saved
    if given["log"] and os.path.realpath(given["log"]) != os.path.realpath(source):
        path = stack.enter_context(GAMES.new(given["log"], force=given["force"]))
    else:
        path = stack.enter_context(GAMES.existing(source))
    log = read_honest_log(source)
    if log.status != "unfinished":
        raise GolfError(f"{source} is over; see it with golfcli replay, or start a new game")
    return resumed_game(log, seats, complain), path
