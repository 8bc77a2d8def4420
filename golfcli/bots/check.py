"""Puts a bot through the protocol, one promise at a time."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from golfcli.bots.base import Bot, BotFaultError, Timeouts, Trace
from golfcli.bots.game_loop import play_game
from golfcli.bots.protocol import wire
from golfcli.bots.protocol.remote import RemoteBot
from golfcli.bots.registry import builtin_bot
from golfcli.bots.spec import BotSpec
from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.hole import View
from golfcli.game.moves import Event
from golfcli.game.playable import table_sizes
from golfcli.game.rules import Rules
from golfcli.game.text import listed

_HOLES = 2
_LARGER_TABLE = 3


class Step(NamedTuple):
    """A `warn` is no breach of the protocol, but its author will want to know."""

    step: str
    outcome: Literal["pass", "warn", "fail", "skip"]
    detail: str = ""


class _WarningError(Exception):
    pass


class _Probed(RemoteBot):
    """Can add to its requests, as a later version of the protocol might."""

    from_the_future = False

    def request(self, request_id: int, view: View) -> wire.Message:
        message = super().request(request_id, view)
        if self.from_the_future:
            self.tell({"type": "weather", "wind": "light"})
            message["caddie"] = message["view"]["caddie"] = {"says": ["keep", "calm"]}
        return message


def check_bot(
    spec: BotSpec, rules: Rules, timeouts: Timeouts, trace: Trace | None = None
) -> Iterator[Step]:
    """Each step as it is decided. After a failure the rest are skipped."""
    bot = _Probed(spec.name, spec.command, timeouts, trace)
    failed = False
    try:
        for title, attempt in _Checks(bot, rules, timeouts).steps().items():
            step = Step(title, "skip") if failed else _attempted(title, attempt)
            failed = failed or step.outcome == "fail"
            yield step
    finally:
        bot.kill()


def _attempted(title: str, attempt: Callable[[], str | None]) -> Step:
    try:
        return Step(title, "pass", attempt() or "")
    except _WarningError as warning:
        return Step(title, "warn", str(warning))
    except BotFaultError as fault:
        return Step(title, "fail", f"{fault.reason}: {fault}")


class _Checks:
    def __init__(self, bot: _Probed, rules: Rules, timeouts: Timeouts) -> None:
        self._bot = bot
        self._rules = replace(rules, holes=min(rules.holes, _HOLES))
        self._timeouts = timeouts
        self._first_game: list[Event] = []

    def steps(self) -> dict[str, Callable[[], str | None]]:
        return {
            "starts and answers hello": self._greets,
            f"has the features that {self._rules.name} needs": self._has_features,
            "plays a game from seat 1": self._plays,
            "plays another from seat 2": self._plays_again,
            "plays at a larger table": self._plays_with_more,
            "ignores unknown messages and fields": self._ignores_the_unknown,
            "plays the same game the same way": self._repeats_itself,
            "exits when its input closes": self._exits,
        }

    def _greets(self) -> None:
        self._bot.start()

    def _has_features(self) -> str:
        self._bot.require_features(self._rules)
        return listed(self._rules.features)

    def _plays(self) -> None:
        self._first_game = self._game("first", seat=1)

    def _plays_again(self) -> None:
        self._game("second", seat=2)

    def _plays_with_more(self) -> str | None:
        if _LARGER_TABLE not in table_sizes(self._rules):
            return "these rules seat only two"
        self._game("third", seat=_LARGER_TABLE, players=_LARGER_TABLE)
        return None

    def _ignores_the_unknown(self) -> None:
        self._bot.from_the_future = True
        self._game("fourth", seat=1)
        self._bot.from_the_future = False

    def _repeats_itself(self) -> None:
        if self._game("first", seat=1) != self._first_game:
            raise _WarningError(
                "its matches will differ from run to run; start afresh at each game message, "
                "and base random choices on its seed"
            )

    def _exits(self) -> None:
        code = self._bot.finish(self._timeouts.move)
        if code is None:
            raise BotFaultError("timeout", f"it was still running {self._timeouts.move:g} s later")
        if code:
            raise _WarningError(f"its exit code was {code}")

    def _game(self, seed: str, seat: int, players: int = 2) -> list[Event]:
        deal = Deal(seed)
        game = GameState(self._rules, players, deal.shuffle)
        bots: list[Bot] = [builtin_bot("random") for _ in range(players)]
        bots[seat - 1] = self._bot
        if fault := play_game(game, deal, bots):
            raise fault
        return [event for hole in game.holes for event in hole.events]
