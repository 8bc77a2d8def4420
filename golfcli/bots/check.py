"""Tests a bot against the protocol, one step at a time."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from golfcli.bots.base import BotFaultError, Timeouts, Trace
from golfcli.bots.game_loop import play_game
from golfcli.bots.protocol import wire
from golfcli.bots.protocol.remote import RemoteBot, check_features
from golfcli.bots.registry import builtin_bot
from golfcli.bots.spec import BotSpec
from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.hole import View
from golfcli.game.moves import Event
from golfcli.game.rule_checks import check_table, table_sizes
from golfcli.game.rules import Rules
from golfcli.game.text import listed

_HOLES = 2
_LARGER_TABLE = 3


class Step(NamedTuple):
    """The result of one step. A `warn` does not break the protocol, but is worth knowing."""

    step: str
    outcome: Literal["pass", "warn", "fail", "skip"]
    detail: str = ""


class _WarningError(Exception):
    """Ends a step with the outcome `warn`."""


class _CheckedBot(RemoteBot):
    """Can add unknown messages and fields to its requests, as a later protocol might."""

    add_unknown_fields = False

    def request(self, request_id: int, view: View) -> wire.Message:
        message = super().request(request_id, view)
        if self.add_unknown_fields:
            self.tell({"type": "weather", "wind": "light"})
            message["caddie"] = message["view"]["caddie"] = {"says": ["keep", "calm"]}
        return message


def check_bot(
    spec: BotSpec, rules: Rules, timeouts: Timeouts, trace: Trace | None, players: int | None
) -> Iterator[Step]:
    """Yield the result of each step. After a failure the rest are skipped.

    With `players`, every game is at a table of that size. Without, one has three and the rest two.
    """
    if players is not None:
        check_table(rules, players)
    bot, failed = _CheckedBot(spec, timeouts, trace), False
    try:
        for title, attempt in _steps(bot, rules, timeouts.move, players):
            try:
                yield Step(title, "skip") if failed else Step(title, "pass", attempt() or "")
            except _WarningError as warning:
                yield Step(title, "warn", str(warning))
            except BotFaultError as fault:
                failed = True
                yield Step(title, "fail", f"{fault.reason}: {fault}")
    finally:
        bot.kill()


def _steps(
    bot: _CheckedBot, rules: Rules, seconds: float, players: int | None
) -> Iterator[tuple[str, Callable[[], str | None]]]:
    """Yield each step's title, and a function that takes the step and may return a remark."""
    rules = replace(rules, holes=min(rules.holes, _HOLES))
    played: list[list[Event]] = []

    def has_features() -> str:
        check_features(bot.name, bot.features, rules)
        return listed(rules.features)

    def plays(seed: str, seat: int, table: int = players or 2, *, unknown: bool = False) -> None:
        deal, bot.add_unknown_fields = Deal(seed), unknown
        game = GameState(rules, table, deal.shuffle)
        bots = [bot if at == seat else builtin_bot("random") for at in range(1, table + 1)]
        if fault := play_game(game, deal, bots) or bot.fault_after_game(last=False):
            raise fault
        played.append([event for hole in game.holes for event in hole.events])

    def plays_with_more() -> str | None:
        if _LARGER_TABLE not in table_sizes(rules):
            return "these rules seat only two"
        plays("third", _LARGER_TABLE, _LARGER_TABLE)
        return None

    def repeats_itself() -> None:
        plays("first", 1)
        if played[-1] != played[0]:
            raise _WarningError(
                "its matches will differ from run to run; start afresh at each game message, "
                "and base random choices on its seed"
            )

    yield "starts and answers hello", bot.start
    yield f"has the features that {rules.name} needs", has_features
    yield "plays a game from seat 1", partial(plays, "first", 1)
    yield "plays another from seat 2", partial(plays, "second", 2)
    for seat in range(3, (players or 2) + 1):
        yield f"plays another from seat {seat}", partial(plays, f"seat {seat}", seat)
    if players is None:
        yield "plays at a larger table", plays_with_more
    yield "ignores unknown messages and fields", partial(plays, "fourth", 1, unknown=True)
    yield "plays the same game the same way", repeats_itself
    yield "exits when its input closes", partial(_exits, bot, seconds)


def _exits(bot: RemoteBot, seconds: float) -> None:
    if fault := bot.fault_after_game(last=True):
        raise fault
    code = bot.finish(seconds)
    if code is None:
        raise BotFaultError("timeout", f"it was still running {seconds:g} s later")
    if code:
        raise _WarningError(f"its exit code was {code}")
