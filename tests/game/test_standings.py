"""A game's length, who starts each hole, and who wins."""

from dataclasses import replace

import pytest

from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.result import Result
from golfcli.game.rules import SIX_CARD
from golfcli.game.standings import Standings
from tests.strategies import random_game


def after(*holes, closed_by=1, **settings):
    standings = Standings.at_start(replace(SIX_CARD, **settings), len(holes[0]))
    for scores in holes:
        standings = standings.after(Result("out", closed_by, (), scores))
    return standings


def test_the_first_player_goes_round_the_table():
    game = random_game(replace(SIX_CARD, holes=5), 3, "round")
    assert [(hole.number, hole.first) for hole in game.holes] == list(enumerate([1, 2, 3, 1, 2], 1))
    assert [hole.events[0].seat for hole in game.holes] == [1, 2, 3, 1, 2]


def test_each_hole_is_told_the_totals_before_it():
    game = random_game(replace(SIX_CARD, holes=3), 2, "sums")
    totals = (0, 0)
    for hole in game.holes:
        assert hole.view().totals == totals
        totals = (totals[0] + hole.result.scores[0], totals[1] + hole.result.scores[1])
    assert (game.standings.totals, game.hole_in_play()) == (totals, None)


def test_a_hole_in_play_is_dealt_once_and_does_not_count_yet():
    game = GameState(SIX_CARD, 2, Deal("42").shuffle)
    assert game.hole_in_play() is game.hole_in_play()
    assert (game.standings.holes_played, game.standings.winners()) == (0, [])


def test_the_lowest_total_wins_after_the_last_hole_and_a_tie_is_shared():
    assert after((5, 9, 1), holes=2).winners() == []
    assert after((5, 9, 1), (5, 0, 20), holes=2).winners() == [2]
    assert after((5, 9, 1), (5, 1, 20), holes=2).winners() == [1, 2]


def test_after_a_forfeit_the_winners_are_among_the_others():
    assert after((1, 9, 5)).winners(forfeited=1) == [3]
    assert Standings.at_start(replace(SIX_CARD, game_tie="closer-loses"), 3).winners(2) == [1, 3]


@pytest.mark.parametrize(
    ("holes", "over"),
    [([(99, 0)], False), ([(0, 100)], True), ([(60, 0), (60, 0)], True), ([(1, 1)] * 3, True)],
)
def test_play_goes_on_until_a_total_reaches_the_target_with_holes_as_the_cap(holes, over):
    assert after(*holes, target=100, holes=3).over == over


def test_the_last_holes_winner_starts_whatever_the_totals():
    assert Standings.at_start(replace(SIX_CARD, first_player="winner"), 3).next_first == 1
    assert after((0, 50, 0), (9, 4, 5), first_player="winner").next_first == 2


@pytest.mark.parametrize(("closer_tie", "first"), [("safe", 1), ("wins", 2), ("loses", 1)])
def test_a_tie_for_the_start_goes_as_ties_with_the_closer_do(closer_tie, first):
    standings = after((4, 4, 9), closed_by=2, first_player="winner", closer_tie=closer_tie)
    assert standings.next_first == first
