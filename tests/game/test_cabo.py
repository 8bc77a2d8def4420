"""Each sentence of the rules of Cabo, on stacked decks."""

from collections import Counter
from dataclasses import replace

import pytest

from golfcli.game.errors import RulesError
from golfcli.game.game import GameState
from golfcli.game.moves import Note
from golfcli.game.presets import PRESETS
from golfcli.game.result import score_hole
from golfcli.game.standings import Standings
from tests.support import legal, play, stacked_hole

CABO = PRESETS["cabo"]


def dealt(own="5 5 1 5", then="3 2", **settings):
    """Three seats, who have each peeked at slots 1 and 2. Seat 1 is to move."""
    hole = stacked_hole(replace(CABO, **settings), own, "4 6 6 4", "0 13 1 2", then=then)
    return play(hole, "peek 1, peek 2, peek 1, peek 2, peek 1, peek 2")


def scored(*hands, caller, totals=(0, 0, 0)):
    return score_hole(CABO, [tuple(hand.split()) for hand in hands], "knock", caller, totals)


def test_it_is_for_two_to_five_players():
    assert [GameState(CABO, players, None).players for players in (2, 5)] == [2, 5]
    with pytest.raises(RulesError, match="cabo is for 2 to 5 players, not 6"):
        GameState(CABO, 6, None)


def test_the_deck_is_at_face_value_and_nothing_cancels():
    assert Counter(CABO.deck(5)) == {"0": 2, "13": 2} | {str(n): 4 for n in range(1, 13)}
    assert all(CABO.points[card] == int(card) for card in CABO.deck(5))
    assert scored("0 1 0 1", "9 13 9 13", "7 7 7 7", caller=1).scores == (0, 44, 28)


def test_four_cards_face_down_a_peek_at_any_two_and_one_card_on_the_pile():
    assert legal(stacked_hole(CABO, "1 2 3 4", "5 6 7 8")) == "peek 1, peek 2, peek 3, peek 4"
    view = dealt().view(1)
    assert (view.grid, view.discards, view.phase) == (("5", "5", "??", "??"), ("3",), "turn")


@pytest.mark.parametrize("pick_up", ["take", "draw"])
def test_new_cards_lie_face_down(pick_up):
    view = play(dealt(), f"{pick_up}, swap 3").view()
    assert (view.face_down[0], view.discards[-1], view.to_move) == ((1, 2, 3, 4), "1", 2)


def test_a_turn_is_a_take_a_draw_or_a_call():
    assert legal(dealt()) == "draw, take, knock"
    assert "discard" not in legal(play(dealt(), "take"))
    assert play(dealt(), "draw, discard").seat == 2


def test_a_call_gives_the_others_one_turn():
    hole = play(dealt(), "knock, take, swap 1")
    assert (hole.result, legal(hole)) == (None, "draw, take")
    assert play(hole, "take, swap 1").result[:2] == ("knock", 1)


@pytest.mark.parametrize("card", ["7", "8"])
def test_seven_and_eight_look_at_a_card_of_ones_own(card):
    hole = play(dealt(then=f"3 {card}"), "draw, discard")
    assert (hole.phase, legal(hole)) == ("look", "look 1 1, look 1 2, look 1 3, look 1 4, pass")
    play(hole, "look 1 3")
    assert [hole.view(seat).grids[0][2] for seat in (1, 2, 3)] == ["1", "??", "??"]
    assert (hole.seat, hole.phase) == (2, "turn")


@pytest.mark.parametrize("card", ["9", "10"])
def test_nine_and_ten_look_at_anothers(card):
    hole = play(dealt(then=f"3 {card}"), "draw, discard")
    assert Counter(move.owner for move in hole.legal) == {2: 4, 3: 4, None: 1}
    play(hole, "look 3 2")
    assert [hole.view(seat).grids[2][1] for seat in (1, 2, 3)] == ["13", "??", "13"]
    assert [hole.event_seen_by(seat).card for seat in (1, 2, 3)] == ["13", None, None]


@pytest.mark.parametrize("card", ["11", "12"])
def test_eleven_and_twelve_exchange_unseen_and_knowledge_follows_the_cards(card):
    hole = play(dealt(then=f"3 {card}"), "draw, discard")
    assert (hole.phase, legal(hole)) == ("pick", "pick 1, pick 2, pick 3, pick 4, pass")
    play(hole, "pick 2")
    assert (hole.phase, hole.view(2).chosen) == ("exchange", ((1, 2),))
    assert Counter(move.owner for move in hole.legal) == {2: 4, 3: 4}
    play(hole, "exchange 3 1")
    known = [(view.grids[0][1], view.grids[2][0]) for view in map(hole.view, (1, 2, 3))]
    assert known == [("??", "5"), ("??", "??"), ("0", "??")]
    assert hole.open_view().grids == (
        ("5", "0", "1", "5"),
        ("4", "6", "6", "4"),
        ("5", "13", "1", "2"),
    )
    assert [(event.move.kind, event.card) for event in hole.events[-2:]] == [
        ("pick", None),
        ("exchange", None),
    ]
    assert (hole.seat, hole.view().chosen) == (2, ())


@pytest.mark.parametrize("card", ["7", "9", "11"])
def test_a_power_need_not_be_used(card):
    hole = play(dealt(then=f"3 {card}"), "draw, discard, pass")
    assert (hole.seat, hole.phase, hole.events[-1].move.kind) == (2, "turn", "pass")


@pytest.mark.parametrize(
    ("own", "then", "moves"),
    [
        ("7 5 1 5", "3 2", "draw, swap 1"),
        ("5 5 1 5", "3 7", "draw, swap 1"),
        ("5 5 1 5", "7 2", "take, swap 1"),
        ("5 5 1 5", "3 7", "draw, claim 1, replace 3"),
        ("7 7 1 5", "3 2", "draw, claim 1, replace 2"),
        ("5 5 1 5", "7 6", "draw, discard"),
        ("5 5 1 5", "7 13", "draw, discard"),
    ],
)
def test_only_a_power_card_from_the_stock_discarded_at_once_has_a_power(own, then, moves):
    hole = play(dealt(own, then), moves)
    assert (hole.seat, hole.phase) == (2, "turn")


def test_the_caller_can_still_be_a_target():
    hole = play(dealt(then="3 11"), "knock, draw, discard, pick 1, exchange 1 3")
    assert hole.open_view().grids[0] == ("5", "5", "4", "5")


@pytest.mark.parametrize(
    ("moves", "grid", "pile"),
    [
        ("draw, claim 1, replace 2", (None, "2", "5", "5"), ("3", "5", "5")),
        ("take, claim 4, claim 1, replace 2", (None, "3", "5", None), ("5",) * 3),
        ("take, claim 1, claim 2, claim 4, replace 3", (None, None, "3", None), ("5",) * 4),
    ],
)
@pytest.mark.parametrize("swapped_in", ["down", "up"])
def test_the_held_card_replaces_two_to_four_equal_cards(moves, grid, pile, swapped_in):
    hole = play(dealt("5 5 5 5", swapped_in=swapped_in), moves)
    assert (hole.view().discards, hole.notes[0].kind) == (pile, "claim-right")
    assert hole.open_view().grids[0] == grid
    play(hole, "take, swap 1, take, swap 1, take")
    swaps = [move.slot for move in hole.legal if move.kind == "swap"]
    assert swaps == [slot for slot, card in enumerate(grid, 1) if card]


def test_the_new_card_of_a_multiple_swap_stays_private():
    hole = play(dealt(), "draw, claim 1, replace 2")
    assert [hole.view(seat).grids[0][1] for seat in (1, 2)] == ["2", "??"]
    assert hole.view().face_down[0] == (2, 3, 4)


def test_a_claim_is_several_moves_and_cannot_be_taken_back():
    hole = play(dealt(), "draw, claim 2")
    assert legal(hole) == "replace 1, replace 3, replace 4, claim 1, claim 3, claim 4"
    assert legal(play(hole, "claim 4")) == "replace 1, replace 3, claim 1, claim 3"
    assert (hole.phase, hole.view(2).chosen) == ("claim", ((1, 2), (1, 4)))
    assert legal(play(hole, "claim 1")) == "replace 3"
    assert play(hole, "replace 3").view().chosen == ()


def test_a_larger_grid_still_claims_four_cards_at_most():
    rules = replace(CABO, columns=3, opening_cards=0)
    hole = stacked_hole(rules, "5 5 5 5 1 2", "3 3 3 3 4 4")
    play(hole, "draw, claim 1, claim 2, claim 3")
    assert legal(hole) == "replace 4, replace 5, replace 6"


@pytest.mark.parametrize(
    ("first", "moves", "then"),
    [
        ("claim 1, claim 2, replace 3", "take, claim 3", "replace 4"),
        ("claim 1, claim 2, claim 3, replace 4", "take", "swap 4"),
    ],
)
def test_a_small_grid_offers_no_claim_that_cannot_be_finished(first, moves, then):
    hole = play(dealt("5 5 5 5"), f"draw, {first}, take, swap 1, take, swap 1, {moves}")
    assert legal(hole) == then


def test_unequal_cards_are_shown_to_all_and_stay_and_the_held_card_is_discarded():
    hole = play(dealt(), "draw, claim 1, claim 3, replace 4")
    view = hole.view(2)
    assert (view.grids[0], view.face_down[0]) == (("5", "??", "1", "5"), (1, 2, 3, 4))
    assert (view.discards, view.held, view.to_move) == (("3", "2"), None, 2)
    assert hole.notes == [Note("claim-wrong", 1, (1, 3, 4), ("5", "1", "5"))]


@pytest.mark.parametrize(
    ("caller", "second", "scores"),
    [
        (1, "3 4 5 6", (0, 18, 26)),
        (2, "3 4 5 6", (0, 23, 26)),
        (1, "4 3 2 1", (0, 10, 26)),
        (2, "4 3 2 1", (10, 0, 26)),
        (3, "4 3 2 1", (0, 0, 31)),
    ],
)
def test_the_lowest_scores_zero_the_caller_wins_a_tie_or_adds_five(caller, second, scores):
    assert scored("1 2 3 4", second, "5 6 7 8", caller=caller).scores == scores


@pytest.mark.parametrize("caller", [1, 2, 3])
def test_12_12_13_13_scores_zero_and_gives_everyone_else_fifty(caller):
    result = scored("0 0 1 1", "13 12 12 13", "5 6 7 8", caller=caller)
    assert result.scores == (50, 0, 50)
    assert {step.reason for step in result.adjustments} == {"kamikaze"}


def test_another_hand_of_twelves_and_thirteens_is_just_high():
    assert scored("0 0 1 1", "12 12 12 13", "5 6 7 8", caller=1).scores == (0, 49, 26)


@pytest.mark.parametrize(
    ("before", "after", "winners"), [(73, 99, []), (74, 50, []), (75, 101, [2])]
)
def test_exactly_100_drops_to_50_and_above_100_ends_the_game(before, after, winners):
    totals = (60, 10, before)
    result = scored("1 2 3 4", "3 4 5 6", "5 6 7 8", caller=1, totals=totals)
    standings = Standings(CABO, totals, 5).after(result)
    assert (standings.totals, standings.winners()) == ((60, 28, after), winners)


@pytest.mark.parametrize(
    ("hands", "totals", "first"),
    [
        (("5 6 7 8", "3 4 5 6", "1 2 3 4"), (0, 0, 90), 3),
        (("5 6 7 8", "4 3 2 1", "1 2 3 4"), (0, 30, 20), 3),
        (("5 6 7 8", "4 3 2 1", "1 2 3 4"), (0, 20, 20), 2),
        (("5 6 7 8", "3 4 5 6", "1 2 3 4"), (0, 82, 90), 3),
        (("5 6 7 8", "12 12 13 13", "1 2 3 4"), (0, 82, 0), 2),
    ],
)
def test_the_holes_winner_starts_the_next_then_the_lowest_total_then_seat(hands, totals, first):
    result = scored(*hands, caller=1, totals=totals)
    assert Standings(CABO, totals, 3).after(result).next_first == first


def test_a_look_shows_a_card_that_lies_next_to_one_that_all_know():
    hole = play(dealt(then="3 2 2 7"), "take, swap 3, draw, discard, draw, discard, draw, discard")
    assert play(hole, "look 1 4").view(1).grid == ("5", "5", "3", "5")


def test_a_flip_follows_a_discard_but_not_a_multiple_swap():
    assert play(dealt(after_discard="flip"), "draw, discard").phase == "flip"
    assert play(dealt(after_discard="flip"), "draw, claim 1, replace 2").seat == 2
