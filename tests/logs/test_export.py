import csv
import io
import json
import os
import subprocess
from collections import Counter

import pytest

from tests.support import GOLFCLI, VALID, saved, stored

LOGS = {str(path): json.loads(path.read_text(encoding="utf-8")) for path in VALID.iterdir()}


def table(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def test_holes_add_up_to_the_totals_of_the_logs(run):
    sums = Counter()
    for row in table(run("export", VALID, "--by", "hole")):
        sums[row["file"], int(row["seat"])] += int(row["score"])
        assert int(row["total"]) == sums[row["file"], int(row["seat"])]
    totals = {
        (file, seat): total
        for file, log in LOGS.items()
        for seat, total in enumerate(log["totals"], 1)
    }
    assert {key: sums[key] for key in totals} == totals
    games = table(run("export", VALID))
    assert {(row["file"], int(row["seat"])): int(row["total"]) for row in games} == totals


def test_a_game_row_says_who_won_and_who_forfeited(run):
    rows = table(run("export", VALID, "--by", "game"))
    assert {row["status"] for row in rows} == {"finished", "unfinished", "forfeit"}
    for row in rows:
        log, seat = LOGS[row["file"]], int(row["seat"])
        won = "1" if seat in log["winners"] else "0"
        assert row["won"] == ("" if log["status"] == "unfinished" else won)
        forfeit = log["forfeit"] or {"seat": None}
        assert row["forfeit"] == (forfeit["reason"] if forfeit["seat"] == seat else "")


def test_a_hole_row_says_who_started_and_who_closed(run):
    for row in table(run("export", VALID, "--by", "hole")):
        hole, seat = LOGS[row["file"]]["holes"][int(row["hole"]) - 1], int(row["seat"])
        assert int(row["first"]) == (seat == hole["first"])
        assert int(row["closed"]) == (seat == hole["result"]["closed_by"])


def test_every_move_is_a_row(run):
    keys = ("seat", "move", "owner", "slot", "card")
    rows = table(run("export", VALID, "--by", "move", "--reveal"))
    assert [[row[key] for key in keys] for row in rows] == [
        [str(move.get(key, "")) for key in keys]
        for file in sorted(LOGS)
        for hole in LOGS[file]["holes"]
        for move in hole["moves"]
    ]


def test_a_hole_in_play_keeps_its_secrets(run):
    run("play", "--rules", "four-card", "--seed", 1, stdin="1 2\ndraw\n")
    assert {row["card"] for row in table(run("export", "last", "--by", "move"))} == {"??"}
    assert "??" not in run("export", "last", "--by", "move", "--reveal").stdout


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@x", "'@x"),
        ("+1", "'+1"),
        ("-2+3", "'-2+3"),
        (" =1", "' =1"),
        ("a;=1+1", "a;'=1+1"),
        ('Ann, "A-1"', 'Ann, "A-1"'),
    ],
)
def test_a_name_stays_text(run, name, cell):
    log = stored("stacked-deck") | {"meta": {"deal": name}}
    log["players"][0] = {"name": name, "bot": name}
    log["rules"]["name"] = name
    row = table(run("export", "-", stdin=json.dumps(log)))[0]
    assert [row[key] for key in ("name", "bot", "rules", "deal")] == [cell, cell, cell, ""]


def test_negative_scores_stay_numbers_and_a_match_names_its_deals(run, tmp_path):
    ranks = ("A", *range(2, 11), "J", "Q", "K")
    rules = [f"--set=values.{rank}=-1" for rank in ranks]
    logs = tmp_path / "match.jsonl"
    run("match", "basic", "random", *rules, "--holes=1", "--deals=2", "--jobs=1", "--logs", logs)
    rows = table(run("export", logs, "--by", "hole"))
    assert min(int(row["score"]) for row in rows) < 0
    games = [row["game"] + row["deal"] + row["rotation"] for row in rows[::2]]
    assert games == ["111", "212", "321", "422"]


def test_a_bad_game_is_named_and_left_out(run):
    good = json.dumps(stored("stacked-deck"))
    tampered = json.dumps(stored("stacked-deck") | {"totals": [99, 99]})
    for bad, code in ((tampered, 1), (good[:99], 2)):
        result = run("export", "-", stdin=f"{good}\n{bad}\n{good}\n", code=code)
        assert {row["game"] for row in table(result)} == {"1", "3"}
        assert "game 2" in result.stderr
    assert "no game was found" in run("export", "-", stdin="", code=2).stderr


def test_the_text_is_utf_8_under_any_locale(tmp_path):
    log = stored("stacked-deck")
    log["players"][0]["name"] = "Zoë 李"
    command = [*GOLFCLI, "export", saved(tmp_path / "game.json", log), "--bom"]
    text = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"}).decode()
    assert text.startswith("\ufefffile,game,")
    assert "Zoë 李" in text
