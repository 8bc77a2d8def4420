import json
import random
from collections import defaultdict
from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest
from scipy.stats import ttest_1samp

from golfcli import Game, play_game
from golfcli.bots.master.values import Values
from golfcli.coach.advice import analyse, mark_for
from golfcli.coach.luck import luck_by_seat
from golfcli.coach.review import judge_decisions, review_game
from golfcli.game.deal import Deal
from golfcli.game.hole import View
from golfcli.game.moves import DRAW
from golfcli.game.presets import PRESETS
from golfcli.game.rules import SIX_CARD
from golfcli.logs.models import Player
from golfcli.logs.writer import build_log
from tests.strategies import random_game, random_table
from tests.support import V1, VALID, bot_log, play, saved, stacked_hole, stored

THEIRS = "8H 9H 3H 4H 5H 6H"


def test_a_hint_ranks_every_move_and_says_why():
    hole = stacked_hole(SIX_CARD, "QH 3S 4S 5S 6S 7S", THEIRS, then="QS")
    view = play(hole, "flip 1, flip 2, flip 1, flip 2, take").view(1)
    advice = analyse(view)
    assert (str(advice[0].move), advice[0].loss) == ("swap 4", 0)
    assert "Pair your queen" in advice[0].reason
    assert {move for move, _, _ in advice} == set(view.legal)
    assert advice[1].loss > 3


def test_it_advises_against_going_out_behind():
    hole = stacked_hole(
        replace(SIX_CARD, opening_cards=5), "9S 8S 7S QS JS 4S", "KH 3H 2H KC 3C 6H", then="10C 6C"
    )
    play(hole, ", ".join([f"flip {slot}" for slot in range(1, 6)] * 2) + ", draw")
    assert str(analyse(hole.view(1))[0].move) in ("swap 4", "swap 5")


@pytest.mark.parametrize("preset", ["four-card", "family-four", "cabo", "cambio"])
def test_it_finds_little_to_fault_in_the_play_of_master(preset):
    rules = replace(PRESETS[preset], holes=2)
    master, wild = review_game(play_game(["master", "random"], rules, seed="42")).accounts
    assert master.lost < 0.5 < wild.lost


def test_unseen_cards_are_alike_where_columns_do_not_count():
    view = View.parse("? ? / ? (JS) | ? ? / ? ? | ? ? / ? ?; phase opening", "cambio")
    assert [advice.loss for advice in analyse(view)] == [0, 0, 0]


def test_it_ranks_master_basic_and_random_in_that_order():
    review = review_game(bot_log(replace(SIX_CARD, holes=4), ("master", "basic", "random")))
    master, basic, wild = (account.lost / account.decisions for account in review.accounts)
    assert master < 0.01 < basic < wild
    assert sorted(review.accounts, key=lambda account: -account.skill) == review.accounts


@pytest.mark.parametrize(("preset", "games"), [("six-card", 100), ("four-card", 100)])
def test_luck_averages_to_zero_and_explains_much_of_a_result(preset, games):
    logs = [bot_log(replace(PRESETS[preset], holes=1), seed=str(seed)) for seed in range(games)]
    margins = [log.totals[1] - log.totals[0] for log in logs]
    luck = [first - second for first, second in map(luck_by_seat, logs)]
    low, high = ttest_1samp(luck, 0).confidence_interval()
    assert low < 0 < high
    left_over = fmean((margin - lucky) ** 2 for margin, lucky in zip(margins, luck, strict=True))
    assert left_over < fmean(margin**2 for margin in margins) / 2
    assert review_game(logs[0]).accounts[0].luck == pytest.approx(luck[0])


@pytest.fixture
def each_view_valued_once(monkeypatch):
    """The deals below differ in one card, so their luck asks about the same views many times."""
    margins = Values.margins
    of_one = cache(lambda values, view: margins(values, [view])[0])
    monkeypatch.setattr(Values, "margins", lambda self, views: [of_one(self, v) for v in views])


@pytest.mark.parametrize("seed", "abcdefghij")
def test_any_game_can_be_reviewed(seed, each_view_valued_once):
    rules, players = random_table(random.Random(seed))
    rules, players = replace(rules, holes=1, turn_limit=2), min(players, 3)
    seated = [Player(name="Player", bot=None)] * players
    game = random_game(rules, players, seed)
    review = review_game(build_log(game, seated, Deal(seed)), explain_all=True)
    assert all(made.loss >= 0 and made.reason for made in review.decisions)
    assert sum(luck_of_every_first_draw(game.holes[0])) == pytest.approx(0, abs=1e-6)


def test_a_quick_review_marks_the_same_moves_as_a_full_one():
    log = play_game(["basic", "expert"], replace(PRESETS["skyjo"], holes=1), seed="2")
    quick, full = (
        [made.number for made in judge_decisions(log, [1], explain_all=explain) if made.mark]
        for explain in (False, True)
    )
    assert quick == full != []


def luck_of_every_first_draw(played):
    """Yield the luck of each card that the first turn could draw, by dealing it there."""
    rules, players, deck = played.rules, len(played.totals), list(played.deck)
    opening = played.events[: players * rules.opening_cards]
    top = players * rules.slots + rules.start_discard
    seen = {(event.move.slot - 1) * players + event.seat - 1 for event in opening}
    seen |= {top - 1} if rules.start_discard else set()
    places = defaultdict(list)
    for at in sorted(set(range(len(deck))) - seen):
        places[rules.kind_of[deck[at]]].append(at)
    for at, *others in places.values():
        dealt = list(deck)
        dealt[top], dealt[at] = dealt[at], dealt[top]
        game = Game(rules, players, decks=[dealt])
        for event in opening:
            game.play(event.move)
        before = sum(luck_by_seat(game.log()))
        game.play(DRAW)
        yield (1 + len(others)) * (sum(luck_by_seat(game.log())) - before)


@pytest.mark.parametrize(
    ("loss", "mark"),
    [(0.44, None), (0.46, "doubtful"), (1.44, "doubtful"), (1.46, "bad"), (2.96, "very bad")],
)
def test_a_mark_goes_by_the_loss_as_it_is_printed(loss, mark):
    assert mark_for(loss) == mark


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
