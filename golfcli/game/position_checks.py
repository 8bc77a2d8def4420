"""Refuses a typed position that play cannot lead to. `sampling.py` checks it against the deck."""

from collections.abc import Iterator

from golfcli.game.cards import UNSEEN
from golfcli.game.errors import GolfError
from golfcli.game.multi_swap import MOST_CARDS
from golfcli.game.position import IN_HAND, Position
from golfcli.game.powers import POWER_PHASES, STEPS
from golfcli.game.scoring import column_slots, leaving_lines
from golfcli.game.text import counted

_CHOSEN = {
    "claim": f"the 1 to {MOST_CARDS - 1} cards claimed so far, as in 'chosen 1.2 1.3'",
    "exchange": "the one card that the mover picked, as in 'chosen 1.3'",
    "give": "the one gap that the snap left, as in 'chosen 2.3'",
}


def check_possible(view: Position) -> None:
    """Raise `GolfError` with the first reason why the position cannot arise."""
    checks = (
        _phase_faults,
        _chosen_faults,
        _grid_faults,
        _face_up_faults,
        _closing_faults,
        _memory_faults,
        _earlier_hole_faults,
    )
    for check in checks:
        for fault in check(view):
            raise GolfError(f"that position cannot arise: {fault}")


def _phase_faults(view: Position) -> Iterator[str]:
    rules, phase, details = view.rules, view.phase, view.details
    if (view.held is not None) != (phase in ("place", "claim")):
        yield f"the mover holds {'no' if view.held else 'a'} card in the phase '{phase}'"
    if view.held and (view.held != UNSEEN) != (details.taken or view.seat == view.to_move):
        yield "only the mover sees a drawn card, and everyone sees a taken one"
    if view.stock < 0:
        yield "it has more cards than the deck"
    if UNSEEN in view.discards:
        yield "everyone has seen the cards in the pile; name them, or leave them out"
    if phase in (*POWER_PHASES, "snap", "give") and not view.discards:
        yield f"the phase '{phase}' follows a discard, but the pile is empty"
    needs = {"claim": rules.multi_swap, "snap": rules.snapping, "give": rules.snapping}
    if not needs.get(phase, True) or (details.power and details.power not in rules.powers.values()):
        yield f"these rules have no {details.power or phase}"
    if details.power and phase not in POWER_PHASES:
        yield f"no power is in use in the phase '{phase}'"
    if details.looked and not details.power:
        yield "'looked' is for a power that is in use"
    if phase == "exchange" and not (details.power and STEPS[details.power].exchange):
        yield "the card on the pile has no power to exchange"
    if details.discarder and phase not in ("snap", "give"):
        yield "only a round of snapping has a discarder"
    if phase == "opening" and (view.closed_by or len(view.discards) > rules.slots * view.players):
        yield "the opening comes before any turn"


def _chosen_faults(view: Position) -> Iterator[str]:
    """Check the cards singled out: the mover's own, or after a snap the gap in a rival's grid."""
    most = {"claim": MOST_CARDS - 1, "exchange": 1, "give": 1}.get(view.phase, 0)
    if view.chosen and not most:
        yield f"'chosen' needs the phase claim, exchange or give, not '{view.phase}'"
    if most and not 1 <= len(set(view.chosen)) == len(view.chosen) <= most:
        yield f"the phase '{view.phase}' needs {_CHOSEN[view.phase]}"
    for owner, slot in view.chosen:
        own, filled = owner == view.to_move, view.grids[owner - 1][slot - 1] is not None
        if not own == filled == (view.phase != "give"):
            yield f"slot {slot} of grid {_grid(view, owner)} cannot have been chosen"


def _grid_faults(view: Position) -> Iterator[str]:
    rules = view.rules
    if rules.cards_leave_singly:
        return
    for owner, grid in enumerate(view.grids, 1):
        empty = {slot for slot, card in enumerate(grid, 1) if card is None}
        if empty and rules.matched_column != "remove":
            yield f"grid {_grid(view, owner)} has an empty slot, but no card leaves in these rules"
        if not rules.rows_leave and any(set(column_slots(rules, at)) - empty for at in empty):
            yield f"grid {_grid(view, owner)} lacks part of a column, which leaves as a whole"
        face_down = view.face_down[owner - 1]
        face_up = [UNSEEN if slot in face_down else card for slot, card in enumerate(grid, 1)]
        columns = () if rules.powers else range(1, rules.columns + 1)  # an exchange removes nothing
        if any(leaving_lines(rules, face_up, column) for column in columns):
            yield f"grid {_grid(view, owner)} has a match that would have left; write - for it"


def _face_up_faults(view: Position) -> Iterator[str]:
    """Check that no more cards are face up than the rules can have turned."""
    rules = view.rules
    if rules.turns_cards_up:
        return
    in_grids = sum(card is not None for grid in view.grids for card in grid)
    face_up = in_grids - sum(map(len, view.face_down))
    fix = "write a face-down card that the mover has seen in brackets, like (7)"
    flips = rules.opening_cards if rules.opening == "flip" else 0
    if face_up and not flips:
        yield f"no card lies face up in these rules; {fix}"
    if face_up > flips * view.players:
        yield f"each player turns up only {counted(flips, 'card')} in these rules; {fix}"


def _closing_faults(view: Position) -> Iterator[str]:
    rules, closer = view.rules, view.closed_by
    if (view.details.last_seat or view.details.end) and not closer:
        yield "'last' and 'end' need 'closed'"
    if view.phase == "over":
        return
    if closer and not rules.last_turns:
        yield "in these rules a hole ends as soon as it is closed"
    if closer == (view.details.discarder or view.to_move):
        yield "the player who closed the hole takes no further turn"
    if not any(view.grids[view.to_move - 1]) and view.phase in ("turn", "place"):
        yield "the mover has no cards left"
    if rules.ending == "all-up" and not rules.features:
        for owner, face_down in enumerate(view.face_down, 1):
            number = _grid(view, owner)
            if owner == closer and face_down:
                yield f"grid {number} cannot have closed the hole with a card face down"
            if not (face_down or closer or view.phase == "opening"):
                yield f"grid {number} is all face up, so the hole is closed; add 'closed {number}'"


def _memory_faults(view: Position) -> Iterator[str]:
    for (owner, slot), seats in view.details.known:
        where = f"slot {slot} of grid {_grid(view, owner)}"
        if slot not in view.face_down[owner - 1]:
            yield f"'knows' is for face-down cards, and {where} has none"
        if seats >> view.seat & 1 and view.grids[owner - 1][slot - 1] == UNSEEN:
            yield f"the viewer has seen {where}; write that card in brackets"
    spots = [spot for reshuffle in view.details.reshuffles for spot in reshuffle.spots]
    for owner, slot in spots:
        hidden = view.held if (owner, slot) == IN_HAND else slot in view.face_down[owner - 1]
        if not hidden or spots.count((owner, slot)) > 1:
            yield "each place after 'at' must hold a different hidden card"


def _earlier_hole_faults(view: Position) -> Iterator[str]:
    rules, carryover = view.rules, view.details.carryover
    if rules.target is not None and max(view.totals) >= rules.target:
        yield f"the game ends once a total reaches {rules.target}; give the totals before this hole"
    if carryover.already_reset and not rules.reset_once:
        yield "'reset' is only for rules with reset_once; leave it out"
    if carryover.last_closer and rules.first_turn != "closer":
        yield "'last-closer' is only for rules with first_turn: closer; leave it out"


def _grid(view: Position, seat: int) -> int:
    """Return the number that the text gives to this seat's grid."""
    return (seat - view.to_move) % view.players + 1
