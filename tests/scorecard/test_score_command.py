"""`golfcli score`, and layouts as people type them."""

import json

import pytest


@pytest.fixture
def scored(run):
    return lambda *args, **kwargs: json.loads(run("score", *args, "--json", **kwargs).stdout)


@pytest.mark.parametrize(
    ("options", "layout", "columns"),
    [
        ("", "7 A K / Q 3 5", [17, 4, 5]),
        ("", "9 2 2 / 9 K 5", [0, -2, 3]),
        ("--rules family-nine", "JK 8 2 / JK 8 2 / JK 8 K", [-15, 0, 4]),
        ("--set values.K=-2", "K A A / 3 A A", [1, 0, 0]),
        ("--set values.2=2 --set matched_column=count", "9 4 K / 9 2 7", [18, 6, 7]),
        ("--set never_cancel=2", "9 2 K / 9 2 5", [0, -4, 5]),
        ("--rules family-six", "- 4 9 / - 5 9", [0, 9, 0]),
        ("--rules family-six", "4 9 / 5 9", [9, 0, 0]),
        ("--rules cabo", "0 13 / 13 -", [13, 13]),
        ("--rules cabo", "7", [7, 0]),
        ("--rules cambio", "KS KH / joker 3 / 9", [7, 28]),
        ("--set numbered={-2:9,5:9}", "-2 5 5 / 5 -2 5", [3, 3, 0]),
    ],
)
def test_known_answers(scored, options, layout, columns):
    assert scored(layout, *options.split()) == {"columns": columns, "score": sum(columns)}


@pytest.mark.parametrize(
    "typed",
    [
        "10 A K / Q 3 5",
        "t a k/q 3 5",
        "10,A,K; Q,3,5",
        "T♠ A♥ K♦️ | Q♣ 3♡ 5♧",
        "10 ♠ A ♥ K ♦ / Q ♣ 3 ♥ 5 ♣",
        "[10S] [AH] [KD]\r\n[QC] [3H] [5C]\r\n",
        "“10 ace king / queen 3 5”",
        "10 A K Q 3 5",
        "\uff11\uff10\u3000A\u00a0K \uff0f Q 3 5",
    ],
)
def test_ordinary_forms_read_like_the_clean_one(scored, typed):
    assert scored(typed)["columns"] == [20, 4, 5]


def test_a_layout_may_come_unquoted_or_from_standard_input(scored):
    assert scored("7", "A", "K", "/", "Q", "3", "5")["score"] == 26
    assert scored("-", stdin="7 A K\r\nQ 3 5\r\n".encode("utf-16"))["score"] == 26


@pytest.mark.parametrize(
    ("rules", "typed", "advice"),
    [
        ("six-card", " ", "no card in that; write 2 rows of 3"),
        ("six-card", "7 A K Q 3", "that is 5 cards"),
        ("six-card", "7 A / K Q 3 5", "row 1 has 2 cards"),
        ("six-card", "7 A K / Q 3 5 / 4 4 4", "that is 9 cards"),
        ("six-card", "7 A K / Q 3 Z\x1b", r"'Z\x1b' is not a card"),
        ("six-card", "7 1 K / Q 3 5", "deck has no 1; its cards are ace, 2 to 10"),
        ("six-card", "7 JK K / Q 3 5", "deck has no joker"),
        ("six-card", "7 - K / Q - 5", "no card leaves the grid"),
        ("family-six", "7 - K / Q 3 5", "a column leaves as a whole"),
        ("cabo", "K 1 / 2 3", "its cards are 0 to 13"),
    ],
)
def test_a_layout_that_cannot_be_says_why(run, rules, typed, advice):
    assert advice in run("score", typed, "--rules", rules, code=2).stderr


def test_the_working(run):
    assert run("score", "7 2 9 / 2 K 9").stdout.splitlines() == [
        "Column 1:  7 2   7 - 2 = 5",
        "Column 2:  2 K   -2 + 0 = -2",
        "Column 3:  9 9   matched = 0",
        "Score: 3",
    ]


def test_a_bonus_is_itemised(run, scored):
    given = "7 7 A / 7 7 3", "--set", "set_bonus=-10"
    bonus = {"reason": "set-bonus", "points": -10}
    assert scored(*given) == {"columns": [0, 0, 4], "score": -6, "adjustments": [bonus]}
    assert run("score", *given).stdout.splitlines()[-2:] == [
        "-10: bonus for matched columns of one rank",
        "Score: -6",
    ]


def test_a_score_that_depends_on_other_hands_says_so_unless_it_is_the_kamikaze(run):
    assert "Score: 10, before it is compared" in run("score", "1 2 3 4", "--rules", "cabo").stdout
    assert run("score", "12 13 13 12", "--rules", "cabo").stdout.endswith("\nScore: 0\n")


def test_a_rank_whose_suit_matters_gets_a_warning(run):
    assert "KS counts -2" in run("score", "K 2 3 4", "--rules", "cambio").stderr
    assert run("score", "KH 2 3 4", "--rules", "cambio").stderr == ""


def test_cards_with_two_meanings_are_refused_unless_spaces_settle_it(run, scored):
    rules = ("--rules", "play-nine")
    refusal = run("score", "11123/4567", *rules, code=2).stderr
    assert "'1 1 12 3 / 4 5 6 7', '1 11 2 3 / 4 5 6 7' or '11 1 2 3 / 4 5 6 7'" in refusal
    assert scored("12", "--rules", "cabo")["score"] == 12
