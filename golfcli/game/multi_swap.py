"""The multiple swap: `claim` each card but the last, then `replace` that with the held card."""

from golfcli.game.board import Board
from golfcli.game.moves import Move, Note, moves_on, slot_of
from golfcli.game.scoring import matched

MOST_CARDS = 4


def claims(board: Board, seat: int) -> tuple[Move, ...]:
    """Return the claims that leave a card to replace."""
    slots = _unclaimed(board, seat)
    room_for_more = len(slots) > 1 and len(board.chosen) < MOST_CARDS - 1
    return moves_on("claim", slots) if room_for_more else ()


def claim_moves(board: Board, seat: int) -> tuple[Move, ...]:
    return moves_on("replace", _unclaimed(board, seat)) + claims(board, seat)


def claim(board: Board, move: Move) -> None:
    board.chosen += ((board.seat, slot_of(move)),)
    board.record(move)


def replace(board: Board, move: Move) -> None:
    """Show the cards. If they match, the held card takes their place; if not, it is thrown away."""
    seat = board.seat
    slots = (*(slot for _, slot in board.chosen), slot_of(move))
    cards = tuple(board.show_in_place(seat, slot) for slot in slots)
    board.chosen = ()
    board.record(move, cards[-1])
    if matched(cards):
        for slot in slots[:-1]:
            board.discard(board.lift(seat, slot)[0])
        board.swap(seat, slots[-1])
        board.note(Note("claim-right", seat, slots, cards))
    else:
        board.discard(board.release_held())
        board.note(Note("claim-wrong", seat, slots, cards))


def _unclaimed(board: Board, seat: int) -> tuple[int, ...]:
    slots = board.filled[seat - 1]
    return tuple(s for s in slots if (seat, s) not in board.chosen) if board.chosen else slots
