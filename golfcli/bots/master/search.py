"""The one search, which knows no rule of Golf.

The referee says what can follow a move and scores the holes that end. `Values` judges the rest.
When nobody else moves after this turn, every line is played to the end. Otherwise the lines that
matter most are played further, until the effort is spent.
"""

from collections.abc import Iterator
from statistics import median
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from golfcli.bots.master.values import values_for
from golfcli.bots.master.worths import EndingWorths, Worth, average
from golfcli.game.chances import Situation
from golfcli.game.hole import View
from golfcli.game.moves import Move

WIN = 100.0
"""What winning the game is worth in points of margin, unless the turn is worked out exactly."""
_WIN_FIRST = 1e9
_SAMPLING_ERROR = 5
"""A first, small sample may misjudge a move by up to about this many points."""
_NODE_COST = 6
"""Making a decision's view takes about as long as valuing this many of its moves."""

Method: TypeAlias = Literal["exact", "sampled", "estimated"]
_Obstacle: TypeAlias = Literal["another seat moves", "too many lines"]


class Effort(NamedTuple):
    """How much work a last turn may take. Every other turn takes the same."""

    outcomes: int
    """The most outcomes that are played to reach its end."""
    cases: int
    """About how many finished holes may be scored to make it exact."""
    samples: int
    """How many are scored if it cannot be."""
    to_play: bool = False
    """Whether only the best move is wanted. The search may then go on into the rival's turn."""


QUICK = Effort(4_000, 4_000, 3_000)
PLAYING = QUICK._replace(to_play=True)
HINT = Effort(12_000, 15_000, 12_000)
THOROUGH = Effort(50_000, 100_000, 12_000)


class _Reach(NamedTuple):
    """Which lines are played further. A line matters as much as it is likely to be played."""

    window: float
    """A move that is this far behind the best matters half as much."""
    least: float
    """A line that matters less keeps its estimate."""
    moves: int
    """About how many moves may be valued in all."""
    into_own_turn: bool = True
    into_rivals_turn: bool = False
    every_first_move: bool = True


class Node:
    """A decision. Each move that has been played further has its branches, with their chances."""

    __slots__ = ("alike", "branches", "situation", "worths")

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.worths: dict[Move, Worth] = {}
        self.branches: dict[Move, list[tuple[float, Node]]] = {}
        self.alike: dict[Move, Move] = {}
        """Each move that is not searched, since an earlier one is judged to be the same."""


class Search:
    def __init__(self, view: View, effort: Effort) -> None:
        self.view, self._effort, self._values = view, effort, values_for(view.rules)
        start = self._values.situation(view)
        self.endings = EndingWorths(view, start, self._values)
        self._weight = WIN if self._values.game_is_at_stake(view) else 0.0
        self._outcomes_left, self._bias = effort.outcomes, 0.0
        self._impatience = self._values.impatience(view) if effort.to_play else {}

        found: dict[object, Situation] = {}
        self.root = Node(start)
        obstacle = self._play_everything(self.root, found)
        self.is_last_turn = obstacle != "another seat moves"
        self.method: Method = "estimated"
        if obstacle:
            self.root = Node(start)
            self._play_what_matters()
        else:
            self._score_everything(list(found.values()))
        if self.is_last_turn:
            self.endings.look_closer(self._contenders(self.root), effort.samples // 2)
            self._back_up(self.root)
        self.worths = {move: self.worth(self.root, move) for move in view.legal}
        self.ranked = sorted(view.legal, key=lambda move: -round(self._first_move_rank(move), 5))
        """The moves, best first."""

    @property
    def plays_for_the_win(self) -> bool:
        return bool(self._weight)

    def is_sure(self, worth: Worth) -> bool:
        """Return whether a chance to win was counted to the end of the game, with no guess."""
        counted = self.method == "exact" and not self.root.situation.blanks.odds
        return counted and worth.settled > 1 - 1e-9

    def worth(self, node: Node, move: Move) -> Worth:
        if not node.worths:
            self.estimate([node])
        return node.worths[node.alike.get(move, move)]

    def best_move(self, node: Node) -> Move:
        """Return the best move at any decision of the searching seat."""
        legal = node.situation.board.legal
        return max(legal, key=lambda move: round(self._rank(self.worth(node, move)), 5))

    def estimate(self, nodes: list[Node]) -> None:
        """Value the moves of any of these decisions that have no values yet, all together."""
        if not (nodes := [node for node in nodes if not (node.worths or node.situation.over)]):
            return
        views = [node.situation.view() for node in nodes]
        predicted = self._values.predict(views)
        if any(rivals := [view.seat != self.view.seat for view in views]):
            theirs = np.repeat(rivals, [len(view.legal) for view in views])
            predicted[theirs, 2] += predicted[theirs, 0]
            predicted[theirs, 0] *= -1
        predicted[:, 0] += self._bias
        if nodes == [self.root]:
            predicted += np.outer(self.endings.from_the_totals(self.root.situation), (1, 0, -1))
        chances = self._values.win_chances(self.view, predicted)
        rows = zip(predicted[:, 0].tolist(), chances.tolist(), strict=True)
        for node, view in zip(nodes, views, strict=True):
            first: dict[object, Move] = {}
            for move, row in zip(view.legal, rows, strict=False):
                # In a last turn, only the referee can tell that two moves are the same.
                if (same := first.setdefault((move.kind, row), move)) is move or self.is_last_turn:
                    node.worths[move] = Worth(*row)
                else:
                    node.alike[move] = same

    def _rank(self, worth: Worth) -> float:
        return worth.margin + self._weight * worth.chance

    def _first_move_rank(self, move: Move) -> float:
        impatience = 0 if self.is_last_turn else self._impatience.get(move, 0)
        return self._rank(self.worth(self.root, move)) + impatience

    def _back_up(self, node: Node) -> Worth:
        """Work back from the ends of the lines, and return what the decision is worth."""
        if node.situation.over:
            return self.endings.worth(node.situation)
        for move, branches in node.branches.items():
            if len(branches) == 1:
                node.worths[move] = self._back_up(branches[0][1])
            elif branches:
                node.worths[move] = average([(p, self._back_up(child)) for p, child in branches])
        return self._best(node)

    def _best(self, node: Node) -> Worth:
        choose = max if node.situation.board.seat == self.view.seat else min
        return choose(node.worths.values(), key=self._rank)

    def _contenders(self, node: Node) -> Iterator[Situation]:
        """Yield the ends of the lines that a small sample cannot rule out."""
        if node.situation.over:
            yield node.situation
            return
        least = self._best(node).margin - _SAMPLING_ERROR
        for move, branches in node.branches.items():
            if node.worths[move].margin > least:
                for _, child in branches:
                    yield from self._contenders(child)

    # Every line of a last turn.

    def _play_everything(
        self, node: Node, endings: dict[object, Situation], copies: int = 1
    ) -> _Obstacle | None:
        """Play to the end of the hole, or say why not. About `copies` decisions are like this."""
        for move in node.situation.board.legal:
            branches = []
            for chance, after in node.situation.outcomes(move):
                left, self._outcomes_left = self._outcomes_left, self._outcomes_left - 1
                branches.append((chance, child := Node(after)))
                alike = copies * after.others_like_it
                if not after.over and after.board.seat != self.view.seat:
                    return "another seat moves"
                if not after.over and (obstacle := self._play_everything(child, endings, alike)):
                    return obstacle
                # The other cards will take about as long as this one, so give up early.
                expected = (left - self._outcomes_left) * alike
                if self._outcomes_left < 0 or expected > self._effort.outcomes:
                    return "too many lines"
            node.branches[move] = _merged(node, branches)
            ended = (child.situation for _, child in node.branches[move] if child.situation.over)
            endings.update({self.endings.key(ending): ending for ending in ended})
        return None

    def _score_everything(self, endings: list[Situation]) -> None:
        self.endings.share_out(endings, self._effort.cases, self._effort.samples)
        exact = all(self.endings.scores(ending).exact for ending in endings)
        ends_the_game = any(self.endings.worth(ending).settled for ending in endings)
        self.method = "exact" if exact else "sampled"
        self._weight = ends_the_game * (_WIN_FIRST if exact else WIN)
        self._back_up(self.root)

    # The lines that matter, in any other turn.

    def _reach(self) -> _Reach:
        if self.is_last_turn:
            return _Reach(window=4, least=0.01, moves=self._effort.samples // 2)
        # Only a network is trusted to rule moves out, since the expert overlooks some rules.
        if self._effort.to_play and self._values.learnt:
            replies = self.view.players == 2 and self.root.situation.has_no_secrets
            return _Reach(0.25, 0.03, 2000, into_rivals_turn=replies, every_first_move=False)
        return _Reach(0.25, 0.2, 2000, into_own_turn=self._values.gains_by_looking_ahead(self.view))

    def _play_what_matters(self) -> None:
        reach = self._reach()
        if self.is_last_turn:
            self._bias = self._error_of_the_values(reach)
        self.estimate([self.root])
        moves_left = reach.moves
        while moves_left > 0 and (waiting := list(self._waiting_at_root(reach))):
            waiting.sort(key=lambda item: -item[0])
            new: list[Node] = []
            for matters, node, move in waiting:
                if matters < waiting[0][0] / 4 or (moves_left <= 0 and node is not self.root):
                    break
                node.branches[move] = self._branches(node, move, reach)
                for _, child in node.branches[move]:
                    moves_left -= _NODE_COST + len(child.situation.board.legal)
                    new.append(child)
            self.estimate(new)
            self._back_up(self.root)

    def _error_of_the_values(self, reach: _Reach) -> float:
        """Return by how much the referee's scores differ from the values at the end of this turn.

        They may judge a rival's hidden hand differently, and lines that reach the end would then
        gain or lose against those that do not.
        """
        node = Node(self.root.situation)
        while True:
            after = next(node.situation.outcomes(self.best_move(node)))[1]
            if after.over or after.board.seat != self.view.seat:
                break
            node = Node(after)
        errors = []
        for move, estimate in node.worths.items():
            branches = self._branches(node, move, reach._replace(into_own_turn=False))
            if branches:
                worth = average([(chance, self._back_up(child)) for chance, child in branches])
                errors.append(worth.margin - estimate.margin)
        return median(errors or [0.0])

    def _waiting_at_root(self, reach: _Reach) -> Iterator[tuple[float, Node, Move]]:
        ranks = {move: self._first_move_rank(move) for move in self.root.worths}
        best, second, *_ = *sorted(ranks.values(), reverse=True), -_WIN_FIRST
        for move, rank in ranks.items():
            gap = 0 if reach.every_first_move else best - min(rank, second)
            yield from self._waiting(self.root, move, _closeness(gap, reach), reach)

    def _waiting(
        self, node: Node, move: Move, matters: float, reach: _Reach
    ) -> Iterator[tuple[float, Node, Move]]:
        """Yield the moves in this line that are worth playing, with how much each matters."""
        if move not in node.branches and matters >= reach.least:
            yield matters, node, move
        for chance, child in node.branches.get(move, ()):
            if child.worths and matters * chance >= reach.least:
                best = self._rank(self._best(child))
                for reply, worth in child.worths.items():
                    share = matters * chance * _closeness(best - self._rank(worth), reach)
                    if share >= reach.least:
                        yield from self._waiting(child, reply, share, reach)

    def _branches(self, node: Node, move: Move, reach: _Reach) -> list[tuple[float, Node]]:
        """Return what follows a move, or nothing if the move is to keep its estimate."""

        def within_reach(after: Situation) -> bool:
            own = after.board.seat == self.view.seat
            return after.over or (reach.into_own_turn if own else reach.into_rivals_turn)

        if not within_reach(next(node.situation.outcomes(move))[1]):
            return []  # as most moves are, so this spares playing their other outcomes
        outcomes = node.situation.few_outcomes(move)
        if not (outcomes and all(within_reach(after) for _, after in outcomes)):
            return []
        branches = _merged(node, [(chance, Node(after)) for chance, after in outcomes])
        ended = (child.situation for _, child in branches if child.situation.over)
        is_own_turn = node.situation.board.seat == self.view.seat
        if is_own_turn and any(self.endings.worth(ending).settled for ending in ended):
            self._weight = WIN
        return branches


def _merged(node: Node, branches: list[tuple[float, Node]]) -> list[tuple[float, Node]]:
    ending = node.situation.one_ending([child.situation for _, child in branches])
    return [(1.0, Node(ending))] if ending else branches


def _closeness(gap: float, reach: _Reach) -> float:
    return reach.window * reach.window / (reach.window * reach.window + gap * gap)
