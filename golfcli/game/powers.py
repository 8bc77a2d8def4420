"""Powers: looking at cards and exchanging them."""

from typing import Literal, NamedTuple

from golfcli.game.board import Board
from golfcli.game.moves import PASS, Move, moves_on, slot_of, spot_of
from golfcli.game.position import Position
from golfcli.game.rules import Power

POWER_PHASES = ("flip", "look", "pick", "exchange")
"""The phases in which the card just thrown away may still have its power."""


class Steps(NamedTuple):
    """What a power allows: some looks at face-down cards, and then perhaps an exchange."""

    looks: int = 0
    at: Literal["own", "other", "any"] = "any"
    exchange: bool = False


STEPS: dict[Power, Steps] = {
    "look-own": Steps(looks=1, at="own"),
    "look-other": Steps(looks=1, at="other"),
    "exchange": Steps(exchange=True),
    "look-exchange": Steps(looks=1, exchange=True),
    "look-two-exchange": Steps(looks=2, exchange=True),
}


def unprotected_rivals(view: Position) -> list[int]:
    """Return the rivals whose cards a power may reach, in the order in which they play."""
    protected = view.closed_by if view.rules.closer_protected else None
    return [seat for seat in view.rivals if seat != protected]


def look_moves(board: Board, seat: int) -> tuple[Move, ...]:
    if board.power is None or len(board.looked) >= STEPS[board.power].looks:
        return ()
    rivals = _rivals_within_reach(board, seat)
    owners = {"own": [seat], "other": rivals, "any": sorted((seat, *rivals))}[STEPS[board.power].at]
    looks = [
        look
        for owner in owners
        for look in moves_on("look", board.face_down[owner - 1], owner)
        if (owner, look.slot) not in board.looked
    ]
    return (*looks, PASS) if looks else ()


def look(board: Board, move: Move) -> None:
    board.looked += (spot_of(move),)
    board.record(move, board.show_in_place(*spot_of(move), board.seat))


def pick_moves(board: Board, seat: int) -> tuple[Move, ...]:
    if board.power is None or not (STEPS[board.power].exchange and exchange_moves(board, seat)):
        return ()
    return (*moves_on("pick", board.filled[seat - 1]), PASS)


def pick(board: Board, move: Move) -> None:
    board.chosen = ((board.seat, slot_of(move)),)
    board.record(move)


def exchange_moves(board: Board, seat: int) -> tuple[Move, ...]:
    return tuple(
        move
        for owner in _rivals_within_reach(board, seat)
        for move in moves_on("exchange", board.filled[owner - 1], owner)
    )


def exchange(board: Board, move: Move) -> None:
    """Exchange the picked card for this one. Each keeps its facing."""
    picked, target = board.chosen[0], spot_of(move)
    given, received = board.lift(*picked), board.lift(*target)
    board.lay(*picked, *received)
    board.lay(*target, *given)
    board.chosen = ()
    board.record(move)


def _rivals_within_reach(board: Board, seat: int) -> list[int]:
    return [other for other in board.seats_from(1) if other != seat and board.within_reach(other)]
