"""Fixed numbers for the seats and slots of a table whose grids may shrink and grow."""

from golfcli.game.hole import View
from golfcli.game.rules import Rules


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
