"""The turn in games such as Cabo and Cambio: the ordinary one, with their extras round it."""

from golfcli.game import multi_swap, powers, snapping
from golfcli.game.board import Board, Script
from golfcli.game.moves import DISCARD
from golfcli.game.turn import place, turn


def power_turn(board: Board, seat: int) -> Script:
    rules, start = board.rules, len(board.events)
    yield from turn(board, seat, multi_swap.place if rules.multi_swap else place)

    made = [event.move for event in board.events[start:]]
    if DISCARD in made and (power := rules.power_of(board.discards[-1])):
        yield from powers.use(board, seat, power)
    # Whoever picks a card up ends by putting one on the pile.
    if rules.snapping and made[0].kind in ("draw", "take"):
        yield from snapping.ask_round(board, seat)
