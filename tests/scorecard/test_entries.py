"""What a typed line means, and when the table is asked about it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golfcli import GolfError, load_rules
from golfcli.game.cards import grid_text
from golfcli.game.presets import PRESETS
from golfcli.game.scoring import score_hand
from golfcli.scorecard.doubts import may_score
from golfcli.scorecard.keeper import Keeper
from golfcli.scorecard.layout import possible_layouts
from golfcli.scorecard.scorecard import Scorecard
from tests.strategies import tables

FAMILY = "Dad,Mum,Mary Jo"


def typed(lines, rules="six-card", names=FAMILY, at_terminal=True):
    """The first hole's hands, and the last reply with its prompt."""
    card = Scorecard.blank(PRESETS[rules], names.split(","))
    keeper = Keeper(card, None, print, at_terminal=at_terminal)
    reply = [keeper.hear(line) for line in lines.split("\n")][-1]
    hands = [" ".join(h) if isinstance(h, tuple) else h for h in keeper.card.line(1).hands]
    return hands, "\n".join([*reply, keeper.prompt])


def test_a_guess_at_a_name_ends_with_its_question_mark():
    assert typed("remove Mumm")[1] == "Nobody is called 'Mumm'; did you mean Mum?\nHole 1, Dad> "


@pytest.mark.parametrize(
    ("lines", "hands"),
    [
        ("Mum 14", [None, 14, None]),
        ("mary jo: \u22122\n5\n6", [5, 6, -2]),
        ("mu 14", [None, 14, None]),
        ("Mum14", [None, 14, None]),
        ("Mum=14", [None, 14, None]),
        ("14 Mum", [None, 14, None]),
        ("Mary Jo 3, Dad 20 + 9", [29, None, 3]),
        ("11 15 3", [11, 15, 3]),
        ("11, -2, 10 + 4", [11, -2, 14]),
        ("Mum 15\n11 3", [11, 15, 3]),
        ("20+9-3", [26, None, None]),
        ("20 + 9 + -3", [26, None, None]),
        ("Mum 12 points", [None, 12, None]),
        ("minus 2", [-2, None, None]),
        ("7AK/Q35", ["7 A K Q 3 5", None, None]),
        ("Mum 10jk/q310", [None, "10 J K Q 3 10", None]),
        ("7AKQ35", ["7 A K Q 3 5", None, None]),
        ("7sAhK♦ QC3h5d", ["7S AH KD QC 3H 5D", None, None]),
        ("Mum 14\nMum 15\nyes", [None, 15, None]),
        ("Mum 14\nMum 15\nno", [None, 14, None]),
        ("11 15 3\nundo", [None, None, None]),
        ("11 15 3\nfix mum 5\nundo", [11, 15, 3]),
    ],
)
def test_ways_to_call_a_score(lines, hands):
    assert typed(lines)[0] == hands


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("2*3", "is not a card"),
        ("__import__('os')", "is not a card"),
        ("9+" * 5000, "is not a card"),
        ("99999+1", "too large"),
        ("11 15", "needs 3 scores, for Dad, Mum and Mary Jo"),
        ("Eve 14", "Nobody is called 'Eve'"),
        ("M 14", "type Mum or Mary Jo"),
        ("Dad", "Dad 14"),
        ("Dad 1 Dad 2", "two things"),
        ("7AK/Q3", "Row 2 has 2 cards"),
        ("udno", "type help"),
    ],
    ids=lambda value: value[:20],
)
def test_a_line_with_no_meaning_says_why(line, advice):
    hands, reply = typed(line)
    assert hands == [None] * 3
    assert advice in reply


@pytest.mark.parametrize(
    ("rules", "names", "line", "meanings"),
    [
        ("play-nine", "A1,B1", "20 -5", {"sum": [15, None], "hole": [20, -5]}),
        ("cabo", "A1,B1,C1,D1", "1 2 3 4", {"cards": ["1 2 3 4"], "hole": [1, 2, 3, 4]}),
        ("four-card", "A1,B1", "2345", {"cards": ["2 3 4 5"], "points\nyes": [2345]}),
        (
            "play-nine",
            "A1,B1",
            "11123/4567",
            {"a": ["1 1 12 3 4 5 6 7"], "b": ["1 11 2 3 4 5 6 7"]},
        ),
        ("cambio", "Dad,K", "K 5", {"name": [None, 5]}),
    ],
)
def test_a_line_with_two_meanings_is_asked_about(rules, names, line, meanings):
    hands, reply = typed(line, rules, names)
    assert set(hands) == {None}
    assert "That could mean" in reply
    for answer, expected in meanings.items():
        assert typed(f"{line}\n{answer}", rules, names)[0][: len(expected)] == expected


def test_number_cards_without_spaces():
    assert typed("1112/3456/7890", "skyjo")[0][0] == "1 1 1 2 3 4 5 6 7 8 9 0"
    assert typed("-5123/-5124", "play-nine")[0][0] == "-5 1 2 3 -5 1 2 4"
    assert typed("-5", "play-nine")[0][0] == -5


@pytest.mark.parametrize(
    ("rules", "possible", "impossible"),
    [
        # A column of six-card is at best a 2 and a king, since two 2s cancel.
        ("six-card", [-6, 0, 60], [-7, 61]),
        ("cabo", [0, 50], [-1, 51]),  # there are only two 13s
        ("play-nine", [-30, 92], [-61, 93]),
        ("skyjo", [-15, 140], [-18, 141]),
        ("cambio", [-4, 90], [-5]),  # penalty cards can make a hand large
    ],
)
def test_an_impossible_score_is_queried(rules, possible, impossible):
    for points in possible:
        assert typed(str(points), rules)[0][0] == points
    for points in impossible:
        assert "no hand scores that" in typed(str(points), rules)[1]
        assert typed(f"{points}\nno", rules)[0][0] is None
        assert typed(f"{points}\ny", rules)[0][0] == points


def test_a_fifth_king_is_queried_unless_there_are_two_packs():
    kings = "KKK/234\nKK5/678"
    assert "5 of the king in hole 1, but the deck has only 4" in typed(kings)[1]
    assert typed(f"{kings}\nyes")[0][1] == "K K 5 6 7 8"
    assert typed(kings, names="P,Q,R,S,U")[0][1] == "K K 5 6 7 8"
    assert "2 of the king of spades" in typed("KS 2 3 / KS 4 5")[1]


def test_a_score_typed_at_a_query_replaces_it_but_a_pipe_goes_on():
    assert typed("99\n19")[0] == [19, None, None]
    assert typed("99\n19", at_terminal=False)[0] == [99, 19, None]


def test_a_pipe_keeps_the_meanings_that_it_has_always_had():
    hands, _ = typed("1 2 3 4\n1234\n5", "cabo", "A1,B1,C1,D1", at_terminal=False)
    assert hands == ["1 2 3 4", 1234, 5, None]
    assert typed("1\n2\nfix 1 Dad 3\nundo", at_terminal=False)[0] == [3, None, None]


def test_a_player_may_be_called_like_a_command():
    assert typed("Page 4", names="Dad,Page")[0] == [None, 4]


@given(tables(), st.randoms())
def test_real_cards_are_never_queried_and_can_be_typed_without_spaces(table, rng):
    rules, players = table
    deck = sorted(rules.deck(players), key=rules.points.get)
    for cards in (deck, deck[: rules.slots + 4], deck[-rules.slots - 4 :]):
        layout = tuple(rng.sample(cards, rules.slots))
        assert may_score(rules, players, score_hand(rules, layout).score)
    if not rules.numbered:
        assert layout in possible_layouts(rules, grid_text(layout, rules.columns).replace(" ", ""))


@pytest.mark.parametrize(
    ("rules", "names", "lines", "hands", "words"),
    [
        ("six-card", "Al,Alice", "1 2\nfix Al 5\nrename al to Sam", [5, 2], "Al is now Sam"),
        ("six-card", "Dad,Kim", "K 5", [None, 5], "Kim 5"),
        ("six-card", FAMILY, "Mum 14\nMum 14", [None, 14, None], "Hole 1, Dad> "),
        ("six-card", FAMILY, "Mum 14\nMum 15\nhelp", [None, 14, None], "Replace it?"),
        ("six-card", FAMILY, "Mum 14\nMum 15\nrules\nyes", [None, 15, None], "Mum 15"),
        ("six-card", FAMILY, "2 3 4 5 6", [None] * 3, "As cards, that is 5 cards"),
        ("six-card", FAMILY, "AKQ / 3 5", [None] * 3, "Row 2 has 2 cards"),
        ("six-card", FAMILY, "1 2 3\n4 5 6\nfix Mum hole 1 9", [1, 9, 3], "in place of 2"),
        ("six-card", FAMILY, "1 2 3\n4 5 6\nfix Mum 1 9", [1, 9, 3], "in place of 2"),
        ("six-card", "Dad,Fix", "1 2\nfix", [1, 2], "Write fix Dad 12"),
        ("cabo", "Dad,Fix", "1, 2\nfix", [1, 2], "Hole 2, Dad> "),
        ("cambio", "Dad,Mum", "1\n2\nDad\nMum 7", [1, 2], "The game is over"),
        ("cambio", "Dad,Page", "1\n2\nDad\nremove Page", [1, 2], "The game is over"),
        ("cabo", "Dad,Mum", "99", [None, None], "no hand scores that"),
    ],
)
def test_lines_that_are_easy_to_misread(rules, names, lines, hands, words):
    entered, reply = typed(lines, rules, names)
    assert entered == hands
    assert words in reply


def test_beside_spaced_cards_a_number_is_not_cut_into_cards():
    assert possible_layouts(PRESETS["six-card"], "3A 4 K Q 5") == [("3", "A", "4", "K", "Q", "5")]
    with pytest.raises(GolfError):
        possible_layouts(PRESETS["six-card"], "345 A K Q")


def test_the_closer_is_asked_for_if_it_only_decides_who_starts():
    card = Scorecard.blank(load_rules("six-card", ["first_turn=closer"]), ["Dad", "Mum"])
    keeper = Keeper(card, None, print, at_terminal=True)
    keeper.hear("3 4")
    assert keeper.prompt == "Hole 1, who closed it> "
