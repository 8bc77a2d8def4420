"""No command's output replaces its input, and a write that fails loses nothing."""

import errno
import os
import resource
import shutil
import subprocess
from pathlib import Path
from unittest.mock import Mock

import pytest

from golfcli.files.writing import SaveFile, refuse_to_replace_input, write_atomically
from golfcli.game.errors import GolfError
from tests.support import GOLFCLI, VALID

INPUTS = {
    "ours.yaml": "holes: 1\n",
    "seed.txt": "a secret\n",
    "mybot.py": "def choose(view):\n    return view.legal[0]\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in INPUTS.items():
        (tmp_path / name).write_text(text)
    shutil.copy(VALID / "stacked-deck.json", "game.json")


@pytest.mark.parametrize("link", [None, os.symlink, os.link], ids=["same", "symlink", "hard link"])
@pytest.mark.parametrize(
    ("command", "victim"),
    [
        ("rules ours.yaml --template", "ours.yaml"),
        ("rules --rules ours.yaml --html", "ours.yaml"),
        ("rules ours.yaml --markdown", "ours.yaml"),
        ("scorecard Ann Bob --rules ours.yaml --save", "ours.yaml"),
        ("play --rules ours.yaml --log", "ours.yaml"),
        ("play --seed-file seed.txt --log", "seed.txt"),
        ("play --against py:mybot:choose --log", "mybot.py"),
        ("play --seat Ann --seat bot:b=py:mybot.py:choose --log", "mybot.py"),
        ("play --against exec:./mybot.py --log", "mybot.py"),
        ("match py:mybot:choose random --deals 1 --junit", "mybot.py"),
        ("match random random --deals 1 --rules ours.yaml --logs", "ours.yaml"),
        ("replay game.json --html", "game.json"),
        ("report game.json --logs", "game.json"),
        ("report . --html", "game.json"),
    ],
)
def test_force_never_replaces_an_input(run, tmp_path, command, victim, link):
    before, output = (tmp_path / victim).read_bytes(), victim
    if link:
        link(victim, output := "link")
    assert "an input" in run(*command.split(), output, "--force", code=2).stderr
    assert (tmp_path / victim).read_bytes() == before


def test_standard_input_is_an_input(tmp_path):
    with open("seed.txt") as moves:
        command = [*GOLFCLI, "play", "--log", "seed.txt", "--force"]
        assert subprocess.run(command, stdin=moves, check=False).returncode == 2
    assert (tmp_path / "seed.txt").read_text() == INPUTS["seed.txt"]


def test_force_replaces_a_file_that_is_no_input(run, tmp_path):
    (tmp_path / "cabo").write_text("old")
    run("rules", "cabo", "--markdown", "cabo", "--force")
    assert (tmp_path / "cabo").read_text() != "old"
    refuse_to_replace_input(os.devnull, [os.devnull])


def test_a_resumed_game_may_be_saved_where_it_was(run):
    run("play", "--log", "mine.json", stdin="quit\n")
    run("play", "--resume", "mine.json", "--log", "mine.json", stdin="quit\n")


@pytest.mark.parametrize(
    "command",
    [
        "rules cabo --html",
        "replay game.json --html",
        "commit --save",
        "play --log",
        "scorecard Ann Bob --save",
        "match random random --deals 1 --holes 1 --jobs 1 --markdown",
    ],
)
def test_a_file_that_cannot_grow_leaves_the_old_one_whole(tmp_path, command):
    (tmp_path / "old.txt").write_text("precious")
    done = subprocess.run(
        [*GOLFCLI, *command.split(), "old.txt", "--force"],
        input=b"",
        capture_output=True,
        check=False,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
    )
    assert done.returncode == 2
    assert b"old.txt: cannot write it" in done.stderr
    assert (tmp_path / "old.txt").read_text() == "precious"
    assert not list(tmp_path.glob(".*.draft"))


def test_a_full_disk_that_shows_only_on_syncing_loses_nothing(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(GolfError, match="free some space"):
        write_atomically("seed.txt", "new")
    assert (tmp_path / "seed.txt").read_text() == INPUTS["seed.txt"]


def test_a_pipe_gets_only_the_last_save():
    reading, writing = os.pipe()
    file = SaveFile(Path(f"/dev/fd/{writing}"), warn=pytest.fail)
    file.save("first")
    file.save("last")
    file.flush()
    os.close(writing)
    with open(reading) as pipe:
        assert pipe.read() == "last"


def test_a_first_save_that_fails_stops_the_command(run, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "replace", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
    done = run("scorecard", "Ann", "Bob", stdin="1 2", code=2)
    assert "free some space" in done.stderr
    assert not done.stdout


def test_a_lock_or_a_draft_is_never_the_latest_save(run, home):
    run("scorecard", "Ann", "Bob")
    (home / "scorecards" / ".x.json.lock").touch()
    assert "for Ann and Bob" in run("scorecard", "--resume").stdout
