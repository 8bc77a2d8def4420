"""Reviews one game: what each decision lost, and how much of the result was luck."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from math import fsum
from typing import Any, NamedTuple

from golfcli.bots.master.search import HINT
from golfcli.bots.master.values import Values, values_for
from golfcli.coach.advice import Analysis, mark_for
from golfcli.coach.luck import luck_by_seat
from golfcli.coach.reasons import Reason
from golfcli.game.hole import Hole, View
from golfcli.game.moves import DRAW, Move, Spot
from golfcli.game.standings import margins
from golfcli.logs.models import Log
from golfcli.logs.replay import positions

_PLAINLY = 0.75
"""A move that a network rates this far above every other is not searched."""
_PLAINLY_A_DRAW = 3
"""The same for a draw, whose value the search may change by much more."""


class Decision(NamedTuple):
    """A move that was not forced, and what the coach makes of it."""

    view: View
    move: Move
    best: Move
    loss: float
    cost: str
    """The loss in words: in points, or in the chance to win the game."""
    kind: str
    """The kind of mistake: a key of `reasons.KINDS`."""
    reason: str
    """Why `best` is better than `move`, or if they are the same, than the next best."""
    cards: tuple[Spot, ...]
    """The cards in grids that the reason speaks of."""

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
        return mark_for(self.loss)

    @property
    def position(self) -> str:
        """The position as one line, which `golfcli analyse` takes."""
        return self.view.to_text()

    def to_json(self) -> dict[str, Any]:
        return {
            "hole": self.hole,
            "move": self.number,
            "seat": self.seat,
            "played": self.move.to_json(),
            "best": self.best.to_json(),
            "loss": round(self.loss, 3),
            "mark": self.mark,
            "kind": self.kind if self.mark else None,
            "reason": self.reason,
            "position": self.position,
        }


class Account(NamedTuple):
    """One player's result, taken apart.

    `margin` is the opponents' average total minus the player's. It is the sum of `skill`, `luck`
    and `unexplained`.
    """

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


def review_game(log: Log, *, explain_all: bool = False) -> Review:
    """Review the scored holes of a log that has passed its audit.

    To save time, only a decision with a mark gets a reason, unless `explain_all` is set.
    """
    seats = range(1, len(log.players) + 1)
    decisions = list(judge_decisions(log, seats, explain_all=explain_all))
    luck = luck_by_seat(log, holes=len(log.scores_by_hole))
    return Review(decisions, list(_accounts(log, decisions, luck)))


def judge_decisions(
    log: Log, seats: Sequence[int], *, explain_all: bool = False
) -> Iterator[Decision]:
    """Yield each decision that these seats made in the scored holes."""
    values = values_for(log.rules)
    for _, in_hole in groupby(scored_positions(log), key=lambda position: position[0].number):
        made = [
            (hole.view(hole.seat), move)
            for hole, move in in_hole
            if move is not None and len(hole.legal) > 1 and hole.seat in seats
        ]
        # Most moves are plainly the best, which a network can tell for a whole hole at once.
        can_skip = values.learnt and not explain_all
        glances = values.margins([view for view, _ in made]) if can_skip else [{}] * len(made)
        for (view, move), glance in zip(made, glances, strict=True):
            if glance and _is_plainly_best(move, glance) and not _is_late(view, values):
                yield Decision(view, move, move, 0.0, "nothing", "judgement", "", ())
            else:
                yield judge(view, move, explain=explain_all)


def _is_plainly_best(move: Move, glance: dict[Move, float]) -> bool:
    least = glance[move] - (_PLAINLY_A_DRAW if move == DRAW else _PLAINLY)
    return not any(margin != glance[move] and margin > least for margin in glance.values())


def _is_late(view: View, values: Values) -> bool:
    return values.game_is_at_stake(view) or view.closed_by is not None or view.turns_left == 1


def judge(view: View, move: Move, *, explain: bool = True) -> Decision:
    """Judge one move. Without `explain`, it gets a reason only if it earns a mark."""
    analysis = analysis_of(view, move)
    loss = analysis.losses[move]
    reason = analysis.reason(move) if explain or mark_for(loss) else Reason("judgement", "")
    return Decision(view, move, analysis.best, loss, analysis.cost(move), *reason)


def analysis_of(view: View, move: Move) -> Analysis:
    """Return the analysis by which a review judges a move."""
    analysis = Analysis(view)
    if analysis.search.is_last_turn and not analysis.exact and mark_for(analysis.losses[move]):
        return Analysis(view, HINT)  # a small sample can mislead
    return analysis


def scored_positions(log: Log) -> Iterator[tuple[Hole, Move | None]]:
    """Walk through the scored holes only, since a hole in play would give hidden cards away."""
    scored = len(log.scores_by_hole)
    return takewhile(lambda position: position[0].number <= scored, positions(log))


def _accounts(log: Log, decisions: list[Decision], luck: list[float]) -> Iterator[Account]:
    seats = range(1, len(log.players) + 1)
    losses = [[made.loss for made in decisions if made.seat == seat] for seat in seats]
    lost = [fsum(own) for own in losses]
    parts = zip(margins(log.totals), margins(lost), margins([-x for x in luck]), strict=True)
    for index, (margin, skill, fortune) in enumerate(parts):
        name, count, rest = log.names[index], len(losses[index]), margin - skill - fortune
        yield Account(index + 1, name, count, lost[index], margin, skill, fortune, rest)
