"""The little that a report needs to know of a game, whether it was just played or read back."""

from collections.abc import Sequence
from typing import NamedTuple

from golfcli.bots.base import Reason
from golfcli.game.result import Result


class Fault(NamedTuple):
    seat: int
    reason: Reason


class GameOutcome(NamedTuple):
    scores: tuple[tuple[int, ...], ...]
    """By hole, then by seat."""
    winners: tuple[int, ...]
    limit_holes: int
    fault: Fault | None

    @classmethod
    def of(
        cls, results: Sequence[Result], winners: Sequence[int], fault: Fault | None
    ) -> "GameOutcome":
        limit_holes = sum(result.end == "limit" for result in results)
        return cls(tuple(result.scores for result in results), tuple(winners), limit_holes, fault)


class DealOutcome(NamedTuple):
    number: int
    games: tuple[GameOutcome, ...]
    """By rotation."""


class PlayedDeal(NamedTuple):
    outcome: DealOutcome
    stored: bytes
    """The deal's games as the log file holds them; empty if none is kept."""
    complaints: tuple[str, ...]
    """Each fault with the bot's last words, which vary from run to run and so stay out of logs."""
