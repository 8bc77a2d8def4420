"""The phases of a hole, in the order of play.

Each phase has one function that lists a seat's legal moves, and one that makes the chosen move and
goes on to the next decision. `PHASES`, at the end, pairs them up.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from golfcli.game import multi_swap, powers, snapping
from golfcli.game.board import Board
from golfcli.game.moves import (
    DISCARD,
    DRAW,
    KNOCK,
    TAKE,
    Move,
    Note,
    Phase,
    flips_after_discard,
    moves_on,
    slot_of,
)
from golfcli.game.position import EVERYONE
from golfcli.game.result import score_hole
from golfcli.game.scoring import leaving_lines
from golfcli.game.standings import first_turn

_DRAW_OR_TAKE = (DRAW, TAKE)


def ask(board: Board, seat: int, phase: Phase) -> bool:
    """Make this the decision that is due, unless the seat has no move in that phase."""
    legal = PHASES[phase].legal(board, seat)
    if not legal:
        return False
    board.seat, board.phase, board.legal = seat, phase, legal
    return True


# The opening: each seat in turn flips or peeks at its opening cards.


def start_opening(board: Board, seat: int) -> None:
    """Ask this seat, or the next that has still to open. After the last, start the turns."""
    while not ask(board, seat, "opening"):
        seat = seat % len(board.totals) + 1
        if seat == board.first:
            last_closer = board.carryover.last_closer
            board.turn_of = first_turn(board.rules, seat, board.shown, last_closer)
            ask(board, board.turn_of, "turn")
            return


def _opening_moves(board: Board, seat: int) -> tuple[Move, ...]:
    rules, slots = board.rules, board.face_down[seat - 1]
    if rules.opening != "flip":
        seen = [slot for (owner, slot), _ in board.known if owner == seat]
        slots = tuple([slot for slot in slots if slot not in seen])
    if rules.slots - len(slots) >= rules.opening_cards:
        return ()
    if rules.opening == "peek-near":
        slots = tuple(slot for slot in slots if slot > rules.slots - rules.columns)
    return moves_on("flip" if rules.opening == "flip" else "peek", slots)


def _open(board: Board, move: Move) -> None:
    seat = board.seat
    if move.kind == "flip":
        _flip(board, move)
    else:
        board.record(move, board.show_in_place(seat, slot_of(move), seat))
    start_opening(board, seat)


# The start of a turn: draw, take, knock, or flip a card as the whole turn.


def _turn_moves(board: Board, seat: int) -> tuple[Move, ...]:
    moves: tuple[Move, ...] = _DRAW_OR_TAKE
    if not board.pile or board.next_card == len(board.faces):
        moves = (DRAW,) * board.can_draw() + (TAKE,) * bool(board.pile)
    if board.rules.ending == "knock" and board.closed_by is None:
        moves += (KNOCK,)
    if board.rules.flip_turn:
        moves += moves_on("flip", board.face_down[seat - 1])
    return moves


def _turn(board: Board, move: Move) -> None:
    seat, kind = board.seat, move.kind
    if kind == "draw":
        board.held = number = board.draw()
        board.record(move, board.show(number, seat))
    elif kind == "take":
        board.record(move, board.discards[-1])
        board.held = board.take()
    elif kind == "knock":
        board.record(move)
        board.close(seat, "knock")
        return _end_turn(board)
    else:
        _flip(board, move)
        return _end_turn(board)
    board.phase, board.legal = "place", _place_moves(board, seat)


# Placing the held card: swap it in, throw it away, or start a multiple swap.


def _place_moves(board: Board, seat: int) -> tuple[Move, ...]:
    drawn = board.held is not None and board.seen_by[board.held] != EVERYONE
    moves = _swaps(board.filled[seat - 1])[drawn]
    return moves + multi_swap.claims(board, seat) if board.rules.multi_swap else moves


@lru_cache(maxsize=4096)
def _swaps(slots: tuple[int, ...]) -> tuple[tuple[Move, ...], tuple[Move, ...]]:
    """Return the moves for a taken card, then those for a drawn card."""
    swaps = moves_on("swap", slots)
    return swaps, (*swaps, DISCARD)


def _place(board: Board, move: Move) -> None:
    seat, slot, rules = board.seat, move.slot, board.rules
    if slot is None:
        card = board.discard(board.release_held())
        board.record(move, card)
        board.power = rules.power_of(card) if rules.powers else None
        if not ask(board, seat, "flip"):
            _go_on_with_power(board)
    elif move.kind == "swap":
        board.record(move, board.swap(seat, slot))
        if rules.matched_column == "remove":
            _remove_matches(board, slot)
        if rules.snapping:
            _start_snapping(board)
        else:
            _end_turn(board)
    else:
        _claim(board, move)


def _claim(board: Board, move: Move) -> None:
    if move.kind == "claim":
        multi_swap.claim(board, move)
        ask(board, board.seat, "claim")
    else:
        multi_swap.replace(board, move)
        _start_snapping(board)


# The flip that follows throwing a stock card away.


def _flip_moves(board: Board, seat: int) -> tuple[Move, ...]:
    return flips_after_discard(board.rules, board.face_down[seat - 1])


def _flip_or_pass(board: Board, move: Move) -> None:
    if move.kind == "pass":
        board.record(move)
    else:
        _flip(board, move)
    _go_on_with_power(board)


def _flip(board: Board, move: Move) -> None:
    seat, slot = board.seat, slot_of(move)
    board.record(move, board.put_face_up(seat, slot, board.card_at(seat, slot)))
    if board.rules.matched_column == "remove":
        _remove_matches(board, slot)


def _remove_matches(board: Board, changed_slot: int) -> None:
    seat = board.seat
    for slots in leaving_lines(board.rules, board.face_up_cards(seat), changed_slot):
        cards = tuple(board.discard(board.lift(seat, slot)[0]) for slot in slots)
        board.note(Note("removed", seat, slots, cards))


# The thrown card's power: its looks, then its exchange. `pass` declines whatever is left of it.


def _go_on_with_power(board: Board) -> None:
    seat = board.seat
    if not (board.power and (ask(board, seat, "look") or ask(board, seat, "pick"))):
        _start_snapping(board)


def _use_power(board: Board, move: Move) -> None:
    if move.kind == "pass":
        board.record(move)
        _start_snapping(board)
    elif move.kind == "look":
        powers.look(board, move)
        _go_on_with_power(board)
    elif move.kind == "pick":
        powers.pick(board, move)
        ask(board, board.seat, "exchange")
    else:
        powers.exchange(board, move)
        _start_snapping(board)


# Snapping: each seat in turn, starting with the discarder, until one snaps the right card.


def _start_snapping(board: Board) -> None:
    if board.power:
        board.power, board.looked = None, ()
    if board.rules.snapping:
        _ask_to_snap(board, board.seats_from(board.turn_of))
    else:
        _end_turn(board)


def _ask_to_snap(board: Board, seats: tuple[int, ...]) -> None:
    for seat in seats:
        if ask(board, seat, "snap"):
            return
    _end_turn(board)


def _snap(board: Board, move: Move) -> None:
    if move.kind == "pass":
        board.record(move)
    elif snapping.snap(board, move):
        if not ask(board, board.seat, "give"):
            _end_snapping(board)
        return
    seats = board.seats_from(board.turn_of)
    _ask_to_snap(board, seats[seats.index(board.seat) + 1 :])


def _give(board: Board, move: Move) -> None:
    snapping.give(board, move)
    _end_snapping(board)


def _end_snapping(board: Board) -> None:
    if not board.filled[board.seat - 1]:
        board.close(board.seat, "out")
    _end_turn(board)


# The end of a turn, and of the hole.


def _end_turn(board: Board) -> None:
    seat = board.turn_of
    board.turns_left -= 1
    if not (board.face_down if board.rules.ending == "all-up" else board.filled)[seat - 1]:
        board.close(seat, "out")
    next_seat = seat % len(board.totals) + 1 if board.closed_by is None else _next_last_turn(board)
    if next_seat and board.turns_left:
        board.seat = board.turn_of = next_seat
        board.phase, board.legal = "turn", _turn_moves(board, next_seat)
        return
    if next_seat:
        board.end, board.has_details = "limit", True
    finish(board)


def _next_last_turn(board: Board) -> int | None:
    """Return the next seat that is due a last turn. A seat with no cards left takes none."""
    if not board.rules.last_turns:
        return None
    seat = board.turn_of
    just_closed = board.notes and board.notes[-1].kind == "closed"
    while seat != board.last_seat or just_closed:
        seat, just_closed = seat % len(board.totals) + 1, False
        if seat != board.closed_by and board.filled[seat - 1]:
            return seat
    return None


def finish(board: Board) -> None:
    """Turn every card over and score the hole."""
    board.phase, board.legal = "over", ()
    layouts = list(map(board.final_cards, board.seats_from(1)))
    already_reset = board.carryover.already_reset
    board.result = score_hole(
        board.rules, layouts, board.end, board.closed_by, board.totals, already_reset
    )


@dataclass(frozen=True, slots=True)
class PhaseRules:
    legal: Callable[[Board, int], tuple[Move, ...]]
    play: Callable[[Board, Move], None]


PHASES: dict[Phase, PhaseRules] = {
    "opening": PhaseRules(_opening_moves, _open),
    "turn": PhaseRules(_turn_moves, _turn),
    "place": PhaseRules(_place_moves, _place),
    "claim": PhaseRules(multi_swap.claim_moves, _claim),
    "flip": PhaseRules(_flip_moves, _flip_or_pass),
    "look": PhaseRules(powers.look_moves, _use_power),
    "pick": PhaseRules(powers.pick_moves, _use_power),
    "exchange": PhaseRules(powers.exchange_moves, _use_power),
    "snap": PhaseRules(snapping.snap_moves, _snap),
    "give": PhaseRules(snapping.give_moves, _give),
}
