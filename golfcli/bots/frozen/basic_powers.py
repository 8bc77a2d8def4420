"""How `basic` uses powers: it learns its own cards, passes bad ones on, and never guesses."""

from collections import defaultdict

from golfcli.bots.frozen.appraisal import Appraiser
from golfcli.game.cards import UNSEEN, Card, rank_of
from golfcli.game.hole import View
from golfcli.game.moves import PASS, Move, slot_of
from golfcli.game.multi_swap import MOST_CARDS
from golfcli.game.powers import unprotected_rivals


def choose(view: View, appraiser: Appraiser) -> Move:
    """Return the move for a look, an exchange, a snap or a multiple swap that is under way."""

    def worth(move: Move) -> int:
        return appraiser.card_worth(appraiser.kind_of(card_at(view, move)))

    moves = [move for move in view.legal if move != PASS]
    if view.phase == "look":
        unseen = [move for move in moves if card_at(view, move) == UNSEEN]
        return min(unseen, key=lambda move: move.owner != view.seat, default=moves[0])
    if view.phase == "pick":
        worst = max(moves, key=worth)
        return worst if worth(worst) > _lowest_rival_card(view, appraiser) else PASS
    if view.phase == "exchange":
        return min(moves, key=worth)
    if view.phase == "give":
        return max(moves, key=worth)
    if view.phase == "snap":
        top = rank_of(view.discards[-1])
        sure = [move for move in moves if rank_of(card_at(view, move)) == top]
        return max(sure, key=worth) if sure and max(map(worth, sure)) >= 0 else PASS
    return continue_claim(view)


def start_claim(view: View, appraiser: Appraiser, gain_to_beat: int) -> Move | None:
    """Return the first move of a multiple swap that gains more than this, if there is one."""
    held = appraiser.card_worth(appraiser.kind_of(view.held or UNSEEN))
    best, best_gain = None, max(gain_to_beat, 0)
    for slots in equal_cards(view):
        cards = [view.grid[slot - 1] or UNSEEN for slot in slots]
        gain = sum(appraiser.card_worth(appraiser.kind_of(card)) for card in cards) - held
        if gain > best_gain:
            best, best_gain = Move("claim", slots[0]), gain
    return best


def continue_claim(view: View) -> Move:
    """Return the next move of a multiple swap: the next card known to equal the first."""
    claimed = [slot for _, slot in view.chosen]
    equal = next((slots for slots in equal_cards(view) if claimed[0] in slots), [])
    rest = [slot for slot in equal if slot not in claimed]
    move = Move("claim" if len(rest) > 1 else "replace", rest[0]) if rest else view.legal[0]
    return move if move in view.legal else view.legal[0]


def equal_cards(view: View) -> list[list[int]]:
    """Return the slots of each group of the seat's cards that it knows to share a rank."""
    by_rank = defaultdict(list)
    for slot, card in enumerate(view.grid, 1):
        if card is not None and card != UNSEEN:
            by_rank[rank_of(card)].append(slot)
    return [slots[:MOST_CARDS] for slots in by_rank.values() if len(slots) > 1]


def card_at(view: View, move: Move) -> Card:
    """Return the card in the slot that a move names, or `UNSEEN` if the seat has not seen it."""
    return view.grids[(move.owner or view.seat) - 1][slot_of(move) - 1] or UNSEEN


def _lowest_rival_card(view: View, appraiser: Appraiser) -> int:
    grids = (appraiser.kinds_in(view.grids[seat - 1]) for seat in unprotected_rivals(view))
    return min(appraiser.card_worth(kind) for grid in grids for kind in grid if kind)
