"""Lines of play: a move and the coach's way to finish the turn, as the referee plays them.

Every figure in a reason is read off a line. An unseen card counts as the average of the cards
that the seat has not seen, and matches nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain
from math import fsum
from typing import NamedTuple

from golfcli.bots.master.search import Node, Search
from golfcli.game.cards import UNSEEN, Card, Layout
from golfcli.game.chances import Situation
from golfcli.game.moves import DRAW, PASS, TAKE, Event, Move, Note, Spot
from golfcli.game.scoring import score_hand

_GUESSES = ("snap", "replace")


class Step(NamedTuple):
    before: Situation
    event: Event
    """Its card is `None` if it cannot be known in advance."""
    notes: tuple[Note, ...]
    is_known: bool
    """Whether the seat could tell in advance every card that the move shows."""

    @property
    def spot(self) -> Spot:
        return self.event.move.owner or self.event.seat, self.event.move.slot or 0

    @property
    def card(self) -> Card:
        """The card that lay in the move's slot, as far as the seat knows."""
        owner, slot = self.spot
        return self.before.grids[owner - 1][slot - 1] or UNSEEN


class Table:
    """The position that the lines start from, and the way that hands are counted in it."""

    def __init__(self, search: Search) -> None:
        self.search, self.view, self.rules = search, search.view, search.view.rules
        self.start = search.root.situation
        self.unseen: Counter[Card] = Counter()
        for pool in self.start.blanks.pools:
            self.unseen.update({kind: len(cards) for kind, cards in pool.items()})
        points = sum(self.rules.points[kind] * copies for kind, copies in self.unseen.items())
        self.mean = points / max(self.unseen.total(), 1)
        self._lines: dict[Move, Line] = {}

    def line(self, move: Move) -> "Line":
        if move not in self._lines:
            self._lines[move] = Line(self, self.search.root, move)
        return self._lines[move]

    def hand(self, grid: Layout) -> float:
        return score_hand(self.rules, grid).score + grid.count(UNSEEN) * self.mean

    def has_secrets(self, grids_owner: int) -> bool:
        """Return whether this seat has seen cards in its grid that the viewer has not."""
        view = self.view
        return any(
            owner == grids_owner
            and seats >> owner & 1
            and view.grids[owner - 1][slot - 1] == UNSEEN
            for (owner, slot), seats in view.details.known
        )


class Line:
    """It stops when the turn ends, or when a card turns up on which the next move depends."""

    def __init__(self, table: Table, node: Node, move: Move) -> None:
        self._table, self._node, self.move = table, node, move
        self.steps: list[Step] = []
        self.right: float | None = None
        """The chance that the line's last snap or claim is right, unless it is sure to be."""
        seat, search = table.view.seat, table.search
        while True:
            before = node.situation
            after = self._likeliest(before, move)
            event = after.board.events[-1]
            self.after = before.forgetting(after) if after.shown else after
            card = None if after.shown else event.card
            self.steps.append(
                Step(before, event._replace(card=card), after.board.notes, not after.shown)
            )
            board = after.board
            if after.shown or after.over or board.seat != seat or board.phase == "turn":
                return
            node = next((child for _, child in node.branches.get(move, ())), None) or Node(after)
            move = search.best_move(node)

    def _likeliest(self, before: Situation, move: Move) -> Situation:
        """Return an outcome that stands for most, since it holds no stroke of luck."""
        outcomes = before.outcomes(move)
        if move.kind not in _GUESSES:
            first = next(outcomes)[1]
            others = chain([first], (after for _, after in outcomes))
            return next((after for after in others if not _noted(after, "removed")), first)
        right: dict[bool, list[tuple[float, Situation]]] = {True: [], False: []}
        for chance, after in outcomes:
            right[_noted(after, "snap-right", "claim-right")].append((chance, after))
        if right[False]:
            self.right = fsum(chance for chance, _ in right[True])
        return (right[False] or right[True])[0][1]

    @cached_property
    def draws(self) -> list[tuple[Card, float, "Line"]]:
        """If the line is a draw: each card that it can bring, its chance and the line for it."""
        if self.move != DRAW:
            return []
        table, node = self._table, self._node
        branches = node.branches.get(DRAW) or [
            (p, Node(s)) for p, s in node.situation.outcomes(DRAW)
        ]
        table.search.estimate([child for _, child in branches])
        # The figures go by the count of the cards, which a player can check.
        number = branches[0][1].situation.shown[0][0]
        blanks = node.situation.forgetting(branches[0][1].situation).blanks
        chances = blanks._replace(odds={}).chances(number).items()
        return [
            (kind, chance, Line(table, child, table.search.best_move(child)))
            for (kind, chance), (_, child) in zip(chances, branches, strict=True)
        ]

    def average(self, figure: Callable[["Line"], float]) -> float:
        """Return a figure for this line, or for a draw its average over the cards."""
        return fsum(p * figure(line) for _, p, line in self.draws) if self.draws else figure(self)

    @property
    def name(self) -> str:
        first, *rest = (step.event.move for step in self.steps)
        return " then ".join(map(str, [first, *(move for move in rest if move != PASS)]))

    @property
    def short_name(self) -> str:
        """The move alone, unless that means little without the next."""
        return self.name if self.move.kind in ("take", "claim", "pick") else str(self.move)

    def step(self, *kinds: str) -> Step | None:
        return next((step for step in self.steps if step.event.move.kind in kinds), None)

    def noted(self, kind: str) -> Note | None:
        return next((n for step in self.steps for n in step.notes if n.kind == kind), None)

    @cached_property
    def grid(self) -> Layout:
        return self.after.grids[self._table.view.seat - 1]

    @cached_property
    def saves(self) -> float:
        """The points that the line takes off the seat's hand."""
        table = self._table
        return table.hand(table.view.grid) - self.average(lambda line: table.hand(line.grid))

    @cached_property
    def passes_on(self) -> float:
        """The points that it adds to the rivals' hands, all together."""
        table, view = self._table, self._table.view

        def added(line: Line) -> float:
            after, hand = line.after.grids, table.hand
            return fsum(hand(after[seat - 1]) - hand(view.grids[seat - 1]) for seat in view.rivals)

        return self.average(added) if view.rules.features else 0.0

    @property
    def closes(self) -> bool:
        view = self._table.view
        return view.closed_by is None and self.after.board.closed_by == view.seat

    @property
    def face_down(self) -> int:
        return len(self.after.board.face_down[self._table.view.seat - 1])

    @property
    def not_known(self) -> int:
        """How many of its own cards the seat will still not have seen."""
        board, seat = self.after.board, self._table.view.seat
        return sum(
            n is not None and not board.seen_by[n] >> seat & 1 for n in board.grids[seat - 1]
        )

    @property
    def top(self) -> Card:
        """The card that the line leaves on the pile."""
        board = self.after.board
        return board.faces[board.pile[-1]] if board.pile and self.move != DRAW else UNSEEN

    @cached_property
    def gift(self) -> tuple[float, Spot] | None:
        """The most that the next player could save by taking that card, and where it would go."""
        situation = self.after
        while situation.board.phase == "snap":
            ((_, situation),) = situation.outcomes(PASS)
        rival = situation.board.seat
        if (
            self.top == UNSEEN
            or TAKE not in situation.board.legal
            or rival == self._table.view.seat
        ):
            return None
        ((_, holding),) = situation.outcomes(TAKE)
        before = self._table.hand(holding.grids[rival - 1])
        return max(
            (before - self._table.hand(after.grids[rival - 1]), (rival, slot))
            for slot, after in _swaps(holding)
        )


def _swaps(holding: Situation) -> Iterator[tuple[int, Situation]]:
    for move in holding.board.legal:
        if move.kind == "swap" and move.slot:
            yield move.slot, next(holding.outcomes(move))[1]


def _noted(after: Situation, *kinds: str) -> bool:
    return any(note.kind in kinds for note in after.board.notes)
