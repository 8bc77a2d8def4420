"""How a `py:` bot is found, and its faults in its own process and in ours."""

import bdb
import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from golfcli.bots.base import BotStartError, Timeouts
from golfcli.bots.opening import fault_after_game, open_bot
from golfcli.bots.protocol.python_process import pack_view, unpack_view
from golfcli.bots.spec import parse_bot, with_first_in_process
from golfcli.game.deal import Deal
from golfcli.game.errors import GolfError
from golfcli.game.game import GameState
from golfcli.game.presets import PRESETS
from tests.bots.mocks import mock
from tests.bots.test_processes import play
from tests.support import FIXTURES, GOLFCLI

FIRST = "def choose(view):\n    return view.legal[0]\n"
either_process = pytest.mark.parametrize("in_process", [False, True], ids=["child", "in-process"])


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith((str(tmp_path), str(FIXTURES))):
            del sys.modules[name]


def opened(text, in_process=False, rules=None):
    return open_bot(parse_bot(text)._replace(in_process=in_process), rules)


@either_process
def test_a_missing_file_is_not_replaced_by_one_of_the_same_name(tmp_path, in_process):
    (tmp_path / "mybot.py").write_text(FIRST)
    with pytest.raises(BotStartError, match=r"no file 'gone/mybot\.py'"):
        opened("py:gone/mybot.py:choose", in_process).__enter__()


def test_a_bot_imports_the_helper_beside_it(tmp_path, monkeypatch):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "mybot.v1.py").write_text("from helper import choose")
    (tmp_path / "old" / "helper.py").write_text(FIRST)
    (tmp_path / "helper.py").write_text("raise SystemExit('the wrong helper')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with opened("py:old/mybot.v1.py:choose") as bot:
        assert play(bot)[1] is None


@pytest.mark.parametrize("name", ["mybot", "random", "random.py", "this.inner"])
def test_the_folder_does_not_replace_the_standard_library(tmp_path, name):
    source = f"import colorsys, json, random\ncolorsys.ONE_THIRD, json.dumps, random.seed\n{FIRST}"
    (tmp_path / "this").mkdir()
    (tmp_path / "this" / "__init__.py").touch()
    for file in ("mybot.py", "random.py", "this/inner.py"):
        (tmp_path / file).write_text(source)
    for file in ("json.py", "colorsys.py"):
        (tmp_path / file).write_text("raise SystemExit('not the standard library')")
    with opened(f"py:{name}:choose") as bot:
        assert play(bot)[1] is None
    if name == "mybot":  # nor does it in the runner, which Python starts with that folder's path
        command = [*GOLFCLI, "match", "py:mybot:choose", "random", "--deals", "1", "--holes", "1"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr


@either_process
def test_a_crash_at_the_end_belongs_to_its_own_game(in_process):
    with opened(f"py:{FIXTURES}/bots/cases.py:EndCrash", in_process) as bot:
        for _ in range(2):
            assert play(bot)[1] is None
            fault = fault_after_game(bot)
            assert fault.reason == "crash"
            assert "ValueError: a bug in end_game" in str(fault)
            assert fault_after_game(bot) is None


def test_an_exec_bot_is_watched_after_its_last_game(tmp_path, monkeypatch):
    with opened(mock(tmp_path)) as bot:
        play(bot)
        assert fault_after_game(bot, last=True) is None
    monkeypatch.setattr("golfcli.bots.protocol.remote._WATCH_SECONDS", 30)
    with opened(mock(tmp_path, "crash-at-end")) as bot:
        play(bot)
        assert "exited with code 3" in str(fault_after_game(bot, last=True))


@either_process
def test_a_crash_shows_the_bots_own_traceback(tmp_path, in_process):
    calls = "".join(f"def step{n}(view):\n    return step{n + 1}(view)\n" for n in range(8))
    (tmp_path / "mybot.py").write_text(calls)
    with opened("py:mybot:step0", in_process) as bot:
        fault = play(bot)[1]
    lines = str(fault).splitlines()
    assert lines[1] == "  | Traceback (most recent call last):"
    assert lines[2].endswith('mybot.py", line 2, in step0')
    assert "NameError: name 'step8'" in str(fault)


@either_process
@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("def choose(self, view): return Move('knock')", "illegal"),
        ("def choose(self, view): return Move('flip', '1')", "malformed"),
        ("def choose(self, view): return 'draw'", "illegal"),
        ("def choose(self, view): return 'jump'", "crash"),
        ("def choose(self, view): raise SystemExit", "crash"),
        ("def start_game(self, *args): 1 / 0", "crash"),
    ],
)
def test_a_fault_is_the_same_in_either_process(tmp_path, in_process, body, reason):
    (tmp_path / "mybot.py").write_text(f"from golfcli import Bot, Move\nclass B(Bot):\n    {body}")
    with opened("py:mybot:B", in_process) as bot:
        assert play(bot)[1].reason == reason
        assert fault_after_game(bot) is None


def test_a_breakpoint_stops_in_the_bot_and_quitting_ends_the_run(tmp_path, monkeypatch, capsys):
    def debugger():
        print(sys._getframe(1).f_locals["view"].phase)
        raise bdb.BdbQuit

    (tmp_path / "mybot.py").write_text("def choose(view):\n    breakpoint()")
    monkeypatch.setattr(sys, "breakpointhook", debugger)
    with opened("py:mybot:choose", in_process=True) as bot, pytest.raises(KeyboardInterrupt):
        play(bot)
    assert capsys.readouterr() == ("", "opening\n")


def test_a_bot_in_this_process_needs_the_features_too(tmp_path):
    (tmp_path / "mybot.py").write_text(FIRST)
    with pytest.raises(BotStartError, match=r"features = \['powers', 'multi_swap'\]"):
        opened("py:mybot:choose", True, replace(PRESETS["cabo"], holes=1)).__enter__()


def test_only_the_first_python_bot_runs_in_this_process():
    specs = [parse_bot(text) for text in ("basic", "py:a:b", "py:c:d")]
    assert [spec.in_process for spec in with_first_in_process(specs)] == [False, True, False]
    with pytest.raises(GolfError, match="needs a py: bot"):
        with_first_in_process(specs[:1])


@pytest.mark.parametrize("name", PRESETS)
def test_a_packed_view_is_the_same_view(name):
    rules, rng = replace(PRESETS[name], holes=1, turn_limit=10), random.Random(1)
    hole = GameState(rules, 3, Deal("1").shuffle).hole_in_play()
    while hole.legal:
        view = hole.view(hole.seat)
        unpacked = unpack_view(pack_view(view), rules)
        assert (unpacked, repr(unpacked.since + unpacked.legal)) == (
            view,
            repr(view.since + view.legal),
        )
        hole.play(rng.choice(hole.legal))


def test_a_bot_plays_the_same_game_however_it_is_run():
    spec, games = parse_bot(f"py:{FIXTURES}/bots/cases.py:Basic"), []
    for way, trace in ((spec, None), (spec, [].append), (spec._replace(in_process=True), None)):
        with open_bot(way, trace=trace) as bot:
            game, fault = play(bot)
        games.append((fault, game.holes[0].events))
    assert games == [(None, games[0][1])] * 3


@pytest.mark.parametrize(
    ("body", "reason", "told"),
    [
        ("while True: pass", "timeout", "within 0.3 s"),
        ("breakpoint()", "crash", "--in-process"),
        ("input()", "crash", "EOFError"),
        ("import os; os.abort()", "crash", "signal 6"),
    ],
)
def test_a_bot_in_its_own_process_cannot_stop_the_runner(tmp_path, body, reason, told):
    (tmp_path / "mybot.py").write_text(f"def choose(view):\n    {body}")
    timeouts = Timeouts(30, 0.3 if reason == "timeout" else 30)
    with open_bot(parse_bot("py:mybot:choose"), timeouts=timeouts) as bot:
        fault = play(bot)[1]
    assert fault.reason == reason
    assert told in str(fault)


def test_a_bot_may_print_and_use_numpy_integers(tmp_path):
    (tmp_path / "mybot.py").write_text(
        "import os, numpy\n"
        "def choose(view):\n"
        "    print(0), os.write(1, b'99\\n')\n"
        "    move = view.legal[0]\n"
        "    return move._replace(slot=move.slot and numpy.int64(move.slot))\n"
    )
    with opened("py:mybot:choose") as bot:
        assert play(bot)[1] is None


@pytest.mark.parametrize("way", ["child", "traced", "in-process"])
def test_a_bot_is_told_its_deadline_and_may_answer_in_text(tmp_path, way):
    (tmp_path / "mybot.py").write_text(
        "from golfcli import Bot\n"
        "class B(Bot):\n"
        "    def start_game(self, *args): assert self.move_seconds == 7.5\n"
        "    def choose(self, view): return str(view.legal[0]).upper()\n"
    )
    spec = parse_bot("py:mybot:B")._replace(in_process=way == "in-process")
    with open_bot(spec, None, Timeouts(30, 7.5), [].append if way == "traced" else None) as bot:
        assert play(bot)[1] is None


@pytest.mark.parametrize("own", ["move_seconds = 0.5", "move_seconds = property(lambda _: 0.5)"])
def test_a_bot_that_has_its_own_move_seconds_keeps_it(tmp_path, own):
    (tmp_path / "mybot.py").write_text(
        f"from golfcli import Bot\nclass B(Bot):\n    {own}\n"
        "    def choose(self, view): return view.legal[0 if self.move_seconds == 0.5 else 99]\n"
    )
    with opened("py:mybot:B", in_process=True) as bot:
        assert play(bot)[1] is None


@pytest.mark.parametrize(
    ("source", "summary"),
    [
        ("def choose(view:", "line 1 of mybot.py raised SyntaxError: '(' was never closed; co"),
        ("\nimport absent", "line 2 of mybot.py raised ModuleNotFoundError: No module named 'abs"),
        ("import json\nchoose = lambda _: json.loads('')", "line 2 of mybot.py raised JSONDec"),
        ("choose = lambda _: {}[object()]", "line 1 of mybot.py raised KeyError: <object object>;"),
        ("choose = lambda _: None", "the bot raised TypeError: the bot chose None; return one of"),
    ],
)
def test_a_crash_is_summed_up_by_the_authors_own_line(tmp_path, source, summary):
    (tmp_path / "mybot.py").write_text(source)
    try:
        with opened("py:mybot:choose", in_process=True) as bot:
            fault = play(bot)[1]
    except BotStartError as error:
        fault = error
    assert fault.summary.startswith(summary)
