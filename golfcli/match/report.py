"""What a match or tournament showed. A report has no time or job count, so it repeats."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from golfcli.bots.base import Reason
from golfcli.match.gate import Verdict
from golfcli.match.plan import Match, Shard
from golfcli.match.statistics import Estimate, Sample

RankBy: TypeAlias = Literal["margin", "wins"]


class FaultReport(NamedTuple):
    """Here and below, `game` is the game's position in the log, and a bot is its index."""

    table: int
    deal: int
    game: int
    hole: int
    bot: int
    reason: Reason
    after_last_move: bool
    problem: str | None
    """The cause and the fix, if the game's log has them."""


@dataclass(eq=False, kw_only=True)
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
    without: tuple[int, ...] = ()
    """The bots that the report leaves out, with all their games."""

    def to_json(self) -> dict[str, Any]:
        names = self.match.names
        faults = [fault._asdict() | {"bot": names[fault.bot]} for fault in self.first_faults]
        for fault in faults:
            del fault["problem"]  # a tournament gives it in the ranking
        return {
            "deals": self.deals,
            "games": self.games,
            "rules": self.match.rules.name,
            "seed": self.match.seed,
            "limit_holes": self.limit_holes,
            "first_faults": faults,
            "identical": [[names[bot] for bot in table] for table in self.identical],
        } | ({"luck_variance_ratio": self.variance_ratio} if self.adjusted else {})


@dataclass(eq=False)
class Figures:
    """How a bot did, against all its opponents or against one."""

    margin: Estimate
    adjusted_margin: Estimate | None
    win_rate: Estimate

    @property
    def judged(self) -> Estimate:
        """The margin that conclusions are drawn from."""
        return self.adjusted_margin or self.margin

    def to_json(self) -> dict[str, Any]:
        adjusted = self.adjusted_margin.to_json("adjusted_margin") if self.adjusted_margin else {}
        return self.margin.to_json("margin") | adjusted | self.win_rate.to_json("win_rate")


@dataclass(eq=False)
class BotReport(Figures):
    mean: Estimate
    strength: Verdict
    """`pass` if the margin is shown to be above 0, and `fail` if it is shown to be below."""
    hole_scores: Mapping[int, int]
    """How many holes ended on each score."""
    margin_so_far: Mapping[int, Sample]
    """The margins after some numbers of deals."""

    def to_json(self) -> dict[str, Any]:
        return self.mean.to_json("mean") | super().to_json()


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


@dataclass(eq=False, kw_only=True)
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


@dataclass(eq=False)
class Standing(Figures):
    """One bot's line in a tournament's ranking."""

    bot: int
    best_place: int
    worst_place: int
    """The places that the deals leave open for it."""


@dataclass(eq=False, kw_only=True)
class TournamentReport(Report):
    tables: int
    rank_by: RankBy
    ranked: tuple[Standing, ...]
    """Best first."""
    broken: tuple[Standing, ...]
    """The bots that faulted and finished no game. They come last, and count for nobody else."""
    pairs: Mapping[tuple[int, int], Figures]
    """By bot and opponent, both ways round."""
    ties: tuple[range, ...]
    """Each run of places whose ends the deals cannot tell apart."""

    def to_json(self) -> dict[str, Any]:
        names = self.match.names
        return super().to_json() | {
            "table": self.match.seats,
            "gauntlet": self.match.gauntlet,
            "ranking": list(map(self._line_json, self.ranked + self.broken)),
            "pairs": [
                {"name": names[bot], "opponent": names[opponent], **pair.to_json()}
                for (bot, opponent), pair in sorted(self.pairs.items())
                if bot < opponent
            ],
            "ties": [list(places) for places in self.ties],
            "rank_by": self.rank_by,
            "without": [names[bot] for bot in self.without],
        }

    def _line_json(self, line: Standing) -> dict[str, Any]:
        problems = (fault.problem for fault in self.first_faults if fault.bot == line.bot)
        return {
            "name": self.match.names[line.bot],
            **line.to_json(),
            "best_place": line.best_place,
            "worst_place": line.worst_place,
            "faults": self.faults[line.bot],
            "bot": self.match.labels[line.bot],
            "broken": line in self.broken,
            "problem": next(problems, None),
        }
