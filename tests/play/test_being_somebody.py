"""A person's name, their record whatever their seat, and what a terminal offers them."""

import json
import re
import shlex
from dataclasses import replace

import pytest

from golfcli import read_log, receipt
from golfcli.game.presets import PRESETS
from golfcli.game.rules import SIX_CARD
from golfcli.play.settings import read_settings
from tests.logs.test_joint import HONEST
from tests.play.games import scripted
from tests.play.terminal import screen, terminal_running
from tests.play.test_daily import DAY, played_by, save_day
from tests.support import bot_log, saved, typed

SHORT = replace(SIX_CARD, holes=1)


@pytest.fixture
def sit(at_terminal):
    return lambda *args, typing="": at_terminal(*args, "--pace=0", typing=typing)


@pytest.fixture
def games(home):
    (home / "games").mkdir(parents=True)
    return home / "games"


def unnamed_game(path, seat=1, seed="42"):
    log = bot_log(SHORT, seed=seed).to_json()
    log["players"][seat - 1]["bot"] = None
    log["players"][2 - seat]["name"] = "basic"
    return saved(path, log)


def records(run):
    rows = json.loads(run("history", "--json").stdout)["records"]
    return {row["name"]: (row["games"], row["won"]) for row in rows}


def test_the_first_game_asks_for_a_name_on_a_real_terminal():
    with terminal_running(["-m", "golfcli", "play"], newcomer=True) as terminal:
        assert "What is your name?" in screen(terminal)
        assert "Open with 2 cards" in screen(terminal, "Zoë")
    assert read_settings(pytest.fail) == {"name": "Zoë"}


@pytest.mark.parametrize(
    ("typing", "name"), [(f"1 2\nhelp\n{'W' * 65}\n Ann \n", "Ann"), ("\n", "Player 1")]
)
@pytest.mark.parametrize("command", ["play", "daily"])
def test_the_name_is_asked_for_once(sit, tmp_path, command, typing, name):
    for asked, log in ((True, tmp_path / "a.json"), (False, tmp_path / "b.json")):
        assert ("your name?" in sit(command, "--log", log, typing=typing * asked)) == asked
        assert read_log(log).names[0] == name


@pytest.mark.parametrize("typing", ["quit\n", ""])
def test_leaving_at_the_question_starts_no_game(sit, home, typing):
    sit("play", typing=typing)
    assert not home.exists()


@pytest.mark.parametrize("args", ["play --seat=Ann", "daily --seat=Ann", "daily --calendar"])
def test_nobody_is_asked_needlessly(sit, args):
    assert "your name?" not in sit(*args.split())


@pytest.mark.parametrize(("answer", "owner"), [("y", "Ann"), ("no", "Player 1")])
def test_earlier_games_are_claimed_whatever_the_seat(run, sit, games, answer, owner):
    for seat in (1, 2):  # the same game from each side, so one is won
        unnamed_game(games / f"{seat}.json", seat)
    before = {path: path.read_bytes() for path in games.iterdir()}
    assert "golfcli settings claim NAME" in run("history").stdout
    assert "the 2 earlier games" in sit("play", typing=f"Ann\nwhat\n{answer}\n")
    assert records(run) == {owner: (2, 1)}
    assert ("settings claim" in run("history").stdout) == (owner != "Ann")
    assert all(path.read_bytes() == content for path, content in before.items())


def test_a_claim_carries_the_daily_streak_and_the_attempts(run, home):
    save_day(home, DAY, name="Player 1")
    run("daily", "--date", DAY, stdin="1 2\nd\n")
    run("settings", "claim", "Ann")
    for seat in ([], ["--seat", "ann"]):
        days = json.loads(run("daily", "--calendar", "--json", *seat).stdout)["days"]
        assert [day["date"] for day in days] == [DAY]
        assert re.search("(?s)attempt 2.*You hold", run("daily", "--date", DAY, *seat).stdout)


@pytest.mark.parametrize(
    ("meta", "names"),
    [
        ({"here": [1]}, ["Ann", "Player 2"]),
        ({"here": [2]}, ["Player 1 (online)", "Ann"]),
        ({}, ["Player 1 (online)", "Player 2"]),
        ({"here": 2}, ["Player 1 (online)", "Player 2"]),
    ],
)
def test_a_friends_online_result_is_never_yours(run, games, meta, names):
    log = json.loads(HONEST.read_text())
    log["players"] = [{"name": f"Player {seat}", "bot": None} for seat in (1, 2)]
    saved(games / "online.json", log | {"meta": meta})
    run("settings", "claim", "Ann")
    wins = [int(log["winners"] == [seat]) for seat in (1, 2)]
    assert records(run) == {name: (1, won) for name, won in zip(names, wins, strict=True)}


def test_people_who_play_together_share_one_leaderboard(run):
    for names, scores in (
        ("Ann Bob Cy Di", "4 1 9 7"),
        ("bob Cy Eve", "2 2 5"),
        ("Ann Di Eve", "3 0 6"),
        ("Ann Zed", "1 2"),
    ):
        run("scorecard", *names.split(), "--holes", 1, stdin=scores)
    boards = run("history").stdout.casefold().split("\n\n")[1:-1]
    rows = sorted([" ".join(row.split()) for row in board.splitlines()[2:]] for board in boards)
    assert rows == [
        ["ann 1 1 0 0 1.0", "zed 1 0 0 1 2.0"],
        [
            "bob 2 1 1 0 1.5",
            "di 2 1 0 1 3.5",
            "ann 2 0 0 2 3.5",
            "cy 2 0 1 1 5.5",
            "eve 2 0 0 2 5.5",
        ],
    ]


def test_compare_calls_the_unnamed_person_at_this_machine_you(run, games, tmp_path):
    mine = unnamed_game(games / "mine.json")
    worse = bot_log(SHORT, ("random", "basic")).to_json()
    worse["players"][0]["bot"] = None
    theirs = saved(tmp_path / "friend.json", worse)
    own, other = read_log(mine).totals[0], worse["totals"][0]
    told = run("compare", theirs, "last").stdout.splitlines()[-1]
    assert told == f"You win with {own}, {other - own} ahead of Player 1."


def test_a_game_ends_with_an_offer_of_new_cards_for_the_same_table(sit, games, tmp_path):
    options, lines, _ = scripted(holes=1)
    options[-1], first = "bot:Robo=basic", tmp_path / "first.json"
    shown = sit("play", *options, "--log", first, typing="".join(lines) + "\nyes\n")
    second_game = shown.rpartition("Play again")[2]
    assert "Golf, six-card: You and Robo." in second_game
    assert "Type help at any time" not in second_game
    before, after = read_log(first), read_log(*games.glob("*.json"))
    assert (before.status, after.status) == ("finished", "unfinished")
    assert (after.rules, after.players) == (before.rules, before.players)
    assert after.deal.seed != before.deal.seed


@pytest.mark.parametrize(
    ("people", "extra", "shown"), [((1,), [], False), ((1,), ["--proof"], True), ((1, 2), [], True)]
)
def test_the_proof_is_for_rivals_or_for_whoever_asks(sit, tmp_path, people, extra, shown):
    options, lines, _ = scripted(holes=1, people=people)
    told = sit("play", *options, *extra, "--log", tmp_path / "a.json", typing="".join(lines))
    log = read_log(tmp_path / "a.json")
    assert log.status == "finished"
    assert [part in told for part in (log.deal.commitment, "Cut:", "Seed: 42", receipt(log))] == [
        shown
    ] * 4


def test_a_cut_asks_for_the_proof(sit):
    assert "Cut: abc" in sit("play", "--seat=Ann", "--cut=abc")


def test_a_finished_daily_game_is_shown_before_another_is_offered(run, sit, home):
    save_day(home, DAY, bot="random")
    save_day(home, DAY, attempt=2)
    args = ["daily", "--date", DAY, "--seat", "Ann"]
    shown = sit(*args, typing="n\n")
    result = f"Daily Golf {DAY}: lost with {played_by('random').totals[0]}"
    assert re.search(f"{result} .* over par Play the same cards again, as attempt 3", shown)
    assert len(list((home / "games").iterdir())) == 2
    assert "This is attempt 3" in sit(*args, typing="y\n")


def test_challenge_gives_a_line_that_a_friend_can_paste(run, games):
    unnamed_game(games / "a.json")
    result = run("challenge", "last")
    line = result.stderr.splitlines()[1]
    assert line == f"golfcli play --challenge {result.stdout.strip()}"
    assert "The score to beat" in run(*shlex.split(line)[1:]).stdout


def test_review_last_is_the_last_finished_game(run, games):
    run("play")
    assert "unfinished" in run("review", "last").stdout
    finished = unnamed_game(games / "a.json")
    run("play")
    assert run("review", "last", "--json").stdout == run("review", finished, "--json").stdout
    assert "Unfinished" in run("replay", "last").stdout


@pytest.mark.parametrize(
    ("args", "holes"),
    [
        ("", 3),
        ("--rules=nine-card", 3),
        ("--holes=5", 5),
        ("--set=holes=6", 6),
        ("--rules=cabo", None),
    ],
)
def test_the_holes_setting_yields_to_options_and_to_a_target(run, sit, tmp_path, args, holes):
    run("settings", "holes", 3)
    sit("play", "--seat=Ann", "--log", tmp_path / "a.json", *args.split())
    assert read_log(tmp_path / "a.json").rules.holes == (holes or PRESETS["cabo"].holes)


def test_the_tutor_setting_can_be_switched_off_for_one_game(run, sit):
    run("settings", "tutor", "on")
    game = ["play", "--seat=Ann", "--seed=42", "--holes=1"]
    careless = typed(bot_log(SHORT, ("random", "basic")), 1)
    assert "Wait. " in sit(*game, typing=careless)
    assert "Wait. " not in sit(*game, "--no-tutor", typing=careless)


def test_the_guide_is_offered_in_the_first_game_only(sit):
    assert ["New to Golf?" in sit("play", "--seat=Ann") for _ in "12"] == [True, False]


def test_ten_people_of_one_long_name_get_names_that_a_log_can_hold(run, tmp_path):
    run("play", *[f"--seat={'W' * 64}"] * 10, "--log", tmp_path / "a.json")
    assert len(set(read_log(tmp_path / "a.json").names)) == 10
