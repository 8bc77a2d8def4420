"""The rules that act during a hole or between holes, played through the referee."""

from dataclasses import replace

import pytest

from golfcli import Game, audit, load_rules
from golfcli.game.presets import PRESETS
from tests.support import play, stacked_hole

SKYJO = PRESETS["skyjo"]


def deck(*grids, then, first=1):
    """A hole's cards, top first, when it is dealt from the seat `first`."""
    hands = [grid.split() for grid in (*grids[first - 1 :], *grids[: first - 1])]
    return [card for round_ in zip(*hands, strict=True) for card in round_] + then.split()


def play_all(game, moves):
    for move in moves.split(","):
        game.play(move.strip())


def test_the_highest_opening_starts_and_then_the_last_closer():
    rules = replace(SKYJO, rows=1, columns=3, holes=2)
    decks = [
        deck("1 2 3", "4 5 6", "12 11 0", then="7 8 9 10"),
        deck("12 12 3", "4 5 6", "0 0 1", then="7", first=2),
    ]
    game = Game(rules, 3, decks=decks)
    play_all(game, "flip 1, flip 2," * 2 + "flip 1, flip 2")
    assert game.seat == 3
    play_all(game, "draw, discard, flip 3," * 2 + "draw, discard, flip 3")
    assert game.totals == (6, 15, 46)  # seat 3 closed with 23, and doubles

    opened = []
    for _ in range(3):
        opened.append(game.seat)
        play_all(game, "flip 1, flip 2")
    assert (opened, game.seat) == ([2, 3, 1], 3)
    assert Game.from_log(game.log()).seat == 3
    assert audit(game.log()) == []


def test_a_row_leaves_and_takes_the_column_that_it_completes():
    rules = load_rules("skyjo", ["matches=columns,rows", "rows_leave=true", "opening_cards=5"])
    grids = "9 1 2 3 5 5 5 12 9 4 6 7", "0 1 2 3 4 6 7 8 10 11 0 1"
    hole = stacked_hole(rules, *grids, then="5")
    play(hole, "flip 1, flip 9, flip 5, flip 6, flip 7, flip 1, flip 2, flip 3, flip 4, flip 5")
    play(hole, "take, swap 8")
    assert [note.slots for note in hole.notes] == [(5, 6, 7, 8), (1, 9)]
    assert hole.view().discards == ("12", "5", "5", "5", "5", "9", "9")
    assert hole.view().face_down[0] == (2, 3, 4, 10, 11, 12)


def test_a_wild_card_completes_a_column_that_leaves():
    rules = load_rules("family-six", ["wild=JK"])
    hole = stacked_hole(rules, "9S 2S 3S 4S 5S 6S", "2H 3H 4H 5H 6H 7H", then="JK")
    play(hole, "flip 1, flip 2, flip 1, flip 2, take, swap 4")
    assert hole.view().discards == ("4S", "9S", "JK")


@pytest.mark.parametrize(("once", "total"), [("false", 5), ("true", 10)])
def test_a_second_reset_in_a_game(once, total):
    changes = ["rows=1", "holes=2", "opening_cards=0", "total_resets={10: 5}", f"reset_once={once}"]
    decks = [deck("4S 6S", "KS KH", then="9S"), deck("AS 4S", "KS KH", then="9S", first=2)]
    game = Game(load_rules("four-card", changes), decks=decks)
    play_all(game, "knock, draw, discard")
    assert game.totals == (5, 0)
    play_all(game, "knock, draw, discard")
    assert game.totals == (total, 0)
    assert audit(game.log()) == []


@pytest.mark.parametrize(
    ("setting", "starter"),
    [("usual", "Bob"), ("closer", "Ann"), ("highest", "Whoever turns up the most points")],
)
def test_a_scorecard_says_who_really_starts(run, setting, starter):
    rules = "--rules", "skyjo", "--set", f"first_turn={setting}"
    shown = run("scorecard", "Ann", "Bob", *rules, stdin="3\n4\nAnn\n").stdout
    assert f"{starter} starts hole 2." in shown
