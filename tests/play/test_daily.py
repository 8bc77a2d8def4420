"""The daily game: attempts, par, the result to share, the streak and the calendar."""

import json
import re
import time
from datetime import UTC, date, datetime
from functools import cache

import pytest

from golfcli import read_log
from golfcli.display.style import PLAIN, Style
from golfcli.game.rules import SIX_CARD
from golfcli.play.same_cards import daily
from golfcli.play.same_cards.streak import Day, streak
from tests.support import bot_log, saved, typed

DAY = "2026-12-25"


@cache
def played_by(bot, day=DAY):
    return bot_log(SIX_CARD, (bot, "basic"), seed=f"daily-{day}")


def save_day(home, day, name="Ann", bot="basic", attempt=1, **changes):
    """Save a finished daily game as if this person had played it on its date."""
    log = played_by(bot, day).to_json()
    log["players"][0] = {"name": name, "bot": None}
    log["meta"] = {"daily": day, "attempt": attempt, "started": f"{day}T09:00:00+00:00"}
    (home / "games").mkdir(parents=True, exist_ok=True)
    return saved(home / "games" / f"{name}-{day}-{attempt}.json", log | changes)


@pytest.fixture
def christmas(monkeypatch):
    monkeypatch.setattr(daily, "utc_now", lambda: datetime(2026, 12, 25, 15, 30, tzinfo=UTC))


def test_today_is_the_date_in_utc(run, tmp_path):
    days = {datetime.now(UTC).date()}
    run("daily", "--log", tmp_path / "today.json")
    days.add(datetime.now(UTC).date())
    log = read_log(tmp_path / "today.json")
    assert log.deal.seed in {f"daily-{day}" for day in days}
    assert (log.rules, [player.bot for player in log.players]) == (SIX_CARD, [None, "basic@1"])


@pytest.mark.parametrize("date", ["25/12/2026", "2026-02-30", "today", "2026-12"])
def test_a_bad_date(run, date):
    assert "YYYY-MM-DD" in run("daily", "--date", date, code=2).stderr


def test_an_unfinished_attempt_is_resumed_by_its_own_player_only(run, home):
    run("daily", "--date", DAY, "--seat", "Ann", stdin="1 2\nd")
    bob = run("daily", "--date", DAY, "--seat", "Bob").stdout
    assert not re.search("Resumed|attempt 2|You hold", bob)
    unnamed = run("daily", "--date", DAY)
    assert "Resumed" not in unnamed.stdout
    assert f"golfcli daily --date {DAY} --seat Ann" in unnamed.stderr
    assert "You hold" in run("daily", "--date", DAY, "--seat", "ann").stdout
    run("daily", "--date", DAY)
    logs = [read_log(path) for path in (home / "games").iterdir()]
    attempts = sorted((log.names[0], log.meta["attempt"]) for log in logs)
    assert attempts == [("Ann", 1), ("Bob", 1), ("Player 1", 1)]


def test_a_look_at_the_cards_through_play_counts_as_an_attempt(run):
    run("play", "--seed", f"daily-{DAY}", "--seat", "bot:basic", "--seat", "Ann")
    assert "attempt 2" in run("daily", "--date", DAY, "--seat", "Ann").stdout


def test_the_end_has_the_par_the_streak_and_a_picture_without_cards(run, home, christmas):
    save_day(home, "2026-12-24")
    save_day(home, DAY)
    log, par = played_by("random"), played_by("expert").totals[0]
    shown = run("daily", "--seat", "Ann", stdin="hint\n" + typed(log, 1)).stdout
    holes = ["TWL"[(own < rival) + 2 * (own > rival)] for own, rival in log.scores_by_hole]
    assert shown.splitlines()[-2:] == [
        f"Daily Golf {DAY}: lost with {log.totals[0]} (attempt 2, 1 hint)",
        f"{' '.join(holes)}  {log.totals[0] - par} over par",
    ]
    assert f"Par is {par}:" in shown
    assert "Streak: 2 days. Longest: 2." in shown
    assert "in 8 hours and 30 minutes" in " ".join(shown.split())
    shapes = daily.share_lines(log, "", Style(symbols=True))[-1].strip()
    assert shapes == "".join({"W": "🟢", "T": "⬜", "L": "🔻"}[hole] for hole in holes)


def test_playing_as_expert_does_is_level_with_par_and_is_spoken_in_words(run):
    shown = run("daily", "--date", DAY, "--spoken", stdin=typed(played_by("expert"), 1)).stdout
    *_, line, picture = shown.splitlines()
    assert line == f"Daily Golf {DAY}: won with {played_by('expert').totals[0]}"
    assert re.fullmatch(
        r"Won: holes [a-z ,]+\.( (Tied|Lost): [a-z ,]+\.)+ Level with par\.", picture
    )


@pytest.mark.parametrize(
    ("zone", "told"),
    [("UTC0", "tomorrow at 00:00"), ("EST5", "today at 19:00"), ("IST-5:30", "tomorrow at 05:30")],
)
def test_the_next_game_starts_at_midnight_utc_in_local_time(monkeypatch, zone, told):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        line = daily.next_game_line(datetime(2026, 12, 25, 15, 58, 59, tzinfo=UTC), PLAIN)
    time.tzset()
    assert line == f"The next game starts {told} your time, in 8 hours and 2 minutes."


@pytest.mark.parametrize(
    ("days", "current", "longest"),
    [
        ([], 0, 0),
        ([23, 24, 25], 3, 3),
        ([23, 24], 2, 2),
        ([22, 23], 0, 2),
        ([1, 2, 3, 25], 1, 3),
        ([25, 26, 27], 1, 1),
    ],
)
def test_a_streak_lasts_until_a_day_is_missed_and_ignores_the_future(days, current, longest):
    played = {date(2026, 12, day): Day("lost", 50, on_the_day=True) for day in days}
    assert streak(played, date(2026, 12, 25)) == (current, longest, 0)


def test_the_calendar_has_one_persons_first_attempts_that_are_really_the_daily_game(
    run, home, christmas
):
    save_day(home, "2026-12-20", name="Bob")
    save_day(home, "2026-12-21", totals=[0, 99])
    save_day(home, "2026-12-22", meta={"daily": "2026-12-19"})
    save_day(home, "2026-12-23", bot="random", meta={"daily": "2026-12-23", "attempt": 1})
    save_day(home, "2026-12-24", bot="random")
    save_day(home, "2026-12-24", attempt=2)
    run("daily", "--seat", "Ann", stdin="1")
    asked = ["daily", "--seat", "Ann", "--calendar"]
    shown = run(*asked).stdout
    assert "\n21   22   23L  24L  25U  26   27\n" in shown
    assert "\n14   15   16   17   18   19   20\n" in shown
    assert "Streak: 2 days, 1 of them played on another date. Longest: 2." in shown
    assert "Lost: days twenty-three and twenty-four." in run(*asked, "--spoken").stdout
    days = json.loads(run(*asked, "--json").stdout)["days"]
    assert days[1]["total"] == played_by("random", "2026-12-24").totals[0]
    assert "November 2026" in run(*asked, "--date", "2026-11-01").stdout
