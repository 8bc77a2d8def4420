"""`daily`, `challenge` and `compare`."""

import json
from datetime import UTC, datetime

import pytest

from golfcli import read_log
from golfcli.game.rules import SIX_CARD
from tests.support import VALID, bot_log, saved, typed

DAY = "2026-12-25"


def daily_lines(bot):
    return typed(bot_log(SIX_CARD, (bot, "basic"), seed=f"daily-{DAY}"), 1)


def problems(run, *paths):
    attempts = json.loads(run("compare", *paths, "--json", code=1).stdout)["attempts"]
    return [" ".join(attempt["problems"]) for attempt in attempts]


def test_today_is_the_date_in_utc(run, tmp_path):
    days = {datetime.now(UTC).date()}
    run("daily", "--log", tmp_path / "today.json")
    days.add(datetime.now(UTC).date())
    log = read_log(tmp_path / "today.json")
    assert log.deal.seed in {f"daily-{day}" for day in days}
    assert (log.rules, [player.bot for player in log.players]) == (SIX_CARD, [None, "basic@1"])


def test_only_a_win_is_shared_and_a_second_attempt_and_hints_are_marked(run):
    lost = run("daily", "--date", DAY, stdin=daily_lines("random")).stdout
    assert "basic wins" in lost
    assert "To share" not in lost
    won = run("daily", "--date", DAY, stdin="hint\n" + daily_lines("expert")).stdout
    total = bot_log(SIX_CARD, ("expert", "basic"), seed=f"daily-{DAY}").totals[0]
    assert won.endswith(f"Daily Golf {DAY}: won with {total} (attempt 2, 1 hint)\n")


def test_an_unfinished_attempt_is_resumed(run, home):
    run("daily", "--date", DAY, stdin="1 2\nd")
    assert "You hold" in run("daily", "--date", DAY).stdout
    assert len(list((home / "games").iterdir())) == 1


@pytest.mark.parametrize("date", ["25/12/2026", "2026-02-30", "today", "2026-12"])
def test_a_bad_date(run, date):
    assert "YYYY-MM-DD" in run("daily", "--date", date, code=2).stderr


def test_a_challenge_sets_the_same_table_and_compare_lays_the_attempts_side_by_side(run, tmp_path):
    rules = ["--rules", "cabo", "--set", "closer_penalty=10", "--holes", 2, "--cut", "é"]
    seats = ["--seat", "bot:expert", "--seat", "Ann", "--seat", "bot:random"]
    first, second = tmp_path / "ann.json", tmp_path / "bob.json"
    run("play", *rules, *seats, "--seed", 1, "--log", first, stdin="1 2\nd\n1\nk\npass\n" * 40)
    code = run("challenge", first).stdout
    ann = read_log(first)
    run("play", "--challenge", code, "--seat", "Bob", "--log", second, stdin=typed(ann, 2))
    bob = read_log(second)
    assert (bob.rules, bob.deal, bob.holes) == (ann.rules, ann.deal, ann.holes)
    rows = [line.split() for line in run("compare", first, second).stdout.splitlines()]
    scores = [*(str(hole[1]) for hole in ann.scores_by_hole), str(ann.totals[1])]
    assert ["1.", "Ann", *scores] in rows
    assert ["2.", "Bob", *scores] in rows


def test_a_code_is_not_made_of_what_it_cannot_or_should_not_hold(run, tmp_path):
    plain = bot_log(SIX_CARD).to_json()
    plain["players"][1]["bot"] = "exec:rm -r ."
    assert "only built-in" in run("challenge", saved(tmp_path / "a.json", plain), code=2).stderr
    assert "no seed" in run("challenge", VALID / "stacked-deck.json", code=2).stderr
    assert "--reveal" in run("challenge", VALID / "unfinished.json", code=2).stderr


def test_compare_finds_another_set_up_and_a_bot_that_was_helped_to_lose(run, tmp_path):
    honest = saved(tmp_path / "honest.json", bot_log(SIX_CARD))
    other_cards = saved(tmp_path / "cards.json", bot_log(SIX_CARD, seed="43"))
    other_bot = bot_log(SIX_CARD, ("basic", "random")).to_json()
    labelled = saved(tmp_path / "labelled.json", other_bot)
    other_bot["players"][1]["bot"] = "basic@1"
    disguised = saved(tmp_path / "disguised.json", other_bot)
    shaved = saved(tmp_path / "shaved.json", bot_log(SIX_CARD).to_json() | {"totals": [0, 99]})
    found = problems(run, honest, other_cards, labelled, disguised, shaved)
    assert found[0] == ""
    assert "seed or cut" in found[1]
    assert "seat 2 is random@1" in found[2]
    assert "by basic@1, which plays" in found[3]
    assert "fails its audit" in found[4]


def test_a_log_that_claims_to_be_the_daily_game_is_held_to_it(run, tmp_path):
    claim = saved(tmp_path / "claim.json", bot_log(SIX_CARD).to_json() | {"meta": {"daily": DAY}})
    assert "not that of the daily game" in problems(run, claim)[0]
