"""`golfcli play` starts or resumes a game at this keyboard."""

import os
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from golfcli.bots.spec import with_first_in_process
from golfcli.cli import options
from golfcli.cli.bot_options import process_options
from golfcli.cli.exits import complain
from golfcli.cli.table_options import (
    GameOptions,
    new_game_options,
    private_card_options,
    refuse_new_game_options,
    table_options,
    was_typed,
)
from golfcli.game.deal import Deal, new_seed
from golfcli.game.errors import GolfError
from golfcli.logs.audit import read_honest_log
from golfcli.logs.challenge_code import read_code
from golfcli.logs.saves import GAMES
from golfcli.play.history.save_index import latest_unfinished, online_advice
from golfcli.play.history.summaries import online_command
from golfcli.play.questions import wants_another_game
from golfcli.play.same_cards.challenge import challenge_game
from golfcli.play.session import TableOptions
from golfcli.play.setup import Setup, new_game, rematch, resumed_game


@dataclass(kw_only=True)
class _Options(GameOptions):
    seed: str | None
    seed_file: str | None
    cut: str | None
    proof: bool
    challenge: str | None
    tutor: bool
    in_process: bool


@click.command("play")
@click.argument("saved", metavar="[FILE]", type=options.LOG_PATH, required=False)
@click.option("--resume", is_flag=True, help="Go on with FILE, or the latest unfinished game.")
@new_game_options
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
@private_card_options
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
    given = _Options(**chosen)
    with ExitStack() as stack:
        if given.resume:
            setup, path = _resumed(given, stack)
        else:
            setup = _new(given)
            path = stack.enter_context(GAMES.new(given.log, force=given.force))
        if given.in_process:
            marked = with_first_in_process(list(setup.bots.values()))
            setup.bots.update(zip(list(setup.bots), marked, strict=True))
        given.play(setup, path, _table(given, again=False))
    while wants_another_game(setup, given.console):
        with GAMES.new(None) as path:
            given.play(setup := rematch(setup), path, _table(given, again=True))


def _table(given: _Options, *, again: bool) -> TableOptions:
    table = given.table._replace(proof=given.proof or bool(given.seed_file), again=again)
    if given.tutor:
        from golfcli.play.learning.tutor import WarningTutor

        return table._replace(tutor=WarningTutor())
    return table


def _new(given: _Options) -> Setup:
    if given.challenge is not None:
        refuse_new_game_options("A challenge")
        challenge = read_code(given.challenge)
        return challenge_game(challenge, given.seated or [given.remembered_name()], complain)
    if given.seated and not any(isinstance(who, str) for who in given.seated):
        # Only bots are seated, so this may well be a script, which settings must not affect.
        rules_name = given.rules_name if was_typed("rules_name") else None
        rules = options.chosen_rules(rules_name, given.changes, given.holes)
        given.against = given.against if was_typed("against") else None
    else:
        rules = given.rules()
    seed = given.seed or new_seed()
    if given.seed_file is not None:
        if given.seed is not None:
            raise click.UsageError("--seed-file settles that already; leave out --seed.")
        seed = options.read_seed_file(given.seed_file)
    everyone = given.with_bots(given.seated or [given.remembered_name()])
    return new_game(rules, Deal(seed, given.cut or ""), everyone)


def _resumed(given: _Options, stack: ExitStack) -> tuple[Setup, Path]:
    refuse_new_game_options("A resumed game", "challenge")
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
    return resumed_game(log, given.seated, complain), path
