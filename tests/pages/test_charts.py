"""The numbers behind the charts."""

from types import SimpleNamespace

from golfcli.pages.axis import Axis
from golfcli.pages.match.page import spread_charts
from golfcli.pages.scores import Column, totals_chart


def test_an_axis_is_labelled_with_round_numbers():
    assert Axis(-3, 8).ticks() == [-2, 0, 2, 4, 6, 8]
    assert Axis(0, 1.6).ticks() == [0, 0.5, 1, 1.5]
    assert Axis(0, 1.6).ticks(whole=True) == [0, 1]


def test_a_players_line_breaks_while_they_are_away():
    holes = [((1, 5), (1, 5)), ((1, None), (2, 5)), ((1, 2), (3, 7))]
    chart = totals_chart([Column(n, *hole, None) for n, hole in enumerate(holes, 1)])
    assert chart.lines[1:] == [(2, [(0, 0), (1, 5)]), (2, [(2, 5), (3, 7)])]


def test_widely_spread_scores_share_bars():
    (chart,) = spread_charts([SimpleNamespace(hole_scores={0: 1, 2: 2, 200: 1})])
    assert chart.bars == [(0, 2, 75), (198, 200, 25)]
