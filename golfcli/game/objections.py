"""Why a move is illegal, in a sentence. It works from a view, so it cannot give a card away."""

from numbers import Real

from golfcli.game.cards import UNSEEN, card_name
from golfcli.game.moves import DISCARD, MOVE_KINDS, PASS, Move
from golfcli.game.position import Position
from golfcli.game.text import listed


def objection(view: Position, move: Move, name: str | None = None) -> str:
    """Say why the seat to move, whose view this is, may not make the move. `name` may be "you"."""
    who = name or f"seat {view.seat}"
    if view.phase == "over":
        return "the hole is over"
    numbers = (move.slot, move.owner)
    if not isinstance(move.kind, str) or not all(isinstance(n, Real | None) for n in numbers):
        return "a Move has its kind as text and its slot as a number, as in Move('swap', 4)"
    if any(legal.kind == move.kind for legal in view.legal):
        return _wrong_slot(view, move, who)
    return _not_in_these_rules(view, move) or _unavailable(view, move, who) or duty(view, who)


def duty(view: Position, who: str) -> str:
    """Say what the seat to move must do now."""
    kinds = list(dict.fromkeys(legal.kind for legal in view.legal))
    may = "may only" if PASS in view.legal else "must"
    if view.phase == "opening":
        return f"{who} must first {'flip' if 'flip' in kinds else 'peek at'} an opening card"
    if view.phase == "place" and DISCARD in view.legal:
        return f"{who} drew a card from the stock and must swap it in or discard it"
    if view.phase == "place":
        card = card_name(view.held or UNSEEN)
        return f"{who} took the {card} from the discard pile and must swap it in"
    if view.phase == "flip":
        choice = " or pass" if PASS in view.legal else ""
        return f"{who} threw the drawn card away and must flip a face-down card{choice}"
    if view.phase == "turn":
        return f"{who} must start the turn with {listed(kinds, 'or')}"
    return f"{who} {may} {listed(kinds, 'or')} now"


def _not_in_these_rules(view: Position, move: Move) -> str | None:
    rules = view.rules
    if move.kind == "knock" and rules.ending != "knock":
        return "these rules have no knocking: a hole closes when a player has every card face up"
    if move.kind == "peek" and rules.opening == "flip":
        return "these rules have no peeking: opening cards are flipped"
    feature = MOVE_KINDS[move.kind].feature if move.kind in MOVE_KINDS else None
    if feature and feature not in rules.features:
        return f"these rules have no {move.kind} move"
    return None


def _unavailable(view: Position, move: Move, who: str) -> str | None:
    reasons = {
        "knock": "the hole is already closed",
        "take": "the discard pile is empty",
        "draw": "no card is left to draw",
    }
    if view.phase == "turn" and move.kind in reasons:
        return f"{who} cannot {move.kind}: {reasons[move.kind]}"
    return None


def _wrong_slot(view: Position, move: Move, who: str) -> str:
    like_it = [legal for legal in view.legal if legal.kind == move.kind]
    if (move.slot is None, move.owner is None) != (
        like_it[0].slot is None,
        like_it[0].owner is None,
    ):
        return f"{who} must give that move in the form '{like_it[0]}'"
    slots = [legal.slot for legal in like_it if legal.owner == move.owner]
    if not slots:
        seats = listed(dict.fromkeys(legal.owner for legal in like_it), "or")
        return f"{who} cannot reach seat {move.owner} with that move, only seat {seats}"
    return (
        f"{who} cannot {move.kind} slot {move.slot}: {_slot_trouble(view, move)}; "
        f"the choice is slot {listed(slots, 'or')}"
    )


def _slot_trouble(view: Position, move: Move) -> str:
    owner, slot = int(move.owner or view.seat), move.slot  # a bot may give 2.0 for 2
    grid = view.grids[owner - 1]
    if slot not in range(1, len(grid) + 1) or slot is None:
        return "there is no such slot"
    slot = int(slot)
    if grid[slot - 1] is None:
        return "that slot is empty"
    if move.kind in ("flip", "look") and slot not in view.face_down[owner - 1]:
        return "that card is already face up"
    if view.rules.opening == "peek-near" and move.kind == "peek" and grid[slot - 1] == UNSEEN:
        return "it is not in the nearest row"
    return "that card has already been chosen"
