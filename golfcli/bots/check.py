"""Tests a bot against the protocol, one step at a time."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from golfcli.bots.base import Bot, BotFaultError, Timeouts, Trace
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
    spec: BotSpec,
    rules: Rules,
    timeouts: Timeouts,
    trace: Trace | None = None,
    players: int | None = None,
) -> Iterator[Step]:
    """Yield the result of each step. After a failure the rest are skipped.

    With `players`, every game is at a table of that size. Without, one has three and the rest two.
    """
    if players is not None:
        check_table(rules, players)
    bot = _CheckedBot(
        spec.name,
        spec.command,
        timeouts,
        trace,
        confirms_end=spec.kind != "exec",
        shows_prints=spec.shows_prints,
    )
    failed = False
    try:
        for title, attempt in _Checks(bot, rules, timeouts, players).steps().items():
            step = Step(title, "skip") if failed else _run_step(title, attempt)
            failed = failed or step.outcome == "fail"
            yield step
    finally:
        bot.kill()


def _run_step(title: str, attempt: Callable[[], str | None]) -> Step:
    try:
        return Step(title, "pass", attempt() or "")
    except _WarningError as warning:
        return Step(title, "warn", str(warning))
    except BotFaultError as fault:
        return Step(title, "fail", f"{fault.reason}: {fault}")


class _Checks:
    def __init__(
        self, bot: _CheckedBot, rules: Rules, timeouts: Timeouts, players: int | None
    ) -> None:
        self._bot = bot
        self._players = players
        self._rules = replace(rules, holes=min(rules.holes, _HOLES))
        self._timeouts = timeouts
        self._first_game: list[Event] = []

    def steps(self) -> dict[str, Callable[[], str | None]]:
        return {
            "starts and answers hello": self._greets,
            f"has the features that {self._rules.name} needs": self._has_features,
            "plays a game from seat 1": self._plays,
            "plays another from seat 2": self._plays_again,
            **self._table_steps(),
            "ignores unknown messages and fields": self._ignores_the_unknown,
            "plays the same game the same way": self._repeats_itself,
            "exits when its input closes": self._exits,
        }

    def _table_steps(self) -> dict[str, Callable[[], str | None]]:
        if self._players is None:
            return {"plays at a larger table": self._plays_with_more}
        return {
            f"plays another from seat {seat}": partial(self._plays_again, seat)
            for seat in range(3, self._players + 1)
        }

    def _greets(self) -> None:
        self._bot.start()

    def _has_features(self) -> str:
        check_features(self._bot.name, self._bot.features, self._rules)
        return listed(self._rules.features)

    def _plays(self) -> None:
        self._first_game = self._game("first", seat=1)

    def _plays_again(self, seat: int = 2) -> None:
        self._game("second" if seat == 2 else f"seat {seat}", seat)

    def _plays_with_more(self) -> str | None:
        if _LARGER_TABLE not in table_sizes(self._rules):
            return "these rules seat only two"
        self._game("third", seat=_LARGER_TABLE, players=_LARGER_TABLE)
        return None

    def _ignores_the_unknown(self) -> None:
        self._bot.add_unknown_fields = True
        self._game("fourth", seat=1)
        self._bot.add_unknown_fields = False

    def _repeats_itself(self) -> None:
        if self._game("first", seat=1) != self._first_game:
            raise _WarningError(
                "its matches will differ from run to run; start afresh at each game message, "
                "and base random choices on its seed"
            )

    def _exits(self) -> None:
        if fault := self._bot.fault_after_game(last=True):
            raise fault
        code = self._bot.finish(self._timeouts.move)
        if code is None:
            raise BotFaultError("timeout", f"it was still running {self._timeouts.move:g} s later")
        if code:
            raise _WarningError(f"its exit code was {code}")

    def _game(self, seed: str, seat: int, players: int | None = None) -> list[Event]:
        players = players or self._players or 2
        deal = Deal(seed)
        game = GameState(self._rules, players, deal.shuffle)
        bots: list[Bot] = [builtin_bot("random") for _ in range(players)]
        bots[seat - 1] = self._bot
        if fault := play_game(game, deal, bots) or self._bot.fault_after_game(last=False):
            raise fault
        return [event for hole in game.holes for event in hole.events]
