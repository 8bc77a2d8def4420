"""Every move that a rule set can ever offer, in a fixed order."""

from golfcli.game.hole import View
from golfcli.game.moves import DISCARD, DRAW, KNOCK, PASS, TAKE, Move
from golfcli.game.rules import Rules
from golfcli.rl.places import most_places, seats_in_order, slots_by_place


def all_actions(rules: Rules, players: int) -> list[Move]:
    """An action is a move whose `slot` is a place, and whose `owner` counts on from the mover."""
    own, reaching = ["swap", "flip", "peek"], []
    if rules.powers:
        own.append("pick")
        reaching += ["look", "exchange"]
    if rules.multi_swap:
        own += ["claim", "replace"]
    if rules.snapping:
        own.append("give")
        reaching.append("snap")
    places = range(1, most_places(rules, players) + 1)
    return [
        *(DRAW, TAKE, DISCARD, KNOCK, PASS),
        *(Move(kind, place) for kind in own for place in places),
        *(
            Move(kind, place, ahead)
            for kind in reaching
            for ahead in range(players)
            for place in places
        ),
    ]


def legal_actions(view: View) -> list[Move]:
    """The action for each of `view.legal`."""
    seats = seats_in_order(view)
    slots = {owner: slots_by_place(view, owner) for owner in seats}

    def action(move: Move) -> Move:
        if move.slot is None:
            return move
        place = slots[move.owner or view.seat].index(move.slot) + 1
        return Move(move.kind, place, None if move.owner is None else seats.index(move.owner))

    return [action(move) for move in view.legal]
