"""One hole as a tree of decisions and chance nodes. The referee supplies every rule.

Every card starts blank. When the referee asks for a face that is not known, the move stops at a
chance node. Once chance has chosen a kind of card, the move is played again from its start.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from golfcli.game.cards import UNSEEN, Card
from golfcli.game.deal import leave_blank
from golfcli.game.errors import GolfError
from golfcli.game.hole import Hole, View
from golfcli.game.moves import Event, Move, Spot
from golfcli.game.result import Carryover
from golfcli.game.rules import Rules

CardId: TypeAlias = tuple[int, int]
"""A card's round of shuffling, and its index in that shuffle."""


class Table(NamedTuple):
    """How the hole is dealt. Player 0 sits in the seat `first`."""

    rules: Rules
    players: int
    first: int = 1
    last_closer: int | None = None

    def player(self, seat: int) -> int:
        return (seat - self.first) % self.players

    def seat(self, player: int) -> int:
        return (self.first - 1 + player) % self.players + 1


class Step(NamedTuple):
    """A move, or with none the deal, and the cards that it showed."""

    seat: int
    move: Move | None
    shown: tuple[tuple[CardId, int | None], ...]
    """Each with the seat that saw it, or `None` for everyone."""


class _BlankCardError(Exception):
    """The referee needs the face of this card."""


@dataclass(frozen=True)
class Node:
    """It is never changed. Faces are kinds of card, since the rules ask no more of a card."""

    table: Table
    viewer: int | None = None
    """With a seat here, cards that only other seats see stay blank."""
    hole: Hole | None = None
    """As it was after the last whole step."""
    steps: tuple[Step, ...] = ()
    faces: Mapping[CardId, Card] = field(default_factory=dict)
    shuffled: tuple[Sequence[Card], ...] = ()
    """The cards that went into each shuffle."""
    blank: CardId | None = None
    """At a chance node, the card that the last step is waiting for."""

    @classmethod
    def dealt(cls, table: Table, viewer: int | None = None) -> "Node":
        return cls(table, viewer).after(None)

    def __deepcopy__(self, _memo: object) -> "Node":
        return self

    @cached_property
    def view(self) -> View:
        """The view of the seat to move."""
        assert self.hole is not None
        return self.hole.view(self.hole.seat)

    def after(self, move: Move | None) -> "Node":
        """Return the node that follows a legal move."""
        table, shuffled, shown = self.table, list(self.shuffled), []

        def shuffle(hole: int, round_: int, cards: Sequence[Card]) -> list[Card]:
            shuffled[round_:] = [cards]
            return leave_blank(hole, round_, cards)

        def reveal(_hole: int, round_: int, index: int, seat: int | None) -> Card:
            if self.viewer and seat not in (None, self.viewer):
                return UNSEEN
            if (round_, index) not in self.faces:
                raise _BlankCardError(round_, index)
            shown.append(((round_, index), seat))
            return self.faces[round_, index]

        hole, blank = self.hole, None
        try:
            if hole is None or move is None:
                totals, carryover = (0,) * table.players, Carryover(table.last_closer)
                hole = Hole(table.rules, 1, table.first, totals, shuffle, reveal, carryover)
            else:
                hole = hole.copy()
                hole.deal_with(shuffle, reveal)
                hole.play(move)
            hole.deal_with(leave_blank)  # OpenSpiel pickles states, and a closure cannot be
        except _BlankCardError as error:
            if self.viewer and hole and hole.phase == "over":
                return Node(table)  # a dead end: a seat is only ever asked about a hole in play
            hole, blank = self.hole, error.args
        step = Step(self.hole.seat if self.hole else 0, move, tuple(shown))
        steps = (*self.steps, step)
        return Node(table, self.viewer, hole, steps, self.faces, tuple(shuffled), blank)

    def possible_cards(self) -> Counter[Card]:
        """At a chance node, return how many cards of each kind the blank one could be."""
        assert self.blank is not None
        round_ = self.blank[0]
        cards = Counter(map(self.table.rules.kind_of.__getitem__, self.shuffled[round_]))
        return cards - Counter(kind for card, kind in self.faces.items() if card[0] == round_)

    def showing(self, kind: Card) -> "Node":
        """Return the node that follows if the blank card is of this kind."""
        assert self.blank is not None
        before = replace(self, steps=self.steps[:-1], faces={**self.faces, self.blank: kind})
        return before.after(self.steps[-1].move)

    def seen_by(self, seat: int) -> dict[CardId, Card]:
        shown = (sight for step in self.steps for sight in step.shown)
        return {card: self.faces[card] for card, by in shown if by in (None, seat)}

    def story(self, seat: int | None = None) -> str:
        """Return every move, each with the cards that it showed to this seat, or to anyone."""
        lines = []
        for mover, move, shown in self.steps:
            cards = (self.faces[card] for card, by in shown if seat is None or by in (None, seat))
            lines.append(" ".join([self.move_text(mover, move), *(f"[{c}]" for c in cards)]))
        return "\n".join(lines)

    def move_text(self, seat: int, move: Move | None) -> str:
        """Return a move as `p0 look p1 3`, in which players count from 0 and slots from 1."""
        if move is None:
            return "deal"
        owner = [] if move.owner is None else [f"p{self.table.player(move.owner)}"]
        slot = [] if move.slot is None else [str(move.slot)]
        return " ".join([f"p{self.table.player(seat)}", move.kind, *owner, *slot])


# Following a real game from one seat.


def caught_up(node: Node, view: View) -> Node:
    """Return the node that a seat has reached, from the one at which it last moved.

    A view's moves do not name every card that they showed, such as one that was drawn and laid face
    up. So those are guessed, with more and more second guesses, until the moves lead to the view.
    """
    for second_guesses in range(len(node.shuffled[0])):
        for reached in _ways(node, None, view.since, view, second_guesses):
            return reached
    raise GolfError("that view does not follow from the last; give the bot every view of its seat")


def _ways(
    node: Node, made: Event | None, rest: Sequence[Event], view: View, second_guesses: int
) -> Iterator[Node]:
    """Yield each way to finish the move that is being made, and then to make the rest."""
    if node.blank:
        likely, possible = _likely_kinds(node, made, rest, view), node.possible_cards()
        kinds = list(dict.fromkeys([*filter(possible.get, likely), *possible]))
        for kind in kinds if second_guesses else kinds[:1]:
            left = second_guesses - (kind != kinds[0])
            yield from _ways(node.showing(kind), made, rest, view, left)
    elif node.hole and _fits(node.hole, made, rest, view):
        if not rest:
            yield node
        elif rest[0].seat == node.hole.seat and rest[0].move in node.hole.legal:
            yield from _ways(node.after(rest[0].move), rest[0], rest[1:], view, second_guesses)


def _likely_kinds(node: Node, made: Event | None, rest: Sequence[Event], view: View) -> list[Card]:
    """Return guesses at the blank card: what the later moves or the view show where it went."""
    assert node.blank is not None
    if not (made and node.hole):
        return [view.rules.kind_of[card] for card in view.discards[:1]]
    board, (round_, index) = node.hole._board, node.blank
    number = sum(map(len, node.shuffled[:round_])) + index
    spots = [
        (seat, slot)
        for seat, grid in enumerate(board.grids, 1)
        for slot, there in enumerate(grid, 1)
        if there == number
    ]
    cards: list[Card | None] = []
    if number == board.held:
        spots = [_spot(made)] if made.move.slot and not board.chosen else []
        cards = [*view.discards[len(board.discards) :], *(event.card for event in rest)]
    elif spots in ([], [_spot(made)]):
        spots, cards = [], [made.card]
    for seat, slot in spots:
        later = [event.card for event in rest if _spot(event) == (seat, slot)]
        cards = [*later, view.grids[seat - 1][slot - 1], made.card, *cards]
    return [view.rules.kind_of[card] for card in cards if card and card != UNSEEN]


def _spot(event: Event) -> Spot:
    return event.move.owner or event.seat, event.move.slot or 0


def _fits(hole: Hole, made: Event | None, rest: Sequence[Event], view: View) -> bool:
    """Return whether a hole agrees with the view in all that the rest of the moves leave alone."""

    def kinds(*cards: Card | None) -> list[Card | None]:
        return [view.rules.kind_of.get(card or "", card) for card in cards]

    def everything(seen: View) -> tuple[object, ...]:
        hidden = [Counter(kinds(*reshuffle.cards)) for reshuffle in seen.details.reshuffles]
        return [kinds(*cards) for cards in (*seen.grids, seen.discards)], hidden, seen.legal

    ours = hole.view(view.seat)
    if made and kinds(hole.event_seen_by(view.seat).card) != kinds(made.card):
        return False
    if not rest:
        return everything(ours) == everything(view)
    buried = kinds(*ours.discards[:-1])
    may_reshuffle = ours.stock < len(rest) and (view.details.reshuffles or not view.stock)
    if buried != kinds(*view.discards[: len(buried)]) and not may_reshuffle:
        return False
    named = {*map(_spot, rest), *ours.chosen}
    busy = {seat for seat, _ in named}
    return all(
        our in (their, UNSEEN) or (seat, slot) in named or (their is None and seat in busy)
        for seat, grids in enumerate(zip(ours.grids, view.grids, strict=True), 1)
        for slot, (our, their) in enumerate(zip(*(kinds(*g) for g in grids), strict=False), 1)
    )
