"""Fixed numbers for the seats and slots of a table whose grids may shrink and grow."""

from golfcli.game.hole import View
from golfcli.game.rules import Rules


def seats_in_order(view: View) -> tuple[int, ...]:
    """The viewer first, so that one policy can sit anywhere."""
    return (view.seat, *view.rivals)


def most_places(rules: Rules, players: int) -> int:
    """Room for every card that one grid can ever hold. Only a wrong snap adds a card."""
    penalties = min(len(rules.deck(players)), rules.turn_limit * players) if rules.snapping else 0
    return rules.slots + penalties


def slots_by_place(view: View, owner: int) -> list[int]:
    """A dealt slot keeps its place. Penalty cards close ranks, as their slots are never reused."""
    dealt = view.rules.slots
    return [
        slot
        for slot, card in enumerate(view.grids[owner - 1], 1)
        if slot <= dealt or card is not None or (owner, slot) in view.chosen
    ]
