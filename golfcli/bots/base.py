"""What every bot is, whether built in, written in Python or a process behind the protocol."""

from collections.abc import Sequence

from golfcli.game.moves import Event, Move
from golfcli.game.result import Result
from golfcli.game.rules import Rules
from golfcli.game.view import View


class Bot:
    """Override `choose`. The other methods are told what happens, and do nothing by default."""

    features: Sequence[str] = ()
    """The kinds of extra move that the bot knows: `powers`, `multi_swap`, `snapping`."""

    def start_game(self, rules: Rules, players: int, seat: int, seed: str) -> None:
        """A new game begins. Base any random choice on `seed`, and a match is repeatable."""

    def choose(self, view: View) -> Move:
        """Return one of `view.legal`."""
        raise NotImplementedError(f"{type(self).__name__} must define choose(self, view)")

    def end_hole(self, result: Result, since: Sequence[Event]) -> None:
        """A hole is scored. `since` has the moves that no view has shown yet."""

    def end_game(self, totals: Sequence[int], winners: Sequence[int]) -> None:
        """The game is over."""
