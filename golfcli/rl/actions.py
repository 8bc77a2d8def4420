"""Every move that a rule set can ever offer, in a fixed order.

Grids may shrink and grow, so actions and observations name a card by its place, not its slot.
"""

from collections.abc import Sequence

from golfcli.game.hole import View
from golfcli.game.moves import MOVE_KINDS, Move
from golfcli.game.rules import FEATURES, Rules


def most_places(rules: Rules, players: int) -> int:
    """Return the most cards that one grid can ever hold. Only a wrong snap adds a card."""
    penalties = min(len(rules.deck(players)), rules.turn_limit * players) if rules.snapping else 0
    return rules.slots + penalties


def slots_by_place(view: View, owner: int) -> list[int]:
    """Return the slot that is in each place of a grid.

    A dealt slot keeps its place. A penalty card's slot is never reused, so slot numbers have no
    limit; the later penalty cards move up a place when one leaves.
    """
    dealt = view.rules.slots
    return [
        slot
        for slot, card in enumerate(view.grids[owner - 1], 1)
        if slot <= dealt or card is not None or (owner, slot) in view.chosen
    ]


def all_actions(rules: Rules, players: int) -> list[Move]:
    """Return the actions in the order of their numbers.

    An action is a move whose `slot` is a place, and whose `owner` counts on from the mover.
    """
    places = range(1, most_places(rules, players) + 1)
    # Trained policies depend on this order: by shape, then by feature, then as in the table.
    features = (None, *FEATURES)
    kinds = sorted(
        (kind for kind, shape in MOVE_KINDS.items() if shape.feature in (None, *rules.features)),
        key=lambda kind: (*MOVE_KINDS[kind][:2], features.index(MOVE_KINDS[kind].feature)),
    )
    return [
        Move(kind, place, ahead)
        for kind in kinds
        for ahead in (range(players) if MOVE_KINDS[kind].owner else [None])
        for place in (places if MOVE_KINDS[kind].slot else [None])
    ]


def legal_actions(view: View) -> Sequence[Move]:
    """Return the action for each of `view.legal`."""
    if not view.rules.features:  # every slot is its own place, and no move has an owner
        return view.legal
    seats = (view.seat, *view.rivals)
    slots = {owner: slots_by_place(view, owner) for owner in seats}

    def action(move: Move) -> Move:
        if move.slot is None:
            return move
        place = slots[move.owner or view.seat].index(move.slot) + 1
        return Move(move.kind, place, None if move.owner is None else seats.index(move.owner))

    return [action(move) for move in view.legal]
