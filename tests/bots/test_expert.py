import json
from collections import Counter
from dataclasses import replace
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest

from golfcli import Game, builtin_bot, score_hand
from golfcli.bots.frozen.appraisal import appraiser_for
from golfcli.bots.frozen.counting import CardCount
from golfcli.bots.frozen.expert import ExpertBot, move_values
from golfcli.bots.frozen.network import WEIGHTS, network_for
from golfcli.game.presets import PRESETS
from golfcli.game.rules import SIX_CARD
from tests.support import move, play, stacked_hole

FIVE_UP = replace(SIX_CARD, opening_cards=5)
OPENED = ", ".join([f"flip {slot}" for slot in range(1, 6)] * 2)


def last_turn(mine, then):
    """Seat 1 has gone out with 12, and seat 2 has one face-down card."""
    hole = stacked_hole(FIVE_UP, "AS 3S 4S KS 2S 6S", mine, then=then)
    return play(hole, f"{OPENED}, draw, discard, flip 6")


def test_the_last_turn_is_valued_as_by_going_through_every_unseen_card():
    hole = play(last_turn("7H QH 5H 9C 4C 8H", then="10D JD 7C"), "draw")
    view = hole.view(2)
    unseen = Counter(FIVE_UP.deck(2)) - Counter([*view.grids[0], *view.grid, *view.discards, "7C"])

    def mean_margin(slot):
        hands = [[*view.grid[:5], hidden] for hidden in unseen]
        for hand in hands if slot else ():
            hand[slot - 1] = "7C"
        return score_hand(FIVE_UP, view.grids[0]).score - fmean(
            score_hand(FIVE_UP, hand).score for hand in hands
        )

    exact = {legal: mean_margin(legal.slot) for legal in view.legal}
    assert move_values([view]) == [pytest.approx(exact)]


@pytest.mark.parametrize(
    "settings",
    [
        {"wild": ("2", "JS")},
        {"wild": ("K",), "never_cancel": ("2",), "match_values": {"K": -10, "5": 3}},
        {"match_values": {"A": -7}, "rows": 3},
        {"wild": ("JS",), "rows": 3},
        {"rows": 1},
        {},
    ],
    ids=str,
)
@pytest.mark.parametrize("shown", ["", "JS", "5H", "KH", "2H", "AH AD", "JS 9D"])
def test_a_column_scores_the_mean_over_every_way_to_fill_it(settings, shown):
    rules = replace(SIX_CARD, columns=1, opening_cards=0, start_discard=False, **settings)
    known = shown.split()[: rules.rows]
    hidden, unseen = rules.rows - len(known), [card for card in rules.pack if card not in known]
    view = stacked_hole(rules, "", "").view(1)
    view = view._replace(grids=((*known, *["??"] * hidden), view.grids[1]))
    count = CardCount(view, appraiser_for(rules))
    fillings = combinations(unseen, hidden)
    exact = fmean(score_hand(rules, [*known, *rest]).score for rest in fillings)
    assert count.expected_score(count.grids[0]) == pytest.approx(exact)


@pytest.mark.parametrize("name", ["basic", "expert"])
@pytest.mark.parametrize(
    ("settings", "mine", "drawn", "usual", "best"),
    [
        ({"wild": ("JS",)}, "9H 3H AH KC 3C 4D", "JS", "discard", "swap 1"),
        ({"match_values": {"K": -20}}, "KH 3H 10H AC 3C 4D", "KC", "swap 3", "swap 4"),
        ({"set_points": {"2": -20}}, "3H 3D 10H 3C AC 4D", "3S", "swap 3", "swap 5"),
        ({"zero_hand": 25}, "9H 3H 4H 7C 3C 4D", "5D", "swap 1", "swap 6"),
    ],
    ids=str,
)
def test_a_house_rule_changes_the_best_last_move(name, settings, mine, drawn, usual, best):
    def choice(rules):
        hole = stacked_hole(rules, "AS 5S 4S KS 2S 6S", mine, then=f"10D QD {drawn}")
        play(hole, f"{OPENED}, draw, discard, flip 6, draw")
        return builtin_bot(name).choose(hole.view(2))

    assert (choice(FIVE_UP), choice(replace(FIVE_UP, **settings))) == (move(usual), move(best))


@pytest.mark.parametrize(
    ("mine", "then", "moves", "best"),
    [
        ("QH 3H 5H 9C 3C 8H", "10D QD", "", "take"),  # 19 points at once
        ("KH 3H 5H KC 3C 8H", "10D JD", "", "draw"),
        ("2H 3H QH KC 3C 8H", "10D JD 2C", "draw", "swap 3"),  # a pair of twos would cost 2
        ("9H 3H AH 9C 3C 8H", "10D JD QC", "draw", "discard"),
    ],
)
def test_the_known_best_move_of_a_last_turn(mine, then, moves, best):
    hole = last_turn(mine, then)
    view = (play(hole, moves) if moves else hole).view(2)
    assert builtin_bot("expert").choose(view) == move(best)


@pytest.mark.parametrize(("totals", "best"), [((50, 50), "swap 6"), ((50, 57), "discard")])
def test_it_plays_for_the_game_and_not_only_for_the_hole(totals, best):
    """Keeping the 5 scores 8 against 12, which wins a level game for certain.

    From 7 behind that loses for certain, and the only hope is that the hidden card is low.
    """
    hole = play(last_turn("KH AH 3H KC AC 8H", then="10D QD 5D"), "draw")
    view = hole.view(2)._replace(rules=SIX_CARD, hole=9, totals=totals)
    assert ExpertBot().choose(view) == move(best)


def test_it_uses_powers_and_remembers_what_it_saw():
    hole = stacked_hole(PRESETS["cabo"], "13 2 5 6", "4 0 7 8", then="10 9 12 11")
    play(hole, "peek 1, peek 2, peek 1, peek 3, draw, discard, look 2 2, draw, swap 4, draw")
    made = []
    while hole.seat == 1:
        made.append(str(chosen := ExpertBot().choose(hole.view(1))))
        hole.play(chosen)
    assert made == ["discard", "pick 1", "exchange 2 2"]


@pytest.mark.parametrize(
    ("bots", "rules", "deals"),
    [
        ("expert basic", "six-card", 30),
        ("expert basic", "cabo", 6),
        ("expert basic", "ten-card", 12),
        ("basic random", "cabo", 10),
        ("basic random", "cambio", 40),
    ],
)
def test_the_stronger_bot_wins_with_its_interval_above_zero(run, bots, rules, deals):
    options = ["--rules", rules, "--deals", deals, "--seed", "test", "--jobs", 1, "--json"]
    report = json.loads(run("match", *bots.split(), *options).stdout)
    assert (report["bots"][0]["margin_low"] > 0, report["limit_holes"]) == (True, 0)


def test_the_weights_are_small_integers():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 1_000_000
    for path in WEIGHTS.iterdir():
        with np.load(path, allow_pickle=False) as stored:
            assert {stored[name].dtype.kind for name in stored} == {"i"}


@pytest.mark.parametrize("name", sorted(path.stem for path in WEIGHTS.iterdir()))
def test_no_sum_in_a_network_can_reach_the_size_at_which_doubles_round(name):
    rules, players = PRESETS[name[:-2]], int(name[-1])
    layers = network_for(rules, players).layers
    most_sparse, largest_dense = players * rules.slots * 2 + 4, 2**15
    first = most_sparse * abs(layers.sparse).max(0) + largest_dense * abs(layers.dense).sum(0)
    second = first @ abs(layers.hidden) + abs(layers.hidden_bias)
    assert (second @ abs(layers.output) + abs(layers.output_bias)).max() < 2**53


def test_house_rules_get_no_network_that_was_trained_for_others():
    assert network_for(replace(SIX_CARD, name="long", holes=18), 2)
    assert not network_for(replace(SIX_CARD, values={**SIX_CARD.values, "K": 13}), 2)
    assert not network_for(SIX_CARD, 5)


def test_it_does_not_go_on_with_a_plan_that_was_not_followed():
    advised = 0
    for seed in range(40):
        game, bot = Game(seed=seed), ExpertBot()
        for slot in (1, 2, 1, 2):
            game.play(f"flip {slot}")
        advised += bot.choose(game.view()) == move("take")
        game.play("draw")
        assert bot.choose(game.view()) == ExpertBot().choose(game.view())
    assert advised > 5
