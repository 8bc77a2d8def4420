"""What a match or tournament showed. A report has no time, path or job count, so it repeats."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from golfcli.bots.base import Reason
from golfcli.match.gate import Verdict
from golfcli.match.plan import Match, Shard
from golfcli.match.statistics import Estimate, Sample


class FaultReport(NamedTuple):
    """Here and below, `game` is the game's position in the log, and a bot is its index."""

    table: int
    deal: int
    game: int
    hole: int
    bot: int
    reason: Reason
    after_last_move: bool


@dataclass(frozen=True, kw_only=True)
class Report:
    """The part that a match and a tournament share."""

    match: Match
    shard: Shard
    deals: int
    games: int
    limit_holes: int
    faults: tuple[int, ...]
    """How many each bot had."""
    first_faults: tuple[FaultReport, ...]
    identical: tuple[tuple[int, ...], ...]
    """The bots of each table at which every deal was the same game in every rotation."""
    adjusted: bool
    """Whether there are margins adjusted for luck."""
    variance_ratio: float | None
    """How many times that adjustment cut the variance."""

    def to_json(self) -> dict[str, Any]:
        names = self.match.names
        faults = [fault._asdict() | {"bot": names[fault.bot]} for fault in self.first_faults]
        return {
            "deals": self.deals,
            "games": self.games,
            "rules": self.match.rules.name,
            "seed": self.match.seed,
            "limit_holes": self.limit_holes,
            "first_faults": faults,
            "identical": [[names[bot] for bot in table] for table in self.identical],
        } | ({"luck_variance_ratio": self.variance_ratio} if self.adjusted else {})


def _margins_json(margin: Estimate, adjusted: Estimate | None) -> dict[str, Any]:
    return margin.to_json("margin") | (adjusted.to_json("adjusted_margin") if adjusted else {})


class BotReport(NamedTuple):
    mean: Estimate
    margin: Estimate
    adjusted_margin: Estimate | None
    win_rate: Estimate
    strength: Verdict
    """`pass` if the margin is shown to be above 0, and `fail` if it is shown to be below."""
    hole_scores: Mapping[int, int]
    """How many holes ended on each score."""
    margin_so_far: Mapping[int, Sample]
    """The margins after some numbers of deals."""

    @property
    def judged(self) -> Estimate:
        """The margin that conclusions are drawn from."""
        return self.adjusted_margin or self.margin

    def to_json(self) -> dict[str, Any]:
        means = self.mean.to_json("mean") | _margins_json(self.margin, self.adjusted_margin)
        return means | self.win_rate.to_json("win_rate")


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


@dataclass(frozen=True, kw_only=True)
class MatchReport(Report):
    planned_deals: int
    void_deals: int
    bots: tuple[BotReport, ...]
    worst_deals: tuple[BadDeal, ...]
    gate: GateReport | None

    def to_json(self) -> dict[str, Any]:
        bots = zip(self.match.names, self.bots, self.faults, strict=True)
        return super().to_json() | {
            "void_deals": self.void_deals,
            "bots": [{"name": name, **bot.to_json(), "faults": n} for name, bot, n in bots],
            "worst_deals": [deal._asdict() for deal in self.worst_deals],
            "gate": self.gate._asdict() if self.gate else None,
        }


class Standing(NamedTuple):
    """One bot's line in a tournament's ranking."""

    bot: int
    margin: Estimate
    adjusted_margin: Estimate | None
    win_rate: Estimate
    best_place: int
    worst_place: int
    """The places that the deals leave open for it."""

    @property
    def judged(self) -> Estimate:
        """The margin that conclusions are drawn from."""
        return self.adjusted_margin or self.margin

    def to_json(self) -> dict[str, Any]:
        places = {"best_place": self.best_place, "worst_place": self.worst_place}
        return (
            _margins_json(self.margin, self.adjusted_margin)
            | self.win_rate.to_json("win_rate")
            | places
        )


class PairReport(NamedTuple):
    """How one bot did against another, at the tables that they shared."""

    margin: Estimate
    adjusted_margin: Estimate | None
    win_rate: Estimate

    def to_json(self) -> dict[str, Any]:
        return _margins_json(self.margin, self.adjusted_margin) | self.win_rate.to_json("win_rate")


@dataclass(frozen=True, kw_only=True)
class TournamentReport(Report):
    ranking: tuple[Standing, ...]
    """Best first."""
    pairs: Mapping[tuple[int, int], PairReport]
    """By bot and opponent, both ways round."""
    ties: tuple[range, ...]
    """Each run of places whose ends the deals cannot tell apart."""
    lead: Estimate
    """The first place's margin minus the second's."""
    forfeit_margin: int

    def to_json(self) -> dict[str, Any]:
        names, pairing = self.match.names, self.match.pairing
        assert pairing is not None
        return super().to_json() | {
            "table": pairing.seats,
            "gauntlet": pairing.gauntlet,
            "ranking": [
                {"name": names[line.bot], **line.to_json(), "faults": self.faults[line.bot]}
                for line in self.ranking
            ],
            "pairs": [
                {"name": names[bot], "opponent": names[opponent], **pair.to_json()}
                for (bot, opponent), pair in sorted(self.pairs.items())
                if bot < opponent
            ],
            "ties": [list(places) for places in self.ties],
        }
