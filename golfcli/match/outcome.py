"""What a report needs to know about a game, whether it was just played or read from a log."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from golfcli.bots.base import Reason
from golfcli.game.result import Result
from golfcli.match.plan import Match


class Fault(NamedTuple):
    seat: int
    reason: Reason


class GameOutcome(NamedTuple):
    scores: tuple[tuple[int, ...], ...]
    """By hole, then by seat."""
    winners: tuple[int, ...]
    limit_holes: int
    forfeit: Fault | None
    late_faults: tuple[Fault, ...] = ()
    """The bots that failed after their last move, which forfeits nothing."""
    luck: tuple[tuple[float, ...], ...] = ()
    """By hole and then by seat, if it was asked for."""
    problems: tuple[str, ...] = ()
    """In a tournament, the cause and the fix of each of its `faults`."""

    @classmethod
    def of(cls, results: Sequence[Result], winners: Sequence[int], forfeit: Fault | None) -> Self:
        limit_holes = sum(result.end == "limit" for result in results)
        return cls(tuple(result.scores for result in results), tuple(winners), limit_holes, forfeit)

    @property
    def faults(self) -> tuple[Fault, ...]:
        return (self.forfeit, *self.late_faults) if self.forfeit else self.late_faults


class DealOutcome(NamedTuple):
    table: int
    number: int
    games: tuple[GameOutcome, ...]
    """By rotation."""
    repeated: bool
    """Whether every rotation was the same game, move for move."""

    @property
    def has_fault(self) -> bool:
        return any(game.faults for game in self.games)

    @property
    def holes(self) -> int:
        return sum(len(game.scores) for game in self.games)

    def seatings(self, match: Match) -> Iterator[tuple[GameOutcome, list[int]]]:
        """Yield each game with the index of the bot in each of its seats."""
        for rotation, game in enumerate(self.games, 1):
            yield game, match.seated(self.table, self.number, rotation)


class Complaint(NamedTuple):
    """A fault with the bot's last output, which varies from run to run and so stays out of logs."""

    bot: int
    text: str


class PlayedDeal(NamedTuple):
    outcome: DealOutcome
    stored: bytes
    """The deal's games as the log file holds them; empty if none is kept."""
    complaints: tuple[Complaint, ...]
