"""What golfcli does on Windows, with the system's behaviour mocked."""

import ctypes
import errno
import json
import os
import shutil
import sys
from unittest.mock import Mock

import click
import pytest

from golfcli.cli import exits, main, windows
from golfcli.files.shell import shell_command
from golfcli.files.writing import write_atomically
from tests.support import VALID


@pytest.fixture(autouse=True)
def on_windows(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.json", "b[1].json"):
        shutil.copy(VALID / "stacked-deck.json", name)
    run("audit", "a.json")  # libraries must be imported before the platform changes
    monkeypatch.setattr(sys, "platform", "win32")


def test_click_does_not_expand_arguments(monkeypatch):
    monkeypatch.setattr(main, "golfcli", group := Mock())
    monkeypatch.setattr(windows, "enable_escape_codes", enable := Mock())
    main.main()
    assert group.call_args.kwargs["windows_expand_args"] is False
    enable.assert_called_once()


def test_wildcards_are_expanded_in_paths_and_not_in_seeds(run, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    lines = run("audit", "*.json", "b[1].json", "~/a.json", "--json").stdout.splitlines()
    files = [json.loads(line)["file"] for line in lines]
    assert files == ["a.json", "b[1].json", "b[1].json", str(tmp_path / "a.json")]
    for seed in ("*", "~", "%HOME%"):
        assert json.loads(run("commit", "--seed", seed, "--json").stdout)["seed"] == seed


@pytest.mark.parametrize(("file", "code"), [((), 141), (("a?.json",), 2)])
def test_an_invalid_argument_without_a_file_is_a_closed_pipe(monkeypatch, file, code):
    monkeypatch.setattr(exits, "_abandon_stdout", Mock())
    monkeypatch.setattr(click, "echo", Mock())
    with pytest.raises(SystemExit) as raised, exits.exit_codes():
        raise OSError(errno.EINVAL, "Invalid argument", *file)
    assert raised.value.code == code


@pytest.mark.parametrize("refusals", [2, 1000])
@pytest.mark.parametrize("text", ["short\n", "long\n" * 10_000], ids=["shorter", "longer"])
def test_a_file_that_another_program_has_open_is_saved(tmp_path, monkeypatch, refusals, text):
    denied = [PermissionError(errno.EACCES, "Access is denied")] * refusals
    real_replace = os.replace

    def replace(source, target):
        if denied:
            raise denied.pop()
        real_replace(source, target)

    monkeypatch.setattr(os, "replace", replace)
    write_atomically("a.json", text)
    assert (tmp_path / "a.json").read_text() == text
    assert not list(tmp_path.glob(".*.draft"))


@pytest.mark.parametrize(
    ("word", "written"),
    [
        (r"C:\games\a.json", r"C:\games\a.json"),
        (r"C:\my games\a.json", r'"C:\my games\a.json"'),
        ("a&b", '"a&b"'),
        ("it's", '"it\'s"'),
        ('say "hi"', '"say ""hi"""'),
        ("my folder\\", '"my folder\\\\"'),
        ("", '""'),
    ],
)
def test_a_suggested_command_has_double_quotes(word, written):
    assert shell_command(["golfcli", word]) == f"golfcli {written}"


def test_commit_suggests_a_command_for_this_shell(run):
    assert '--seed "a b" --cut "THEIR TEXT"' in run("commit", "--seed", "a b").stdout


@pytest.mark.parametrize(
    ("is_console", "is_modern", "term"), [(1, 1, "any"), (1, 0, "dumb"), (0, 0, "any")]
)
def test_colour_codes_are_switched_on(monkeypatch, is_console, is_modern, term):
    kernel32 = Mock()
    kernel32.GetStdHandle.return_value = 7
    kernel32.GetConsoleMode.return_value = is_console
    kernel32.SetConsoleMode.return_value = is_modern
    monkeypatch.setattr(ctypes, "WinDLL", lambda _name: kernel32, raising=False)
    monkeypatch.setenv("TERM", "any")
    windows.enable_escape_codes()
    modes = [call.args[1] for call in kernel32.SetConsoleMode.call_args_list]
    assert (modes, os.environ["TERM"]) == ([5] * is_console, term)
