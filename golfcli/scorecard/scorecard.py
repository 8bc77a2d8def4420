"""A scorecard: what has been written on it, and the scores that follow by the rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from golfcli.game.adjustments import adjust, closer_matters, is_kamikaze
from golfcli.game.cards import Layout
from golfcli.game.result import Result
from golfcli.game.rules import Rules
from golfcli.game.scoring import score_hand
from golfcli.game.standings import Standings

Entry: TypeAlias = Layout | int
"""A player's cards, or their points before any closer's bonus or penalty."""

NOBODY = 0


class Line(NamedTuple):
    """One hole, filled in seat by seat and then, where the rules care, with who closed it."""

    hands: tuple[Entry, ...] = ()
    closed_by: int | None = None
    """A seat, `NOBODY`, or `None` if it has not been given."""


@dataclass(frozen=True)
class Scorecard:
    rules: Rules
    names: tuple[str, ...]
    lines: tuple[Line, ...] = ()

    @property
    def needs_closer(self) -> bool:
        rules = self.rules
        decides_the_start = rules.first_player == "winner" and rules.closer_tie != "safe"
        decides_the_start |= rules.first_turn == "closer"
        return closer_matters(rules) or decides_the_start or rules.game_tie == "closer-loses"

    def is_complete(self, line: Line) -> bool:
        closer_known = line.closed_by is not None or not self.needs_closer
        return len(line.hands) == len(self.names) and closer_known

    @cached_property
    def history(self) -> list[Standings]:
        """The standings at the start, and after each hole that counts."""
        history = [Standings.at_start(self.rules, len(self.names))]
        for line in self.lines:
            if history[-1].over or not self.is_complete(line):
                break
            history.append(history[-1].after(self._result(line, history[-1])))
        return history

    @property
    def standings(self) -> Standings:
        return self.history[-1]

    def results(self) -> Iterator[Result]:
        return (standings.last for standings in self.history if standings.last)

    def line(self, hole: int) -> Line:
        return self.lines[hole - 1] if hole <= len(self.lines) else Line()

    def with_hand(self, hole: int, seat: int, entry: Entry) -> "Scorecard":
        """Write the hole's next hand, or correct one that is there."""
        line = self.line(hole)
        hands = (*line.hands[: seat - 1], entry, *line.hands[seat:])
        return self._with_line(hole, line._replace(hands=hands))

    def with_closer(self, hole: int, seat: int) -> "Scorecard":
        return self._with_line(hole, self.line(hole)._replace(closed_by=seat))

    def without_last_entry(self) -> "Scorecard":
        *earlier, last = self.lines
        last = Line(last.hands[:-1] if last.closed_by is None else last.hands)
        return replace(self, lines=(*earlier, last) if last.hands else tuple(earlier))

    def _with_line(self, hole: int, line: Line) -> "Scorecard":
        return replace(self, lines=(*self.lines[: hole - 1], line, *self.lines[hole:]))

    def _result(self, line: Line, before: Standings) -> Result:
        layouts = tuple(() if isinstance(entry, int) else entry for entry in line.hands)
        hands = [
            entry if isinstance(entry, int) else score_hand(self.rules, entry).score
            for entry in line.hands
        ]
        kamikaze = [seat for seat, cards in enumerate(layouts, 1) if is_kamikaze(self.rules, cards)]
        closer = line.closed_by or None
        already_reset = before.carryover.already_reset
        scores, steps = adjust(self.rules, hands, closer, before.totals, kamikaze, already_reset)
        return Result("out" if closer else "limit", closer, layouts, scores, tuple(steps))
