"""Powers: looking at cards and exchanging them. `pass` declines whatever is left of a power."""

from typing import Literal, NamedTuple

from golfcli.game.board import Board, Script
from golfcli.game.moves import PASS, Move, moves_on, slot_of, spot_of
from golfcli.game.rules import Power


class Steps(NamedTuple):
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


def use(board: Board, seat: int, power: Power) -> Script:
    steps = STEPS[power]
    rivals = [other for other in sorted(board.seats_from(seat)[1:]) if board.within_reach(other)]
    owners = {"own": [seat], "other": rivals, "any": sorted((seat, *rivals))}[steps.at]
    looks = [
        look
        for owner in owners
        for look in moves_on("look", board.grids[owner - 1].face_down, owner)
    ]
    for _ in range(min(steps.looks, len(looks))):
        move = yield seat, "look", (*looks, PASS)
        if move is PASS:
            board.record(seat, move)
            return
        looks.remove(move)
        _look(board, seat, move)
    if steps.exchange:
        yield from _exchange(board, seat, rivals)


def _look(board: Board, seat: int, move: Move) -> None:
    owner, slot = spot_of(move)
    grid = board.grids[owner - 1]
    grid.show_to(seat, slot)
    board.record(seat, move, grid.card(slot))


def _exchange(board: Board, seat: int, rivals: list[int]) -> Script:
    targets = tuple(
        move
        for owner in rivals
        for move in moves_on("exchange", board.grids[owner - 1].filled, owner)
    )
    if not targets:
        return
    own = board.grids[seat - 1]
    pick = yield seat, "pick", (*moves_on("pick", own.filled), PASS)
    board.record(seat, pick)
    if pick is PASS:
        return
    own_slot = slot_of(pick)
    board.chosen = ((seat, own_slot),)
    move = yield seat, "exchange", targets
    board.chosen = ()
    board.record(seat, move)

    owner, slot = spot_of(move)
    other = board.grids[owner - 1]
    given, received = own.lift(own_slot), other.lift(slot)
    own.lay(own_slot, received)
    other.lay(slot, given)
