"""The boxed games and the settings that came with them. Every value is worked out by hand."""

import copy
import json
import pickle
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golfcli import GolfError, load_rules
from golfcli.api.scoring import score_hand
from golfcli.game.adjustments import adjust
from golfcli.game.presets import PRESETS
from golfcli.game.result import Carryover, Result, score_hole
from golfcli.game.scoring import hand_range, leaving_lines
from golfcli.game.standings import Standings, first_turn
from tests.strategies import playable_rules

SKYJO, PLAY_NINE = PRESETS["skyjo"], PRESETS["play-nine"]
ROWS_LEAVE = "skyjo", "matches=columns,rows", "rows_leave=true"


def cards(text):
    return tuple({"-": None, "?": "??"}.get(word, word) for word in text.replace("/", " ").split())


def house(preset, *changes):
    return load_rules(preset, changes)


def test_the_decks():
    tens = {str(number): 10 for number in (-1, *range(1, 13))}
    assert Counter(SKYJO.deck(8)) == {"-2": 5, "0": 15, **tens}
    assert Counter(PLAY_NINE.deck(6)) == {"-5": 4, **{str(number): 8 for number in range(13)}}
    assert [len(PRESETS["ten-card"].deck(players)) for players in (2, 10)] == [104, 104]


@pytest.mark.parametrize(
    ("rules", "layout", "score"),
    [
        (["play-nine"], "9 9 9 0 / 9 9 9 12", -3),
        (["play-nine"], "4 4 8 8 / 4 4 8 8", -20),
        (["play-nine"], "-5 1 2 3 / -5 1 2 4", -3),
        (["play-nine"], "7 1 7 2 / 7 3 7 4", 0),  # the columns need not be side by side
        (["play-nine"], "3 3 3 3 / 3 3 3 3", -20),
        (["play-nine"], "-5 -5 2 3 / -5 -5 5 6", -14),  # -20 - 10 + 16
        (["play-nine"], "6 6 6 6 / 1 1 1 1", 28),
        (["play-nine", "set_points={2: -7}"], "9 9 9 0 / 9 9 9 12", 5),
        (["play-nine", "set_points={3: -7}"], "9 9 1 0 / 9 9 2 12", 15),
        (["skyjo"], "-2 5 - 12 / -2 5 - 0 / -2 4 - -1", 25),
        (["ten-card"], "K 2 9 A Q / K 3 9 A J", 21),
        # One row.
        (["six-card", "rows=1"], "9 9 9", 27),
        (["six-card", "rows=1", "matches=rows"], "9 9 9", 0),
        (["six-card", "rows=1", "matches=pairs"], "9 4 9", 4),
        # A pair of jokers with a value of its own. Alone, a joker is -2.
        (["jokers", "match_values={JK: -10}"], "JK 3 4 / JK 3 5", -1),
        (["jokers", "match_values={JK: -10}"], "JK JK 4 / K A 5", 6),
        (["jokers", "match_values={JK: -10}", "matches=pairs"], "JK JK 4 / K A 5", 0),
        (["family-six", "match_values={JK: -25}"], "JK 3 4 / JK 6 5", -7),
        # Wild cards.
        (["jokers", "wild=JK"], "JK 3 4 / Q 6 5", 18),
        (["jokers", "wild=JK"], "JK K K / K K K", 0),  # a match is compulsory
        (["jokers", "wild=JK"], "JK 3 4 / ? 6 5", 16),
        (["jokers", "wild=JK", "never_cancel=JK"], "JK JK 4 / JK Q 5", 5),
        (["jokers", "wild=JK", "never_cancel=Q"], "JK 3 3 / Q 3 3", 8),
        (["jokers", "wild=JK", "set_bonus=-10"], "JK 8 4 / 8 8 5", -1),
        (["nine-card", "wild=2"], "2 2 2 / 9 9 2 / 9 8 7", 15),  # only 2 9 8 counts
        (["six-card", "wild=JS,JH"], "JS JD 4 / 9C 9D 5", 28),
        (["jokers", "wild=JK", "matches=pairs"], "JK 9 9 / Q 3 5", 8),
        (["jokers", "wild=JK", "matches=pairs", "never_cancel=JK"], "JK 9 9 / 4 4 JK", -4),
        # The row of 5s leaves, and then the two 9s are a column.
        (ROWS_LEAVE, "9 1 2 3 / 5 5 5 5 / 9 4 6 7", 23),
        (ROWS_LEAVE[:2], "9 1 2 3 / 5 5 5 5 / 9 4 6 7", 41),
        (ROWS_LEAVE, "9 - 9 9 / 1 - 2 3 / 4 - 5 6", 21),
        (ROWS_LEAVE, "- - - - / - - - - / 9 4 6 7", 26),
    ],
)
def test_a_layouts_score(rules, layout, score):
    assert score_hand(house(*rules), cards(layout)).score == score


@pytest.mark.parametrize(
    ("rules", "showing", "slot", "leaving"),
    [
        (["skyjo"], "9 ? ? ? / 9 ? ? ? / 9 ? ? ?", 5, [(1, 5, 9)]),
        (["skyjo"], "9 ? ? ? / 9 ? ? ? / ? ? ? ?", 5, []),
        (["skyjo"], "5 5 5 5 / ? ? ? ? / ? ? ? ?", 1, []),
        (["skyjo", "wild=0"], "9 ? ? ? / 0 ? ? ? / 9 ? ? ?", 5, [(1, 5, 9)]),
        (["skyjo", "match_values={9: -9}"], "9 ? ? ? / 9 ? ? ? / 9 ? ? ?", 5, []),
        (["skyjo", "rows=1"], "9 ? ? ?", 1, []),
        (ROWS_LEAVE, "9 ? ? ? / 5 5 5 5 / 9 ? ? ?", 6, [(5, 6, 7, 8), (1, 9)]),
        (ROWS_LEAVE, "5 5 5 5 / 5 ? ? ? / 5 ? ? ?", 1, [(1, 5, 9), (2, 3, 4)]),
        (ROWS_LEAVE, "9 1 ? ? / 9 2 ? ? / 9 3 3 3", 5, [(1, 5, 9), (10, 11, 12)]),
        (ROWS_LEAVE, "- - - - / 5 5 5 5 / 9 ? ? ?", 6, [(5, 6, 7, 8)]),
    ],
)
def test_which_lines_leave(rules, showing, slot, leaving):
    assert leaving_lines(house(*rules), cards(showing), slot) == leaving


def test_each_bonus_has_its_own_reason():
    rules = house("jokers", "match_values={JK: -5}", "set_bonus=-10", "zero_hand=25")
    layouts = [cards("JK 8 8 / JK 8 8"), cards("Q J 2 / A 2 K")]
    result = score_hole(rules, layouts, "out", 1, (0, 0))
    assert result.scores == (-15, 0)
    assert result.adjustments == (
        (1, "match-value", -5),
        (1, "set-bonus", -10),
        (2, "zero-hand", -25),
    )


@pytest.mark.parametrize(
    ("rules", "hands", "scores"),
    [
        (SKYJO, (10, 11), (10, 11)),
        (SKYJO, (10, 10), (20, 10)),
        (SKYJO, (-3, -5), (-3, -5)),
        (replace(SKYJO, zero_hand=25), (25, 4, 24, 26), (0, 4, 24, 26)),
        (replace(SKYJO, zero_hand=25), (4, 25), (8, 0)),  # the 25 is now the lowest hand
    ],
)
def test_scores_when_seat_1_closes(rules, hands, scores):
    assert adjust(rules, hands, 1, [0] * len(hands))[0] == scores


@pytest.mark.parametrize(("once", "totals"), [(False, (50, 50)), (True, (100, 50))])
def test_a_total_may_reset_only_once_for_each_player(once, totals):
    rules = replace(PRESETS["six-card"], total_resets={"100": 50}, reset_once=once)
    standings = Standings.at_start(rules, 2)
    for hands in ((100, 10), (1, 1), (49, 89)):
        already = standings.carryover.already_reset
        standings = standings.after(score_hole(rules, hands, "out", 1, standings.totals, already))
    assert standings.totals == totals


def test_skyjo_ends_when_a_total_reaches_100():
    results = (Result("out", 2, (), (score, 0)) for score in (99, 100))
    assert [Standings.at_start(SKYJO, 2).after(result).over for result in results] == [False, True]


@pytest.mark.parametrize(
    ("setting", "first", "last_closer", "seat"),
    [
        ("usual", 1, None, 1),
        ("closer", 1, None, 2),
        ("closer", 3, None, 3),  # seats 2 and 3 tie, and seat 3 opened earlier
        ("closer", 2, 1, 1),
        ("highest", 2, 1, 2),
    ],
)
def test_who_takes_the_first_turn(setting, first, last_closer, seat):
    showing = [cards("12 -2 ?"), cards("? 5 6"), cards("11 ? 0")]
    assert first_turn(replace(SKYJO, first_turn=setting), first, showing, last_closer) == seat


def test_a_hole_is_told_the_last_closer_only_if_the_rules_use_it():
    result = Result("out", 3, (), (5, 6, 7))
    skyjo, usual = (Standings.at_start(rules, 3).after(result) for rules in (SKYJO, PLAY_NINE))
    assert (skyjo.next_first, skyjo.carryover) == (2, Carryover(last_closer=3))
    assert usual.carryover == Carryover()


@pytest.mark.parametrize(
    ("rules", "advice"),
    [
        (["six-card", "rows=1", "columns=1", "opening_cards=0"], "two cards or more"),
        (["skyjo", "rows_leave=true"], r"matches: \[columns, rows\]"),
        (["play-nine", "set_bonus=-10"], "keep only one"),
        (["play-nine", "rows=1"], "needs two rows"),
        (["play-nine", "set_points={1: -5}"], "set_points"),
        (["six-card", "wild=JK"], "the deck lacks"),
        (["cambio", "wild=JK"], "needs matches"),
        (["six-card", "reset_once=true"], "total_resets"),
        (["four-card", "first_turn=highest"], "opening: flip"),
    ],
)
def test_settings_that_do_not_go_together(rules, advice):
    with pytest.raises(GolfError, match=advice):
        house(*rules)


@given(playable_rules(), st.randoms(use_true_random=False))
def test_every_hand_is_within_the_stated_range(rules, rng):
    lowest, highest = hand_range(rules)
    for kinds in (1, 2, 5):
        layout = rng.choices(rng.choices(rules.pack, k=kinds), k=rules.slots)
        assert lowest <= score_hand(rules, layout).score <= highest


@pytest.mark.parametrize(
    "change",
    [
        lambda rules: rules.values.__setitem__("K", 50),
        lambda rules: rules.values.update(K=50),
        lambda rules: rules.values.pop("K"),
        lambda rules: rules.values.__ior__({"K": 50}),
        lambda rules: rules.points.clear(),
        lambda rules: rules.powers.setdefault("K", "exchange"),
    ],
)
@pytest.mark.parametrize(
    "copied", [lambda rules: rules, copy.deepcopy, lambda rules: pickle.loads(pickle.dumps(rules))]
)
def test_rules_cannot_be_changed(change, copied):
    rules = copied(load_rules("six-card"))
    with pytest.raises(TypeError, match="cannot be changed"):
        change(rules)
    assert (rules, hash(rules)) == (PRESETS["six-card"], hash(PRESETS["six-card"]))
    assert json.loads(json.dumps(rules.values))["K"] == 0


def test_rules_keep_their_own_copy_of_what_they_were_given():
    values, wild = dict(SKYJO.values), ["0"]
    rules = replace(SKYJO, values=values, wild=wild)
    values["0"] = 50
    wild.clear()
    assert (rules.values["0"], rules.wild) == (0, ("0",))


@pytest.mark.parametrize(
    ("rules", "layout", "advice"),
    [
        ("skyjo", [], "load_rules"),
        (SKYJO, None, "list of cards"),
        (SKYJO, ["1"] * 11, "has 11 slots"),
        (SKYJO, ["1"] * 13, "has 13 slots"),
        (SKYJO, ["K"] * 12, "slot 1: 'K' is not a card of the skyjo deck"),
        (SKYJO, ["1"] * 11 + [1], "slot 12: .* as text"),
        (SKYJO, [["1"]] * 12, "slot 1"),
        (replace(SKYJO, values={}), ["1"] * 12, "no points for"),
    ],
)
def test_score_hand_explains_bad_input(rules, layout, advice):
    with pytest.raises(GolfError, match=advice):
        score_hand(rules, layout)
