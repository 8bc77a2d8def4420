"""The presets, and the combinations of settings that are refused."""

from dataclasses import replace

import pytest

from golfcli.game.errors import RulesError
from golfcli.game.presets import PRESETS, find_preset
from golfcli.game.rule_checks import check_rules, check_table, table_sizes
from golfcli.game.rules import SIX_CARD, Rules

VALUES = {"A": 1, "2": -2, **{str(n): n for n in range(3, 11)}, "J": 10, "Q": 10, "K": 0}
SIX = {
    "rows": 2,
    "columns": 3,
    "decks": 1,
    "extra_deck_from": 5,
    "jokers": 0,
    "values": VALUES,
    "opening": "flip",
    "opening_cards": 2,
    "swapped_in": "up",
    "after_discard": "flip",
    "matched_column": "zero",
    "never_cancel": [],
    "ending": "all-up",
    "last_turns": True,
    "holes": 9,
    "turn_limit": 100,
}
FAMILY = {
    "rows": 3,
    "decks": 2,
    "extra_deck_from": None,
    "jokers": 2,
    "values": VALUES | {"JK": -5, "2": 2},
    "after_discard": "nothing",
    "matched_column": "remove",
    "never_cancel": ["JK"],
    "last_turns": False,
}
HIDDEN = {"columns": 2, "swapped_in": "down", "after_discard": "nothing", "ending": "knock"}
PLAIN_PRESETS = {
    "six-card": {},
    "eight-card": {"columns": 4},
    "nine-card": {"rows": 3, "opening_cards": 3},
    "four-card": HIDDEN | {"opening": "peek"},
    "jokers": {"jokers": 2, "values": VALUES | {"JK": -2, "2": 2}},
    "jokers-five": {"jokers": 2, "values": VALUES | {"JK": -5}},
    "family-nine": FAMILY,
    "family-six": FAMILY | {"rows": 2},
    "family-four": FAMILY
    | HIDDEN
    | {"rows": 2, "opening": "peek-near", "matched_column": "count"}
    | {"never_cancel": [], "last_turns": True},
}
NEVER_UP = {"swapped_in": "down", "after_discard": "nothing"}
KAMIKAZE = {"kamikaze_hand": ("K", "K", "Q", "Q", "J", "J"), "kamikaze_points": 50}
SHORT_KAMIKAZE = KAMIKAZE | {"kamikaze_hand": ("K", "K")}
REMOVE = {"matched_column": "remove"}


def twelve_cards_and(spare):
    return {"numbered": {"3": 12 + spare}}


@pytest.mark.parametrize("name", PLAIN_PRESETS)
def test_a_plain_preset_is_logged_with_just_these_settings(name):
    assert PRESETS[name].to_json() == {"name": name} | SIX | PLAIN_PRESETS[name]


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_is_playable_and_survives_json(name):
    rules = PRESETS[name]
    check_rules(rules)
    assert Rules.from_json(rules.to_json()) == rules


def test_only_new_kinds_of_move_are_features():
    features = {name: rules.features for name, rules in PRESETS.items() if rules.features}
    assert features == {"cabo": ("powers", "multi_swap"), "cambio": ("powers", "snapping")}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Hara Kiri", "six-card"),
        ("polish polka", "six-card"),
        (" POLISH_POKER ", "six-card"),
        ("Turtle", "four-card"),
        ("Crazy  Nines", "nine-card"),
        ("Family Six", "family-six"),
    ],
)
def test_the_games_other_names(typed, name):
    assert find_preset(typed).name == name


def test_golf_solitaire_is_not_ours():
    assert find_preset("Golf Solitaire") is None


def test_differences_leave_out_the_name_and_the_order_of_a_list():
    ours = replace(SIX_CARD, name="ours", rows=3, holes=18, never_cancel=("2", "K"))
    theirs = replace(SIX_CARD, never_cancel=("K", "2"))
    assert ours.differences(theirs) == {"rows": (3, 2), "holes": (18, 9)}


@pytest.mark.parametrize(
    ("settings", "blamed", "reason"),
    [
        (twelve_cards_and(1), "decks", "need 14 cards, and the deck has 13"),
        ({"jokers": 1}, "values", "no points for JK"),
        ({"values": {"A": 1, "KS": 0}}, "values", "no points for 2, 3, .* Q and K;"),
        ({"opening_cards": 6}, "opening_cards", "fewer than the grid's 6"),
        ({"opening": "peek-near", "opening_cards": 4}, "opening_cards", "3 at most"),
        (NEVER_UP, "ending", "no card is ever turned up"),
        ({"holes": 201}, "turn_limit", "20,000 at most; for 201 holes lower turn_limit to 99$"),
        ({"holes": 177, "turn_limit": 113}, "turn_limit", "lower turn_limit to 112$"),
        ({"matches": ()}, "matches", "each way once"),
        ({"matches": ("rows", "rows")}, "matches", "each way once"),
        ({"matches": ("pairs", "rows")}, "matches", "no lines beside them"),
        ({"matches": ("rows",), "columns": 1, "opening_cards": 1}, "matches", "a row of one"),
        ({"matches": ("diagonals",)}, "matches", "only a square grid"),
        ({"matches": ("pairs",), "matched_column": "count"}, "matches", "nothing matches"),
        (REMOVE | {"matches": ("rows",)}, "matches", "add columns"),
        (REMOVE | {"set_bonus": -10}, "set_bonus", "columns that stay"),
        ({"set_bonus": -10, "matches": ("pairs",)}, "set_bonus", "columns that stay"),
        ({"set_bonus": -10, "columns": 1, "opening_cards": 1}, "set_bonus", "two columns"),
        (KAMIKAZE | {"kamikaze_points": 0}, "kamikaze_hand", "go together"),
        ({"kamikaze_points": 50}, "kamikaze_hand", "go together"),
        (KAMIKAZE | {"kamikaze_hand": ("13",) * 6}, "kamikaze_hand", "cannot make"),
        (KAMIKAZE | {"kamikaze_hand": ("K",) * 6, "max_players": 4}, "kamikaze_hand", "cannot"),
        (SHORT_KAMIKAZE, "kamikaze_hand", "a hand has 6 cards"),
        ({"total_resets": {"100": 100}}, "total_resets", "must lower"),
        ({"powers": {"JK": "look-own"}}, "powers", "names JK, which the deck lacks"),
        (REMOVE | {"powers": {"J": "look-exchange"}}, "matched_column", "break columns up"),
        (REMOVE | {"multi_swap": True}, "matched_column", "break columns up"),
        (REMOVE | {"snapping": True}, "matched_column", "break columns up"),
        ({"closer_protected": True}, "closer_protected", "nothing to protect"),
    ],
)
def test_rules_that_make_no_sense_are_refused_with_the_reason(settings, blamed, reason):
    with pytest.raises(RulesError, match=reason) as refusal:
        check_rules(replace(SIX_CARD, **settings))
    assert refusal.value.setting == blamed


@pytest.mark.parametrize(
    "settings",
    [
        twelve_cards_and(2),
        {"opening_cards": 5},
        {"opening": "peek-near", "opening_cards": 3},
        {"swapped_in": "down"},
        {"after_discard": "nothing"},
        NEVER_UP | {"flip_turn": True},
        {"holes": 200},
        {"matches": ("pairs",)},
        {"matches": ("rows", "diagonals"), "columns": 2},
        {"set_bonus": -10, "columns": 2},
        KAMIKAZE | {"kamikaze_hand": ("K",) * 6},
        SHORT_KAMIKAZE | REMOVE,
        SHORT_KAMIKAZE | {"snapping": True},
        SHORT_KAMIKAZE | {"multi_swap": True},
        {"total_resets": {"100": 99}},
        REMOVE | {"powers": {"JS": "look-own"}, "closer_protected": True},
        {"snapping": True, "closer_protected": True},
    ],
)
def test_rules_just_inside_each_refusal_seat_two(settings):
    rules = replace(SIX_CARD, **settings)
    check_rules(rules)
    assert table_sizes(rules)[0] == 2


@pytest.mark.parametrize(
    ("settings", "sizes"),
    [
        ({}, [2, 3, 4, 5, 6, 7, 8, 9, 10]),
        ({"extra_deck_from": None}, [2, 3, 4, 5, 6, 7, 8]),
        ({"rows": 4, "columns": 4}, [2, 3, 5, 6]),
        ({"max_players": 3}, [2, 3]),
    ],
)
def test_a_table_is_refused_just_when_it_is_not_one_of_the_sizes(settings, sizes):
    rules = replace(SIX_CARD, **settings)
    assert table_sizes(rules) == sizes
    for players in range(12):
        if players in sizes:
            check_table(rules, players)
        else:
            with pytest.raises(RulesError):
                check_table(rules, players)
