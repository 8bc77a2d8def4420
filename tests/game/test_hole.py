"""Each rule of a hole, on stacked decks."""

from dataclasses import replace

import pytest

from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.hole import Hole
from golfcli.game.moves import Note
from golfcli.game.presets import PRESETS
from golfcli.game.rules import SIX_CARD
from tests.support import legal, play, stacked_hole

ANN, BO = "QH 3S 4S AC 5S 6S", "7H 8H 9H 7D 10H KH"
FAMILY = PRESETS["family-six"]


def opened(opening_cards=2, then="QS 2D 3D 4D 5D", **settings):
    """Ann is to move, and each player has flipped the lowest slots."""
    rules = replace(SIX_CARD, opening_cards=opening_cards, **settings)
    hole = stacked_hole(rules, ANN, BO, then=then)
    while hole.phase == "opening":
        hole.play(hole.legal[0])
    return hole


@pytest.mark.parametrize(("players", "stock"), [(2, 39), (3, 33), (4, 27), (5, 73), (10, 43)])
def test_the_stock_after_the_deal(players, stock):
    view = GameState(SIX_CARD, players, Deal("42").shuffle).hole_in_play().view()
    assert (view.stock, len(view.discards)) == (stock, 1)


def test_each_seat_makes_all_its_opening_flips_before_the_next_and_they_are_not_turns():
    hole = Hole(SIX_CARD, 2, 2, (0, 0, 0), Deal("42").shuffle)
    seats = []
    while hole.phase == "opening":
        seats.append(hole.seat)
        hole.play(hole.legal[0])
    assert seats == [2, 2, 3, 3, 1, 1]
    assert (hole.seat, hole.phase, hole.view().turns_left) == (2, "turn", 300)


@pytest.mark.parametrize(
    ("opening", "first", "left"),
    [
        ("flip", "flip 5", "flip 1, flip 2, flip 3, flip 4, flip 6"),
        ("peek", "peek 5", "peek 1, peek 2, peek 3, peek 4, peek 6"),
        ("peek-near", "peek 5", "peek 4, peek 6"),
    ],
)
def test_opening_moves_are_on_different_slots(opening, first, left):
    assert legal(play(stacked_hole(replace(SIX_CARD, opening=opening), ANN, BO), first)) == left


def test_with_no_opening_cards_play_starts_at_once():
    assert legal(stacked_hole(replace(SIX_CARD, opening_cards=0), ANN, BO)) == "draw, take"


def test_the_known_swap_pairs_the_queen_and_leaves_the_ace_on_the_pile():
    hole = play(opened(), "take, swap 4")
    assert hole.view().grids[0] == ("QH", "3S", "??", "QS", "??", "??")
    assert hole.view().discards == ("AC",)
    assert (hole.seat, hole.phase) == (2, "turn")


def test_a_taken_card_may_go_in_any_slot_but_not_back():
    assert legal(play(opened(), "take")) == "swap 1, swap 2, swap 3, swap 4, swap 5, swap 6"


def test_a_drawn_card_is_swapped_in_or_thrown_away():
    hole = play(opened(), "draw")
    assert legal(hole) == "swap 1, swap 2, swap 3, swap 4, swap 5, swap 6, discard"
    view = play(hole, "swap 1").view()
    assert (view.grids[0][0], view.discards, view.stock) == ("2D", ("QS", "QH"), 38)
    assert view.to_move == 2


@pytest.mark.parametrize(
    ("after_discard", "face_up", "moves"),
    [
        ("flip", 4, "flip 5, flip 6"),
        ("flip", 5, "flip 6"),
        ("may-flip", 4, "flip 5, flip 6, pass"),
        ("may-flip", 5, "flip 6, pass"),
        ("flip-unless-last", 4, "flip 5, flip 6"),
        ("flip-unless-last", 5, "flip 6, pass"),
        ("nothing", 4, "draw, take"),
    ],
)
def test_what_follows_a_discard(after_discard, face_up, moves):
    hole = play(opened(face_up, after_discard=after_discard), "draw, discard")
    assert legal(hole) == moves
    assert hole.view().discards == ("QS", "2D")


def test_a_pass_leaves_the_last_card_down_and_the_hole_open():
    view = play(opened(5, after_discard="may-flip"), "draw, discard, pass").view()
    assert (view.face_down[0], view.closed_by, view.to_move) == ((6,), None, 2)


@pytest.mark.parametrize("after_discard", ["flip", "may-flip"])
def test_with_no_face_down_card_a_discard_ends_the_turn(after_discard):
    hole = opened(5, ending="knock", after_discard=after_discard)
    play(hole, "take, swap 6, take, swap 1, draw, discard")
    assert (hole.seat, hole.phase, hole.view().closed_by) == (2, "turn", None)


def test_a_flip_as_a_whole_turn():
    hole = opened(4, flip_turn=True)
    assert legal(hole) == "draw, take, flip 5, flip 6"
    view = play(hole, "flip 5").view()
    assert (view.grids[0][4], view.stock, view.to_move) == ("5S", 39, 2)
    assert play(hole, "flip 5, flip 6").view().closed_by == 1


def test_a_new_card_lies_face_down_whatever_lay_there():
    hole = play(opened(swapped_in="down"), "draw, swap 1")
    assert hole.view().face_down[0] == (1, 3, 4, 5, 6)


def test_a_knock_may_be_the_first_turn_and_only_one_seat_knocks():
    hole = opened(ending="knock")
    assert legal(hole) == "draw, take, knock"
    assert legal(play(hole, "knock")) == "draw, take"
    assert hole.notes == [Note("closed", 1)]
    result = play(hole, "take, swap 1").result
    assert (result.end, result.closed_by, result.scores) == ("knock", 1, (29, 44))
    assert (hole.phase, hole.legal) == ("over", ())


def test_going_out_in_a_last_turn_does_not_close_the_hole_again():
    hole = play(opened(5), "take, swap 6, draw, discard, flip 6")
    assert (hole.result.end, hole.result.closed_by) == ("out", 1)


def test_without_last_turns_the_hole_ends_at_once():
    assert play(opened(5, last_turns=False), "take, swap 6").result.closed_by == 1


@pytest.mark.parametrize("players", range(2, 11))
def test_every_rival_moves_exactly_once_after_the_close(players):
    rules = replace(SIX_CARD, opening_cards=5)
    for closer in {1, 2, players}:
        hole = Hole(rules, 1, 1, (0,) * players, Deal("last").shuffle)
        while hole.phase == "opening":
            hole.play(hole.legal[0])
        while hole.seat != closer:
            play(hole, "take, swap 1")
        play(hole, "take, swap 6")
        moved = []
        while hole.result is None:
            moved.append(hole.seat)
            play(hole, "take, swap 6")
        assert moved == [*range(closer + 1, players + 1), *range(1, closer)]


def test_the_final_reveal_cancels_a_column():
    rules = replace(PRESETS["nine-card"], columns=1, opening_cards=2, ending="knock")
    hole = stacked_hole(replace(rules, last_turns=False), "7S 7H 7D", "AS 3S 4S")
    assert play(hole, "flip 1, flip 2, flip 1, flip 2, knock").result.scores == (0, 8)


def test_a_matched_column_leaves_first_row_first_on_top_of_the_card_swapped_out():
    hole = stacked_hole(FAMILY, ANN, BO, then="QS")
    play(hole, "flip 1, flip 2, flip 1, flip 2, take, swap 4")
    assert hole.view().discards == ("AC", "QH", "QS")
    assert hole.view().grids[0] == (None, "3S", "??", None, "??", "??")
    assert hole.notes == [Note("removed", 1, (1, 4), ("QH", "QS"))]
    assert legal(play(hole, "take, swap 2, take")) == "swap 2, swap 3, swap 5, swap 6"
    assert hole.notes == []


def test_a_column_leaves_in_the_opening_too():
    hole = play(stacked_hole(FAMILY, ANN, BO, then="QS"), "flip 1, flip 2, flip 4, flip 1")
    assert hole.view().discards == ("QS", "7H", "7D")


@pytest.mark.parametrize(
    ("grid", "moves", "settings"),
    [
        ("7S 3S 4S 7C 5S 6S", "flip 1, flip 2", {}),
        ("JK 3S 4S JK 5S 6S", "flip 1, flip 4", {}),
        ("7S 3S 4S 7C 5S 6S", "flip 1, flip 4", {"matched_column": "zero"}),
        ("7S 3S 4S 7C 5S 6S", "peek 1, peek 4", {"opening": "peek"}),
    ],
)
def test_a_column_stays_unless_face_up_and_removable(grid, moves, settings):
    hole = play(stacked_hole(replace(FAMILY, **settings), grid, BO), moves)
    assert hole.open_view().grids[0] == tuple(grid.split())


@pytest.mark.parametrize("ending", ["all-up", "knock"])
def test_a_seat_with_no_cards_has_gone_out(ending):
    rules = replace(FAMILY, columns=1, opening_cards=1, ending=ending)
    hole = stacked_hole(rules, "QH 3S", "7H 8H", then="QS")
    result = play(hole, "flip 1, flip 1, take, swap 2").result
    assert result[:4] == ("out", 1, ((None, None), ("7H", "8H")), (0, 15))


def test_an_empty_stock_is_made_anew_from_the_pile_without_its_top_card():
    deal = Deal("again")
    hole = Hole(
        replace(SIX_CARD, opening_cards=0, after_discard="nothing"), 4, 2, (0, 0), deal.shuffle
    )
    for round_ in (1, 2):
        while hole.stock:
            play(hole, "draw, discard")
        assert len(hole.reshuffles) == round_ - 1
        *pile, top = hole.view().discards
        new_stock = deal.shuffle(4, round_, pile)
        view = play(hole, "draw").open_view()
        assert (view.discards, [view.held, *hole.stock]) == ((top,), new_stock)
        assert (hole.reshuffles[-1], hole.notes) == (new_stock, [Note("reshuffled", hole.seat)])
        play(hole, "discard")


def test_a_hole_stops_at_the_turn_limit():
    hole = opened(turn_limit=2)
    for left in (4, 3, 2, 1):
        assert hole.view().turns_left == left
        play(hole, "take, swap 1")
    assert (hole.result.end, hole.result.closed_by) == ("limit", None)


@pytest.mark.parametrize(
    ("moves", "last_turns", "end"),
    [
        ("take, swap 1, take, swap 6", True, ("limit", 2)),
        ("take, swap 1, take, swap 6", False, ("out", 2)),
        ("take, swap 6, take, swap 1", True, ("out", 1)),
    ],
)
def test_the_limit_cuts_last_turns_short_but_a_close_on_that_very_turn_counts(
    moves, last_turns, end
):
    assert play(opened(5, turn_limit=1, last_turns=last_turns), moves).result[:2] == end


def test_last_turns_count_toward_the_limit():
    rules = replace(SIX_CARD, opening_cards=0, ending="knock", turn_limit=1)
    hole = Hole(rules, 1, 1, (0, 0, 0), Deal("42").shuffle)
    assert play(hole, "take, swap 1, knock, take, swap 1").result[:2] == ("limit", 2)
