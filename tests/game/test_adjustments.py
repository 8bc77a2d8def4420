"""Bonuses and penalties, and their order."""

from dataclasses import replace
from itertools import product

import pytest

from golfcli.game.adjustments import adjust, closer_matters
from golfcli.game.presets import PRESETS
from golfcli.game.result import Result, score_hole
from golfcli.game.rules import SIX_CARD


def scores(hands, closer=1, totals=None, **settings):
    return adjust(replace(SIX_CARD, **settings), hands, closer, totals or [0] * len(hands))[0]


@pytest.mark.parametrize(
    ("closer", "rival", "score"), [(8, 15, 8), (10, 10, 20), (12, 8, 24), (-3, -5, -3)]
)
def test_a_closer_who_is_not_strictly_lowest_doubles_a_positive_score(closer, rival, score):
    doubled = scores([closer, rival, 40], closer_doubles=True, closer_tie="loses")
    assert doubled == (score, rival, 40)


@pytest.mark.parametrize(
    ("settings", "behind", "tied", "ahead"),
    [
        ({}, (12, 8), (8, 8), (8, 12)),
        ({"closer_penalty": 10}, (22, 8), (8, 8), (8, 12)),
        ({"closer_penalty": 10, "closer_tie": "loses"}, (22, 8), (18, 8), (8, 12)),
        ({"closer_doubles": True, "closer_penalty": 5}, (29, 8), (8, 8), (8, 12)),
        ({"scores_zero": "closer"}, (12, 8), (0, 8), (0, 12)),
        ({"scores_zero": "closer", "closer_tie": "loses"}, (12, 8), (8, 8), (0, 12)),
        ({"scores_zero": "anyone"}, (12, 0), (0, 0), (0, 12)),
        ({"scores_zero": "anyone", "closer_tie": "wins"}, (12, 0), (0, 8), (0, 12)),
        ({"scores_zero": "anyone", "closer_tie": "loses"}, (12, 0), (8, 0), (0, 12)),
        ({"closer_bonus": -5}, (12, 8), (3, 8), (3, 12)),
        ({"closer_bonus": -5, "scores_zero": "closer"}, (12, 8), (-5, 8), (-5, 12)),
    ],
)
def test_the_closer_behind_tied_and_ahead(settings, behind, tied, ahead):
    found = [scores(hands, **settings) for hands in ([12, 8], [8, 8], [8, 12])]
    assert found == [behind, tied, ahead]


def test_it_is_the_closers_own_hand_that_doubles():
    assert scores([3, 9, 20], closer=2, closer_doubles=True) == (3, 18, 20)


def test_a_hole_that_nobody_closed_has_no_closers_penalty_or_bonus():
    settings = {"closer_penalty": 5, "closer_bonus": -5, "closer_tie": "wins"}
    assert scores([8, 8, 9], closer=None, **settings) == (8, 8, 9)


def test_a_total_drops_only_when_hit_exactly_and_after_the_penalty():
    settings = {"closer_penalty": 5, "total_resets": {"100": 50}}
    assert scores([5, 4, 6], totals=[90, 95, 95], **settings) == (-40, 4, 6)


def test_a_result_itemises_every_step_in_order():
    rules = replace(
        SIX_CARD,
        set_bonus=-10,
        closer_doubles=True,
        closer_penalty=5,
        scores_zero="anyone",
        total_resets={"100": 50},
    )
    layouts = [("K", "A", "3", "K", "A", "4"), ("7", "7", "Q", "7", "7", "J")]
    result = score_hole(rules, layouts, "out", 2, [0, 75])
    assert result.scores == (0, -25)
    assert result.to_json()["adjustments"] == [
        {"seat": 2, "reason": "set-bonus", "points": -10},
        {"seat": 2, "reason": "closer-doubles", "points": 10},
        {"seat": 2, "reason": "closer-penalty", "points": 5},
        {"seat": 1, "reason": "lowest-scores-zero", "points": -7},
        {"seat": 2, "reason": "total-reset", "points": -50},
    ]
    assert Result.from_json(result.to_json()) == result


def test_a_result_with_nothing_to_itemise_has_the_four_fields_of_a_plain_log():
    result = score_hole(PRESETS["family-four"], [("K", "A", "3", None)] * 2, "knock", 1, [0, 0])
    assert result.to_json() == {
        "end": "knock",
        "closed_by": 1,
        "layouts": [["K", "A", "3", None]] * 2,
        "scores": [4, 4],
    }


def test_the_closer_is_said_to_matter_just_when_some_score_depends_on_who_closed():
    choices = {
        "closer_doubles": (False, True),
        "closer_penalty": (0, 5),
        "closer_bonus": (0, -5),
        "closer_tie": ("safe", "wins", "loses"),
        "scores_zero": ("nobody", "closer", "anyone"),
    }
    for values in product(*choices.values()):
        settings = dict(zip(choices, values, strict=True))
        depends = any(
            len({scores(hands, closer, **settings) for closer in (1, 2, 3)}) > 1
            for hands in ([8, 8, 12], [8, 10, 12])
        )
        assert closer_matters(replace(SIX_CARD, **settings)) == depends, settings


def test_a_kamikaze_hand_or_a_reset_needs_no_other_bonus_to_count():
    assert scores([7, 9], totals=[93, 0], total_resets={"100": 50}) == (-43, 9)
    rules = replace(SIX_CARD, kamikaze_points=50)
    assert adjust(rules, [7, 9], 1, [0, 0], kamikaze_seats=[2])[0] == (50, 0)
