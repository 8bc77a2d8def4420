"""What a match showed. It holds no time, path or job count, so every run gives the same one."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from golfcli.bots.base import Reason
from golfcli.match.gate import Verdict
from golfcli.match.plan import Match, Shard
from golfcli.match.statistics import Estimate, Sample


class BotReport(NamedTuple):
    name: str
    mean: Estimate
    margin: Estimate
    win_rate: Estimate
    faults: int
    hole_scores: Mapping[int, int]
    """How many holes ended on each score."""
    margin_so_far: Mapping[int, Sample]
    """The margins after some numbers of deals."""


class FaultReport(NamedTuple):
    """Here and below, `game` is the game's position in the match's log."""

    deal: int
    game: int
    hole: int
    bot: str
    reason: Reason


class BadDeal(NamedTuple):
    """A deal that went badly for the first bot, and its worst game in it."""

    margin: float
    deal: int
    game: int
    seed: str


class GateReport(NamedTuple):
    margin: float
    sequential: bool
    verdict: Verdict


class Report(NamedTuple):
    match: Match
    shard: Shard
    deals: int
    void_deals: int
    limit_holes: int
    bots: tuple[BotReport, ...]
    first_faults: tuple[FaultReport, ...]
    worst_deals: tuple[BadDeal, ...]
    gate: GateReport | None

    @property
    def games(self) -> int:
        return self.deals * len(self.bots)

    def to_json(self) -> dict[str, Any]:
        return {
            "deals": self.deals,
            "void_deals": self.void_deals,
            "games": self.games,
            "bots": [_bot_json(bot) for bot in self.bots],
            "rules": self.match.rules.name,
            "seed": self.match.seed,
            "limit_holes": self.limit_holes,
            "first_faults": [fault._asdict() for fault in self.first_faults],
            "worst_deals": [deal._asdict() for deal in self.worst_deals],
            "gate": self.gate._asdict() if self.gate else None,
        }


def _bot_json(bot: BotReport) -> dict[str, Any]:
    fields: dict[str, Any] = {"name": bot.name}
    for key, estimate in (("mean", bot.mean), ("margin", bot.margin), ("win_rate", bot.win_rate)):
        fields |= {key: estimate.value, f"{key}_low": estimate.low, f"{key}_high": estimate.high}
    return fields | {"faults": bot.faults}
