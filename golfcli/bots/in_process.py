"""Runs a `py:` bot inside golfcli's own process, where a debugger or a profiler can reach it."""

import sys
from bdb import BdbQuit
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

from golfcli.bots.base import Bot, BotFaultError, BotStartError, takes_deadline
from golfcli.bots.protocol import wire
from golfcli.bots.protocol.remote import check_features, indented
from golfcli.bots.python_bot import (
    as_bot,
    authors_traceback,
    checked_move,
    import_bot,
    what_was_raised,
)
from golfcli.game.hole import View
from golfcli.game.moves import Event, Move
from golfcli.game.result import Result
from golfcli.game.rules import Rules


class InProcessBot(Bot):
    """Turns a bot's exceptions and illegal moves into the faults that its own process would."""

    def __init__(self, name: str, target: str, move_seconds: float) -> None:
        self.name, self.move_seconds = name, move_seconds
        self._target = target
        self._fault: BotFaultError | None = None  # raised outside `choose`, and not yet reported
        self._bot: Bot | None = None
        self._start()

    def start_game(self, rules: Rules, players: int, seat: int, seed: str) -> None:
        bot = self._bot or self._start()
        self._fault = None
        check_features(self.name, self.features, rules)
        with self._calling():
            bot.start_game(rules, players, seat, seed)

    def choose(self, view: View) -> Move:
        if self._bot:
            with self._calling():
                move = checked_move(self._bot.choose(view), view)
                return move if move in view.legal else wire.move_in(move.to_json(), view.legal)
        fault, self._fault = self._fault, None
        assert fault is not None
        raise BotFaultError(fault.reason, f"{self.name} failed to move: {fault}", fault.summary)

    def end_hole(self, result: Result, since: Sequence[Event]) -> None:
        if self._bot:
            with self._calling():
                self._bot.end_hole(result, since)

    def end_game(self, totals: Sequence[int], winners: Sequence[int]) -> None:
        if self._bot:
            with self._calling():
                self._bot.end_game(tuple(totals), tuple(winners))

    def fault_after_game(self, last: bool) -> BotFaultError | None:
        """Return the fault that the bot had after its last move of the game, if any."""
        fault, self._fault = self._fault, None
        message = f"{self.name} failed after the game: {fault}"
        return fault and BotFaultError(fault.reason, message, fault.summary)

    def _start(self) -> Bot:
        with self._calling():
            self._bot = as_bot(import_bot(self._target))
            self.features = self._bot.features
            if takes_deadline(self._bot):
                vars(self._bot)["move_seconds"] = self.move_seconds
            return self._bot
        fault = self._fault
        assert fault is not None
        raise BotStartError("crash", f"{self.name} could not start: {fault}", fault.summary)

    @contextmanager
    def _calling(self) -> Iterator[None]:
        """Send the bot's prints to standard error. If it fails, keep the fault and drop the bot."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except BdbQuit:
            raise KeyboardInterrupt from None
        except BotFaultError as fault:
            self._bot, self._fault = None, fault
        except (Exception, SystemExit) as error:
            lines = authors_traceback(error).splitlines()
            problem = indented(f"it raised {type(error).__name__}", lines)
            self._bot, self._fault = None, BotFaultError("crash", problem, what_was_raised(error))
