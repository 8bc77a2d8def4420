"""From the board to what one seat knows of it. `sampling.py` goes the other way."""

from typing import TypeVar

from golfcli.game.board import Board
from golfcli.game.cards import UNSEEN, Layout
from golfcli.game.moves import Event, Spot
from golfcli.game.position import EVERYONE, Details, Position, usual_end

_P = TypeVar("_P", bound=Position)

_NOTHING_MORE = Details()
_TAKEN = Details(taken=True)


def seen_by_seat(board: Board, seat: int, kind: type[_P]) -> _P:
    """Return the position as this seat has seen it."""
    held, taken = None, False
    if board.held is not None:
        seats = board.seen_by[board.held]
        held = board.faces[board.held] if seats >> seat & 1 else UNSEEN
        taken = seats == EVERYONE
    details = _details(board, taken)
    faces = board.faces
    return kind(
        board.rules,
        board.hole,
        seat,
        board.first,
        board.seat,
        board.phase,
        board.legal if seat == board.seat else (),
        board.earlier_moves + len(board.events) + 1,
        _grids(board, seat, details.known) if details.known else tuple(board.shown),
        tuple(board.face_down),
        tuple([faces[number] for number in board.pile]),
        len(faces) - board.next_card,
        held,
        board.chosen,
        board.closed_by,
        board.totals,
        board.turns_left,
        _since_own_move(board.events, seat),
        details,
    )


def _details(board: Board, taken: bool) -> Details:
    # Nearly every view of the common games has nothing more to tell, and matches make millions.
    if not (
        board.any_known
        or board.closed_by
        or board.rules.features
        or len(board.rounds) > 1
        or any(board.carryover)
    ):
        return _TAKEN if taken else _NOTHING_MORE
    snapping = board.phase in ("snap", "give") and board.turn_of != board.seat
    return Details(
        board.known_cards() if board.any_known else (),
        taken,
        board.power,
        board.looked,
        board.turn_of if snapping else None,
        board.last_seat if board.closed_by not in (None, board.last_seat) else None,
        board.end if board.end != usual_end(board.rules, board.closed_by) else None,
        board.hidden_reshuffled_cards() if len(board.rounds) > 1 else (),
        board.carryover,
    )


def _grids(board: Board, seat: int, known: tuple[tuple[Spot, int], ...]) -> tuple[Layout, ...]:
    grids = [list(shown) for shown in board.shown]
    for (owner, slot), seats in known:
        if seats >> seat & 1:
            grids[owner - 1][slot - 1] = board.faces[board.card_at(owner, slot)]
    return tuple(map(tuple, grids))


def _since_own_move(events: list[Event], seat: int) -> tuple[Event, ...]:
    since: list[Event] = []
    for event in reversed(events):
        if event.seat == seat:
            since.append(event)
            break
        since.append(event.seen_by(seat))
    since.reverse()
    return tuple(since)
