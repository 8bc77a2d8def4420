"""The referee of one hole, and the views that it gives out. Every move goes through `Hole.play`."""

import os
from collections.abc import Sequence
from operator import index
from random import Random

from golfcli.game.board import Board, Pool, Reveal
from golfcli.game.cards import Card
from golfcli.game.deal import Deal, Shuffle
from golfcli.game.errors import GolfError, IllegalMoveError
from golfcli.game.moves import Event, Move, Note, Phase, as_move
from golfcli.game.notation import position_text, read_position
from golfcli.game.objections import objection
from golfcli.game.phases import PHASES, start_opening
from golfcli.game.position import ONLOOKER, Details, Position
from golfcli.game.result import Carryover, Result
from golfcli.game.rules import Rules
from golfcli.game.sampling import sample_board
from golfcli.game.seeing import seen_by_seat
from golfcli.game.text import quoted


class View(Position):
    """All that one seat has seen of a hole. Seats and slots count from 1.

    >>> view = View.parse("A 8 ? / ? ? ? | 8 J ? / ? ? ?; pile 6; held 5")
    >>> view.grid, view.held, view.stock
    (('A', '8', '??', '??', '??', '??'), '5', 38)
    """

    __slots__ = ()

    @classmethod
    def parse(cls, text: str, rules: str | os.PathLike[str] | Rules = "six-card") -> "View":
        """Read a position that is written as one line. `rules` is a preset, a path or a `Rules`.

        >>> View.parse("K K ? / K ? ? | K K ? / ? ? ?")
        Traceback (most recent call last):
        golfcli.game.errors.GolfError: the position has 5 kings, but the deck has only 4
        a position in six-card: 8D 4C ? / ? ? ? | 6D 3D ? / ? ? ?; pile 5S; held 7C
        """
        # The one import that points up: this public method takes a rules file, as the API does.
        from golfcli.rulesets.lookup import load_rules

        rules = load_rules(rules)
        try:
            return cls(*read_position(text, rules))
        except GolfError as error:
            raise GolfError(f"{error}\na position in {rules.name}: {_example(rules)}") from None

    def to_text(self) -> str:
        """Return the position as one line, which `View.parse` reads.

        >>> View.parse("as 8h ?/? ? ?|8 j ?/? ? ?;pile 6").to_text()
        'AS 8H ? / ? ? ? | 8 J ? / ? ? ?; pile 6'
        """
        return position_text(self)

    def sample(self, rng: Random) -> "Hole":
        """Return a hole that this seat cannot tell from the real one, with unseen cards from `rng`.

        >>> view = View.parse("A 8 ? / ? ? ? | 8 J ? / ? ? ?; pile 6; held 5")
        >>> view.sample(Random(1)).view(view.seat) == view
        True
        """
        if not isinstance(rng, Random):
            raise GolfError("sample needs a random.Random, such as random.Random(1)")
        return Hole.on(sample_board(self, rng))


class Hole:
    """One hole in play: `seat` is to move and may make any of `legal`, until there is a `result`.

    >>> hole = View.parse("8 J 2 / 4 J 5 | A 8 3 / A 8 3; pile 8; closed 2").sample(Random(1))
    >>> hole
    <Hole 1 of six-card: seat 1 to move>
    >>> hole.play("take")
    >>> hole.play("swap 4")
    >>> hole.result.scores
    (3, 0)
    >>> hole
    <Hole 1 of six-card: over, scores (3, 0)>
    """

    __slots__ = ("_board", "legal", "result", "seat")
    seat: int
    legal: tuple[Move, ...]
    result: Result | None

    def __init__(
        self,
        rules: Rules,
        number: int,
        first: int,
        totals: tuple[int, ...],
        shuffle: Shuffle,
        reveal: Reveal | None = None,
        carryover: Carryover = Carryover(),
    ) -> None:
        """Deal a hole. `shuffle` may give `"??"` for any card that `reveal` can supply later."""
        turns = rules.turn_limit * len(totals)
        board = Board(rules, number, first, totals, carryover, shuffle, reveal, turns)
        board.deal()
        start_opening(board, first)
        self._board, self.seat, self.legal, self.result = board, board.seat, board.legal, None

    @classmethod
    def on(cls, board: Board) -> "Hole":
        hole = cls.__new__(cls)
        hole._board, hole.seat, hole.legal = board, board.seat, board.legal
        hole.result = board.result
        return hole

    def __repr__(self) -> str:
        result = self.result
        stage = f"over, scores {result.scores}" if result else f"seat {self.seat} to move"
        return f"<Hole {self.number} of {self.rules.name}: {stage}>"

    def play(self, move: Move | str) -> None:
        """Make a move for the seat to move, or raise `GolfError` and change nothing."""
        board = self._board
        try:
            chosen = board.legal[board.legal.index(move)]  # an equal move may hold NumPy ints
        except ValueError:
            if isinstance(move, Move):
                raise IllegalMoveError(objection(self.view(board.seat), move)) from None
            return self.play(as_move(move))
        board.notes = ()
        PHASES[board.phase].play(board, chosen)
        self.seat, self.legal, self.result = board.seat, board.legal, board.result

    def view(self, seat: int = ONLOOKER) -> View:
        """Return what this seat has seen, and nothing else. Seat 0 sees only what is public."""
        board = self._board
        if seat is not board.seat:
            seat = _checked_seat(seat, len(board.totals))
        return seen_by_seat(board, seat, View)

    def copy(self) -> "Hole":
        """Return the same position, on which moves can be tried."""
        return Hole.on(self._board.copy())

    __copy__ = copy

    # The rest is for the table, the logs and the coach. It is not part of the public API.

    @property
    def rules(self) -> Rules:
        return self._board.rules

    @property
    def number(self) -> int:
        return self._board.hole

    @property
    def first(self) -> int:
        return self._board.first

    @property
    def totals(self) -> tuple[int, ...]:
        return self._board.totals

    @property
    def phase(self) -> Phase:
        return self._board.phase

    @property
    def events(self) -> Sequence[Event]:
        """Every move so far, with its card whether or not that was private."""
        return self._board.events

    @property
    def notes(self) -> Sequence[Note]:
        """What the latest move set off."""
        return list(self._board.notes)

    @property
    def deck(self) -> Sequence[Card]:
        """The cards as they were dealt, top first, with `"??"` for any that is still unknown."""
        return self._board.order_of(0)

    @property
    def reshuffles(self) -> Sequence[Sequence[Card]]:
        return [self._board.order_of(round_) for round_ in range(1, len(self._board.rounds))]

    @property
    def stock(self) -> Sequence[Card]:
        """The cards still to be drawn, top first."""
        return self._board.faces[self._board.next_card :]

    def event_seen_by(self, seat: int) -> Event:
        """Return the latest move as this seat saw it."""
        event = self._board.events[-1]
        return event if event.seat == seat else self._board.public_events[-1]

    def open_view(self) -> View:
        """Return the position with every card in a grid or a hand showing. Never for a player."""
        board = self._board
        return self.view()._replace(
            grids=tuple(map(board.all_cards, board.seats_from(1))),
            held=None if board.held is None else board.faces[board.held],
            since=tuple(board.events),
        )

    def card_at(self, owner: int, slot: int) -> Card:
        return self._board.faces[self._board.card_at(owner, slot)]

    def never_seen(self) -> list[Pool]:
        """Return the cards that nobody has seen: those of the deal, then of each reshuffle."""
        return self._board.never_seen()

    def deal_with(self, shuffle: Shuffle, reveal: Reveal | None = None) -> None:
        """Get any further cards from another source, as a game does when it is resumed."""
        self._board.shuffle, self._board.reveal = shuffle, reveal
        self._board.has_unknown_cards |= bool(reveal)


def _example(rules: Rules) -> str:
    """Return the text of a position just after the first draw."""
    hole = Hole(rules, 1, 1, (0, 0), Deal("example").shuffle)
    while hole.phase != "place":
        hole.play(hole.legal[0])
    view = hole.view(hole.seat)
    return view._replace(details=Details()).to_text().partition("; seat")[0]


def _checked_seat(seat: object, players: int) -> int:
    if not (hasattr(seat, "__index__") and 0 <= index(seat) <= players):
        raise GolfError(f"there is no seat {quoted(repr(seat))}; give 1 to {players}")
    return index(seat)
