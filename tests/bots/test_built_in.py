"""`random` and `basic`, and what holds for all three built-in bots."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from scipy.stats import chisquare

from golfcli import GolfError, audit, builtin_bot, receipt
from golfcli.bots.registry import BUILTINS, builtin_label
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


@pytest.mark.parametrize("name", BUILTINS)
def test_its_play_has_not_changed_since_its_revision_went_up(name, snapshot):
    """If this fails, raise the revision: challenges and `compare` rely on it."""
    games = (bot_log(replace(rules, holes=2), (name, name)) for rules in PRESETS.values())
    assert {builtin_label(name): " ".join(receipt(log)[:6] for log in games)} == snapshot


def test_an_unknown_name_is_refused():
    with pytest.raises(GolfError, match="random, basic or expert"):
        builtin_bot("clever")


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
