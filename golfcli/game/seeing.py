"""From the board to what one seat knows of it. `sampling.py` goes the other way."""

from typing import TypeVar

from golfcli.game.board import Board
from golfcli.game.cards import UNSEEN, Layout
from golfcli.game.moves import fast_tuple
from golfcli.game.position import EVERYONE, NO_DETAILS, Details, Position, usual_end

_P = TypeVar("_P", bound=Position)

_TAKEN = Details(taken=True)


def seen_by_seat(board: Board, seat: int, kind: type[_P]) -> _P:
    """Return the position as this seat has seen it."""
    held, taken = None, False
    if (number := board.held) is not None:
        seats = board.seen_by[number]
        held = board.faces[number] if seats >> seat & 1 else UNSEEN
        taken = seats == EVERYONE
    events, latest = board.events, board.latest_move_of[seat]
    moves_made = len(events)
    if latest < 0:
        since = tuple(board.public_events)
    elif latest == moves_made - 1:
        since = (events[latest],)
    else:
        since = (events[latest], *board.public_events[latest + 1 :])
    if board.known or board.has_details:
        grids, details = _grids(board, seat), _details(board, taken)
    else:
        grids, details = tuple(board.shown), _TAKEN if taken else NO_DETAILS
    fields = (
        board.rules,
        board.hole,
        seat,
        board.first,
        board.seat,
        board.phase,
        board.legal if seat == board.seat else (),
        board.earlier_moves + moves_made + 1,
        grids,
        tuple(board.face_down),
        board.discards,
        len(board.faces) - board.next_card,
        held,
        board.chosen,
        board.closed_by,
        board.totals,
        board.turns_left,
        since,
        details,
    )
    return fast_tuple(kind, fields)


def _grids(board: Board, seat: int) -> tuple[Layout, ...]:
    grids = board.shown[:]
    for (owner, slot), seats in board.known:
        if seats != EVERYONE and seats >> seat & 1:
            grid = [*grids[owner - 1]]
            grid[slot - 1] = board.faces[board.card_at(owner, slot)]
            grids[owner - 1] = tuple(grid)
    return tuple(grids)


def _details(board: Board, taken: bool) -> Details:
    closer = board.closed_by
    fields = (
        board.known,
        taken,
        board.power,
        board.looked,
        board.turn_of if board.turn_of != board.seat and board.phase in ("snap", "give") else None,
        board.last_seat if closer and closer != board.last_seat else None,
        board.end if closer and board.end != usual_end(board.rules, closer) else None,
        board.hidden_reshuffled_cards() if len(board.rounds) > 1 else (),
        board.carryover,
    )
    return fast_tuple(Details, fields)
