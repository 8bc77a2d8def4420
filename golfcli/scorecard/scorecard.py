"""A scorecard: what has been written on it, and the scores that follow by the rules.

A seat is a row of the card, counted from 1. Its player may have missed some holes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from golfcli.game.adjustments import Adjustment, closer_matters
from golfcli.game.cards import Layout
from golfcli.game.result import Carryover, End, score_hole
from golfcli.game.rule_checks import check_table
from golfcli.game.rules import Rules
from golfcli.game.standings import Standings

Entry: TypeAlias = Layout | int
"""A player's cards, or their points before any closer's bonus or penalty."""

NOBODY = 0
MOST_NAMES = 30
"""The most rows on a card, counting the players who have left."""


class Visit(NamedTuple):
    """A run of holes that a player was at the table for."""

    first_hole: int = 1
    last_hole: int | None = None
    points: int = 0
    """Added to the player's total on arrival, in place of the holes that they missed."""


class Player(NamedTuple):
    name: str
    visits: tuple[Visit, ...] = (Visit(),)

    def plays(self, hole: int) -> bool:
        return any(first <= hole <= (last or hole) for first, last, _ in self.visits)

    def points_on_arrival(self, hole: int) -> int:
        return sum(visit.points for visit in self.visits if visit.first_hole == hole)

    @property
    def has_left(self) -> bool:
        return self.visits[-1].last_hole is not None


class Line(NamedTuple):
    """What has been entered for one hole."""

    hands: tuple[Entry | None, ...]
    """By seat, with `None` for a hand still to come and for a player who was not there."""
    closed_by: int | None = None
    """A seat, `NOBODY`, or `None` if it has not been given."""


class ScoredHole(NamedTuple):
    """A hole that counts. Its scores and totals are by the seats of the card."""

    seats: list[int]
    """Who played it."""
    scores: tuple[int | None, ...]
    totals: tuple[int, ...]
    adjustments: list[Adjustment]
    standings: Standings
    """The game's own standings, which number only the players in `seats`."""
    already_reset: frozenset[int]
    """The seats whose totals have had their one reset."""
    in_rotation: int
    """The seat whose turn it was to start, if the start passes round the table."""


@dataclass(frozen=True)
class Scorecard:
    rules: Rules
    players: tuple[Player, ...]
    lines: tuple[Line, ...] = ()

    @classmethod
    def blank(cls, rules: Rules, names: Sequence[str]) -> "Scorecard":
        return cls(rules, tuple(map(Player, names)))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def needs_closer(self) -> bool:
        rules = self.rules
        decides_the_start = rules.first_player == "winner" and rules.closer_tie != "safe"
        decides_the_start |= rules.first_turn == "closer"
        return closer_matters(rules) or decides_the_start or rules.game_tie == "closer-loses"

    def line(self, hole: int) -> Line:
        return self.lines[hole - 1] if hole <= len(self.lines) else Line((None,) * len(self.names))

    def hand(self, hole: int, seat: int) -> Entry | None:
        return self.line(hole).hands[seat - 1]

    def seats(self, hole: int) -> list[int]:
        """Return the seats that play this hole."""
        return [seat for seat, player in enumerate(self.players, 1) if player.plays(hole)]

    def waiting(self, hole: int) -> list[int]:
        """Return the seats whose hands in this hole are still to be entered."""
        return [seat for seat in self.seats(hole) if self.hand(hole, seat) is None]

    def is_complete(self, hole: int) -> bool:
        closer_known = self.line(hole).closed_by is not None or not self.needs_closer
        return closer_known and not self.waiting(hole)

    def check_tables(self) -> None:
        """Raise `GolfError` if arrivals and departures leave a hole too many players or too few."""
        visits = [visit for player in self.players for visit in player.visits]
        changes = {hole for first, last, _ in visits for hole in (first, (last or 0) + 1)}
        for hole in sorted(changes | {1}):
            if hole <= self.rules.holes:
                check_table(self.rules, len(self.seats(hole)))

    @cached_property
    def scored(self) -> list[ScoredHole]:
        """The complete holes, up to the one that ends the game."""
        return self._scored_after([])

    def _scored_after(self, scored: list[ScoredHole]) -> list[ScoredHole]:
        while not (scored and scored[-1].standings.over) and self.is_complete(len(scored) + 1):
            scored.append(self._score(len(scored) + 1, scored[-1] if scored else None))
        return scored

    def _score(self, hole: int, last: ScoredHole | None) -> ScoredHole:
        line, seats = self.line(hole), self.seats(hole)
        totals = list(last.totals) if last else [0] * len(self.players)
        already_reset = last.already_reset if last else frozenset()
        before = Standings(
            self.rules,
            tuple(totals[s - 1] + self.players[s - 1].points_on_arrival(hole) for s in seats),
            hole - 1,
            carryover=Carryover(
                already_reset=tuple(at for at, s in enumerate(seats, 1) if s in already_reset)
            ),
        )
        closer = seats.index(line.closed_by) + 1 if line.closed_by else None
        end: End = "out" if closer else "limit"
        hands = [hand for hand in line.hands if hand is not None]
        result = score_hole(
            self.rules, hands, end, closer, before.totals, before.carryover.already_reset
        )
        after = before.after(result)
        already_reset |= {seats[at - 1] for at in after.carryover.already_reset}
        scores: list[int | None] = [None] * len(self.players)
        for seat, score, total in zip(seats, result.scores, after.totals, strict=True):
            scores[seat - 1], totals[seat - 1] = score, total
        steps = [step._replace(seat=seats[step.seat - 1]) for step in result.adjustments]
        starter = self._next_playing(last.in_rotation + 1 if last else 1, hole)
        return ScoredHole(seats, tuple(scores), tuple(totals), steps, after, already_reset, starter)

    @property
    def over(self) -> bool:
        return bool(self.scored) and self.scored[-1].standings.over

    @property
    def hole(self) -> int:
        """The hole that is being entered or, once the game is over, the last one."""
        return len(self.scored) + (not self.over)

    @property
    def totals(self) -> list[int]:
        """By seat, the total so far, with the starting points of anyone who has just arrived."""
        totals = self.scored[-1].totals if self.scored else (0,) * len(self.players)
        return [
            total + (0 if self.over else player.points_on_arrival(self.hole))
            for total, player in zip(totals, self.players, strict=True)
        ]

    @property
    def winners(self) -> list[int]:
        """The seats that won, of those who played the last hole. Empty until the game is over."""
        if not self.scored:
            return []
        last = self.scored[-1]
        return [last.seats[at - 1] for at in last.standings.winners()]

    @property
    def starter(self) -> int | None:
        """The seat that starts the current hole, or `None` if the opening cards decide."""
        if self.rules.first_turn != "usual":
            closed = self.rules.first_turn == "closer" and self.scored
            closer = self.line(len(self.scored)).closed_by if closed else None
            return closer if closer in self.seats(self.hole) else None
        if self.rules.first_player == "winner" and self.scored:
            last = self.scored[-1]
            return self._next_playing(last.seats[last.standings.next_first - 1], self.hole)
        # The start passes round the table, so it cannot be counted from the hole's number once
        # someone has come or gone.
        return self._next_playing(self.scored[-1].in_rotation + 1 if self.scored else 1, self.hole)

    def _next_playing(self, seat: int, hole: int) -> int:
        """Return this seat if it plays the hole, or else the next one round that does.

        Someone who has just arrived is passed over, since the starter was named before they came.
        """
        stayed = [other for other in self.seats(hole) if self.players[other - 1].plays(hole - 1)]
        seats = stayed or self.seats(hole)
        return next((other for other in seats if other >= seat), seats[0])

    def with_hand(self, hole: int, seat: int, entry: Entry | None) -> "Scorecard":
        line = self.line(hole)
        hands = (*line.hands[: seat - 1], entry, *line.hands[seat:])
        return self._with_line(hole, line._replace(hands=hands))

    def with_closer(self, hole: int, seat: int | None) -> "Scorecard":
        return self._with_line(hole, self.line(hole)._replace(closed_by=seat))

    def with_name(self, seat: int, name: str) -> "Scorecard":
        return self._with_player(seat, self.players[seat - 1]._replace(name=name))

    def with_newcomer(self, name: str, visit: Visit, after: int) -> "Scorecard":
        """Return the card with a new row below the seat `after`."""
        players = (*self.players[:after], Player(name, (visit,)), *self.players[after:])
        lines = tuple(
            Line((*hands[:after], None, *hands[after:]), closer and closer + (closer > after))
            for hands, closer in self.lines
        )
        return replace(self, players=players, lines=lines)

    def with_visits(self, seat: int, visits: Sequence[Visit]) -> "Scorecard":
        """Return the card with this seat's visits changed. With none, its row goes."""
        if visits:
            return self._with_player(seat, self.players[seat - 1]._replace(visits=tuple(visits)))
        players = self.players[: seat - 1] + self.players[seat:]
        lines = tuple(
            Line(hands[: seat - 1] + hands[seat:], closer and closer - (closer > seat))
            for hands, closer in self.lines
        )
        return replace(self, players=players, lines=lines)

    def with_departure(self, seat: int, last_hole: int) -> "Scorecard":
        visits = [
            visit._replace(last_hole=min(visit.last_hole or last_hole, last_hole))
            for visit in self.players[seat - 1].visits
            if visit.first_hole <= last_hole
        ]
        return self.with_visits(seat, visits)

    def rematch(self) -> "Scorecard":
        """Return a blank card for those who are still at the table."""
        names = [player.name for player in self.players if not player.has_left]
        check_table(self.rules, len(names))
        return Scorecard.blank(self.rules, names)

    def _with_player(self, seat: int, player: Player) -> "Scorecard":
        return replace(self, players=(*self.players[: seat - 1], player, *self.players[seat:]))

    def _with_line(self, hole: int, line: Line) -> "Scorecard":
        kept = [line] if any(hand is not None for hand in line.hands) else []
        card = replace(self, lines=(*self.lines[: hole - 1], *kept, *self.lines[hole:]))
        # The earlier holes stand, and scoring them again at each entry would slow a long game.
        vars(card)["scored"] = card._scored_after(self.scored[: hole - 1])
        return card
