"""In spoken mode, no command that a player uses prints a grid, a card's code or a bare sign."""

import re
import shutil

import pytest

from tests.play.games import scripted
from tests.support import saved, stored

NOT_SPEECH = re.compile(r"[|#\[\]=]|(?<![\w-])[-+]\d|\S {3,}\S|\b(10|[2-9AJQK])[SHDC]\b")

# Each command, and what is typed into it.
COMMANDS = {
    "play --rules skyjo --seed 4": "1 2\nhelp\nhint\nrules\ndiscards\nlast\nscorecard\nd\nx 3\n",
    "play --rules cambio --seed 5 --memory-aid": "1 2\nd\nx\n2\ntable\n",
    "daily": "1 2\nhint\n",
    "daily --calendar": "",
    "compare a.json b.json": "",
    "history": "",
    "challenge a.json": "",
    "audit a.json b.json": "",
    "verify a.json": "",
    "commit": "",
    "deal --seed 1 --rules play-nine": "",
    "settings": "",
    "replay a.json": "",
    "replay a.json --step": "n\nh 2\ns\n",
    "review a.json": "",
    "review a.json b.json --jobs 1": "",
    "analyse a.json --move 9 --rollouts 2 --jobs 1": "",
    "practice a.json --jobs 1": "draw\n1\nshow\n",
    "score 12-535/1-535 --rules play-nine": "",
    "score KSK/2A --rules cambio": "",
    "scorecard Ann Bob --rules play-nine --holes 2": (
        "help\nrules\nBob minus 5\n9990/99912\nadd Cy\nminus 3\n99\nyes\nscorecard\n1 2\n"
    ),
    "scorecard Ann Bob --rules cambio": "ksk/2a\nscorecard\nAnn 3\nno\n4\nAnn\n",
    "rules": "",
    "rules play-nine": "",
}


@pytest.mark.parametrize("command", COMMANDS)
def test_it_is_all_sentences(run, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    if "a.json" in command or command == "history":
        options, lines, log = scripted("play-nine")
        assert "-5" in [move.get("card") for hole in log.holes for move in hole.moves]
        run("play", *options, "--log", "a.json", stdin="".join(lines))
        shutil.copy("a.json", "b.json")
    heard = run(*command.split(), "--spoken", stdin=COMMANDS[command]).stdout
    assert heard
    assert [line for line in heard.splitlines() if NOT_SPEECH.search(line)] == []


@pytest.mark.parametrize("command", ["audit", "verify"])
def test_a_finding_names_its_cards_and_keeps_a_name_that_looks_like_one(run, tmp_path, command):
    log = stored("six-card")
    log["players"][0]["name"] = "JK"
    result = log["holes"][0]["result"]
    result["layouts"][0][:2] = ["QH", None]
    result["scores"][0] = -40
    heard = run(command, saved(tmp_path / "a.json", log), "--spoken", code=1).stdout
    assert "JK's layout is recorded as the queen of hearts an empty slot the " in heard
    assert "JK's score is recorded as minus 40" in heard
    assert [line for line in heard.splitlines() if NOT_SPEECH.search(line)] == []
