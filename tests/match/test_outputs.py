"""A match's outputs never cost a file, and read the same on any system."""

import gzip
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from golfcli.files.writing import locked
from golfcli.game.presets import PRESETS
from golfcli.logs.writer import log_line
from golfcli.match.log_file import packed
from tests.support import GOLFCLI, bot_log

MATCH = ("match", "basic", "random", "--seed", "7", "--holes", "1", "--jobs", "1", "--deals", "4")


@pytest.mark.parametrize("option", ["--html", "--junit", "--markdown", "--logs"])
def test_no_output_replaces_an_input(run, option):
    Path("rules.yaml").write_text("holes: 1\n")
    Path("mybot.py").write_text("def choose(view):\n    return view.legal[0]\n")
    Path("match.yaml").write_text("bots: [py:mybot:choose, basic]\nrules: rules.yaml\ndeals: 1\n")
    os.mkdir("logs")
    run(*MATCH, "--logs", "logs/m.jsonl")
    os.symlink("logs/m.jsonl", "link")
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    for command, output in [
        ("report logs/m.jsonl", "logs/m.jsonl"),
        ("report logs", "link"),
        *(("match match.yaml", name) for name in ("match.yaml", "rules.yaml", "mybot.py")),
    ]:
        assert "an input" in run(*command.split(), option, output, "--force", code=2).stderr
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize("name", ["m.jsonl", "m.jsonl.gz"])
@pytest.mark.parametrize("after_our_deals", [False, True])
@pytest.mark.parametrize("cut", [1, 50])
def test_resume_spares_another_game_without_a_line_end(run, name, after_our_deals, cut):
    run(*MATCH, "--shard", "1/4", "--logs", name)
    other = log_line(bot_log(PRESETS["six-card"])).encode()
    other = gzip.compress(other, mtime=0) if name.endswith(".gz") else other
    stored = Path(name).read_bytes() * after_our_deals + other[:-cut]
    Path(name).write_bytes(stored)
    run(*MATCH, "--logs", name, "--resume", code=2)
    assert Path(name).read_bytes() == stored


@pytest.mark.parametrize("command", [MATCH, ("report", "m.jsonl")])
def test_a_full_disk_leaves_the_old_log_whole(run, command):
    resource = pytest.importorskip("resource")
    run(*MATCH, "--logs", "m.jsonl")
    room = os.path.getsize("m.jsonl") // 2
    Path("old.jsonl").write_text("precious")
    done = subprocess.run(
        [*GOLFCLI, *command, "--logs", "old.jsonl", "--force"],
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # the limit would cut .pyc files short
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
    )
    assert done.returncode == 2
    assert b"old.jsonl: cannot write it" in done.stderr
    assert Path("old.jsonl").read_text() == "precious"
    assert sorted(os.listdir()) == ["m.jsonl", "old.jsonl"]


def test_a_log_that_another_match_is_writing_is_left_alone(run):
    run(*MATCH, "--logs", "m.jsonl")
    with locked("m.jsonl"):
        assert "another golfcli" in run(*MATCH, "--logs", "m.jsonl", "--resume", code=2).stderr


def test_a_gzip_header_names_no_time_and_no_system():
    stored = packed(["a\n", "b\n"], "gzip")
    assert (stored[4:8], stored[9], gzip.decompress(stored)) == (bytes(4), 255, b"a\nb\n")


@pytest.mark.parametrize("option", ["--html", "--junit", "--markdown"])
def test_a_report_on_standard_output_is_utf_8_in_any_locale(option):
    command = [*GOLFCLI, "match", "é名=basic", *MATCH[2:], option, "-"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, stdout=-1)
    assert "é名" in done.stdout.decode()


def test_a_name_is_no_link_on_github(run):
    names = ("@octocat=basic", "#1 GH-2 :x: www.a.org=random")
    markdown = run("match", *names, *MATCH[3:], "--markdown", "-").stdout.replace("\\", "")
    assert "@&#8203;octocat" in markdown
    assert not [text for text in ("@octocat", "#1", "GH-2", ":x:", "www.") if text in markdown]


@pytest.mark.parametrize("address", ["tls://127.0.0.1:{port}", "tpc://127.0.0.1:{port}"])
def test_a_scheduler_address_that_cannot_work_exits_2(address):
    pytest.importorskip("distributed")
    with socket.create_server(("127.0.0.1", 0)) as ours:
        there = address.format(port=ours.getsockname()[1])
        # In a process of its own, to see what Dask prints as Python exits.
        command = [*GOLFCLI, *MATCH, "--scheduler", there]
        ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ended.returncode == 2
    assert "cannot reach" in ended.stderr
    assert "Traceback" not in ended.stderr


def test_no_output_replaces_a_python_bot_that_a_command_serves(run):
    Path("mybot.py").write_text("kept")
    bot = "exec:golfcli bot serve py:mybot:choose"
    told = run("match", bot, "basic", "--html", "mybot.py", "--force", code=2).stderr
    assert "is an input" in told
    assert Path("mybot.py").read_text() == "kept"


def test_running_a_match_again_suggests_resuming_its_log(run):
    run(*MATCH, "--logs", "m.jsonl")
    assert "add --resume" in run(*MATCH, "--logs", "m.jsonl", code=2).stderr


def test_a_cluster_without_golfcli_exits_2(run):
    pytest.importorskip("distributed")
    script = """
import sys, distributed
sys.modules["golfcli"] = None  # importing it now fails, as if it were not installed
options = dict(n_workers=1, processes=False, protocol="tcp", host="127.0.0.1")
with distributed.LocalCluster(**options, dashboard_address=None) as cluster:
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=-1, stdout=-1, text=True
    ) as cluster:
        address = cluster.stdout.readline().strip()
        assert "on every worker" in run(*MATCH, "--scheduler", address, code=2).stderr
