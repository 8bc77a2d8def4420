"""Starts mock bots, and finds out what they heard and whether they are gone."""

import json
import shlex
import sys
import time
from pathlib import Path

import psutil

JQ_BOT = "exec:jq -c --unbuffered 'select(.id) | {id} + (.legal[0] // {})'"


def mock(folder, mode="good"):
    script = Path(__file__).with_name("mock_bot.py")
    (folder / "mocks").mkdir(exist_ok=True)
    command = [sys.executable, "-S", "-E", str(script), str(folder / "mocks"), mode]
    return f"{mode}=exec:{shlex.join(command)}"


def heard(folder):
    """The messages of each process."""
    files = sorted((folder / "mocks").glob("*.jsonl"))
    return [list(map(json.loads, file.read_text().splitlines())) for file in files]


def mock_pids(folder):
    return [int(file.stem) for file in (folder / "mocks").iterdir()]


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def eventually(condition):
    """A signal takes a moment to arrive."""
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return bool(condition())


def all_gone(pids):
    assert pids
    return eventually(lambda: not any(map(is_running, pids)))
