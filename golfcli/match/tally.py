"""Adds deals up, in their own order and in constant memory, into a report."""

from bisect import insort
from collections import Counter
from math import lcm

from golfcli.game.deal import match_deal
from golfcli.game.errors import GolfError
from golfcli.game.rules import MOST_PLAYERS
from golfcli.match.gate import SequentialTest, judge, margin_bound
from golfcli.match.outcome import DealOutcome, GameOutcome
from golfcli.match.plan import WHOLE, Match, Shard, seating
from golfcli.match.report import BadDeal, BotReport, FaultReport, GateReport, Report
from golfcli.match.statistics import Sample

WORST_DEALS_KEPT = 5
FAULTS_KEPT = 10

_WHOLE_WIN = lcm(*range(1, MOST_PLAYERS + 1))  # so that every share of a win is a whole number
_CHECKPOINT_GROWTH = 1.05


class _BotTally:
    def __init__(self) -> None:
        self.mean, self.margin, self.win_rate = Sample(), Sample(), Sample()
        self.faults = 0
        self.hole_scores: Counter[int] = Counter()
        self.margin_so_far: dict[int, Sample] = {}

    def report(self, name: str) -> BotReport:
        return BotReport(
            name,
            self.mean.estimate(),
            self.margin.estimate(),
            self.win_rate.estimate().within(0.0, 1.0),
            self.faults,
            dict(self.hole_scores),
            self.margin_so_far | {self.margin.size: self.margin.copy()},
        )


class Tally:
    def __init__(self, match: Match, gate: float | None = None, shard: Shard = WHOLE) -> None:
        if match.sequential_gate is not None and gate not in (None, match.sequential_gate):
            raise GolfError(
                f"this match stopped by a sequential test of the gate {match.sequential_gate:g}, "
                "so it can be judged by no other; leave --gate out"
            )
        self.match, self.shard = match, shard
        self._gate = gate if match.sequential_gate is None else match.sequential_gate
        if self._gate is not None and len(match.names) != 2:
            raise GolfError(f"a gate judges the first of two bots, and here are {len(match.names)}")
        self._test = None
        if match.sequential_gate is not None:
            self._test = SequentialTest(match.sequential_gate, margin_bound(match.rules))
        self.deals = self._void_deals = self._limit_holes = 0
        self._bots = [_BotTally() for _ in match.names]
        self._faults: list[FaultReport] = []
        self.worst_deals: list[BadDeal] = []
        self._next_checkpoint = 0.0

    @property
    def deals_left(self) -> range:
        """The numbers of the deals to come: none, once a sequential test has its answer."""
        decided = self._test is not None and self._test.verdict != "undecided"
        return range(0) if decided else self.shard.deals(self.match)[self.deals :]

    def add(self, deal: DealOutcome) -> None:
        self._limit_holes += sum(game.limit_holes for game in deal.games)
        if any(game.fault for game in deal.games):
            self._add_void(deal)
        else:
            self._add_scored(deal)
        self.deals += 1

    def report(self) -> Report:
        names = self.match.names
        bots = tuple(bot.report(name) for bot, name in zip(self._bots, names, strict=True))
        gate = None
        if self._gate is not None:
            verdict = self._test.verdict if self._test else judge(bots[0].margin, self._gate)
            gate = GateReport(self._gate, self._test is not None, verdict)
        counts = self.deals, self._void_deals, self._limit_holes
        faults, worst = tuple(self._faults), tuple(self.worst_deals)
        return Report(self.match, self.shard, *counts, bots, faults, worst, gate)

    def _add_void(self, deal: DealOutcome) -> None:
        self._void_deals += 1
        for rotation, game in enumerate(deal.games, 1):
            if game.fault:
                bot = seating(len(self._bots), deal.number, rotation)[game.fault.seat - 1]
                self._bots[bot].faults += 1
                if len(self._faults) < FAULTS_KEPT:
                    place = deal.number, self._game_number(rotation), len(game.scores) + 1
                    name = self.match.names[bot]
                    self._faults.append(FaultReport(*place, name, game.fault.reason))

    def _add_scored(self, deal: DealOutcome) -> None:
        seats = len(self._bots)
        points, wins = [0] * seats, [0] * seats
        for rotation, game in enumerate(deal.games, 1):
            seated = seating(seats, deal.number, rotation)
            for bot, scores in zip(seated, zip(*game.scores, strict=True), strict=True):
                points[bot] += sum(scores)
                self._bots[bot].hole_scores.update(scores)
            for seat in game.winners:
                wins[seated[seat - 1]] += _WHOLE_WIN // len(game.winners)

        holes = sum(len(game.scores) for game in deal.games)
        margins = [(sum(points) - seats * own, (seats - 1) * holes) for own in points]
        for tally, own, margin, won in zip(self._bots, points, margins, wins, strict=True):
            tally.mean.add(own, holes)
            tally.margin.add(*margin)
            tally.win_rate.add(won, seats * _WHOLE_WIN)
        self._follow_first_bot(deal, margins[0][0] / margins[0][1])
        self._keep_checkpoint()

    def _follow_first_bot(self, deal: DealOutcome, margin: float) -> None:
        if self._test:
            self._test.add(margin)
        if len(self.worst_deals) == WORST_DEALS_KEPT and margin >= self.worst_deals[-1].margin:
            return
        leads = [
            _lead(game, seating(len(self._bots), deal.number, rotation).index(0))
            for rotation, game in enumerate(deal.games, 1)
        ]
        game_number = self._game_number(leads.index(min(leads)) + 1)
        seed = match_deal(self.match.seed, deal.number).seed
        insort(self.worst_deals, BadDeal(margin, deal.number, game_number, seed))
        del self.worst_deals[WORST_DEALS_KEPT:]

    def _keep_checkpoint(self) -> None:
        scored = self._bots[0].margin.size
        if scored >= self._next_checkpoint:
            self._next_checkpoint = scored * _CHECKPOINT_GROWTH
            for bot in self._bots:
                bot.margin_so_far[scored] = bot.margin.copy()

    def _game_number(self, rotation: int) -> int:
        return self.deals * len(self._bots) + rotation


def _lead(game: GameOutcome, index: int) -> float:
    """In proportion to the margin, in this game, of the seat at this index."""
    return sum(sum(hole) - len(hole) * hole[index] for hole in game.scores) / len(game.scores)
