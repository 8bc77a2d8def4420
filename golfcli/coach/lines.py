"""Lines of play: a move and the coach's way to finish the turn, as the referee plays them.

Every figure in a reason is read off a line. An unseen card counts as the average of the cards
that the seat has not seen, and matches nothing.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from math import fsum
from statistics import fmean
from typing import NamedTuple

from golfcli.bots.master.beliefs import kept_cards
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
        blanks, board = self.start.blanks, self.start.board
        self.unseen = Counter({kind: len(cards) for kind, cards in blanks.pools[-1].items()})
        """The unseen cards of the latest shuffle."""
        self.draws_are_unseen = self.view.stock > 0 and len(blanks.pools) == 1
        """Whether a draw could bring any unseen card, as it can until the stock runs out."""
        hidden = [
            n for grid in board.grids for n in grid if n is not None and board.faces[n] == UNSEEN
        ]
        pools = [blanks.pools[at] for at in map(blanks.shuffle_of, hidden)] or blanks.pools[-1:]
        self.mean = fmean([self._mean_of(pool) for pool in pools])
        """What an unseen card in a grid counts."""
        self.next_player = "your rival" if self.view.players == 2 else "the next player"
        self._lines: dict[Move, Line] = {}

    def line(self, move: Move) -> "Line":
        if move not in self._lines:
            self._lines[move] = Line(self, self.search.root, move)
        return self._lines[move]

    def hand(self, grid: Layout) -> float:
        return score_hand(self.rules, grid).score + grid.count(UNSEEN) * self.mean

    def likely_hand(self, seat: int) -> float:
        """Return a seat's hand, allowing for what its play suggests about its unseen cards."""
        board, points = self.start.board, self.rules.points
        unseen = (n for n in board.grids[seat - 1] if n is not None and board.faces[n] == UNSEEN)
        guesses = (
            p * points[kind] for n in unseen for kind, p in self.start.blanks.chances(n).items()
        )
        return score_hand(self.rules, self.view.grids[seat - 1]).score + fsum(guesses)

    def whose(self, seat: int) -> str:
        if seat == self.view.seat:
            return "your"
        return "your rival's" if self.view.players == 2 else f"seat {seat}'s"

    def best_swap(self, holding: Situation) -> tuple[float, Spot]:
        """Return the most that the mover can save by swapping the held card in, and where."""
        seat = holding.board.seat
        before = self.hand(holding.grids[seat - 1])
        return max(
            (before - self.hand(next(holding.outcomes(move))[1].grids[seat - 1]), (seat, move.slot))
            for move in holding.board.legal
            if move.kind == "swap" and move.slot
        )

    def _mean_of(self, pool: Mapping[Card, Sequence[Card]]) -> float:
        points = sum(self.rules.points[kind] * len(cards) for kind, cards in pool.items())
        return points / max(sum(map(len, pool.values())), 1)

    @cached_property
    def kept(self) -> set[Spot]:
        """The cards that their owners have seen, and the viewer has not."""
        return {spot for spot, _ in kept_cards(self.view)}

    def has_secrets(self, seat: int) -> bool:
        return any(owner == seat for owner, _ in self.kept)


class Line:
    """It stops when the turn ends, or when a card turns up on which the next move depends."""

    def __init__(self, table: Table, node: Node, move: Move) -> None:
        self._table, self._node, self.move = table, node, move
        self.steps: list[Step] = []
        self.right: float | None = None
        """The chance that the line's last snap or claim is right, unless it is sure to be."""
        seat, has_looked, steps = table.view.seat, False, []
        while True:
            before = node.situation
            after = self._likeliest(before, move)
            event, board, is_known = after.board.events[-1], after.board, not after.shown
            after = after if is_known else before.forgetting(after)
            steps.append(
                Step(
                    before, event if is_known else event._replace(card=None), board.notes, is_known
                )
            )
            if not (has_looked and move == PASS):
                self.steps, self.after = steps[:], after
            has_looked |= move.kind == "look" and not is_known
            if after.over or board.seat != seat or board.phase == "turn":
                return
            if not is_known and move.kind != "look":
                return
            searched = (child for _, child in node.branches.get(move, ()) if is_known)
            node = next(searched, None) or Node(after)
            move = table.search.best_move(node)
            # What to do with the card that was looked at is open, but a sure snap still follows.
            if has_looked and board.phase != "give" and not _is_a_sure_snap(after, move):
                move = PASS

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

    @cached_property
    def best_slot(self) -> tuple[float, Spot]:
        """If the line is a take: the most that the card could save at once, and where."""
        return self._table.best_swap(self.steps[1].before)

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

    @cached_property
    def has_another_turn(self) -> bool:
        view = self._table.view
        is_open = view.closed_by is None and view.turns_left > view.players
        return is_open and self.average(lambda line: line.closes) < 0.5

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
        return self._table.best_swap(holding)


def _is_a_sure_snap(situation: Situation, move: Move) -> bool:
    after = next(situation.outcomes(move))[1]
    return not after.shown and _noted(after, "snap-right")


def _noted(after: Situation, *kinds: str) -> bool:
    return any(note.kind in kinds for note in after.board.notes)
