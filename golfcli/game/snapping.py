"""Snapping: after a discard, a seat may throw a card of that rank from any grid."""

from golfcli.game.board import Board
from golfcli.game.moves import PASS, Move, Note, moves_on, slot_of, spot_of
from golfcli.game.scoring import matched


def snap_moves(board: Board, seat: int) -> tuple[Move, ...]:
    if not (board.within_reach(seat) and board.filled[seat - 1]):
        return ()
    moves: tuple[Move, ...] = (PASS,)
    for owner, slots in enumerate(board.filled, 1):
        if board.within_reach(owner):
            moves += moves_on("snap", slots, owner)
    return moves


def snap(board: Board, move: Move) -> bool:
    """Show the card, and return whether it matches the pile. A wrong snap costs a penalty card."""
    seat, (owner, slot) = board.seat, spot_of(move)
    card = board.show_in_place(owner, slot)
    board.record(move, card)
    if matched((card, board.discards[-1])):
        board.discard(board.lift(owner, slot)[0])
        board.note(Note("snap-right", owner, (slot,), (card,)))
        if owner != seat:
            board.chosen = ((owner, slot),)
        return True
    board.note(Note("snap-wrong", owner, (slot,), (card,)))
    if board.can_draw():
        new_slot = len(board.grids[seat - 1]) + 1
        board.lay(seat, new_slot, board.draw(), face_down=True)
        board.note(Note("penalty", seat, (new_slot,)))
    return False


def give_moves(board: Board, seat: int) -> tuple[Move, ...]:
    """Return the ways to fill the gap that snapping a rival's card has left."""
    return moves_on("give", board.filled[seat - 1]) if board.chosen else ()


def give(board: Board, move: Move) -> None:
    board.lay(*board.chosen[0], *board.lift(board.seat, slot_of(move)))
    board.chosen = ()
    board.record(move)
