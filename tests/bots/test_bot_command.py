"""`bot serve`, `bot check`, and the Python API behind them."""

import json
import shlex
import shutil
import sys

import pytest

from golfcli.bots.protocol import wire
from golfcli.game.presets import PRESETS
from tests.bots.mocks import JQ_BOT, all_gone, heard, mock, mock_pids
from tests.support import ROOT, stacked_hole

SIX_CARD = PRESETS["six-card"]
HELLO = {"type": "hello", "id": 1, "protocol": 1}
GAME = wire.game_message(SIX_CARD, 2, 1, "seed", 10)
MOVE = wire.move_message(
    2, stacked_hole(SIX_CARD, "AS 2S 3S 4S 5S 6S", "AH 2H 3H 4H 5H 6H").view(1)
)
TALKATIVE = """
import os, golfcli
print("on import")

def choose(view):
    print("thinking")
    os.write(1, b"from a C library\\n")
    return view.legal[0]

if __name__ == "__main__":
    golfcli.serve(choose)
"""


def lines(*messages):
    return "".join(json.dumps(message) + "\n" for message in messages)


def outcomes(run, *args, code=0):
    steps = json.loads(run("bot", "check", *args, "--json", code=code).stdout)["steps"]
    return [step["outcome"] for step in steps]


@pytest.fixture
def written(tmp_path, monkeypatch):
    """Saves a bot as mine.py in the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    yield (tmp_path / "mine.py").write_text
    sys.modules.pop("mine", None)


def test_serve_answers_requests_and_ignores_what_it_does_not_know(run):
    game = GAME | {"rules": GAME["rules"] | {"mulligans": 1}}
    stdin = lines(HELLO, {"type": "weather"}, game) + "\r\n" + lines(MOVE | {"caddie": "Ann"})
    hello, move = map(json.loads, run("bot", "serve", "random", stdin=stdin).stdout.splitlines())
    assert hello == {"id": 1, "name": "random", "features": ["powers", "multi_swap", "snapping"]}
    assert move.pop("id") == 2
    assert move in MOVE["legal"]


@pytest.mark.parametrize(
    ("stdin", "told"),
    [
        ("hello\n", "line 1: this is not a JSON object"),
        (lines(HELLO, MOVE), "line 2: a move is asked for before any game"),
        (lines(GAME, MOVE | {"legal": []}), "line 2: legal: it has too few"),
        (lines(GAME | {"seat": "1"}), "line 1: seat: it should be a whole number"),
        pytest.param("x" * 2**21, "line 1: it is over the limit of 1 MiB", id="long"),
    ],
)
def test_serve_refuses_a_bad_message(run, stdin, told):
    assert told in run("bot", "serve", "random", stdin=stdin, code=2).stderr


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("def bot(view): return 1 / 0", "ZeroDivisionError"),
        ("def bot(view): return 'jump'", "return one of view.legal"),
        ("import absent_library", "No module named 'absent_library'"),
        ("bot = 3", "is not a bot"),
        ("robot = 3", "has no 'bot'"),
    ],
)
def test_an_authors_mistake_is_shown_as_theirs(run, written, source, told):
    written(source)
    assert told in run("bot", "serve", "py:mine:bot", stdin=lines(GAME, MOVE), code=4).stderr


@pytest.mark.parametrize("bot", ["py:mine:choose", f"exec:{shlex.quote(sys.executable)} mine.py"])
def test_a_stray_print_does_not_break_a_bot(run, written, bot):
    written(TALKATIVE)
    assert set(outcomes(run, bot, "--set", "holes=1")) == {"pass"}


@pytest.mark.parametrize(
    ("program", "bot"),
    [
        ("jq", JQ_BOT),
        ("node", "exec:node examples/thrifty.js"),
        (sys.executable, "py:examples/greedy.py:choose"),
    ],
)
def test_the_example_bots_pass(run, monkeypatch, program, bot):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    monkeypatch.chdir(ROOT)
    assert outcomes(run, bot) == ["pass"] * 8


@pytest.mark.parametrize(
    ("mode", "options", "step"),
    [
        ("crash-at-hello", [], 0),
        ("good", ["--rules", "cabo"], 1),
        ("illegal", [], 2),
        ("crash-in-game-2", [], 3),
        ("fussy", [], 5),
        ("clingy", ["--move-timeout", "1"], 7),
    ],
)
def test_check_names_the_step_that_fails(run, tmp_path, mode, options, step):
    expected = ["pass"] * step + ["fail"] + ["skip"] * (7 - step)
    assert outcomes(run, mock(tmp_path, mode), *options, code=4) == expected
    assert all_gone(mock_pids(tmp_path))


def test_check_warns_of_a_bot_that_does_not_start_afresh(run, tmp_path):
    result = run("bot", "check", mock(tmp_path, "moody"), "--trace")
    assert "warn  plays the same game the same way" in result.stdout
    assert result.stderr.startswith('moody < {"type":"hello","id":1,"protocol":1}\nmoody > {"id"')


@pytest.mark.parametrize("players", [2, 5])
def test_check_plays_every_seat_of_a_table(run, tmp_path, players):
    options = ("--players", players, "--set", "holes=1", "--set", "turn_limit=3")
    assert set(outcomes(run, mock(tmp_path), *options)) == {"pass"}
    games = [message for message in heard(tmp_path)[0] if message["type"] == "game"]
    seats = {(game["players"], game["seat"]) for game in games}
    assert seats == {(players, seat) for seat in range(1, players + 1)}


def test_check_refuses_a_table_that_the_rules_cannot_seat(run):
    result = run("bot", "check", "basic", "--players", 8, "--set", "max_players=4", code=2)
    assert not result.stdout


def test_check_blames_a_crash_at_the_end_on_that_game(run):
    bot = f"py:{ROOT}/fixtures/bots/cases.py:EndCrash"
    assert outcomes(run, bot, code=4)[:4] == ["pass", "pass", "fail", "skip"]
