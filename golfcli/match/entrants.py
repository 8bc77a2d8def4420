"""Starts the bots of a match or tournament, and deals with those that fail outside a move."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from golfcli.bots.base import Bot, BotFaultError, BotStartError, Timeouts, Trace
from golfcli.bots.opening import fault_after_game, open_bot
from golfcli.bots.spec import BotSpec
from golfcli.game.hole import View
from golfcli.game.moves import Event, Move
from golfcli.game.result import Result
from golfcli.game.rules import Rules
from golfcli.match.plan import Match

_FAILED_STARTS_ALLOWED = 2
_TIMEOUTS_ALLOWED = 4


@dataclass
class Entrant:
    """One bot, and how it has behaved so far in this worker."""

    index: int
    spec: BotSpec
    match: Match
    timeouts: Timeouts
    trace: Trace | None
    has_finished_a_game: bool = False
    has_survived_a_game: bool = False
    failed_starts: int = 0
    timeouts_seen: int = 0
    withdrawn_for: BotFaultError | None = None

    def record(self, error: BotFaultError) -> None:
        """Count a fault. A tournament stops waiting for a bot that has never finished a game."""
        self.failed_starts += isinstance(error, BotStartError)
        self.timeouts_seen += error.reason == "timeout"
        hopeless = (
            self.failed_starts >= _FAILED_STARTS_ALLOWED or self.timeouts_seen >= _TIMEOUTS_ALLOWED
        )
        if hopeless and self.match.pairing and not self.has_finished_a_game:
            self.withdrawn_for = error


class SeatedBot(Bot):
    """An entrant in one rotation of one table. Its process ends when `stack` is closed.

    A bot that cannot start ends a match, but in a tournament it only forfeits its games.
    """

    def __init__(self, entrant: Entrant, stack: ExitStack) -> None:
        self.entrant = entrant
        self._stack = stack
        self._bot: Bot | None = None
        self._absent_for: BotFaultError | None = None

    def start_game(self, rules: Rules, players: int, seat: int, seed: str) -> None:
        entrant = self.entrant
        self._absent_for = entrant.withdrawn_for
        self.choose = self._forfeit  # type: ignore[method-assign]
        if self._absent_for:
            return
        try:
            if self._bot is None:
                opening = open_bot(entrant.spec, rules, entrant.timeouts, entrant.trace)
                self._bot = self._stack.enter_context(opening)
            self._bot.start_game(rules, players, seat, seed)
            # Moves go straight to the bot, since a match makes millions.
            self.choose = self._bot.choose  # type: ignore[method-assign]
        except BotStartError as error:
            if not entrant.match.pairing:
                raise
            entrant.record(error)
            self._absent_for = error

    def _forfeit(self, view: View) -> Move:
        fault = self._absent_for
        assert fault is not None
        raise BotFaultError(fault.reason, str(fault), fault.summary)

    def record_forfeit(self, error: BotFaultError) -> None:
        if not self._absent_for:
            self.entrant.record(error)

    def end_hole(self, result: Result, since: Sequence[Event]) -> None:
        if self._bot and not self._absent_for:
            self._bot.end_hole(result, since)

    def end_game(self, totals: Sequence[int], winners: Sequence[int]) -> None:
        if self._bot and not self._absent_for:
            self._bot.end_game(totals, winners)

    def late_fault(self, *, finished: bool, last: bool) -> BotFaultError | None:
        """Return the fault that the bot had after its last move, such as in `end_game`."""
        entrant = self.entrant
        entrant.has_finished_a_game |= finished
        if self._bot is None or self._absent_for:
            return None
        # Watching an exec: bot takes a moment, so it is done only until it has survived a game,
        # and when no later game would show that it died.
        fault = fault_after_game(self._bot, last or not entrant.has_survived_a_game)
        entrant.has_survived_a_game |= finished and fault is None
        return fault
