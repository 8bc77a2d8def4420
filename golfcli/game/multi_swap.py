"""The multiple swap: `claim` each card but the last, then `replace` that with the held card."""

from golfcli.game.board import Board, Script
from golfcli.game.moves import Note, moves_on, slot_of
from golfcli.game.scoring import matched
from golfcli.game.turn import placing_moves, put_down

MOST_CARDS = 4


def place(board: Board, seat: int) -> Script:
    grid = board.grids[seat - 1]
    claims = moves_on("claim", grid.filled) if len(grid.filled) > 1 else ()
    move = yield seat, "place", placing_moves(board, seat) + claims
    if move.kind != "claim":
        put_down(board, seat, move)
        return

    claimed: list[int] = []
    while move.kind == "claim":
        board.record(seat, move)
        claimed.append(slot_of(move))
        board.chosen = tuple((seat, slot) for slot in claimed)
        others = tuple(slot for slot in grid.filled if slot not in claimed)
        room_for_more = len(others) > 1 and len(claimed) < MOST_CARDS - 1
        claims = moves_on("claim", others) if room_for_more else ()
        move = yield seat, "claim", moves_on("replace", others) + claims
    board.chosen = ()
    board.record(seat, move, grid.card(slot_of(move)))
    _settle(board, seat, (*claimed, slot_of(move)))


def _settle(board: Board, seat: int, slots: tuple[int, ...]) -> None:
    grid = board.grids[seat - 1]
    cards = tuple(grid.card(slot) for slot in slots)
    if matched(cards):
        for slot in slots[:-1]:
            grid.lift(slot)
        board.put_held(seat, slots[-1])
        board.discards.extend(cards)
        board.notes.append(Note("claim-right", seat, slots, cards))
    else:
        for slot in slots:
            grid.show_to_all(slot)
        board.discards.append(board.release_held())
        board.notes.append(Note("claim-wrong", seat, slots, cards))
