"""Each sentence of the rules of Cambio, on stacked decks, and powers under other rules."""

from collections import Counter
from dataclasses import replace

import pytest

from golfcli.game.moves import Note
from golfcli.game.presets import PRESETS
from golfcli.game.result import score_hole
from golfcli.game.standings import Standings
from tests.support import legal, play, stacked_hole

CAMBIO = PRESETS["cambio"]
GRIDS = "AS 2S 3S 4S", "AH 2H 5H 6H", "AD 3D 5D KD"
NOBODY_SNAPS = "pass, pass, pass"


def owners(hole):
    return {move.owner for move in hole.legal} - {None}


def dealt(then, grids=GRIDS, **settings):
    """Each seat has peeked at slots 1 and 2. Seat 1 is to move."""
    hole = stacked_hole(replace(CAMBIO, **settings), *grids, then=then)
    return play(hole, ", ".join(["peek 1, peek 2"] * len(grids)))


def test_the_deck_and_its_values():
    deck = CAMBIO.deck(10)
    assert (len(deck), len(set(deck)), deck.count("JK")) == (54, 53, 2)
    cards = ["AS", "2H", "9D", "10C", "JS", "QH", "JK", "KS", "KC", "KH", "KD"]
    assert [CAMBIO.points[card] for card in cards] == [1, 2, 9, 10, 10, 10, 0, -2, -2, 25, 25]


def test_four_cards_face_down_a_peek_at_two_and_an_empty_pile():
    view = dealt("").view(1)
    assert (view.grid, view.discards, view.stock) == (("AS", "2S", "??", "??"), (), 42)
    assert ", ".join(map(str, view.legal)) == "draw, knock"


def test_there_is_no_multiple_swap():
    assert legal(play(dealt("6C"), "draw")) == "swap 1, swap 2, swap 3, swap 4, discard"


@pytest.mark.parametrize(
    ("card", "reach"), [("7C", {1}), ("8C", {1}), ("9C", {2, 3}), ("10C", {2, 3})]
)
def test_seven_to_ten_look_at_one_card(card, reach):
    hole = play(dealt(card), "draw, discard")
    assert (hole.phase, owners(hole)) == ("look", reach)
    hole.play(hole.legal[0])
    assert hole.phase == "snap"


def test_a_jack_exchanges_unseen():
    hole = play(dealt("JC"), "draw, discard, pick 3, exchange 2 4")
    assert hole.open_view().grids[:2] == (("AS", "2S", "6H", "4S"), ("AH", "2H", "5H", "3S"))
    assert hole.view(1).grids[:2] == (("AS", "2S", "??", "??"), ("??",) * 4)


def test_a_queen_looks_at_any_one_card_and_then_exchanges():
    hole = play(dealt("QC"), "draw, discard")
    assert owners(hole) == {1, 2, 3}
    assert play(hole, "look 2 4").phase == "pick"
    assert play(hole, "pick 3, exchange 2 4").view(1).grid == ("AS", "2S", "6H", "??")


@pytest.mark.parametrize("king", ["KC", "KH"])
def test_a_king_looks_at_any_two_and_then_exchanges(king):
    hole = play(dealt(king), "draw, discard, look 1 4")
    assert (hole.phase, owners(hole)) == ("look", {1, 2, 3})
    assert "look 1 4" not in legal(hole)
    view = play(hole, "look 3 3, pick 4, exchange 3 3").view(1)
    assert (view.grids[0][3], view.grids[2][2], view.phase) == ("5D", "4S", "snap")


@pytest.mark.parametrize("moves", ["pass", "look 2 1, pass", "look 2 1, look 2 2, pass"])
def test_a_pass_declines_the_rest_of_a_power(moves):
    assert play(dealt("KC"), f"draw, discard, {moves}").phase == "snap"


def test_a_power_for_one_card_comes_before_its_ranks():
    powers = {"K": "look-own", "KH": "exchange"}
    phases = [play(dealt(card, powers=powers), "draw, discard").phase for card in ("KC", "KH")]
    assert phases == ["look", "pick"]


@pytest.mark.parametrize("turn", ["draw, discard", "draw, swap 1", "take, swap 1"])
def test_after_each_discard_the_seats_are_asked_in_order_the_discarder_first(turn):
    hole = play(dealt("6C 4C"), f"draw, discard, {NOBODY_SNAPS}, {turn}")
    for seat in (2, 3, 1):
        assert (hole.seat, hole.phase, owners(hole)) == (seat, "snap", {1, 2, 3})
        play(hole, "pass")
    assert (hole.seat, hole.phase) == (3, "turn")


def test_a_right_snap_of_ones_own_card_empties_its_slot_and_ends_the_asking():
    hole = play(dealt("2C"), "draw, discard, pass, snap 2 2")
    view = hole.view()
    assert (view.grids[1], view.discards) == (("??", None, "??", "??"), ("2C", "2H"))
    assert hole.notes == [Note("snap-right", 2, (2,), ("2H",))]
    assert (hole.seat, hole.phase, view.closed_by) == (2, "turn", None)


def test_after_snapping_anothers_card_a_seat_gives_one_of_its_own():
    hole = play(dealt("5C"), "draw, discard, snap 3 3")
    assert (hole.seat, hole.phase, legal(hole)) == (1, "give", "give 1, give 2, give 3, give 4")
    assert hole.view(2).chosen == ((3, 3),)
    play(hole, "give 2")
    assert hole.view(1).grids[::2] == (("AS", None, "??", "??"), ("??", "??", "2S", "??"))
    assert hole.view(3).grid == ("AD", "3D", "??", "??")
    assert (hole.seat, hole.phase, hole.view().chosen) == (2, "turn", ())
    assert (hole.events[-1].move.kind, hole.events[-1].card) == ("give", None)


def test_a_wrong_snap_shows_the_card_leaves_it_and_costs_an_unseen_card_in_a_new_slot():
    hole = play(dealt("6C 9C"), "draw, discard, snap 2 3")
    assert hole.view(3).grids[1] == ("??", "??", "5H", "??")
    assert hole.view(1).grid == ("AS", "2S", "??", "??", "??")
    assert hole.view().face_down[:2] == ((1, 2, 3, 4, 5), (1, 2, 3, 4))
    assert hole.open_view().grids[0][4] == "9C"
    assert hole.notes == [Note("snap-wrong", 2, (3,), ("5H",)), Note("penalty", 1, (5,))]
    assert (hole.seat, hole.phase, hole.view().discards) == (2, "snap", ("6C",))


def test_a_penalty_card_never_fills_an_emptied_slot_and_it_scores():
    hole = play(dealt("2C 6C 9C", GRIDS[:2]), "draw, discard, snap 1 2, draw, discard, pass")
    play(hole, "snap 1 1, knock, draw, swap 1, pass")
    assert hole.result.layouts[0] == ("AS", None, "3S", "4S", "9C")
    assert hole.result.scores[0] == 17


def test_snapping_is_by_rank_not_by_points():
    grids = "KS QS 10S 4S", "AH 2H 5H 6H"
    assert play(dealt("KH", grids), "draw, discard, pass, snap 1 1").notes[0].kind == "snap-right"
    assert play(dealt("JH", grids), "draw, discard, pass, snap 1 2").notes[0].kind == "snap-wrong"


def test_a_snapped_card_has_no_power():
    hole = dealt("6C", ("7S 7D 3S 4S", GRIDS[1]))
    assert play(hole, "draw, swap 1, snap 1 2").phase == "turn"


def test_the_caller_cannot_snap_and_cannot_be_a_target():
    hole = play(dealt("KC"), "knock")
    assert hole.phase == "turn"
    for moves, reach in [("draw, discard", {2, 3}), ("look 2 1, look 2 2, pick 1", {3})]:
        assert owners(play(hole, moves)) == reach
    play(hole, "exchange 3 1")
    for seat in (2, 3):
        assert (hole.seat, hole.phase, owners(hole)) == (seat, "snap", {2, 3})
        play(hole, "pass")
    assert (hole.seat, hole.phase) == (3, "turn")


def test_without_protection_the_caller_snaps_like_anyone():
    hole = play(dealt("2C", GRIDS[:2], closer_protected=False), "knock, draw, discard, pass")
    assert play(hole, "snap 1 2").result.layouts[0] == ("AS", None, "3S", "4S")


@pytest.mark.parametrize(("card", "phase"), [("9C", "snap"), ("JC", "snap"), ("QC", "look")])
def test_a_power_with_no_target_is_skipped(card, phase):
    assert play(dealt(card, GRIDS[:2]), "knock, draw, discard").phase == phase


@pytest.mark.parametrize("last_snap", ["snap 1 2", "snap 2 2, give 2"])
def test_a_seat_with_no_cards_has_called_even_out_of_turn(last_snap):
    grids = "AS 2S", "5H 2H", "5D 6D"
    hole = play(_two_each(grids), "draw")
    play(hole, f"discard, snap 1 1, draw, discard, pass, pass, {last_snap}")
    assert (hole.view().closed_by, hole.seat, legal(hole)) == (1, 3, "draw, take")
    play(hole, "take, swap 1, pass, pass")
    assert (hole.seat, hole.phase) == (2, "turn")
    assert play(hole, "take, swap 1, pass, pass").result[:2] == ("out", 1)


def test_a_seat_emptied_after_the_call_has_no_last_turn_and_is_not_asked_to_snap():
    hole = _two_each(("3S 4S", "5H 6H", "AD 2D", "3C 4C"))
    play(hole, "draw, discard, pass, pass, snap 3 1, knock")
    play(hole, "draw, discard, snap 3 2, take, swap 1")
    assert owners(hole) == {1, 4}
    assert play(hole, "pass, pass, take, swap 1, pass, pass").result[:2] == ("knock", 2)

    hole = _two_each(("3S 4S", "5H 6H", "3C 4C", "AD 2D"))
    play(hole, "draw, discard, pass, pass, pass, snap 4 1, knock, draw, discard, pass, snap 4 2")
    assert (hole.seat, hole.phase) == (1, "turn")


def _two_each(grids):
    return stacked_hole(replace(CAMBIO, columns=1, opening_cards=0), *grids, then="AC 2C")


def test_with_no_card_left_there_is_no_draw_and_no_penalty_card():
    tiny = {"numbered": {"1": 5, "2": 5}, "values": {"1": 1, "2": 2}, "jokers": 0, "powers": {}}
    hole = play(dealt("2 1", ("1 1 1 1", "2 2 2 2"), **tiny), "draw, discard, snap 1 1, snap 1 2")
    assert [len(grid) for grid in hole.view().grids] == [5, 4]
    assert [note.kind for note in hole.notes] == ["snap-wrong"]
    assert legal(hole) == "take, knock"


def test_a_penalty_card_may_come_from_a_new_stock():
    tiny = {"numbered": {"1": 4, "2": 6}, "values": {"1": 1, "2": 2}, "jokers": 0, "powers": {}}
    hole = dealt("2 2", ("1 1 1 1", "2 2 2 2"), **tiny)
    play(hole, "draw, discard, pass, pass, draw, discard, snap 1 1")
    assert Counter(note.kind for note in hole.notes) == Counter(
        ["snap-wrong", "reshuffled", "penalty"]
    )
    assert (hole.view().discards, hole.view().stock) == (("2",), 0)


@pytest.mark.parametrize(
    ("hands", "winners"),
    [
        (("A A", "2 2", "3 3"), [1]),
        (("2 2", "A A", "3 3"), [2]),
        (("A 3", "2 2", "3 3"), [2]),
        (("A 3", "2 2", "4 JK"), [2, 3]),
        (("3 3", "2 2", "4 JK"), [2, 3]),
    ],
)
def test_one_hole_the_lowest_hand_wins_and_the_caller_loses_a_tie(hands, winners):
    layouts = [(*hand.split(), "JK", "JK") for hand in hands]
    result = score_hole(CAMBIO, layouts, "knock", 1, (0, 0, 0))
    assert result.adjustments == ()
    assert Standings.at_start(CAMBIO, 3).after(result).winners() == winners


def test_the_power_is_the_thrown_cards_even_if_a_column_lands_on_top_of_it():
    powers = {"9": "look-other", "7": "look-own"}
    rules = replace(PRESETS["family-six"], after_discard="flip", opening_cards=1, powers=powers)
    grids = "7S 3S 4S 7C 5S 6S", "AH 2H 3H 4H 5H 6H"
    turn = "flip 1, flip 1, draw, discard, flip 4"
    assert owners(play(stacked_hole(rules, *grids, then="KD 9D"), turn)) == {2}
    assert play(stacked_hole(rules, *grids, then="KD AD"), turn).phase == "turn"


def test_a_face_up_card_stays_face_up_when_exchanged_and_is_not_offered_for_a_look():
    rules = replace(PRESETS["six-card"], after_discard="nothing", powers={"9": "look-exchange"})
    hole = stacked_hole(rules, "7S 3S 4S 7C 5S 6S", "AH 2H 3H 4H 5H 6H", then="KD 9D")
    play(hole, "flip 1, flip 2, flip 1, flip 2, draw, discard")
    assert {move.slot for move in hole.legal} == {3, 4, 5, 6, None}
    view = play(hole, "look 2 3, pick 1, exchange 2 6").view()
    assert (view.grids[0][0], view.grids[1][5]) == ("??", "7S")
    assert view.face_down == ((1, 3, 4, 5, 6), (3, 4, 5))
