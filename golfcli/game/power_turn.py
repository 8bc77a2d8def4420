"""The turn in games such as Cabo and Cambio: the ordinary one, with their extras round it."""

from golfcli.game import multi_swap, powers, snapping
from golfcli.game.board import Board, Script
from golfcli.game.moves import DISCARD
from golfcli.game.turn import turn


def power_turn(board: Board, seat: int) -> Script:
    rules, start = board.rules, len(board.events)
    yield from turn(board, seat, multi_swap.place if rules.multi_swap else None)

    first, *rest = board.events[start:]
    thrown = next((event.card for event in rest if event.move == DISCARD), None)
    if thrown and (power := rules.power_of(thrown)):
        yield from powers.use(board, seat, power)
    # Whoever picks a card up ends by putting one on the pile.
    if rules.snapping and first.move.kind in ("draw", "take"):
        yield from snapping.ask_round(board, seat)
