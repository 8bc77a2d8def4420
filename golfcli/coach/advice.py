"""Ranks a seat's moves from nothing but that seat's view, and gives the reason for each."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from golfcli.bots.master.search import QUICK, THOROUGH, Effort, Search
from golfcli.coach.lines import Table
from golfcli.coach.phrases import EQUAL, percent
from golfcli.coach.reasons import Reason, explain
from golfcli.game.errors import GolfError
from golfcli.game.hole import View
from golfcli.game.moves import KNOCK, Move

MARKS = {"very bad": 3.0, "bad": 1.5, "doubtful": 0.5}
"""The least loss, in points, that earns each mark."""
GAME = 30
"""Where the game is at stake, throwing away a certain win is a loss of at least this much."""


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
    """Why it is worse than the best move, or for the best move, why it beats a plain one."""


def analyse(view: View) -> list[Advice]:
    """Return advice on each legal move in a view, best first.

    Raises `GolfError` if it is not this seat's move.

    >>> print(analyse(View.parse("9 3 ? / ? ? ? | 8 J ? / ? ? ?; pile 6; held 9"))[0].move)
    swap 4
    """
    if not isinstance(view, View):
        raise GolfError("analyse takes a View; make one with game.view() or View.parse(text)")
    return Analysis(view, THOROUGH).advice()


def mark_for(loss: float) -> str | None:
    """Grade a loss as it is printed, to one decimal place."""
    return next((mark for mark, least in MARKS.items() if round(loss, 1) >= least), None)


class Analysis:
    """What each move in a position loses. Reasons are worked out only when asked for."""

    def __init__(self, view: View, effort: Effort = QUICK) -> None:
        if not view.legal:
            raise GolfError("this seat has no move to make; give the view of the seat to move")
        self.view, self.search = view, Search(view, effort)
        self.exact, self.for_the_game = self.search.method == "exact", self.search.plays_for_the_win
        worths, self.best = self.search.worths, self.search.ranked[0]
        best = worths[self.best]
        self.losses = {
            move: max(
                round(best.margin - worths[move].margin, 9),
                round(GAME * self.for_the_game * (best.chance - worths[move].chance), 9),
                0.0,
            )
            for move in self.search.ranked
        }
        """By move, best first."""

    def rank_by(self, margins: Mapping[Move, float]) -> None:
        """Go by margins that were measured in another way."""
        ranked = sorted(margins, key=lambda move: -margins[move])
        self.best, self.for_the_game = ranked[0], False
        self.losses = {move: margins[self.best] - margins[move] for move in ranked}

    def advice(self) -> list[Advice]:
        return [Advice(move, loss, self.reason(move).text) for move, loss in self.losses.items()]

    @cached_property
    def table(self) -> Table:
        return Table(self.search)

    @cached_property
    def plain(self) -> Move | None:
        """Of the moves that are clearly worse than the best, the one that saves most at once."""
        worse = [move for move, loss in self.losses.items() if loss >= EQUAL]
        saves = {move: round(self.table.line(move).saves, 6) for move in worse}

        def plainness(move: Move) -> tuple[bool, bool, float]:
            return mark_for(self.losses[move]) is not None, move != KNOCK, saves[move]

        return max(worse, key=plainness, default=None)

    def reason(self, move: Move) -> Reason:
        """Compare a move with the best one, or the best move with the plain one."""
        if move == self.best and self.plain is None:
            only = len(self.losses) == 1
            return Reason("judgement", "It is the only move." if only else "Any move will do.")
        other = self.plain if move == self.best and self.plain else move
        line = self.table.line
        return explain(
            self.table, line(self.best), line(other), self.losses[other], self.for_the_game
        )

    def chance(self, move: Move) -> float | None:
        """Return the chance to win the game after a move, if this turn can end the game."""
        worths = self.search.worths
        ends = self.for_the_game and any(worth.settled for worth in worths.values())
        return min(max(worths[move].chance, 0.0), 1.0) if ends else None

    def costs_games(self, move: Move) -> bool:
        """Return whether a move's loss comes from the chance to win, and not from points."""
        best, worth = self.search.worths[self.best], self.search.worths[move]
        return self.for_the_game and best.margin - worth.margin <= self.losses[move] - EQUAL

    def cost(self, move: Move) -> str:
        """Say what a move gives up, such as `2.5 points`."""
        if not self.costs_games(move):
            return f"{self.losses[move]:.1f} points"
        search = self.search
        best, worth = search.worths[self.best], search.worths[move]
        was, now = (percent(one.chance, exact=search.is_sure(one)) for one in (best, worth))
        return f"winning chances, from {was} down to {now}"

    def groups(self) -> list[list[Move]]:
        """Return the moves, best first, with those that come to the same thing together."""
        found = defaultdict(list)
        for move, loss in self.losses.items():
            owner = move.owner or self.view.seat
            card = move.slot and loss >= EQUAL and self.view.grids[owner - 1][move.slot - 1]
            points = self.view.rules.points.get(card, card) if isinstance(card, str) else None
            found[move.kind, owner, points, round(loss, 1), self.chance(move)].append(move)
        return list(found.values())
