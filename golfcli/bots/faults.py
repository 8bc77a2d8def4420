"""The ways in which a bot can let a game down."""

from typing import Any, Literal, TypeAlias

from golfcli.game.errors import GolfError

Reason: TypeAlias = Literal["timeout", "crash", "malformed", "illegal"]


class BotFaultError(GolfError):
    """A bot failed to move, which forfeits its game. `reason` is what the log records."""

    exit_code = 4

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.reason, str(self))


class BotStartError(BotFaultError):
    """A bot cannot be seated at all. It is never raised by `choose`, and forfeits nothing."""
