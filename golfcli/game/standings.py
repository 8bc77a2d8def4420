"""The state of a game between holes: the totals, who starts next, and who has won."""

from collections.abc import Sequence
from functools import reduce
from operator import add
from typing import NamedTuple

from golfcli.game.adjustments import lowest_seats
from golfcli.game.cards import UNSEEN, Layout
from golfcli.game.result import Carryover, Result
from golfcli.game.rules import Rules


class Standings(NamedTuple):
    """How a game stands after `holes_played` holes, the latest of which ended in `last`."""

    rules: Rules
    totals: tuple[int, ...]
    holes_played: int = 0
    last: Result | None = None
    carryover: Carryover = Carryover()

    @classmethod
    def at_start(cls, rules: Rules, players: int) -> "Standings":
        return cls(rules, (0,) * players)

    def after(self, result: Result) -> "Standings":
        """Return the standings once this hole's result is added."""
        rules, carryover = self.rules, self.carryover
        if rules.first_turn == "closer":
            carryover = carryover._replace(last_closer=result.closed_by)
        if rules.reset_once:
            seats = sorted({*carryover.already_reset, *_resets(result)})
            carryover = carryover._replace(already_reset=tuple(seats))
        totals = tuple(map(add, self.totals, result.scores))
        return Standings(rules, totals, self.holes_played + 1, result, carryover)

    @property
    def over(self) -> bool:
        """Whether every hole is played, or a total has reached the target."""
        target = self.rules.target
        reached = target is not None and max(self.totals) >= target
        return reached or self.holes_played >= self.rules.holes

    @property
    def next_first(self) -> int:
        """The seat that is dealt to first, and opens first, in the next hole."""
        if self.rules.first_player == "rotate" or self.last is None:
            return first_by_rotation(self.holes_played + 1, len(self.totals))
        return min(hole_winners(self.rules, self.last), key=lambda seat: self.totals[seat - 1])

    def winners(self, forfeited: int | None = None) -> list[int]:
        """Return the seats with the lowest total, or none until the game ends or is forfeited."""
        if forfeited is None and not self.over:
            return []
        totals = {seat: total for seat, total in enumerate(self.totals, 1) if seat != forfeited}
        seats = [seat for seat, total in totals.items() if total == min(totals.values())]
        if self.rules.game_tie == "closer-loses" and self.last is not None and len(seats) > 1:
            return [seat for seat in seats if seat != self.last.closed_by]
        return seats


def playing_order(first: int, players: int) -> tuple[int, ...]:
    """Return every seat, starting with this one."""
    return (*range(first, players + 1), *range(1, first))


def first_by_rotation(hole: int, players: int) -> int:
    """Return the seat that starts this hole, where each seat starts in turn."""
    return (hole - 1) % players + 1


def first_turn(rules: Rules, first: int, showing: Sequence[Layout], last_closer: int | None) -> int:
    """Return the seat that takes the first turn, once everyone has opened.

    `showing` has each seat's layout, with its face-down cards unseen. A tie for the highest cards
    goes to whoever opened earlier, counting from the seat `first`.
    """
    if rules.first_turn == "usual":
        return first
    if rules.first_turn == "closer" and last_closer is not None:
        return last_closer
    face_up = ([card for card in cards if card and card != UNSEEN] for cards in showing)
    sums = [sum(rules.points[card] for card in cards) for cards in face_up]
    return max(playing_order(first, len(showing)), key=lambda seat: sums[seat - 1])


def lead(scores: Sequence[int], seat: int) -> int:
    """Return the points by which this seat beats each opponent, added up."""
    return sum(scores) - len(scores) * scores[seat - 1]


def margins(scores: Sequence[float]) -> list[float]:
    """Return, for each seat, the opponents' average score minus its own."""
    # Not sum(), whose last digit depends on the version of Python.
    total, opponents = reduce(add, scores), len(scores) - 1
    return [(total - score) / opponents - score for score in scores]


def hole_winners(rules: Rules, result: Result) -> Sequence[int]:
    """Return the seats that scored lowest in this hole, not counting any reset of a total."""
    resets = _resets(result)
    scores = [score - resets.get(seat, 0) for seat, score in enumerate(result.scores, 1)]
    return lowest_seats(rules, scores, result.closed_by)


def _resets(result: Result) -> dict[int, int]:
    """Return, by seat, the points that a reset took off the total in this hole."""
    return {step.seat: step.points for step in result.adjustments if step.reason == "total-reset"}
