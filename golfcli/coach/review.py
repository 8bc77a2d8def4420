"""Goes through a game with the coach: what each decision lost, and how the cards fell."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import fsum
from typing import Any, NamedTuple

from golfcli.coach import luck as review_luck
from golfcli.coach.advice import hint
from golfcli.game.hole import Hole, View
from golfcli.game.moves import DRAW, Move
from golfcli.logs.models import Log
from golfcli.logs.replay import positions

MARKS = {"very bad": 3.0, "bad": 1.5, "doubtful": 0.5}
"""The least loss, in points, that earns each mark."""


class Decision(NamedTuple):
    view: View
    move: Move
    best: Move
    loss: float
    reason: str
    """Why `best` is good."""

    @property
    def hole(self) -> int:
        return self.view.hole

    @property
    def number(self) -> int:
        return self.view.move_number

    @property
    def seat(self) -> int:
        return self.view.seat

    @property
    def mark(self) -> str | None:
        return next((mark for mark, least in MARKS.items() if self.loss >= least), None)

    def to_json(self) -> dict[str, Any]:
        return {
            "hole": self.hole,
            "move": self.number,
            "seat": self.seat,
            "played": self.move.to_json(),
            "best": self.best.to_json(),
            "loss": round(self.loss, 3),
            "mark": self.mark,
            "reason": self.reason,
        }


class Account(NamedTuple):
    """One player's game. `margin` is the rivals' mean total less the player's own, and
    `skill`, `luck` and `unexplained` add up to it."""

    seat: int
    name: str
    decisions: int
    lost: float
    margin: float
    skill: float
    luck: float
    unexplained: float

    def to_json(self) -> dict[str, Any]:
        return {
            key: round(value, 3) if isinstance(value, float) else value
            for key, value in self._asdict().items()
        }


class Review(NamedTuple):
    decisions: list[Decision]
    """Every move that was not forced, in the order of play."""
    accounts: list[Account]


def review_game(log: Log) -> Review:
    """Review the scored holes of an honest log. A hole in play would give hidden cards away."""
    scored = len(log.scores_by_hole)
    decisions, luck = [], [0.0] * len(log.players)
    pool = None
    for hole, move in takewhile(lambda position: position[0].number <= scored, positions(log)):
        if pool:
            luck[hole.seat - 1] += review_luck.luck_of_the_draw(hole, pool)
        pool = review_luck.cards_to_draw_from(hole) if move == DRAW else None
        for seat, points in _luck_at(hole, move):
            luck[seat - 1] += points
        if move is not None and len(hole.legal) > 1:
            decisions.append(_judge(hole.view(hole.seat), move))
    return Review(decisions, list(_accounts(log, decisions, luck)))


def _luck_at(hole: Hole, move: Move | None) -> Iterator[tuple[int, float]]:
    if not hole.events:
        yield hole.seat, review_luck.luck_of_the_first_discard(hole)
    if move is None:
        yield from review_luck.luck_at_the_end(hole)
    else:
        yield hole.seat, review_luck.luck_of_showing(hole, move)


def _judge(view: View, move: Move) -> Decision:
    ranked, reason = hint(view)
    return Decision(view, move, ranked[0].move, dict(ranked)[move], reason)


def _accounts(log: Log, decisions: list[Decision], luck: list[float]) -> Iterator[Account]:
    seats = range(1, len(log.players) + 1)
    losses = [[made.loss for made in decisions if made.seat == seat] for seat in seats]
    lost = [fsum(own) for own in losses]
    for seat, name in enumerate(log.names, 1):
        margin, skill = _below_the_rest(log.totals, seat), _below_the_rest(lost, seat)
        fortune = 0.0 - _below_the_rest(luck, seat)
        rest = margin - skill - fortune
        yield Account(
            seat, name, len(losses[seat - 1]), lost[seat - 1], margin, skill, fortune, rest
        )


def _below_the_rest(amounts: Sequence[float], seat: int) -> float:
    return (fsum(amounts) - amounts[seat - 1]) / (len(amounts) - 1) - amounts[seat - 1]
