"""What one layout is worth."""

from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golfcli.game.presets import PRESETS
from golfcli.game.rules import SIX_CARD
from golfcli.game.scoring import score_hand

NINE_CARD = PRESETS["nine-card"]
ROWS = ("columns", "rows")
ALL_LINES = ("columns", "rows", "diagonals")


def hand(rules, text):
    return score_hand(rules, [None if c == "-" else c for c in text.split() if c != "/"])


def valued(changes, **settings):
    return replace(SIX_CARD, values=SIX_CARD.values | changes, **settings)


@pytest.mark.parametrize(
    ("preset", "layout", "columns", "score"),
    [
        ("six-card", "7 A K / Q 3 5", (17, 4, 5), 26),
        ("six-card", "Q J K / Q J K", (0, 0, 0), 0),
        ("six-card", "9 2 K / 9 2 5", (0, 0, 5), 5),
        ("six-card", "9 2 2 / 9 K 5", (0, -2, 3), 1),
        ("six-card", "2 2 K / A K 2", (-1, -2, -2), -5),
        ("family-nine", "JK 8 2 / JK 8 2 / JK 8 K", (-15, 0, 4), -11),
    ],
)
def test_known_answers_of_the_presets(preset, layout, columns, score):
    scored = hand(PRESETS[preset], layout)
    assert (scored.columns, scored.score) == (columns, score)


@pytest.mark.parametrize(
    ("rules", "layout", "score"),
    [
        (SIX_CARD, "K 5 7 / K 3 9", 24),
        (valued({"K": -2}), "K A A / 3 A A", 1),
        (PRESETS["jokers-five"], "JK K K / A K K", -4),
        (valued({"2": 2}, matched_column="count"), "9 4 K / 9 2 7", 31),
        (NINE_CARD, "K 2 J / K 3 Q / K 4 A", 26),
        (replace(SIX_CARD, never_cancel=("2",)), "9 2 K / 9 2 5", 1),
    ],
)
def test_known_answers_of_house_rules(rules, layout, score):
    assert hand(rules, layout).score == score


def test_a_pack_adds_up_to_284():
    assert sum(SIX_CARD.points[card] for card in SIX_CARD.deck(2)) == 284


@pytest.mark.parametrize(
    ("rules", "layout", "columns"),
    [
        (SIX_CARD, "JS 10H 7S / QS JH 7D", (20, 20, 0)),
        (SIX_CARD, "7 7 7 / 3 4 5", (10, 11, 12)),
        (NINE_CARD, "7 K 3 / 7 5 K / 4 5 3", (18, 10, 6)),
        (PRESETS["jokers"], "JK JK J / JK K JK", (0, -2, 8)),
        (PRESETS["family-four"], "9 JK / 9 JK", (18, -10)),
        (PRESETS["family-six"], "- 4 9 / - 5 9", (0, 9, 0)),
        (valued({"JS": 0}), "JS JH JS / 3 3 JD", (3, 13, 0)),
        (SIX_CARD, "?? ?? 7 / ?? 4 ??", (0, 4, 7)),
    ],
)
def test_only_a_whole_column_of_one_rank_cancels(rules, layout, columns):
    assert hand(rules, layout).columns == columns


def test_the_working_names_the_cancelled_slots():
    assert hand(NINE_CARD, "4 8 K / 5 8 K / 6 8 2").cancelled == {2, 5, 8}
    assert hand(SIX_CARD, "?? 4 5 / ?? 5 4").cancelled == set()


@pytest.mark.parametrize(
    ("matches", "layout", "score"),
    [
        (ROWS, "7 7 7 / 3 4 5 / A 6 K", 19),
        (ROWS, "3 4 5 / A 6 K / 7 7 7", 19),
        (("rows",), "7 3 A / 7 4 6 / 7 5 K", 40),
        (ROWS, "7 3 A / 4 7 6 / 5 K 7", 40),
        (ALL_LINES, "7 3 A / 4 7 6 / 5 K 7", 19),
        (ALL_LINES, "A 3 7 / 4 7 6 / 7 K 5", 19),
        (ROWS, "7 7 7 / 7 4 5 / 7 6 K", 14 + 15),
        (ALL_LINES, "9 K 9 / K 9 A / 9 K 9", 18 + 1),
        (ROWS, "9 9 9 / 9 9 9 / 9 K A", 9 + 1),
        (ROWS, "2 2 2 / 3 4 5 / A 6 K", 19),
    ],
)
def test_a_card_counts_in_one_line_only_the_way_that_scores_lowest(matches, layout, score):
    assert hand(replace(NINE_CARD, matches=matches), layout).score == score


def test_diagonals_of_the_smallest_and_largest_squares():
    two = replace(SIX_CARD, columns=2, matches=("diagonals",))
    assert hand(two, "7 3 / 3 7").score == 0
    four = replace(two, rows=4, columns=4)
    assert hand(four, "7 A A 9 / A 7 9 A / A 9 7 A / 9 A A 7").score == 8


def test_a_grid_down_to_one_column_clears_no_rows():
    rules = replace(PRESETS["family-nine"], matches=ALL_LINES)
    assert hand(rules, "- 7 - / - 8 - / - 9 -").score == 24


def test_a_rank_that_never_cancels_keeps_its_points_in_any_line():
    rules = replace(SIX_CARD, matches=ROWS, never_cancel=("2",))
    assert hand(rules, "2 2 2 / 9 9 9").score == -6


@pytest.mark.parametrize(
    ("layout", "score"),
    [
        ("7 3 4 / 5 7 3", 9),
        ("7 7 7 / 3 4 5", 19),
        ("7 7 7 / 7 4 5", 9),
        ("2 2 A / 3 4 5", 9),
        ("JS JH JD / K A 3", 4),
        ("?? ?? - / - 4 5", 9),
    ],
)
def test_pairs_cancel_wherever_they_lie(layout, score):
    rules = valued({"JS": 0}, matches=("pairs",), never_cancel=("2",))
    assert hand(rules, layout).score == score


@pytest.mark.parametrize("bonus", [-10, -20])
@pytest.mark.parametrize(
    ("layout", "cards", "sets"),
    [
        ("7 3 7 K / 7 4 7 A", 8, 1),
        ("7 3 8 K / 7 4 8 A", 8, 0),
        ("7 7 7 K / 7 7 7 A", 1, 1),
        ("7 7 9 9 / 7 7 9 9", 0, 2),
        ("7 7 7 7 / 7 7 7 7", 0, 2),
    ],
)
def test_two_matched_columns_of_one_rank_earn_the_bonus(bonus, layout, cards, sets):
    scored = hand(replace(PRESETS["eight-card"], set_bonus=bonus), layout)
    assert (scored.bonus, scored.score) == (sets * bonus, cards + sets * bonus)


def test_two_matched_rows_are_no_set():
    rules = replace(NINE_CARD, matches=ROWS, set_bonus=-10)
    assert hand(rules, "7 7 7 / 7 7 7 / A 3 4").score == 8


@given(st.lists(st.sampled_from(["9", "9", "9", "4"]), min_size=9, max_size=9))
def test_the_best_lines_agree_with_trying_every_choice(cards):
    lines = ["012", "345", "678", "036", "147", "258", "048", "246"]
    matched = [line for line in lines if len({cards[int(at)] for at in line}) == 1]
    choices = ("".join(some) for count in range(4) for some in combinations(matched, count))
    lowest = min(
        sum(int(card) for at, card in enumerate(cards) if str(at) not in used)
        for used in choices
        if len(set(used)) == len(used)
    )
    assert score_hand(replace(NINE_CARD, matches=ALL_LINES), cards).score == lowest


def test_the_last_row_of_a_narrow_grid_can_match():
    assert hand(replace(SIX_CARD, columns=2, matches=ROWS), "3 4 / 9 9").score == 7


def test_a_wild_card_is_not_wasted_on_a_rank_that_never_cancels():
    rules = replace(PRESETS["four-card"], matches=("pairs",), wild=("K",), never_cancel=("Q",))
    assert hand(rules, "Q 9 / K 3").score == 13
