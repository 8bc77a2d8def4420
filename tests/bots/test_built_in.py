"""`random` and `basic`, and what holds for all the built-in bots."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from scipy.stats import chisquare

from golfcli import GolfError, audit, builtin_bot, rank_of
from golfcli.bots.registry import BUILTINS
from golfcli.game.presets import PRESETS
from golfcli.game.rules import SIX_CARD
from golfcli.logs.replay import positions
from tests.strategies import seeds, tables
from tests.support import bot_log, play, stacked_hole

OPENED = "flip 1, flip 2, flip 1, flip 2"
THEIRS = "8H 9H 3H 4H 5H 6H"


def seated(name, rules, seed="seed"):
    bot = builtin_bot(name)
    bot.start_game(rules, 2, 1, seed)
    return bot


def basic_plays(hole):
    return str(seated("basic", hole.rules).choose(hole.view(hole.seat)))


@pytest.mark.parametrize("name", BUILTINS)
@settings(max_examples=25)
@given(table=tables(), seed=seeds)
def test_it_plays_legally_under_any_rules(name, table, seed):
    rules, players = table
    log = bot_log(replace(rules, holes=1), (name, *["random"] * (players - 1)), seed)
    assert (log.status, audit(log)) == ("finished", [])


@pytest.mark.parametrize("name", BUILTINS)
@pytest.mark.parametrize("preset", ["six-card", "cabo", "cambio"])
def test_a_fresh_bot_makes_the_same_move_from_the_same_view(name, preset):
    log = bot_log(replace(PRESETS[preset], holes=1), (name, "basic"))
    for hole, move in positions(log):
        if move and hole.seat == 1:
            fresh = seated(name, log.rules, log.deal.to_deal().bot_seed(1))
            assert fresh.choose(hole.view(1)) == move


@pytest.mark.parametrize("name", ["clever", "", None, 5, ["basic"]])
def test_an_unknown_name_is_refused(name):
    with pytest.raises(GolfError, match="not a built-in bot; give random, basic"):
        builtin_bot(name)


@pytest.mark.parametrize("name", BUILTINS)
@pytest.mark.parametrize("preset", ["six-card", "cambio"])
def test_it_needs_no_start_and_refuses_a_view_without_a_choice(name, preset):
    hole, bot = stacked_hole(PRESETS[preset], "AS 2S 3S 4S", "8H 9H 3H 4H"), builtin_bot(name)
    for wrong, message in [(hole.view(2), "seat 1 is to move"), (hole, "not a Hole")]:
        with pytest.raises(GolfError, match=message):
            bot.choose(wrong)
    while hole.result is None:
        hole.play(bot.choose(hole.view(hole.seat)))
    with pytest.raises(GolfError, match="the hole is over"):
        bot.choose(hole.view(1))


@pytest.mark.parametrize("name", ["basic", "expert"])
@pytest.mark.parametrize("preset", ["six-card", "family-four"])
def test_a_card_from_another_game_is_refused(name, preset):
    hole = stacked_hole(replace(PRESETS[preset], opening_cards=0), "AS", "8H")
    with pytest.raises(GolfError, match=f"'13', which is not a card in {preset}"):
        builtin_bot(name).choose(hole.view(1)._replace(discards=("13",)))


def without_suits(view):
    def bare(cards):
        return tuple(card and rank_of(card) for card in cards)

    held = view.held and rank_of(view.held)
    return view._replace(
        grids=tuple(map(bare, view.grids)), discards=bare(view.discards), held=held
    )


@pytest.mark.parametrize("name", ["basic", "expert"])
@pytest.mark.parametrize("preset", ["six-card", "family-nine", "family-four"])
def test_suits_that_do_not_score_can_be_left_out(name, preset):
    for hole, move in positions(bot_log(replace(PRESETS[preset], holes=1), (name, name))):
        if move:
            assert builtin_bot(name).choose(without_suits(hole.view(hole.seat))) == move


@pytest.mark.parametrize("name", ["basic", "expert"])
@pytest.mark.parametrize("red_kings", [{}, {"KH": 20, "KD": 30}])
def test_a_bare_king_is_a_costly_card_in_cambio(name, red_kings):
    cambio = PRESETS["cambio"]
    hole = stacked_hole(replace(cambio, values={**cambio.values, **red_kings}), "9S KH", "8H 9H")
    view = play(hole, "peek 1, peek 2, peek 1, peek 2, draw").view(1)._replace(held="AD")
    assert str(builtin_bot(name).choose(without_suits(view))) == "swap 2"


def test_random_picks_evenly_and_by_its_seed():
    view = stacked_hole(SIX_CARD, "AS 2S 3S 4S 5S 6S", THEIRS).view(1)
    views = [view._replace(hole=hole, move_number=n) for hole in (1, 2, 3) for n in range(1, 2001)]
    picks, others = (list(map(seated("random", SIX_CARD, seed).choose, views)) for seed in "ab")
    assert chisquare([Counter(picks)[move] for move in view.legal]).pvalue > 0.001
    in_a_row = Counter(zip(picks[::2], picks[1::2], strict=True))
    assert (len(in_a_row), chisquare(list(in_a_row.values())).pvalue > 0.001) == (36, True)
    assert picks != others


def test_rule_1_open_in_different_columns():
    assert (
        basic_plays(play(stacked_hole(SIX_CARD, "AS 2S 3S 4S 5S 6S", THEIRS), "flip 1")) != "flip 4"
    )


@pytest.mark.parametrize(
    ("mine", "then", "moves", "expected"),
    [
        pytest.param("7S QS", "JC 7C", ", draw", "swap 4", id="2: a pair before a lower card"),
        pytest.param("7S QS", "KC", "", "take", id="3: take a king"),
        pytest.param("7S QS", "QC", "", "take", id="3: take a pair"),
        pytest.param("7S 6D", "JC", "", "draw", id="3: otherwise draw"),
        pytest.param("KS KD", "JC 5C", ", draw", "swap 3", id="4: a 5 is below the mean"),
        pytest.param("KS KD", "JC 6C", ", draw", "discard", id="4: a 6 is above it"),
        pytest.param("9S 10D", "JC AC", ", draw", "swap 2", id="the dearest card goes"),
        pytest.param("8S 7D", "JC AC", ", draw", "swap 2", id="6: but not if it pairs theirs"),
    ],
)
def test_the_rules_of_thumb(mine, then, moves, expected):
    hole = stacked_hole(SIX_CARD, f"{mine} 2D 3D 4D 5D", THEIRS, then=then)
    assert basic_plays(play(hole, OPENED + moves)) == expected


@pytest.mark.parametrize(
    ("theirs", "goes_out"), [("QH JH 9H 8H 10H", True), ("2H KH 2C KC AH", False)]
)
def test_rule_5_go_out_only_when_ahead(theirs, goes_out):
    rules = replace(SIX_CARD, opening_cards=5)
    hole = stacked_hole(rules, "4S 3S AS KS AD 7S", f"{theirs} 6H", then="JC 2D")
    play(hole, ", ".join([f"flip {slot}" for slot in range(1, 6)] * 2) + ", draw")
    assert (basic_plays(hole) in ("swap 6", "discard")) == goes_out


def test_basic_takes_its_values_from_the_rules():
    cheap_tens = replace(SIX_CARD, values={**SIX_CARD.values, "10": 1})
    for rules, expected in ((SIX_CARD, "draw"), (cheap_tens, "take")):
        hole = stacked_hole(rules, "7S 6D 2D 3D 4D 5D", THEIRS, then="10C")
        assert basic_plays(play(hole, OPENED)) == expected
