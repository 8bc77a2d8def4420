"""A few words on why a move is good. The values decide; this only names what a person would see."""

from golfcli.bots.builtin.appraisal import appraiser_for
from golfcli.bots.builtin.basic_powers import card_at
from golfcli.game.cards import UNSEEN, Card, card_name, rank_of
from golfcli.game.hole import View
from golfcli.game.moves import Move, slot_of
from golfcli.game.scoring import cancels, column_slots

_ALWAYS = {
    "knock": "your hand is probably the lowest, and waiting lets the others catch up",
    "claim": "gets rid of equal cards at once",
    "replace": "gets rid of equal cards at once",
    "pick": "passes on a costly card",
    "give": "passes on a costly card",
    "snap": "gets rid of a card that you know to match",
}
_PASSING = {
    "flip": "keeping your cards face down gives you more turns to improve them",
    "snap": "no snap is both sure and worth making",
}


def reason_for(view: View, move: Move) -> str:
    if len(view.legal) == 1:
        return "it is the only move"
    if move.kind in _ALWAYS:
        return _ALWAYS[move.kind]
    if move.kind == "pass":
        return _PASSING.get(view.phase, "the power would not help you")
    explain = {"draw": _draw, "take": _take, "swap": _swap, "discard": _discard}
    return explain.get(move.kind, _uncover_or_exchange)(view, move)


def _draw(view: View, _: Move) -> str:
    if not view.discards:
        return "there is still time to lower your hand"
    return f"a new card is worth more to you than the {_rank_name(view.discards[-1])}"


def _take(view: View, _: Move) -> str:
    top = view.discards[-1]
    if any(_pairs(view, top, slot) for slot in range(1, len(view.grid) + 1)):
        return f"pairs your {_rank_name(top)}"
    return f"the {_rank_name(top)} is worth more to you than an average draw"


def _swap(view: View, move: Move) -> str:
    held, slot = view.held or UNSEEN, slot_of(move)
    leaving, points = card_at(view, move), view.rules.points
    closes = view.rules.swapped_in == "up" and slot in view.face_down[view.seat - 1]
    if _pairs(view, held, slot):
        return f"pairs your {_rank_name(held)}"
    if _could_go_out(view) and closes:
        return "goes out before the others can improve"
    if leaving != UNSEEN and points[leaving] > points[held]:
        return f"saves {points[leaving] - points[held]} on your {_rank_name(leaving)}"
    if _could_go_out(view):
        return _staying_in(view)
    if _next_player_wants(view, held):
        return f"keeps the {_rank_name(held)} from the next player, who could pair it"
    if leaving == UNSEEN:
        return f"the {_rank_name(held)} is a better bet than an unknown card"
    return f"the {_rank_name(held)} gives that column better chances"


def _discard(view: View, _: Move) -> str:
    held = view.held or UNSEEN
    if view.rules.power_of(held):
        return f"the {_rank_name(held)}'s power is worth more than the card"
    if _could_go_out(view) and view.rules.after_discard == "flip":
        return "goes out before the others can improve"
    return f"the {_rank_name(held)} improves nothing enough to keep it"


def _uncover_or_exchange(view: View, move: Move) -> str:
    card = card_at(view, move)
    if move.kind == "exchange":
        return "is the best card to hope for" if card == UNSEEN else f"wins the {_rank_name(card)}"
    if move.kind == "look":
        return (
            "shows you one of your own cards" if move.owner == view.seat else "shows a rival's card"
        )
    if all(view.grid[slot - 1] == UNSEEN for slot in column_slots(view.rules, slot_of(move))):
        return "opens a new column, which gives you one more rank to pair"
    return "leaves your most promising columns open"


def _staying_in(view: View) -> str:
    appraiser = appraiser_for(view.rules)
    worths = [appraiser.worth(grid) for grid in view.grids]
    ahead = worths[view.seat - 1] == min(worths)
    return "going out now risks the lead" if ahead else "going out now would leave you behind"


def _could_go_out(view: View) -> bool:
    open_hole = view.closed_by is None and view.rules.ending == "all-up"
    return open_hole and len(view.face_down[view.seat - 1]) == 1


def _pairs(view: View, card: Card, slot: int, seat: int | None = None) -> bool:
    """Whether the card, put in this slot, would join one of its rank in the column."""
    rules, grid = view.rules, view.grids[(seat or view.seat) - 1]
    if rules.matched_column == "count" or "columns" not in rules.matches:
        return False
    leaving = grid[slot - 1]
    if leaving is None or rank_of(leaving) == rank_of(card):
        return False
    return any(cancels(rules, (card, grid[other - 1])) for other in column_slots(rules, slot))


def _next_player_wants(view: View, card: Card) -> bool:
    seat = view.rivals[0]
    slots = range(1, len(view.grids[seat - 1]) + 1)
    return seat != view.closed_by and any(_pairs(view, card, slot, seat) for slot in slots)


def _rank_name(card: Card) -> str:
    return card_name(rank_of(card))
