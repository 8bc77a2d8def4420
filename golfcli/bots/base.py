"""What every bot is, and the ways in which one can fail."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from golfcli.game.errors import GolfError
from golfcli.game.hole import View
from golfcli.game.moves import Event, Move
from golfcli.game.result import Result
from golfcli.game.rules import Rules


class Timeouts(NamedTuple):
    """Seconds that a bot has to answer `hello`, and to answer each request for a move."""

    start: float = 30.0
    move: float = 10.0


DEFAULT_TIMEOUTS = Timeouts()


class Bot:
    """Override `choose`. The other methods are told what happens, and do nothing by default.

    >>> class First(Bot):
    ...     def choose(self, view):
    ...         return view.legal[0]
    >>> from golfcli import play_game
    >>> play_game([First(), "basic"], seed="1").winners
    [2]
    """

    features: Sequence[str] = ()
    """The kinds of extra move that the bot knows: `powers`, `multi_swap`, `snapping`."""

    move_seconds: float = DEFAULT_TIMEOUTS.move
    """The time allowed for each move. It is filled in before `start_game`, unless the bot has
    given it a value itself."""

    def start_game(self, rules: Rules, players: int, seat: int, seed: str) -> None:
        """A new game begins. Base any random choice on `seed`, and a match is repeatable."""

    def choose(self, view: View) -> Move:
        """Return one of `view.legal`."""
        raise NotImplementedError(f"{type(self).__name__} must define choose(self, view)")

    def end_hole(self, result: Result, since: Sequence[Event]) -> None:
        """A hole is scored. `since` has the moves that no view has shown yet."""

    def end_game(self, totals: Sequence[int], winners: Sequence[int]) -> None:
        """The game is over."""


def legal_moves(view: View) -> tuple[Move, ...]:
    """Return the moves to choose from, or raise `GolfError` if there is no choice to make."""
    if not isinstance(view, View):
        raise GolfError(
            f"a bot chooses from a View, such as game.view(), not a {type(view).__name__}"
        )
    if not view.legal:
        if view.phase == "over":
            raise GolfError("the hole is over, so there is no move to choose")
        raise GolfError(f"seat {view.to_move} is to move; give the bot that seat's view")
    return view.legal


def takes_deadline(bot: Bot) -> bool:
    """Return whether a new bot leaves `move_seconds` to us. Its author may use the name too."""
    return type(bot).move_seconds is Bot.move_seconds and "move_seconds" not in vars(bot)


Reason: TypeAlias = Literal["timeout", "crash", "malformed", "illegal"]


class BotFaultError(GolfError):
    """A bot failed to move, which forfeits its game. `reason` is what the log records.

    `summary` is the cause and the fix in one line, without what varies from run to run.
    """

    exit_code = 4

    def __init__(self, reason: Reason, message: str, summary: str | None = None) -> None:
        super().__init__(message)
        self.reason, self.summary = reason, summary or message

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.reason, str(self), self.summary)


class BotStartError(BotFaultError):
    """A bot cannot be seated at all. It is never raised by `choose`, and forfeits nothing."""


Trace: TypeAlias = Callable[[str], None]
"""Is given each line that passes between the runner and a bot."""
