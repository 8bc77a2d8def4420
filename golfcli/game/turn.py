"""The opening and the ordinary turn: all that a game without power cards needs."""

from collections.abc import Callable
from typing import TypeAlias

from golfcli.game.board import Board, Script
from golfcli.game.grid import without
from golfcli.game.moves import (
    DISCARD,
    DRAW,
    KNOCK,
    PASS,
    TAKE,
    Move,
    Note,
    flips_after_discard,
    moves_on,
    slot_of,
)
from golfcli.game.scoring import cancels, column_slots

Placing: TypeAlias = Callable[[Board, int], Script]

_DRAW_OR_TAKE = (DRAW, TAKE)
_OR_DISCARD = (DISCARD,)


def opening(board: Board, seat: int) -> Script:
    rules, grid = board.rules, board.grids[seat - 1]
    kind = "flip" if rules.opening == "flip" else "peek"
    slots = grid.filled[-rules.columns :] if rules.opening == "peek-near" else grid.filled
    for _ in range(rules.opening_cards):
        move = yield seat, "opening", moves_on(kind, slots)
        slot = slot_of(move)
        slots = without(slots, slot)
        if kind == "flip":
            _flip(board, seat, move)
        else:
            board.record(seat, move, grid.card(slot))
            grid.show_to(seat, slot)


def turn(board: Board, seat: int, placing: Placing | None = None) -> Script:
    """`placing` decides what becomes of the card in hand, where rules add ways to put it down."""
    move = yield seat, "turn", _turn_moves(board, seat)
    if move is KNOCK:
        board.record(seat, move)
        board.close(seat, "knock")
        return
    if move is DRAW:
        board.held, board.held_in_sight = board.draw(seat), False
    elif move is TAKE:
        board.held, board.held_in_sight = board.discards.pop(), True
    else:
        _flip(board, seat, move)
        return
    board.record(seat, move, board.held)
    if placing is None:
        move = yield seat, "place", placing_moves(board, seat)
        put_down(board, seat, move)
    else:
        yield from placing(board, seat)
        move = board.events[-1].move

    if move is DISCARD and (
        flips := flips_after_discard(board.rules, board.grids[seat - 1].face_down)
    ):
        move = yield seat, "flip", flips
        if move is PASS:
            board.record(seat, move)
        else:
            _flip(board, seat, move)


def placing_moves(board: Board, seat: int) -> tuple[Move, ...]:
    swaps = board.grids[seat - 1].swaps
    return swaps if board.held_in_sight else swaps + _OR_DISCARD


def put_down(board: Board, seat: int, move: Move) -> None:
    """Throw the held card away, or swap it in."""
    slot = move.slot
    if slot is None:
        leaving = board.release_held()
    else:
        leaving = board.grids[seat - 1].card(slot)
        board.put_held(seat, slot)
    board.discards.append(leaving)
    board.record(seat, move, leaving)
    if slot is not None and board.rules.matched_column == "remove":
        _remove_if_matched(board, seat, slot)


def _turn_moves(board: Board, seat: int) -> tuple[Move, ...]:
    moves: tuple[Move, ...] = _DRAW_OR_TAKE
    if not (board.stock and board.discards):
        moves = (DRAW,) * board.can_draw() + (TAKE,) * bool(board.discards)
    if board.rules.ending == "knock" and board.closed_by is None:
        moves += (KNOCK,)
    if board.rules.flip_turn:
        moves += moves_on("flip", board.grids[seat - 1].face_down)
    return moves


def _flip(board: Board, seat: int, move: Move) -> None:
    grid, slot = board.grids[seat - 1], slot_of(move)
    card = grid.card(slot)
    grid.put_face_up(slot, card)
    board.record(seat, move, card)
    if board.rules.matched_column == "remove":
        _remove_if_matched(board, seat, slot)


def _remove_if_matched(board: Board, seat: int, slot: int) -> None:
    grid = board.grids[seat - 1]
    slots = column_slots(board.rules, slot)
    face_up = not any(other in grid.face_down for other in slots)
    if face_up and cancels(board.rules, [grid.card(other) for other in slots]):
        cards = tuple(grid.lift(other).card for other in slots)
        board.discards.extend(cards)
        board.notes.append(Note("removed", seat, slots, cards))
