"""The one search, which knows no rule of Golf.

The referee says what can follow a move and scores the holes that end. `Values` judges the rest.
When nobody else moves after this turn, every line is played to the end. Otherwise the lines that
matter most are played further, until the effort is spent.
"""

from collections.abc import Iterator
from itertools import islice
from math import fsum
from statistics import median
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from golfcli.bots.master.values import Values, values_for
from golfcli.game.chances import Situation
from golfcli.game.endings import Endings, Scores
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.game.result import Result
from golfcli.game.standings import Standings, margins

WIN = 100.0
"""What winning the game is worth in points of margin, where the chance of it is not exact."""
_WIN_FIRST = 1e9
_MOST_OUTCOMES = 64
"""A move that can turn out in more ways, such as a guess at two cards, keeps its estimate."""

_NODE_COST = 6
"""Making a decision's view takes about as long as valuing this many of its moves."""
_SAMPLES_OF_AN_ENDING = 20
_FEW_SAMPLES = 200

Method: TypeAlias = Literal["exact", "sampled", "estimated"]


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


class Worth(NamedTuple):
    """What a move leads to, for the seat that is searching."""

    margin: float
    chance: float
    """The chance to win the game. A win that is shared counts as that share."""
    settled: float = 0.0
    """The chance that the search saw the game end. The rest of `chance` is an estimate."""


class Node:
    """A decision. Each move that has been played further has its branches, with their chances."""

    __slots__ = ("alike", "branches", "situation", "worths")

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.worths: dict[Move, Worth] = {}
        self.branches: dict[Move, list[tuple[float, Node]]] = {}
        self.alike: dict[Move, Move] = {}
        """Each move that is not searched, since an earlier one is judged to be the same."""


class _HandsOverError(Exception):
    """Another seat moves before the hole ends."""


class _TooManyError(Exception):
    pass


class Search:
    def __init__(self, view: View, effort: Effort, values: Values | None = None) -> None:
        self.view, self._effort, self.values = view, effort, values or values_for(view.rules)
        start = self.values.situation(view)
        self._endings = Endings(start)
        self._cases = max(_SAMPLES_OF_AN_ENDING / self._endings.cost, 8)
        self._ending_worths: dict[object, Worth] = {}
        self._chances: dict[tuple[Result, ...] | object, tuple[float, float]] = {}
        self._weight = WIN if any(view.totals) and self.values.near_the_end(view) else 0.0
        self._left, self._bias = effort.outcomes, 0.0
        self._looks_ahead = self.values.gains_by_looking_ahead(view)
        self.method: Method = "estimated"
        self.root, self.is_last_turn = Node(start), True
        try:
            self._play_to_the_end()
        except _HandsOverError:
            self.is_last_turn = False
            self._play_what_matters(
                window=0.25, least=0.03 if effort.to_play and self.values.learnt else 0.2, most=2000
            )
        except _TooManyError:
            self._looks_ahead = True
            self._calibrate()
            self._play_what_matters(window=4, least=0.01, most=effort.samples // 2)
        self.worths = {move: self.worth(self.root, move) for move in view.legal}
        self.ranked = sorted(view.legal, key=lambda move: -round(self.rank(self.worths[move]), 5))
        """The moves, best first."""

    @property
    def plays_for_the_win(self) -> bool:
        return bool(self._weight)

    def is_sure(self, worth: Worth) -> bool:
        """Return whether a chance to win was worked out exactly, to the end of the game."""
        return self.method == "exact" and worth.settled > 1 - 1e-9

    def rank(self, worth: Worth) -> float:
        return worth.margin + self._weight * worth.chance

    def worth(self, node: Node, move: Move) -> Worth:
        if not node.worths:
            self.estimate([node])
        return node.worths[node.alike.get(move, move)]

    def best_move(self, node: Node) -> Move:
        """Return the best move at any decision of the searching seat."""
        legal = node.situation.board.legal
        return max(legal, key=lambda move: round(self.rank(self.worth(node, move)), 5))

    def scores(self, ending: Situation) -> Scores:
        return self._endings.scores(ending, self._cases)

    # The last turn.

    def _play_to_the_end(self) -> None:
        found: dict[object, Situation] = {}
        self._play_everything(self.root, found)
        allowed = self._effort.cases / self._endings.cost
        needed = sum(map(self._endings.cases, found.values()))
        samples = self._effort.samples / self._endings.cost / max(len(found), 20)
        self._cases = allowed if needed <= allowed else max(samples, 8)
        exact = all(self.scores(ending).exact for ending in found.values())
        self.method = "exact" if exact else "sampled"
        if any(self._ending_worth(ending).settled for ending in found.values()):
            self._weight = _WIN_FIRST if exact else WIN
        else:
            self._weight = 0.0
        self._back_up(self.root)

    def _play_everything(
        self, node: Node, endings: dict[object, Situation], copies: int = 1
    ) -> None:
        situation = node.situation
        for move in situation.board.legal:
            branches = []
            for chance, after in situation.outcomes(move):
                left, self._left = self._left, self._left - 1
                branches.append((chance, child := Node(after)))
                alike = copies * len(after.blanks.pools[-1]) ** len(after.shown)
                if not after.over:
                    if after.board.seat != self.view.seat:
                        raise _HandsOverError
                    self._play_everything(child, endings, alike)
                # The other cards will take about as long as this one, so give up early.
                if self._left < 0 or (left - self._left) * alike > self._effort.outcomes:
                    raise _TooManyError
            node.branches[move] = branches = _merged(situation, branches)
            for _, child in branches:
                if child.situation.over:
                    endings[self._endings.key(child.situation)] = child.situation

    def _calibrate(self) -> None:
        """Find by how much the values differ from the referee's scores at the end of this turn.

        They may judge a rival's hidden hand differently, and lines that reach the end would then
        gain or lose against those that do not.
        """
        node = Node(self.root.situation)
        while True:
            move = self.best_move(node)
            after = next(node.situation.outcomes(move))[1]
            if after.over or after.board.seat != self.view.seat:
                break
            node = Node(after)
        errors = []
        for move, estimate in node.worths.items():
            branches = self._branches(node, move)
            if branches and all(child.situation.over for _, child in branches):
                worth = _average([(chance, self._back_up(child)) for chance, child in branches])
                errors.append(worth.margin - estimate.margin)
        self._bias = median(errors or [0.0])

    # Any other turn.

    def _play_what_matters(self, window: float, least: float, most: int) -> None:
        """Play on the lines that are likely to happen and within about `window` of the best.

        `least` is how little a line may matter, and `most` limits the moves that are valued.
        """
        self.root = root = Node(self.root.situation)
        self.estimate([root], merge=window < 1)
        while most > 0 and (waiting := list(self._waiting_at_root(window, least))):
            waiting.sort(key=lambda item: -item[0])
            new: list[Node] = []
            for priority, node, move in waiting:
                if priority < waiting[0][0] / 4 or (most <= 0 and node is not root):
                    break
                node.branches[move] = self._branches(node, move)
                for _, child in node.branches[move]:
                    most -= _NODE_COST + len(child.situation.board.legal)
                    new.append(child)
            self.estimate(new, merge=window < 1)
            self._back_up(root)

    def _waiting_at_root(self, window: float, least: float) -> Iterator[tuple[float, Node, Move]]:
        ranks = {move: self.rank(worth) for move, worth in self.root.worths.items()}
        best, second, *_ = *sorted(ranks.values(), reverse=True), -_WIN_FIRST
        # Only a network is trusted to rule moves out, since the expert overlooks some rules.
        selective = self._effort.to_play and self.values.learnt and window < 1
        for move, rank in ranks.items():
            gap = best - min(rank, second) if selective else 0
            yield from self._waiting(self.root, move, _closeness(gap, window), window, least)

    def _waiting(
        self, node: Node, move: Move, priority: float, window: float, least: float
    ) -> Iterator[tuple[float, Node, Move]]:
        """Yield the moves in this line that are worth playing, with how much each matters."""
        if move not in node.branches and priority >= least:
            yield priority, node, move
        for chance, child in node.branches.get(move, ()):
            if child.worths and (reach := priority * chance) >= least:
                best = self.rank(self._best(child))
                for reply, worth in child.worths.items():
                    share = _closeness(best - self.rank(worth), window)
                    if reach * share >= least:
                        yield from self._waiting(child, reply, reach * share, window, least)

    def _branches(self, node: Node, move: Move) -> list[tuple[float, Node]]:
        """Return what follows a move, or nothing if that is for another seat to judge."""
        situation, branches = node.situation, []
        in_own_turn = situation.board.seat == self.view.seat
        can_reply = self._effort.to_play and self.values.learnt
        can_reply &= self.view.players == 2 and situation.has_no_secrets
        for chance, after in islice(situation.outcomes(move), _MOST_OUTCOMES):
            goes_on = self._looks_ahead and after.board.seat == self.view.seat
            if not (after.over or goes_on or can_reply):
                return []
            branches.append((chance, Node(after)))
        if len(branches) == _MOST_OUTCOMES:
            return []
        branches = _merged(situation, branches)
        for _, child in branches:
            if in_own_turn and child.situation.over and self._ending_worth(child.situation).settled:
                self._weight = WIN
        return branches

    def estimate(self, nodes: list[Node], merge: bool = True) -> None:
        """Value the moves of any of these decisions that have no values yet, all together."""
        if not (nodes := [node for node in nodes if not (node.worths or node.situation.over)]):
            return
        views = [node.situation.view() for node in nodes]
        predicted = self.values.predict(views)
        if any(rivals := [view.seat != self.view.seat for view in views]):
            theirs = np.repeat(rivals, [len(view.legal) for view in views])
            predicted[theirs, 2] += predicted[theirs, 0]
            predicted[theirs, 0] *= -1
        predicted[:, 0] += self._bias
        chances = self.values.win_chances(self.view, predicted)
        rows = zip(predicted[:, 0].tolist(), chances.tolist(), strict=True)
        for node, view in zip(nodes, views, strict=True):
            first: dict[object, Move] = {}
            for move, row in zip(view.legal, rows, strict=False):
                if (same := first.setdefault((move.kind, row), move)) is move or not merge:
                    node.worths[move] = Worth(*row)
                else:
                    node.alike[move] = same

    # Working back from the ends of the lines.

    def _back_up(self, node: Node) -> Worth:
        if node.situation.over:
            return self._ending_worth(node.situation)
        for move, branches in node.branches.items():
            if len(branches) == 1:
                node.worths[move] = self._back_up(branches[0][1])
            elif branches:
                node.worths[move] = _average([(p, self._back_up(child)) for p, child in branches])
        return self._best(node)

    def _best(self, node: Node) -> Worth:
        choose = max if node.situation.board.seat == self.view.seat else min
        return choose(node.worths.values(), key=self.rank)

    def _ending_worth(self, ending: Situation) -> Worth:
        scores = self.scores(ending)
        if id(scores) not in self._ending_worths:
            margin = margins(scores.means)[self.view.seat - 1]
            if scores.results:
                each = [(p, Worth(0, *self._chance_after(result))) for p, result in scores.results]
                worth = _average(each)._replace(margin=margin)
                if not scores.exact and self._cases < _FEW_SAMPLES:
                    worth = worth._replace(chance=self._smooth_chance(scores))
            else:
                worth = Worth(margin, self._chance_from(scores.means))
            self._ending_worths[id(scores)] = worth
        return self._ending_worths[id(scores)]

    def _smooth_chance(self, scores: Scores) -> float:
        """Estimate the chance to win from a sample's spread, which varies less than its wins do."""
        at = self.view.seat - 1
        margin = margins(scores.means)[at]
        variance = fsum([p * (margins(one.scores)[at] - margin) ** 2 for p, one in scores.results])
        return self._chance_from(scores.means, max(variance, 1.0))

    def _chance_after(self, result: Result) -> tuple[float, float]:
        """Return the chance to win after this result, and 1 if the game is over or else 0."""
        if (key := (result.scores, result.closed_by)) not in self._chances:
            view = self.view
            before = Standings(view.rules, view.totals, view.hole - 1, None, view.details.carryover)
            if winners := before.after(result).winners():
                self._chances[key] = (view.seat in winners) / len(winners), 1.0
            else:
                self._chances[key] = self._chance_from(result.scores), 0.0
        return self._chances[key]

    def _chance_from(self, scores: tuple[float, ...], variance: float = 1.0) -> float:
        totals = [total + score for total, score in zip(self.view.totals, scores, strict=True)]
        return float(self.values.chances_from_totals(self.view, totals, variance))


def _merged(situation: Situation, branches: list[tuple[float, Node]]) -> list[tuple[float, Node]]:
    ending = situation.one_ending([child.situation for _, child in branches])
    return [(1.0, Node(ending))] if ending else branches


def _average(worths: list[tuple[float, Worth]]) -> Worth:
    return Worth(*[fsum([chance * worth[at] for chance, worth in worths]) for at in range(3)])


def _closeness(gap: float, window: float) -> float:
    return window * window / (window * window + gap * gap)
