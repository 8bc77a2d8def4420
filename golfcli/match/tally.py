"""Adds up deals, in the order of the schedule, into a report."""

from abc import ABC, abstractmethod
from bisect import insort
from collections import Counter
from copy import deepcopy
from itertools import zip_longest
from math import lcm
from typing import Any

from golfcli.game.deal import match_deal
from golfcli.game.errors import GolfError
from golfcli.game.rules import MOST_PLAYERS
from golfcli.game.scoring import margin_bound
from golfcli.game.standings import lead, margins
from golfcli.match.gate import SequentialTest, judge, shared_confidence
from golfcli.match.luck import LuckScale, variance_ratio
from golfcli.match.outcome import DealOutcome, GameOutcome
from golfcli.match.plan import WHOLE, Match, Place, Schedule, Shard
from golfcli.match.report import BadDeal, BotReport, FaultReport, GateReport, MatchReport, Report
from golfcli.match.statistics import Sample

WORST_DEALS_KEPT = 5
FAULTS_KEPT = 10
WHOLE_WIN = lcm(*range(1, MOST_PLAYERS + 1))  # so that every share of a win is a whole number

_CHECKPOINT_GROWTH = 1.05


class Tally(ABC):
    """Keeps track of how far a run has got and of its faults. A subclass scores the deals."""

    def __init__(self, match: Match, shard: Shard, adjust_luck: bool) -> None:
        self.match, self.shard = match, shard
        self.schedule = Schedule(len(match.tables), range(shard.number, match.deals + 1, shard.of))
        self.adjusts_luck = adjust_luck
        self._luck = LuckScale(match)
        self.test: SequentialTest | None = None
        self.steps_done = 0
        self.first_faults: list[FaultReport] = []
        self._faults = [0] * len(match.names)
        self._games = self._limit_holes = 0
        self._always_repeated: dict[int, bool] = {}  # by table

    @property
    def steps_left(self) -> range:
        return self.schedule.steps[self.steps_done :]

    @property
    def next_place(self) -> Place:
        return self.schedule.place(self.steps_done)

    def add(self, deal: DealOutcome) -> None:
        for rotation, game in enumerate(deal.games, 1):
            self._limit_holes += game.limit_holes
            if game.faults:
                self._add_faults(Place(deal.table, deal.number, rotation), game)
        repeated = deal.repeated and not deal.has_fault
        self._always_repeated[deal.table] = self._always_repeated.get(deal.table, True) and repeated
        self._score(deal)
        self._games += len(deal.games)
        self.steps_done += 1

    @abstractmethod
    def report(self) -> Report: ...

    @abstractmethod
    def _score(self, deal: DealOutcome) -> None: ...

    def _shared_fields(self) -> dict[str, Any]:
        """Return the fields of `Report` that do not depend on the scores."""
        tables = self.match.tables
        return {
            "match": self.match,
            "shard": self.shard,
            "adjusted": self.adjusts_luck,
            "deals": self.steps_done // len(tables),
            "games": self._games,
            "limit_holes": self._limit_holes,
            "faults": tuple(self._faults),
            "first_faults": tuple(self.first_faults),
            "identical": tuple(tables[n - 1] for n, same in self._always_repeated.items() if same),
        }

    def _add_faults(self, place: Place, game: GameOutcome) -> None:
        for fault, problem in zip_longest(game.faults, game.problems[: len(game.faults)]):
            bot = self.match.seated(*place)[fault.seat - 1]
            self._faults[bot] += 1
            # In a tournament, one broken entry would fill the list.
            has_room = not self.match.pairing and len(self.first_faults) < FAULTS_KEPT
            if has_room or self._faults[bot] == 1:
                number = self._game_number(place.rotation)
                hole = len(game.scores) + (game.forfeit is not None)
                late = fault != game.forfeit
                self.first_faults.append(
                    FaultReport(
                        place.table, place.deal, number, hole, bot, fault.reason, late, problem
                    )
                )

    def _game_number(self, rotation: int) -> int:
        return self.steps_done * self.match.seats + rotation


def points_and_wins(match: Match, deal: DealOutcome) -> tuple[list[int], list[int]]:
    """Return the total points and wins of each bot at the table. A win is `WHOLE_WIN`."""
    table = match.tables[deal.table - 1]
    points, wins = dict.fromkeys(table, 0), dict.fromkeys(table, 0)
    for game, seated in deal.seatings(match):
        for bot, scores in zip(seated, zip(*game.scores, strict=True), strict=False):
            points[bot] += sum(scores)
        for seat in game.winners:
            wins[seated[seat - 1]] += WHOLE_WIN // len(game.winners)
    return list(points.values()), list(wins.values())


class _BotTally:
    def __init__(self, adjust_luck: bool) -> None:
        self.mean, self.margin, self.win_rate = Sample(), Sample(), Sample()
        self.adjusted_margin = Sample() if adjust_luck else None
        self.hole_scores: Counter[int] = Counter()
        self.margin_so_far: dict[int, Sample] = {}

    @property
    def judged_margin(self) -> Sample:
        return self.adjusted_margin or self.margin

    def report(self, match: Match) -> BotReport:
        # Two bots make one comparison. With more, the chance of error is shared among them.
        confidence = shared_confidence(1 if match.seats == 2 else match.seats)
        return BotReport(
            self.margin.estimate(),
            self.adjusted_margin.estimate() if self.adjusted_margin else None,
            self.win_rate.share_estimate(),
            self.mean.estimate(),
            judge(self.judged_margin, 0, match.rules, confidence),
            dict(self.hole_scores),
            self.margin_so_far | {self.margin.size: deepcopy(self.judged_margin)},
        )


class MatchTally(Tally):
    """Scores a match in constant memory. A deal with a fault is void for every bot."""

    def __init__(
        self,
        match: Match,
        gate: float | None = None,
        shard: Shard = WHOLE,
        adjust_luck: bool = False,
    ) -> None:
        if match.sequential_gate is not None and gate not in (None, match.sequential_gate):
            raise GolfError(
                f"this match stopped by a sequential test of the gate {match.sequential_gate:g}, "
                "so it can be judged by no other; leave --gate out"
            )
        super().__init__(match, shard, adjust_luck)
        self._gate = gate if match.sequential_gate is None else match.sequential_gate
        if self._gate is not None and match.seats != 2:
            raise GolfError(f"a gate judges the first of two bots, and here are {match.seats}")
        if match.sequential_gate is not None:
            self.test = SequentialTest(match.sequential_gate, margin_bound(match.rules))
        self.worst_deals: list[BadDeal] = []
        self._void_deals = 0
        self._bots = [_BotTally(adjust_luck) for _ in match.names]
        self._next_checkpoint = 0.0

    @property
    def steps_left(self) -> range:
        """The steps to come: none, once a sequential test has its answer."""
        decided = self.test is not None and self.test.verdict != "undecided"
        return range(0) if decided else super().steps_left

    def report(self) -> MatchReport:
        return MatchReport(
            **self._shared_fields(),
            variance_ratio=variance_ratio(
                (bot.margin for bot in self._bots), (bot.judged_margin for bot in self._bots)
            ),
            planned_deals=len(self.schedule.deals),
            void_deals=self._void_deals,
            bots=tuple(bot.report(self.match) for bot in self._bots),
            worst_deals=tuple(self.worst_deals),
            gate=self._gate_report(),
        )

    def _gate_report(self) -> GateReport | None:
        if self._gate is None:
            return None
        if self._void_deals:  # a bot that crashes on bad cards would look better than it is
            return GateReport(self._gate, self.test is not None, "undecided")
        if self.test:
            return GateReport(self._gate, True, self.test.verdict)
        verdict = judge(self._bots[0].judged_margin, self._gate, self.match.rules)
        return GateReport(self._gate, False, verdict)

    def _score(self, deal: DealOutcome) -> None:
        if deal.has_fault:
            self._void_deals += 1
            return
        seats, holes = self.match.seats, deal.holes
        for game, seated in deal.seatings(self.match):
            for bot, scores in zip(seated, zip(*game.scores, strict=True), strict=True):
                self._bots[bot].hole_scores.update(scores)

        points, wins = points_and_wins(self.match, deal)
        for index, tally in enumerate(self._bots):
            tally.mean.add(points[index], holes)
            tally.margin.add(lead(points, index + 1), (seats - 1) * holes)
            tally.win_rate.add(wins[index], seats * WHOLE_WIN)
        if self.adjusts_luck:
            luck = self._luck.points_a_hole(deal)
            adjusted = [total / holes + lucky for total, lucky in zip(points, luck, strict=True)]
            for tally, margin in zip(self._bots, margins(adjusted), strict=True):
                tally.judged_margin.add(margin)
        self._follow_first_bot(deal, lead(points, 1) / ((seats - 1) * holes))
        self._keep_checkpoint()

    def _follow_first_bot(self, deal: DealOutcome, margin: float) -> None:
        if self.test:  # it needs a bound, which a margin adjusted for luck does not have
            self.test.add(margin)
        if len(self.worst_deals) == WORST_DEALS_KEPT and margin >= self.worst_deals[-1].margin:
            return
        leads = [
            sum(lead(hole, seated.index(0) + 1) for hole in game.scores) / len(game.scores)
            for game, seated in deal.seatings(self.match)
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
                bot.margin_so_far[scored] = deepcopy(bot.judged_margin)
