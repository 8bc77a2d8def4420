"""The record by opponent and rules, and the index that makes it quick."""

import json
import os
from dataclasses import replace

import pytest

from golfcli.game.rules import SIX_CARD
from golfcli.play.history import save_index, summaries
from tests.logs.test_joint import HONEST, as_seat_2_saved_it
from tests.support import bot_log, saved

SHORT = replace(SIX_CARD, holes=1)


@pytest.fixture
def save(home):
    def save_game(file, rules=SHORT, against=("basic",)):
        log = bot_log(rules, ("basic", *against), seed=file).to_json()
        log["players"][0] = {"name": "Ann", "bot": None}
        (home / "games").mkdir(parents=True, exist_ok=True)
        return saved(home / "games" / f"{file}.json", log), log

    return save_game


@pytest.fixture
def files_read(monkeypatch):
    read, summarise = [], summaries.summarise_game
    monkeypatch.setattr(summaries, "summarise_game", lambda f: read.append(f) or summarise(f))
    return read


def history(run):
    return json.loads(run("history", "--json").stdout)


def test_the_record_is_split_by_opponents_and_by_rules_but_not_by_length(run, save):
    logs = [save("a")[1], save("b", replace(SHORT, holes=2))[1]]
    save("c", against=["random"])
    save("d", against=["random", "random"])
    save("e", replace(SHORT, closer_penalty=5))
    save("f", replace(SHORT, closer_penalty=10))
    found = history(run)
    split = found["records_by_opponent"]
    assert [(record["rules"], record["opponents"], record["games"]) for record in split] == [
        ("six-card", ["basic@1"], 2),
        ("six-card", ["random@1"], 1),
        ("six-card", ["random@1", "random@1"], 1),
        ("six-card with closer_penalty changed", ["basic@1"], 1),
        ("six-card with closer_penalty changed (2)", ["basic@1"], 1),
    ]
    assert split[0]["rivals_points_a_hole"] == sum(log["totals"][1] for log in logs) / 3
    assert [record["games"] for record in found["records"]] == [6]
    assert "\n  2 random " in run("history").stdout


def test_scorecards_are_listed_and_counted_apart(run):
    run("scorecard", "Ann", "Bob", "--holes", 2, stdin="-4\n10\n-1\n3\n")
    run("scorecard", "Ann", "Cy", stdin="4\n")
    found = history(run)
    assert [card["status"] for card in found["scorecards"]] == ["unfinished", "finished"]
    assert (found["games"], found["records"]) == ([], [])
    rows = [line.split() for line in run("history").stdout.splitlines()]
    assert ["Leaderboard,", "six-card,", "real", "cards"] in rows
    assert ["Ann", "1", "1", "0", "0", "-2.5"] in rows
    spoken = run("history", "--spoken").stdout
    assert "Ann won (Ann minus five, Bob thirteen)" in spoken
    assert "\nAnn: games one, won one, tied zero, lost zero, own minus two point five." in spoken


def test_a_late_arrival_is_averaged_over_the_holes_that_they_played(run):
    run("scorecard", "Ann", "Bob", "--holes", 3, stdin="2 4\n2 4\nadd Cy\n50\n2 4 9\n")
    for _ in ("without the index", "with it"):
        averages = {
            row["name"]: (row["points_a_hole"], row["rivals_points_a_hole"])
            for row in history(run)["records_by_opponent"]
        }
        assert averages == {"Ann": (2, 21 / 4), "Bob": (4, 15 / 4), "Cy": (9, 3)}


def test_a_log_is_read_once_and_again_only_when_it_changes(run, save, files_read):
    (path, log), (other, _) = save("a"), save("b")
    first = history(run)
    assert history(run) == first
    assert len(files_read) == 2

    before = path.stat()
    saved(path, log | {"winners": [3 - log["winners"][0]]})
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size
    assert [game["file"] for game in history(run)["games"]] == [str(other)]
    assert "a.json: it fails its audit" in run("history").stderr
    assert len(files_read) == 3
    other.unlink()
    assert history(run)["games"] == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda index: index.unlink(),
        lambda index: index.write_bytes(index.read_bytes()[:99]),
        lambda index: index.write_bytes(b"\xff[]"),
        lambda index: index.write_text(index.read_text().replace("Ann", "Eve")),
        lambda index: index.unlink() or index.mkdir(),
    ],
)
def test_the_logs_are_the_truth_whatever_happens_to_the_index(run, save, home, damage):
    save("a")
    first = history(run)
    damage(home / "games.index")
    assert history(run) == history(run) == first


def test_daily_reads_no_other_game_even_without_an_index(run, save, files_read):
    path, _ = save("a")
    run("daily")
    assert str(path) not in files_read


def test_a_game_is_indexed_as_it_is_left(run, files_read):
    run("play", "--seat", "bot:basic", "--holes", 1)
    files_read.clear()
    assert len(history(run)["games"]) == 1
    assert files_read == []


def test_an_online_save_is_listed_but_is_no_challenge_and_is_not_resumed_by_play(run, home):
    (home / "games").mkdir(parents=True)
    saved(home / "games" / "online.json", as_seat_2_saved_it(json.loads(HONEST.read_text())))
    listed = " ".join(run("history").stdout.split())
    assert "unfinished online game, in hole 1 (Player 1 and Player 2)" in listed
    resume = f"\n  golfcli join --resume {home / 'games' / 'online.json'}\n"
    assert resume in run("history").stdout
    assert resume in run("play", "--resume", code=2).stderr
    assert resume in run("play", "--resume", "last", code=2).stderr
    run("play")
    os.utime(home / "games" / "online.json")
    assert resume in run("play", "--resume").stderr
    assert "dealt online" in run("challenge", HONEST, code=2).stderr
    assert "dealt online" in run("compare", HONEST, HONEST, code=1).stdout


def test_a_long_wait_for_the_index_is_explained_once(run, save, monkeypatch):
    monkeypatch.setattr(save_index, "_MANY", 2)
    for name in "abc":
        save(name)
    assert [run("history", "--audit").stderr.count("indexing") for _ in "12"] == [1, 0]


def test_an_unfinished_game_is_listed_with_its_players(run):
    run("play", "--seat", "Ann")
    assert "unfinished, in hole 1 (Ann and basic)" in run("history").stdout


def test_the_latest_ten_are_listed(run, save):
    for number in range(11):
        save(str(number))
    assert "and 1 older game; --all" in run("history").stdout
    assert run("history", "--all").stdout.count(".json") == 11
