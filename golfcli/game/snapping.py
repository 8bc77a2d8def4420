"""Snapping: after a discard, each seat in order may throw a card of that rank from any grid."""

from golfcli.game.board import Board, Script
from golfcli.game.grid import PlacedCard
from golfcli.game.moves import PASS, Note, moves_on, slot_of, spot_of
from golfcli.game.scoring import matched


def ask_round(board: Board, discarder: int) -> Script:
    in_play = [
        seat
        for seat in board.seats_from(discarder)
        if board.within_reach(seat) and board.grids[seat - 1].filled
    ]
    for seat in in_play:
        snaps = [
            snap
            for owner in sorted(in_play)
            for snap in moves_on("snap", board.grids[owner - 1].filled, owner)
        ]
        move = yield seat, "snap", (PASS, *snaps)
        if move is PASS:
            board.record(seat, move)
            continue
        owner, slot = spot_of(move)
        card = board.grids[owner - 1].card(slot)
        board.record(seat, move, card)
        if matched((card, board.discards[-1])):
            yield from _right_snap(board, seat, owner, slot)
            return
        _wrong_snap(board, seat, owner, slot)


def _right_snap(board: Board, seat: int, owner: int, slot: int) -> Script:
    own, snapped = board.grids[seat - 1], board.grids[owner - 1]
    card = snapped.lift(slot).card
    board.discards.append(card)
    board.notes.append(Note("snap-right", owner, (slot,), (card,)))
    if owner != seat:
        board.chosen = ((owner, slot),)
        move = yield seat, "give", moves_on("give", own.filled)
        board.chosen = ()
        board.record(seat, move)
        snapped.lay(slot, own.lift(slot_of(move)))
    if not own.filled:
        board.close(seat, "out")


def _wrong_snap(board: Board, seat: int, owner: int, slot: int) -> None:
    own, snapped = board.grids[seat - 1], board.grids[owner - 1]
    snapped.show_to_all(slot)
    board.notes.append(Note("snap-wrong", owner, (slot,), (snapped.card(slot),)))
    if board.can_draw():
        penalty = PlacedCard(board.draw(seat), face_down=True, seen_by=frozenset())
        new_slot = own.add_slot()
        own.lay(new_slot, penalty)
        board.notes.append(Note("penalty", seat, (new_slot,)))
