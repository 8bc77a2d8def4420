"""Luck must average zero however the players play, or an adjusted margin would be biased."""

from dataclasses import replace
from itertools import permutations
from statistics import variance

import pytest
from scipy.stats import ttest_1samp

from golfcli import Game, builtin_bot, play_game
from golfcli.coach.luck import luck_by_hole, luck_by_seat
from golfcli.game.presets import PRESETS

DECK = ("1", "1", "5", "5", "5", "9", "9", "9")
TINY = replace(
    PRESETS["six-card"],
    name="house",
    columns=1,
    numbered={card: DECK.count(card) for card in DECK},
    values={"1": 1, "5": 5, "9": 9},
    extra_deck_from=None,
    opening_cards=1,
    holes=1,
    turn_limit=1,
)


def as_played(log):
    (luck,) = luck_by_hole(log, as_played=True)
    return luck


def strange(view):
    """Plays by superstition: each card in sight changes its choice."""
    in_sight = repr((view.grids, view.discards, view.held, view.move_number))
    return view.legal[sum(in_sight.encode()) % len(view.legal)]


@pytest.mark.parametrize(
    "changes",
    [{}, {"opening": "peek", "swapped_in": "down", "matched_column": "count", "multi_swap": True}],
)
def test_over_every_possible_deal_each_seats_luck_adds_up_to_zero(changes):
    basic, every_luck = builtin_bot("basic"), []
    for deck in sorted(set(permutations(DECK))):
        game = Game(replace(TINY, **changes), decks=[deck])
        while not game.over:
            game.play((strange if game.seat == 1 else basic.choose)(game.view()))
        every_luck.append(as_played(game.log()))
    for luck in zip(*every_luck, strict=True):
        assert sum(luck) == pytest.approx(0, abs=1e-6)
        assert variance(luck) > 1


@pytest.mark.parametrize(
    "rules",
    [PRESETS["six-card"], PRESETS["cambio"], replace(TINY, opening_cards=0, turn_limit=9)],
    ids=["valued by the network", "with snaps", "with reshuffles"],
)
def test_a_strange_players_luck_averages_zero(rules):
    logs = [play_game([strange, "basic"], replace(rules, holes=1), seed=n) for n in range(100)]
    assert rules.name != "house" or any(log.holes[0].reshuffles for log in logs)
    leads = [first - second for first, second in map(as_played, logs)]
    low, high = ttest_1samp(leads, 0).confidence_interval(0.99)
    assert low < 0 < high


def test_it_explains_most_of_a_result_and_more_if_it_expects_a_players_mistakes():
    rules = replace(PRESETS["six-card"], holes=1)
    logs = [play_game(["expert", "basic"], rules, seed=seed) for seed in range(60)]
    plain = [log.totals[1] - log.totals[0] for log in logs]

    def left_over(luck_of):
        lucky = [first - second for first, second in map(luck_of, logs)]
        return variance([a - b for a, b in zip(plain, lucky, strict=True)])

    assert left_over(as_played) < left_over(luck_by_seat) < variance(plain) / 5
