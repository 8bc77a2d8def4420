"""Errors that a user can put right. Each message says what is wrong and how to fix it."""

from collections.abc import Callable
from typing import TypeAlias

Warn: TypeAlias = Callable[[str], None]
"""Is told of a problem that does not stop the work."""


class GolfError(Exception):
    """Input that cannot be used. The command line prints the message and exits with the code.

    >>> from golfcli import Game
    >>> try:
    ...     Game("cabo", players=6)
    ... except GolfError as error:
    ...     print(error)
    cabo is for 2 to 5 players, not 6
    """

    exit_code = 2


class RulesError(GolfError):
    """Rules that cannot be played."""

    def __init__(self, message: str, setting: str | None = None) -> None:
        super().__init__(message)
        self.setting = setting


class RulesWarning(UserWarning):
    """Rules that can be played, but are probably not what their author meant."""


class IllegalMoveError(GolfError):
    """A well-formed move that the rules forbid in this position."""
