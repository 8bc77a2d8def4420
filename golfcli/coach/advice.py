"""Ranks a seat's moves from nothing but that seat's view, and gives the reason for each."""

import random
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from golfcli.bots.master.bot import move_values
from golfcli.coach.facts import Facts, Plan
from golfcli.coach.last_turn import exact_values
from golfcli.coach.phrases import EQUAL
from golfcli.coach.reasons import EXACT, JUDGEMENT, ROLLED_OUT, Reason, explain
from golfcli.game.errors import GolfError
from golfcli.game.hole import View
from golfcli.game.moves import Move

QUICK = 10_000
"""The most layouts that a hint or a review scores to make a last turn exact."""
THOROUGH = 300_000
"""The same limit when a single position is analysed."""

MARKS = {"very bad": 3.0, "bad": 1.5, "doubtful": 0.5}
"""The least loss, in points, that earns each mark."""

# For a kind of move, the phase in which the same player finishes it.
_FINISHED_IN = {"take": "place", "discard": "flip", "claim": "claim", "pick": "exchange"}


class Advice(NamedTuple):
    """The coach's opinion of one move.

    >>> view = View.parse("Q 3 4 / J 3 4 | A 8 5 / A 8 5; pile 6; taken Q; closed 2")
    >>> [(str(move), loss) for move, loss, reason in analyse(view)[:2]]
    [('swap 4', 0.0), ('swap 1', 20.0)]
    """

    move: Move
    loss: float
    """How many points worse it is than the best move."""
    reason: str
    """Why it is worse than the best move, or for the best move, why it beats the next."""


def analyse(view: View) -> list[Advice]:
    """Return advice on each legal move in a view, best first.

    Raises `GolfError` if it is not this seat's move.

    >>> print(analyse(View.parse("9 3 ? / ? ? ? | 8 J ? / ? ? ?; pile 6; held 9"))[0].move)
    swap 4
    """
    if not isinstance(view, View):
        raise GolfError("analyse takes a View; make one with game.view() or View.parse(text)")
    return Analysis(view, most_cases=THOROUGH).advice()


def mark_for(loss: float) -> str | None:
    """Grade a loss as it is printed, to one decimal place."""
    return next((mark for mark, least in MARKS.items() if round(loss, 1) >= least), None)


class Analysis:
    """What each move in a position loses. Reasons are worked out only when asked for.

    `measured` gives the margin of each move, in place of the coach's own values. It comes from
    rollouts, unless it is `exact`.
    """

    def __init__(
        self,
        view: View,
        *,
        most_cases: int = QUICK,
        measured: Mapping[Move, float] | None = None,
        exact: bool = False,
    ) -> None:
        if not view.legal:
            raise GolfError("this seat has no move to make; give the view of the seat to move")
        if measured is None and not _decides_the_game(view):
            measured = exact_values(view, most_cases)
            exact = measured is not None
        self.view, self.exact, self._estimated = view, exact, measured is None
        self.losses = _losses(measured or _estimates(view))
        """By move, best first."""
        self.best, *others = self.losses
        worse = [move for move in others if self.losses[move] >= EQUAL]
        self.runner_up = next(iter(worse or others), None)
        """The first move that is worse than the best, or failing that any other."""
        self._plans: dict[Move, Plan] = {}

    def advice(self) -> list[Advice]:
        return [Advice(move, loss, self.reason(move).text) for move, loss in self.losses.items()]

    def reason(self, move: Move) -> Reason:
        """Compare a move with the best one, or the best move with the runner-up."""
        if self.runner_up is None:
            return Reason("judgement", "It is the only move.")
        if move == self.best:
            move = self.runner_up
        in_hole = self._losses_in_hole
        return explain(
            self._facts,
            self.plan(self.best),
            self.plan(move),
            self.losses[move],
            loss_in_hole=in_hole[move] - in_hole[self.best] if in_hole else None,
            otherwise=JUDGEMENT if self._estimated else EXACT if self.exact else ROLLED_OUT,
        )

    def plan(self, move: Move) -> Plan:
        """Return the move and the best way to finish it, such as `take` and `swap 4`."""
        if move not in self._plans:
            self._plans[move] = (move, *self._finish(move))
        return self._plans[move]

    def _finish(self, move: Move) -> Plan:
        view, phase = self.view, _FINISHED_IN.get(move.kind)
        if move.kind == "snap" and self._facts.outcome((move,)).chance == 1:
            phase = "give"
        if phase is None:
            return ()
        # These moves show no new card, so any deal of the unseen ones leads to the same view.
        hole = view.sample(random.Random(0))
        hole.play(move)
        if (hole.seat, hole.phase) != (view.seat, phase):
            return ()
        after = Analysis(hole.view(view.seat))
        return after.plan(after.best)

    @cached_property
    def _facts(self) -> Facts:
        return Facts(self.view)

    @cached_property
    def _losses_in_hole(self) -> dict[Move, float] | None:
        """The losses if the running totals are ignored, where the coach has weighed them."""
        if not self._estimated or self.view.players > 2:
            return None
        return _losses(_estimates(self.view, to_win=False))


def _estimates(view: View, *, to_win: bool = True) -> dict[Move, float]:
    """Return the estimated margin of each move.

    The estimates work column by column. Where no line can match, a card's place in its grid makes
    no difference, so moves that differ only in that are given one value.
    """
    values = move_values(view, to_win=to_win)
    if view.rules.matched_column != "count" and view.rules.matches != ("pairs",):
        return values
    alike = defaultdict(list)
    for move in values:
        owner = (move.owner or view.seat) - 1
        card = move.slot and (view.grids[owner][move.slot - 1], move.slot in view.face_down[owner])
        alike[move.kind, owner, card].append(move)
    best = {
        move: max(values[other] for other in moves) for moves in alike.values() for move in moves
    }
    return {move: best[move] for move in values}


def _decides_the_game(view: View) -> bool:
    """Whether the coach plays this hole for the win, and so not for the best margin."""
    if view.players > 2 or view.hole < view.rules.holes or view.closed_by is None:
        return False
    return move_values(view) != move_values(view, to_win=False)


def _losses(values: Mapping[Move, float]) -> dict[Move, float]:
    ranked = sorted(values, key=lambda move: -round(values[move], 9))
    return {move: max(values[ranked[0]] - values[move], 0.0) for move in ranked}
