from dataclasses import replace
from hashlib import sha256
from statistics import fmean

import pytest

from golfcli import Game, View, builtin_bot, load_rules, play_game
from golfcli.bots.master.bot import move_values
from golfcli.bots.master.search import searched_margin
from tests.support import move

FLIP_TURN = load_rules("six-card", ["swapped_in=down", "after_discard=nothing", "flip_turn=true"])


def choice(name, position, rules):
    return str(builtin_bot(name).choose(View.parse(position, rules)))


def test_it_leaves_a_red_king_that_expert_takes():
    position = "(8S) (AH) / ? ? | ? ? / ? ?; pile KD"
    assert [choice(name, position, "cambio") for name in ("expert", "master")] == ["take", "draw"]


def test_it_takes_a_red_king_to_be_rid_of_the_other():
    """Swapping one king for the other and snapping it leaves neither."""
    assert choice("master", "(KH) (AH) / ? ? | ? ? / ? ?; pile KD", "cambio") == "take"


def test_two_ways_to_be_rid_of_a_king_differ_by_the_cards_that_are_left():
    """Either swap is followed by a snap of the other king, and leaves an ace and a jack."""
    view = View.parse("(AD) (KH) / ? (KC) | ? ? / ? ?; held JD", "cambio")
    values = move_values(view)
    assert values[move("swap 2")] > values[move("swap 4")]


def test_far_ahead_it_closes_and_does_not_wait_for_the_rival_to_be_doubled():
    grids = "4 -1 5 3 / 4 0 0 2 / -2 -1 -2 ? | 9 6 12 ? / 11 11 11 7 / ? 11 ? 8"
    values = move_values(View.parse(f"{grids}; pile 5; taken 1", "skyjo"))
    assert max(values, key=values.get) == move("swap 12")


def test_far_ahead_it_spends_its_turn_on_the_last_flip():
    assert (
        choice("master", "K K A / K 2 (2) | (Q) (J) (9) / (8) (10) (7); pile 9", FLIP_TURN)
        == "flip 6"
    )


def test_a_swap_that_turns_a_slot_face_down_again_has_to_be_worth_a_turn():
    rules = replace(FLIP_TURN, opening_cards=5)
    values = move_values(View.parse("K K 4 / K K (4) | ? ? ? / ? ? ?; pile 9; held 3", rules))
    assert values[move("swap 6")] > values[move("swap 3")]


@pytest.mark.parametrize("rival", ["master", "basic"])
def test_holes_end_by_going_out_where_a_flip_takes_a_turn(rival):
    log = play_game(["master", rival], replace(FLIP_TURN, holes=4), seed="1")
    assert [hole["result"]["end"] for hole in log.to_json()["holes"]] == ["out"] * 4


def test_search_values_a_draw_as_the_mean_over_the_cards_that_could_come():
    """The cards are counted here by suit, and drawn through the referee."""
    game = Game(seed="1")
    for slot in (1, 2, 1, 2):
        game.play(f"flip {slot}")
    view = game.view()
    top = [card for pair in zip(*game.view(1).grids, strict=True) for card in pair][:4]
    unseen = [card for card in view.rules.pack if card not in (*top, *view.discards)]
    margins = []
    for card in unseen:
        hidden = [other for other in unseen if other != card][:8]
        stacked = Game(decks=[[*top, *hidden, *view.discards, card]])
        for text in ("flip 1", "flip 2", "flip 1", "flip 2", "draw"):
            stacked.play(text)
        margins.append(max(move_values(stacked.view(), to_win=False).values()))
    assert searched_margin(view, (move("draw"),), 0, depth=1) == pytest.approx(fmean(margins))


def test_search_counts_the_rivals_best_reply_against_the_seat():
    ours = View.parse("A 8 ? / ? ? ? | 8 J ? / ? ? ?; pile 6; held 5")
    theirs = View.parse("8 J ? / ? ? ? | A 5 ? / ? ? ?; pile 6 8")
    reply = max(move_values(theirs, to_win=False).values())
    assert searched_margin(ours, (move("swap 2"),), 0, depth=1) == pytest.approx(-reply)


@pytest.mark.parametrize("preset", ["six-card", "family-six"])
def test_search_does_not_depend_on_the_cards_that_it_deals_itself(preset):
    log = play_game(["master", "master"], load_rules(preset, ["holes=1"]), seed="2")
    assert all(builtin_bot("master").choose(view) == made for view, made in log.positions())


def test_revision_1_makes_the_same_moves_on_every_machine():
    """Challenges store `master@1`. If its play changes after a release, raise its revision."""
    tables = [load_rules(name, ["holes=1"]) for name in ("six-card", "jokers", "cambio")]
    tables += [replace(FLIP_TURN, holes=1)]
    logs = [play_game(["master"] * 2, rules, seed=seed) for rules in tables for seed in "123"]
    moves = " ".join(str(made) for log in logs for _, made in log.positions())
    assert sha256(moves.encode()).hexdigest()[:12] == "a18bf500b9a6"
