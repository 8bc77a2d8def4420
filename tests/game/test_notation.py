"""A position as one line."""

import random

import pytest
from hypothesis import given

from golfcli import GolfError, View, load_rules
from tests.game.test_sampling import played_out, some_positions
from tests.strategies import seeds, tables
from tests.support import move

GRIDS = "A 8 ? / ? ? ? | 8 J ? / ? ? ?"
FOUR = "(3) (5) / ? ? | ? ? / ? ?"


@given(tables(), seeds)
def test_every_view_makes_the_round_trip(table, seed):
    rng = random.Random(seed)
    for hole in some_positions(table, seed):
        for seat in (hole.seat, rng.randint(0, table[1])):
            view = hole.view(seat)
            assert View.parse(view.to_text(), view.rules) == view._replace(since=(), move_number=1)


def test_the_parts_mean_what_the_manual_says():
    text = "A 8 (Q) / ? ? ? | 8 J 2 / 3 4 5; pile 7 Q; taken 5; closed 2; hole 9; totals 40 52"
    view = View.parse(text)
    assert view.grids == (("A", "8", "Q", "??", "??", "??"), ("8", "J", "2", "3", "4", "5"))
    assert view.face_down == ((3, 4, 5, 6), ())
    assert (view.discards, view.held, view.stock, view.closed_by) == (("7", "Q"), "5", 37, 2)
    assert (view.hole, view.totals, view.seat, view.phase) == (9, (40, 52), 1, "place")
    assert view.legal == tuple(move(f"swap {slot}") for slot in range(1, 7))
    assert view.to_text() == text


def test_a_total_just_short_of_the_target_is_possible():
    assert View.parse(f"{FOUR}; hole 5; totals 20 100", "cabo").totals == (20, 100)


def test_grids_and_totals_count_from_the_mover():
    view = View.parse(
        "(A) ? / ? ? | (2) ? / ? ? | (3) ? / ? ?; totals 1 2 3; closed 2; seat 3", "four-card"
    )
    assert [grid[0] for grid in view.grids] == ["2", "3", "A"]
    assert (view.totals, view.closed_by, view.seat) == ((2, 3, 1), 1, 3)


@pytest.mark.parametrize(
    "typed",
    [
        "a 8 ?/? ? ?|8 j ?/? ? ?;PILE 6;",
        "\ufeffA, 8, ?? / ? ? ?\u00a0| 8 jack ? / ? ? ? ; pile 6\r\n",
    ],
)
def test_it_reads_a_line_as_people_type_it(typed):
    assert View.parse(typed) == View.parse(f"{GRIDS}; pile 6")


@pytest.mark.parametrize(
    ("text", "rules", "reason"),
    [
        ("K K K / K ? ? | K ? ? / ? ? ?", "six-card", "5 kings, but the deck has only 4"),
        ("KS ? ? / ? ? ? | KS ? ? / ? ? ?", "six-card", "king of spades more often"),
        ("JK ? ? / ? ? ? | 2 ? ? / ? ? ?", "six-card", "deck has no joker"),
        ("(K) (K) / (K) ? | ? ? / ? ?", "cambio", "add the suits"),
        ("A 8 ? / ? ? ?", "six-card", "each player's grid"),
        (
            "A 8 / ? ? ? | 8 J ? / ? ? ?",
            "six-card",
            "grid 1, 'A 8 / \\? \\? \\?', is not 2 rows of 3",
        ),
        ("A - ? / ? - ? | 8 J ? / ? ? ?", "six-card", "no card leaves"),
        ("A - ? / ? ? ? | 8 J ? / ? ? ?", "family-six", "leaves as a whole"),
        ("A 8 ? / A ? ? | 8 J ? / ? ? ?", "family-six", "would have left"),
        ("A 8 ? / ? ? ? | 8 J 2 / 3 4 5", "six-card", "add 'closed 2'"),
        (f"{GRIDS}; closed 2", "six-card", "with a card face down"),
        (f"{FOUR}; closed 1", "four-card", "takes no further turn"),
        (f"{GRIDS}; pile 6; held 5; taken 6", "six-card", "not both"),
        (f"{GRIDS}; pile 6 hold 5", "six-card", "'hold' is not a card"),
        (f"{GRIDS}; hold 5", "six-card", "did you mean"),
        (f"{GRIDS}; held ?", "six-card", "only the mover sees"),
        (f"{GRIDS}; hole 10", "six-card", "from 1 to 9"),
        (f"{GRIDS}; totals 1", "six-card", "needs 2 numbers"),
        (f"{GRIDS}; pile 6; phase snap", "six-card", "no snap"),
        (f"{FOUR}; pile 11; phase exchange", "cabo", "as in 'chosen 1.3'"),
        (f"{FOUR}; held 2; chosen 1.1", "cabo", "needs the phase claim"),
        (f"{FOUR}; piles 2", "cabo", "did you mean 'pile'"),
        (f"{FOUR}; pile 2; phase look", "cabo", "no move in the phase 'look'"),
        (f"{FOUR}; knows 1 2.1", "cabo", "write that card in brackets"),
        ("3 5 / ? ? | ? ? / ? ?", "cabo", "no card lies face up.* in brackets"),
        ("(3) ? / ? ? | ? ? / ? 5", "four-card", "no card lies face up"),
        ("3 5 / 4 ? | 2 7 / ? ?", load_rules("four-card", ["opening=flip"]), "only 2 cards"),
        (f"{FOUR}; hole 5; totals 20 101", "cabo", "ends once a total reaches 101"),
        (f"{FOUR}; hole 5; reset 1", "cabo", "only for rules with reset_once"),
        (f"{GRIDS}; hole 5; last-closer 1", "six-card", "only for rules with first_turn"),
        (f"{FOUR}; looked 1.3", "cabo", "a power that is in use"),
        (None, "six-card", "a line of at most"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(text, rules, reason):
    with pytest.raises(GolfError, match=reason):
        View.parse(text, rules)


@given(tables(), seeds)
def test_an_edited_line_is_refused_or_can_be_played_out(table, seed):
    rng = random.Random(seed)
    lines = [hole.view(hole.seat).to_text() for hole in some_positions(table, seed)]
    parts = [part for line in lines for part in line.split(";")[1:]]
    for _ in range(10):
        grids, *own = rng.choice(lines).split(";")
        words = ";".join([grids, *rng.sample(own, max(len(own) - 1, 0)), rng.choice(parts)]).split()
        words[rng.randrange(len(words))] = rng.choice(words)
        try:
            view = View.parse(" ".join(words), table[0])
        except GolfError:
            continue
        sample = view.sample(rng)
        assert sample.view(view.seat).grids == view.grids
        assert played_out(sample, seed)[1] is not None


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("A 8 ? / ? ? ?, pile 6, held 5", "with | or vs between them"),
        ("(6) (10) / ? ? | ? ? / ? ?; pile 4", "as in six-card; name the right rules"),
    ],
)
def test_a_missing_grid_and_the_wrong_rules_are_named(text, fix):
    with pytest.raises(GolfError, match=fix):
        View.parse(text)
