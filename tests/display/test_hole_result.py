"""The end of a hole, where a match has a value of its own."""

from golfcli import load_rules
from golfcli.display.announcements import hole_result
from golfcli.display.narration import Narrator
from golfcli.display.style import PLAIN, SPOKEN
from golfcli.game.result import score_hole


def told(style, *hands, changes=()):
    rules = load_rules("jokers", ["match_values.JK=-5", *changes])
    result = score_hole(rules, [tuple(hand.split()) for hand in hands], "limit", None, [0, 0])
    lines = hole_result(Narrator(["Ann", "Bob"], style), rules, 1, result)
    return [" ".join(line.split()) for line in lines]


def test_a_match_with_a_value_is_counted_once_in_its_column():
    hands = ("JK 5S 3S JK 5H 4S", "AS 2S 3H 4H 6S 7S")
    lines = told(PLAIN, *hands)
    assert lines[2] == "Ann: 2 Bob: 23"
    assert lines[-3] == "-5 0 7 5 8 10"
    assert lines[-1] == "Ann: Column 1: JK JK matched = -5"
    spoken = told(SPOKEN, *hands)
    assert spoken[2:4] == [
        "Ann's cards come to two.",
        "Column 1: joker and joker, matched, scores minus five.",
    ]
    assert sum("minus five" in line for line in spoken) == 1


def test_a_match_across_columns_is_listed_under_the_cards():
    lines = told(PLAIN, "JK JK 3S KS 5H 4S", "AS 2S 3H 4H 6S 7S", changes=["matches=pairs"])
    assert lines[2] == "Ann: 7 Bob: 23"
    assert lines[-1] == "Ann: Pair: JK JK matched = -5"
