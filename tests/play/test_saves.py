"""Never lose a game."""

import errno
import json
import os
import shutil
import stat
import subprocess

import pytest

from golfcli import read_log, receipt
from golfcli.files import writing
from tests.play.games import scripted
from tests.support import GOLFCLI, saved


def unbroken_receipt(run, game, options, lines):
    run("play", *options, "--log", game, stdin="".join(lines))
    kept = receipt(read_log(game))
    game.unlink()
    return kept


def at_its_second_prompt(line, *args):
    """A real process that has read one line, and waits for the next."""
    pipe = subprocess.PIPE
    process = subprocess.Popen([*GOLFCLI, "play", *args], stdin=pipe, stdout=pipe, bufsize=0)
    process.stdin.write(line.encode())
    wait_for_prompts(process, 2)
    return process


def wait_for_prompts(process, count):
    shown = b""
    while shown.count(b"\n> ") < count and (more := process.stdout.read(65536)):
        shown += more


def test_killed_at_every_move_it_ends_with_the_unbroken_games_receipt(run, game):
    options, lines, _ = scripted(holes=1)
    kept = unbroken_receipt(run, game, options, lines)
    with at_its_second_prompt(lines[0], *options, "--log", game) as process:
        for made, line in enumerate(lines[1:-1], 1):
            left = shutil.copy(game, game.with_name("left.json"))  # as a kill would leave it
            run("play", "--resume", left, stdin="".join(lines[made:]))
            assert receipt(read_log(left)) == kept
            process.stdin.write(line.encode())
            wait_for_prompts(process, 1)
        process.kill()
    run("play", "--resume", game, stdin=lines[-1])
    assert receipt(read_log(game)) == kept


@pytest.mark.parametrize("preset", ["six-card", "family-nine", "cabo", "cambio"])
@pytest.mark.parametrize("bot", ["random", "basic", "expert"])
def test_cut_short_at_any_move_the_bots_play_on_as_they_would_have(run, game, preset, bot):
    seats = ["--seat", f"bot:{bot}", "--seat", "bot:basic"]
    run("play", "--rules", preset, "--holes", 1, "--seed", "cut", *seats, "--log", game)
    whole = json.loads(game.read_text())
    (hole,) = whole["holes"]
    unfinished = whole | {"status": "unfinished", "totals": [0, 0], "winners": []}
    for count in range(0, min(len(hole["moves"]), 30), 3):
        cut = hole | {"moves": hole["moves"][:count], "result": None, "reshuffles": []}
        run("play", "--resume", saved(game, unfinished | {"holes": [cut]}))
        assert json.loads(game.read_text()) == whole


def test_two_processes_cannot_play_one_save(run, game):
    with at_its_second_prompt("1\n", "--log", game) as process:
        assert "open in another golfcli" in run("play", "--resume", game, code=2).stderr
        assert "open in another golfcli" in run("play", "--log", game, "--force", code=2).stderr
        process.stdin.close()
    run("play", "--resume", game)
    assert sorted(path.name for path in game.parent.iterdir()) == ["game.json", "golf-home"]


def test_a_full_disk_is_told_and_leaves_the_last_good_save_whole(run, game, monkeypatch):
    def full_after_the_opening(handle):
        if game.exists() and len(read_log(game).holes[:1] and read_log(game).holes[0].moves) >= 4:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(writing.os, "fsync", full_after_the_opening)
    result = run("play", "--seed", 7, "--log", game, stdin="1 2\nd\n3\nd\n", code=2)
    assert result.stderr.count("the last good save is whole") == 1
    assert "no space left" in result.stderr
    assert "The game is saved" not in result.stdout
    assert len(read_log(game).holes[0].moves) == 4
    assert not list(game.parent.glob(".*"))


def test_only_its_owner_can_read_an_unfinished_log(run, game):
    options, lines, _ = scripted(holes=1)
    mask = os.umask(0o022)
    try:
        run("play", *options, "--log", game, stdin=lines[0])
        assert stat.S_IMODE(game.stat().st_mode) == 0o600
        run("play", "--resume", stdin="".join(lines[1:]))
        assert stat.S_IMODE(game.stat().st_mode) == 0o644
    finally:
        os.umask(mask)
    assert "is over" in run("play", "--resume", game, code=2).stderr


def test_a_doctored_save_is_refused_and_left_alone(run, game):
    run("play", "--seed", 7, "--log", game, stdin="1 2")
    game.write_text(doctored := game.read_text().replace('"totals": [0, 0]', '"totals": [-9, 0]'))
    assert "fails its audit" in run("play", "--resume", game, code=1).stderr
    assert game.read_text() == doctored


def test_history_has_the_games_wherever_they_are_saved_and_the_record(run, game, home):
    logs = []
    for seed, where in (("1", []), ("2", ["--log", game])):
        options, lines, log = scripted(seed=seed)
        run("play", *options, *where, stdin="".join(lines))
        logs.append(log)
    run("play", "--seat", "Ann")
    (home / "games" / "torn.json").write_text("{")
    result = run("history", "--json")
    history = json.loads(result.stdout)
    assert [game["status"] for game in history["games"]] == ["unfinished", "finished", "finished"]
    assert "torn.json" in result.stderr
    (record,) = history["records"]
    assert (record["name"], record["games"]) == ("Ann", 2)
    assert record["won"] == sum(log.winners == [1] for log in logs)
    assert record["points_a_hole"] == sum(log.totals[0] for log in logs) / 4
    assert str(game) in run("history").stdout
