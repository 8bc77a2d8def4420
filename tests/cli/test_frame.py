"""What holds for every command: help, exit codes, and hostile surroundings."""

import os
import re
import subprocess
import sys
from importlib import import_module

import pytest

import golfcli
from golfcli.cli.main import SUMMARIES
from tests.support import GOLFCLI, ROOT, V1, VALID, saved, stored

LOG = str(VALID / "six-card.json")
BOTS = ["--seat", "bot:basic", "--seat", "bot:Zoë=basic", "--holes", "1"]


def process(*args, env=None, **options):
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE} | options
    settings = {key: value for key, value in (os.environ | (env or {})).items() if value}
    return subprocess.run([*GOLFCLI, *args], env=settings, stderr=subprocess.PIPE, **options)


@pytest.mark.parametrize("name", [*SUMMARIES, "bot serve", "bot check"])
def test_every_help_has_an_example_and_fits_a_terminal(run, name):
    shown = run(*name.split(), "--help").stdout
    assert f"golfcli {name} " in shown.partition("Example")[2].replace("\n", " \n")
    assert SUMMARIES.get(name, "") in shown
    assert max(map(len, shown.splitlines())) <= 80
    assert not re.search("<=x|x>=", shown)


@pytest.mark.parametrize(
    ("option", "typed", "wanted"),
    [("--hole", "0", "1 to 999"), ("--seat", "11", "1 to 10"), ("--game", "two", "1 up")],
)
def test_a_bad_number_is_refused_in_words(run, option, typed, wanted):
    stderr = run("replay", LOG, option, typed, code=2).stderr
    assert f"'{option}': give a whole number from {wanted}, not '{typed}'." in stderr


def test_every_command_is_listed_under_a_heading_and_is_in_the_manual(run):
    modules = (path.stem for path in (ROOT / "golfcli" / "cli").glob("[a-z]*.py"))
    commands = {
        name for name in modules if hasattr(import_module(f"golfcli.cli.{name}"), "command")
    }
    assert commands == set(SUMMARIES)
    assert "Look back:\n  replay" in run("--help").stdout
    manual = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    assert [name for name in commands if f"golfcli {name}" not in manual] == []


def test_version_and_a_mistyped_command(run):
    assert run("--version").stdout == f"golfcli {golfcli.__version__}\n"
    assert "Did you mean 'replay'?" in run("replya", code=2).stderr


def test_a_bug_exits_70_without_a_traceback(run, monkeypatch):
    monkeypatch.delenv("GOLFCLI_DEBUG")
    monkeypatch.setattr("golfcli.cli.commit.new_seed", lambda: 1 / 0)
    stderr = run("commit", code=70).stderr
    assert "this is a bug in golfcli" in stderr
    assert "Traceback" not in stderr


@pytest.mark.parametrize("args", [["--help"], ["replay", LOG], ["audit", LOG], ["play", *BOTS]])
def test_a_closed_stdout_exits_141_in_silence(args):
    reading, writing = os.pipe()
    os.close(reading)
    gone = process(*args, stdout=writing)
    os.close(writing)
    never_open = process(*args, preexec_fn=lambda: os.close(1))
    assert [(done.returncode, done.stderr) for done in (gone, never_open)] == [(141, b"")] * 2


def test_no_stdin():
    closed = {"preexec_fn": lambda: os.close(0)}
    played = process("play", **closed)
    assert (played.returncode, b"The game is saved" in played.stdout) == (0, True)
    assert process("audit", "-", **closed).returncode == 2


def test_a_challenge_code_is_printed_even_if_stderr_is_closed():
    done = process("challenge", V1 / "logs" / "cambio.json", preexec_fn=lambda: os.close(2))
    assert (done.returncode, done.stdout[:6]) == (0, b"golf2-")


def test_the_c_locale_with_accents_in_names_and_paths(tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    plain = stored("six-card")
    plain["players"][0]["name"] = "Zoë"
    path = saved(tmp_path / "é t é.json", plain)
    for args in (["replay", path], ["audit", path], ["replay", path, "--html", f"{path}.html"]):
        done = process(*args, env=ascii_only)
        assert (done.returncode, done.stderr) == (0, b"")
    assert "Zoë" in path.with_suffix(".json.html").read_text(encoding="utf-8")
    assert process("play", *BOTS, "--log", tmp_path / "ü.json", env={"LC_ALL": "C"}).returncode == 0
    assert golfcli.read_log(tmp_path / "ü.json").names[1] == "Zoë"


def test_a_home_that_cannot_be_written_says_what_to_do_and_is_not_needed_with_log(tmp_path):
    (tmp_path / "file").touch()
    no_home = {"GOLFCLI_HOME": "", "XDG_DATA_HOME": "", "HOME": str(tmp_path / "file" / "home")}
    refused = process("play", env=no_home)
    assert (refused.returncode, b"set GOLFCLI_HOME" in refused.stderr) == (2, True)
    assert process("play", *BOTS, "--log", tmp_path / "game.json", env=no_home).returncode == 0
    assert b"no saved game" in process("history", env=no_home).stdout


def test_a_missing_home_is_made(tmp_path):
    missing = {"GOLFCLI_HOME": "", "XDG_DATA_HOME": "", "HOME": str(tmp_path / "new")}
    assert process("play", env=missing).returncode == 0
    assert len(list((tmp_path / "new").rglob("*.json"))) == 1


@pytest.mark.parametrize(
    ("words", "offered"),
    [("re", "review"), ("play --ch", "--challenge"), ("play --rules cab", "cabo")],
)
def test_shell_completion(words, offered):
    asking = {"COMP_WORDS": f"golfcli {words}", "COMP_CWORD": str(len(words.split()))}
    done = process(env={"_GOLFCLI_COMPLETE": "bash_complete", **asking})
    assert f"plain,{offered}" in done.stdout.decode().split()


def loaded_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_help_loads_no_heavy_library():
    loaded = loaded_after("from golfcli.cli.main import golfcli as g; g(['-h'], standalone_mode=0)")
    assert not loaded & {"pydantic", "yaml", "numpy", "jinja2", "golfcli.game"}


def test_starting_up_needs_no_module_that_only_posix_has():
    posix_only = ["fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "readline"]
    loaded = loaded_after(
        f"sys.modules.update(dict.fromkeys({posix_only}))\n"  # importing one now fails
        "from golfcli.cli.main import SUMMARIES\n"
        "for name in SUMMARIES: __import__('golfcli.cli.' + name)\n"
        "import golfcli.play.session, golfcli.logs.saves"
    )
    assert {"golfcli.cli.match", "golfcli.display.console"} <= loaded
