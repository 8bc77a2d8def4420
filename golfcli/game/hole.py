"""The referee of one hole. Every move, from any source, goes through `Hole.play`."""

from collections.abc import Sequence
from itertools import cycle

from golfcli.game.board import Board, Script
from golfcli.game.cards import UNSEEN, Card
from golfcli.game.deal import Shuffle
from golfcli.game.errors import IllegalMoveError
from golfcli.game.moves import Event, Move, Note, build
from golfcli.game.objections import objection
from golfcli.game.position import ONLOOKER, Position
from golfcli.game.power_turn import power_turn
from golfcli.game.result import End, Result, score_hole
from golfcli.game.rules import MOST_PLAYERS, Rules
from golfcli.game.turn import opening, turn


class View(Position):
    __slots__ = ()


class Hole:
    """`seat` is to move and may make any of `legal`, until there is a `result`."""

    def __init__(
        self, rules: Rules, number: int, first: int, totals: tuple[int, ...], shuffle: Shuffle
    ) -> None:
        self.rules = rules
        self.number = number
        self.first = first
        self.totals = totals
        self.result: Result | None = None
        self._shuffle = shuffle
        self._board = Board(rules, len(totals), number, first, shuffle)
        self._turns_left = rules.turn_limit * len(totals)
        self._latest_move_of = [-1] * (MOST_PLAYERS + 1)  # by seat, an index into the events
        self._script = self._play_through()
        self.seat, self.phase, self.legal = next(self._script)

    def _play_through(self) -> Script:
        board = self._board
        take_turn = power_turn if self.rules.features else turn
        seats = board.seats_from(self.first)
        for seat in seats:
            yield from opening(board, seat)

        all_up = self.rules.ending == "all-up"
        for seat in cycle(seats):
            yield from take_turn(board, seat)
            self._turns_left -= 1
            grid = board.grids[seat - 1]
            if not (grid.face_down if all_up else grid.filled):
                board.close(seat, "out")
            if board.closed_by is not None:
                break
            if not self._turns_left:
                return self._finish("limit")

        for rival in board.seats_from(seat % board.players + 1) if self.rules.last_turns else ():
            # Snapping can leave a rival with no cards, and so with no turn to take.
            if rival != board.closed_by and board.grids[rival - 1].filled:
                if not self._turns_left:
                    return self._finish("limit")
                yield from take_turn(board, rival)
                self._turns_left -= 1
        return self._finish(board.closed_how)

    def _finish(self, end: End) -> None:
        layouts = [tuple(grid.cards) for grid in self._board.grids]
        self.result = score_hole(self.rules, layouts, end, self._board.closed_by, self.totals)

    def play(self, move: Move) -> None:
        """Make a move for the seat to move, or raise `IllegalMoveError` and change nothing."""
        try:
            move = self.legal[self.legal.index(move)]  # the script tells its own moves by identity
        except ValueError:
            raise IllegalMoveError(objection(self.view(self.seat), move)) from None
        board = self._board
        self._latest_move_of[self.seat] = len(board.events)
        if board.notes:
            board.notes = []
        try:
            self.seat, self.phase, self.legal = self._script.send(move)
        except StopIteration:
            self.phase, self.legal = "over", ()

    def redealt(self) -> "Hole":
        """The same cards again, before any move."""
        return Hole(self.rules, self.number, self.first, self.totals, self._shuffle)

    def copy(self) -> "Hole":
        """The same position, on which moves can be tried."""
        twin = self.redealt()
        for event in self.events:
            twin.play(event.move)
        return twin

    def view(self, seat: int = ONLOOKER) -> View:
        """What this seat has seen, and nothing else."""
        board = self._board
        showing, events = board.showing, board.events
        grids = board.layouts_seen_by(seat) if showing.secrets else showing.layouts
        held, to_move = board.held, self.seat
        if seat != to_move and held is not None and not board.held_in_sight:
            held = UNSEEN
        latest, moves_made = self._latest_move_of[seat], len(events)
        if latest < 0:
            since = tuple(board.public_events)
        elif latest == moves_made - 1:
            since = (events[latest],)
        else:
            since = (events[latest], *board.public_events[latest + 1 :])
        fields = (
            self.rules,
            self.number,
            seat,
            self.first,
            to_move,
            self.phase,
            self.legal if seat == to_move else (),
            moves_made + 1,
            tuple(grids),
            tuple(showing.face_down),
            tuple(board.discards),
            len(board.stock),
            held,
            board.chosen,
            board.closed_by,
            self.totals,
            self._turns_left,
            since,
        )
        return build(View, fields)

    def open_view(self) -> View:
        """The position with every card in a grid or a hand showing. Never for a player."""
        grids = tuple(tuple(grid.cards) for grid in self._board.grids)
        return self.view()._replace(grids=grids, held=self._board.held, since=tuple(self.events))

    @property
    def events(self) -> Sequence[Event]:
        """Every move so far, with its card whether or not that was private."""
        return self._board.events

    def event_seen_by(self, seat: int, index: int = -1) -> Event:
        """A move as this seat saw it, by default the latest."""
        event = self._board.events[index]
        return event if event.seat == seat else self._board.public_events[index]

    @property
    def notes(self) -> Sequence[Note]:
        """What the latest move set off."""
        return list(self._board.notes)

    @property
    def deck(self) -> Sequence[Card]:
        return self._board.deck

    @property
    def stock(self) -> Sequence[Card]:
        """The cards still to be drawn, top first."""
        return self._board.stock[::-1]

    @property
    def reshuffles(self) -> Sequence[Sequence[Card]]:
        return self._board.reshuffles
