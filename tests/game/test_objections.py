"""An illegal move changes nothing, and is told why."""

from dataclasses import replace

import pytest

from golfcli.game.errors import IllegalMoveError
from golfcli.game.objections import objection
from golfcli.game.presets import PRESETS
from tests.support import move, play, stacked_hole

SIX = "QH 3S 4S AC 5S 6S", "7H 8H 10H 7D JH KH"
FOUR = "AS 2S 3S 4S", "AH 2H 5H 6H"
FLIPS, PEEKS = "flip 1, flip 2, flip 1, flip 2", "peek 3, peek 4, peek 3, peek 4"


def position(preset, moves="", then="", **settings):
    rules = replace(PRESETS[preset], **settings)
    grids = ("1 2 3 3", "4 5 6 6") if rules.numbered else SIX if rules.slots == 6 else FOUR
    return lambda: (
        play(stacked_hole(rules, *grids, then=then), moves)
        if moves
        else (stacked_hole(rules, *grids, then=then))
    )


DEALT = position("six-card")
TURN = position("six-card", FLIPS)
TAKEN = position("six-card", f"{FLIPS}, take", "9H")
DRAWN = position("six-card", f"{FLIPS}, draw")
THROWN = position("six-card", f"{FLIPS}, draw, discard")
MAY_FLIP = position("six-card", f"{FLIPS}, draw, discard", after_discard="may-flip")
REMOVED = position("family-six", f"{FLIPS}, take, swap 4, take, swap 2, take", "QS")
PEEKED = position("family-four", "peek 3")
KNOCKED = position("four-card", f"{PEEKS}, knock")
OVER = position("four-card", f"{PEEKS}, knock, take, swap 1")
NO_PILE = position("cambio", PEEKS)
LOOK = position("cambio", f"{PEEKS}, draw, discard", "9C")
LOOKED = position("cambio", f"{PEEKS}, draw, discard, look 2 1", "KC")
GIVE = position("cambio", f"{PEEKS}, draw, discard, snap 2 3", "5C")
CLAIMED = position("cabo", f"{PEEKS}, draw, claim 3")
NO_STOCK = position(
    "cabo",
    f"{PEEKS}, draw, discard, snap 1 1, pass",
    "7 8",
    numbered={"1": 1, "2": 1, "3": 2, "4": 1, "5": 1, "6": 2, "7": 1, "8": 1},
    powers={},
    snapping=True,
    start_discard=False,
)
LOOK_AT_FLIPPED = position(
    "six-card", f"{FLIPS}, draw, discard, flip 3", "KS 9C", powers={"9": "look-other"}
)


@pytest.mark.parametrize(
    ("set_up", "tried", "sentence"),
    [
        (DEALT, "draw", "seat 1 must first flip an opening card"),
        (DEALT, "peek 1", "these rules have no peeking: opening cards are flipped"),
        (PEEKED, "flip 1", "seat 1 must first peek at an opening card"),
        (PEEKED, "peek 1", "peek slot 1: it is not in the nearest row; the choice is slot 4"),
        (PEEKED, "peek 3", "peek slot 3: that card has already been chosen; the choice is slot 4"),
        (TURN, "swap 1", "seat 1 must start the turn with draw or take"),
        (TURN, "knock", "no knocking: a hole closes when a player has every card face up"),
        (TURN, "draw 3", "seat 1 must give that move in the form 'draw'"),
        (TAKEN, "discard", "seat 1 took the 9 of hearts from the discard pile and must swap it in"),
        (TAKEN, "swap", "seat 1 must give that move in the form 'swap 1'"),
        (TAKEN, "swap 2 1", "seat 1 must give that move in the form 'swap 1'"),
        (TAKEN, "swap 7", "there is no such slot; the choice is slot 1, 2, 3, 4, 5 or 6"),
        (TAKEN, "swap 0", "there is no such slot; the choice is slot 1, 2, 3, 4, 5 or 6"),
        (DRAWN, "take", "seat 1 drew a card from the stock and must swap it in or discard it"),
        (THROWN, "pass", "seat 1 threw the drawn card away and must flip a face-down card"),
        (THROWN, "flip 2", "that card is already face up; the choice is slot 3, 4, 5 or 6"),
        (MAY_FLIP, "draw", "and must flip a face-down card or pass"),
        (REMOVED, "swap 1", "swap slot 1: that slot is empty; the choice is slot 2, 3, 5 or 6"),
        (KNOCKED, "knock", "seat 2 cannot knock: the hole is already closed"),
        (OVER, "draw", "the hole is over"),
        (NO_PILE, "take", "seat 1 cannot take: the discard pile is empty"),
        (NO_PILE, "snap 1 1", "seat 1 must start the turn with draw or knock"),
        (NO_STOCK, "draw", "seat 2 cannot draw: no card is left to draw"),
        (LOOK, "look 1 1", "seat 1 cannot reach seat 1 with that move, only seat 2"),
        (LOOK, "look 9 1", "seat 1 cannot reach seat 9 with that move, only seat 2"),
        (LOOK, "look 1", "seat 1 must give that move in the form 'look 2 1'"),
        (LOOK, "draw", "seat 1 may only look or pass now"),
        (LOOKED, "look 2 1", "that card has already been chosen; the choice is slot 2, 3 or 4"),
        (LOOK_AT_FLIPPED, "look 2 1", "is already face up; the choice is slot 3, 4, 5 or 6"),
        (GIVE, "pass", "seat 1 must give now"),
        (CLAIMED, "discard", "seat 1 must replace or claim now"),
        (CLAIMED, "replace 3", "that card has already been chosen; the choice is slot 1, 2 or 4"),
        (CLAIMED, "snap 1 1", "these rules have no snap move"),
        *[
            (TURN, f"{kind} 1", f"these rules have no {kind} move")
            for kind in ("look", "pick", "exchange", "claim", "replace", "snap", "give")
        ],
    ],
)
def test_an_illegal_move_is_told_why_and_changes_nothing(set_up, tried, sentence):
    hole = set_up()
    before = hole.view(hole.seat), hole.open_view(), list(hole.notes)
    with pytest.raises(IllegalMoveError) as refusal:
        hole.play(move(tried))
    assert str(refusal.value).endswith(sentence)
    assert (hole.view(hole.seat), hole.open_view(), list(hole.notes)) == before


def test_an_objection_can_name_the_player():
    assert objection(TAKEN().view(1), move("discard"), "Ann") == (
        "Ann took the 9 of hearts from the discard pile and must swap it in"
    )
