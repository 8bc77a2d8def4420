"""The working that `score` prints: every card stands once, and the lines add up to the score."""

import random
import re

import pytest

from golfcli import load_rules
from golfcli.game.scoring import score_hand
from golfcli.scorecard.working import working

JOKERS = "--set jokers=2 --set values.JK=-1 --set match_values.JK=-5"
ROWS_LEAVE = "--rules skyjo --set rows_leave=true --set matches=[columns,rows]"


def test_a_match_with_a_value_shows_it_on_its_own_line(run):
    assert run("score", "JK 5 3 / JK 5 4", *JOKERS.split()).stdout.splitlines() == [
        "Column 1:  JK JK   matched = -5",
        "Column 2:  5 5     matched = 0",
        "Column 3:  3 4     3 + 4 = 7",
        "Score: 2",
    ]
    spoken = run("score", "JK 5 3 / JK 5 4", "--spoken", *JOKERS.split()).stdout
    assert "Column 1: joker and joker, matched, scores minus five." in spoken


def test_a_row_that_leaves_comes_before_the_column_that_it_completes(run):
    shown = run("score", "5 5 5 5 / 1 2 3 4 / 1 5 6 7", *ROWS_LEAVE.split()).stdout
    assert shown.splitlines()[:3] == [
        "Row 1:             5 5 5 5   matched = 0",
        "Column 1:          1 1       matched = 0",
        "Rest of column 2:  2 5       2 + 5 = 7",
    ]


@pytest.mark.parametrize(
    "changes",
    [
        ["matches=[columns,rows,diagonals]", "match_values.5=-7", "never_cancel=[2]"],
        ["matches=[columns,rows]", "matched_column=remove", "rows_leave=true", "wild=[2]"],
        ["matches=[pairs]", "match_values.5=-7", "wild=[2]"],
        ["matched_column=count"],
    ],
)
def test_every_card_stands_once_and_the_lines_add_up(changes):
    rules, rng = load_rules("six-card", ["rows=3", *changes]), random.Random(1)
    for _ in range(200):
        layout = tuple(rng.choices("259", k=9))
        *lines, _ = working(rules, layout)
        cards = [card for line in lines for card in re.split(" {2,}", line)[1].split()]
        assert sorted(cards) == sorted(layout)
        assert sum(int(line.split()[-1]) for line in lines) == score_hand(rules, layout).score
