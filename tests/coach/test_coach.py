import json
from dataclasses import replace
from statistics import fmean

import pytest
from hypothesis import given, settings
from scipy.stats import ttest_1samp

from golfcli.coach.advice import hint
from golfcli.coach.review import review_game
from golfcli.game.deal import Deal
from golfcli.game.presets import PRESETS
from golfcli.game.rules import SIX_CARD
from golfcli.logs.models import Player
from golfcli.logs.writer import build_log
from tests.strategies import random_game, seeds, tables
from tests.support import V1, VALID, bot_log, play, saved, stacked_hole, stored

THEIRS = "8H 9H 3H 4H 5H 6H"


def test_a_hint_ranks_every_move_and_says_why():
    hole = stacked_hole(SIX_CARD, "QH 3S 4S 5S 6S 7S", THEIRS, then="QS")
    view = play(hole, "flip 1, flip 2, flip 1, flip 2, take").view(1)
    ranked, reason = hint(view)
    assert (str(ranked[0].move), ranked[0].loss, reason) == ("swap 4", 0, "pairs your queen")
    assert {move for move, _ in ranked} == set(view.legal)
    assert ranked[1].loss > 3


def test_it_advises_against_going_out_behind():
    hole = stacked_hole(
        replace(SIX_CARD, opening_cards=5), "9S 8S 7S QS JS 4S", "KH 3H 2H KC 3C 6H", then="10C 6C"
    )
    play(hole, ", ".join([f"flip {slot}" for slot in range(1, 6)] * 2) + ", draw")
    assert str(hint(hole.view(1)).ranked[0].move) in ("swap 4", "swap 5")


@pytest.mark.parametrize("preset", PRESETS)
def test_it_finds_no_loss_in_the_experts_own_play(preset):
    review = review_game(bot_log(replace(PRESETS[preset], holes=1), ("expert", "random")))
    assert [account.lost > 0 for account in review.accounts] == [False, True]


def test_it_ranks_expert_basic_and_random_in_that_order():
    review = review_game(bot_log(replace(SIX_CARD, holes=4), ("expert", "basic", "random")))
    expert, basic, random = (account.lost / account.decisions for account in review.accounts)
    assert 0 == expert < basic < random
    assert sorted(review.accounts, key=lambda account: -account.skill) == review.accounts


@pytest.mark.parametrize(("preset", "games"), [("six-card", 100), ("four-card", 100)])
def test_luck_averages_to_zero_and_explains_much_of_a_result(preset, games):
    rules = replace(PRESETS[preset], holes=1)
    firsts = [review_game(bot_log(rules, seed=str(seed))).accounts[0] for seed in range(games)]
    low, high = ttest_1samp([account.luck for account in firsts], 0).confidence_interval()
    assert low < 0 < high
    left_over = fmean((account.margin - account.luck) ** 2 for account in firsts)
    assert left_over < fmean(account.margin**2 for account in firsts) / 2


@settings(max_examples=15)
@given(tables(), seeds)
def test_any_game_can_be_reviewed(table, seed):
    rules, players = replace(table[0], holes=1, turn_limit=2), min(table[1], 3)
    seated = [Player(name="Player", bot=None)] * players
    review = review_game(build_log(random_game(rules, players, seed), seated, Deal(seed)))
    assert all(made.loss >= 0 and made.reason for made in review.decisions)
    assert sum(account.luck for account in review.accounts) == pytest.approx(0, abs=1e-6)


def test_review_shows_the_worst_decision_in_position_and_json_has_them_all(run, tmp_path):
    path = saved(tmp_path / "game.json", bot_log(replace(SIX_CARD, holes=1), ("basic", "random")))
    reviewed = json.loads(run("review", path, "--seat", 2, "--json").stdout)
    assert {made["seat"] for made in reviewed["decisions"]} == {2}
    lost = sum(made["loss"] for made in reviewed["decisions"])
    assert reviewed["players"][1]["lost"] == pytest.approx(lost, abs=0.05)
    worst = max(reviewed["decisions"], key=lambda made: made["loss"])
    shown = run("review", path, "--seat", 2, "--worst", 1).stdout
    position = shown.partition(f"which lost {worst['loss']:.1f}")[2]
    assert "Discard pile" in position
    assert f"Better was {worst['best']['move']}" in position
    assert "no seat 3" in run("review", V1 / "logs" / "cabo.json", "--seat", 3, code=2).stderr


def test_a_hole_in_play_is_not_reviewed(run):
    reviewed = json.loads(run("review", VALID / "unfinished.json", "--json").stdout)
    assert max(made["hole"] for made in reviewed["decisions"]) < len(stored("unfinished")["holes"])
