"""golfcli on a Windows build of Python, under Wine. `make test-windows` runs these."""

import json
import os
import re
import select
import shutil
import subprocess
from contextlib import ExitStack

import pexpect
import pytest
from wcwidth import strip_sequences

from golfcli import read_log, receipt
from tests.play.games import scripted
from tests.support import GOLFCLI, ROOT, VALID

PYTHON = ["wine", os.environ.get("WINDOWS_PYTHON", "")]
ON_WINDOWS = [*PYTHON, "-m", "golfcli"]
SHORT_GAME = ["--rules=four-card", "--holes=1", "--set=turn_limit=1"]
ITS_MOVES = "1 2\ndraw\n1\n"
PATIENCE = 180
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

pytestmark = pytest.mark.skipif(not PYTHON[1], reason="make test-windows runs these")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


def windows(*args, typing="", code=0, program=ON_WINDOWS):
    """Run to the end with Windows' line endings, and return all that was printed."""
    typed = typing.replace("\n", "\r\n").encode()
    done = subprocess.run([*program, *args], input=typed, capture_output=True, timeout=PATIENCE)
    shown = (done.stdout + done.stderr).decode("cp1252")
    assert done.returncode == code, shown
    return shown


@pytest.fixture
def start(tmp_path):
    """Starts a program that goes on running, with a data folder of its own."""
    with ExitStack() as stack:

        def started(program, *args, home="golf-home"):
            env = os.environ | {"GOLFCLI_HOME": str(tmp_path / home)}
            process = stack.enter_context(subprocess.Popen([*program, *args], env=env, **PIPES))
            stack.callback(process.kill)
            return process

        yield started


def read_until(process, pattern):
    shown = ""
    while not (found := re.search(pattern, shown)):
        assert select.select([process.stdout], [], [], PATIENCE)[0], shown
        more = process.stdout.read1()
        assert more, shown + process.stderr.read().decode("cp1252")
        shown += more.decode("cp1252")
    return found


class WindowsConsole:
    """Wine's console, which paints a terminal much as Windows' own paints its window."""

    def __init__(self, *args):
        command = [*ON_WINDOWS[1:], *args]
        env = os.environ | {"LANG": "C.UTF-8", "LC_ALL": "C.UTF-8"}
        self.terminal = pexpect.spawn("wine", command, env=env, encoding="utf-8", timeout=PATIENCE)

    def shows(self, words):
        """Wait for these words, whatever moves the cursor between them, and return the screen."""
        self.terminal.expect(r"(?:\s|\x1b\[[0-9;?]*[A-Za-z])*".join(map(re.escape, words.split())))
        return self.terminal.before

    def enter(self, line):
        self.terminal.waitnoecho()  # or the line would be typed before Wine has the keyboard
        self.terminal.send(f"{line}\r")

    def exit_code(self):
        self.terminal.expect(pexpect.EOF)
        return self.terminal.wait()


@pytest.fixture
def console():
    with ExitStack() as stack:

        def opened(*args):
            window = WindowsConsole(*args)
            stack.callback(window.terminal.close, force=True)
            return window

        yield opened


def test_a_game_is_stopped_resumed_by_the_suggested_command_and_is_the_same_as_on_linux(run):
    options, lines, _ = scripted("cambio")
    options[options.index("Ann")], name = "Zoë", "it's me & co.json"
    run("play", *options, "--log=linux.json", stdin="".join(lines))
    stopped = windows("play", *options, "--log", name, typing="".join(lines[:5]))
    with open("golfcli.bat", "w") as script:
        script.write(f"@Z:{PYTHON[1]} -m golfcli %*".replace("/", "\\"))
    with open("pasted.bat", "w") as script:
        script.write(stopped.splitlines()[-1])
    windows("cmd", "/c", "pasted.bat", typing="".join(lines[5:]), program=["wine"])
    assert receipt(read_log(name)) == receipt(read_log("linux.json"))
    assert "Zoë, cambio" in windows("history")
    assert "decisions lost points" in windows("review", "last")


def test_any_word_of_a_suggested_command_gets_through_cmd():
    words = [
        r"C:\games\a.json",
        r"C:\my games\a.json",
        "a&b",
        "it's",
        'say "hi"',
        "my folder\\",
        "",
    ]
    write = "import sys, golfcli.files.shell as s; print(s.shell_command(sys.argv[1:]))"
    echo = [f"Z:{PYTHON[1]}".replace("/", "\\"), "-c", "import sys; print(sys.argv[1:])"]
    with open("pasted.bat", "w") as script:
        script.write("@" + windows("-c", write, *echo, *words, program=PYTHON).strip())
    assert windows("cmd", "/c", "pasted.bat", program=["wine"]).strip() == repr(words)


def test_a_game_in_a_console_window(console, home):
    window = console("play", "--seed=7", "--pace=0")
    window.shows("What is your name?")
    window.enter("Zoë")
    assert "8♥" in strip_sequences(window.shows("Open with 2 cards."))
    window.enter("1 2")
    window.shows("Your turn.")
    window.terminal.sendintr()
    window.enter("")  # Wine, unlike Windows, lets a read go on after Ctrl-C
    window.shows("The game is saved.")
    assert window.exit_code() == 130
    log = read_log(*(home / "games").glob("*.json"))
    assert (log.names[0], len(log.holes[0].moves)) == ("Zoë", 4)


def test_a_scorecard_with_its_page(tmp_path):
    windows("scorecard", "Zoë", "Bob", "--holes=2", typing="7 A K / Q 3 5\n4\n")
    shown = windows("scorecard", "--resume", "--html=result.html", typing="1 30\n")
    assert "Zoë wins with 27." in shown
    assert "Zoë" in (tmp_path / "result.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "programs", [(ON_WINDOWS, GOLFCLI), (GOLFCLI, ON_WINDOWS)], ids=["host", "guest"]
)
def test_an_online_game_with_a_friend_on_linux_outlasts_a_kill(start, programs):
    host = start(programs[0], "host", "--listen=127.0.0.1:0", *SHORT_GAME, "--log=host.json")
    invitation = read_until(host, r"golfcli join (\S+)\s")[1]
    guest = start(programs[1], "join", invitation, "--log=guest.json", home="guest")
    host.stdin.write(ITS_MOVES.encode())
    host.stdin.flush()
    read_until(guest, "Open with")
    guest.kill()
    guest.wait()
    guest = start(programs[1], "join", "--resume", home="guest")
    ends = [
        guest.communicate(ITS_MOVES.encode(), timeout=PATIENCE),
        host.communicate(timeout=PATIENCE),
    ]
    assert [(b"Verified" in shown, errors) for shown, errors in ends] == [(True, b"")] * 2
    assert (host.returncode, guest.returncode) == (0, 0)
    logs = read_log("host.json"), read_log("guest.json")
    assert receipt(logs[0]) == receipt(logs[1])
    assert [log.meta["here"] for log in logs] == [[1], [2]]


def test_a_guest_in_a_console_window_talks_and_types_ahead_while_waiting(start, console):
    host = start(GOLFCLI, "host", "--listen=127.0.0.1:0", "--seat=Ann", *SHORT_GAME, home="host")
    window = console("join", read_until(host, r"golfcli join (\S+)\s")[1])
    window.shows("What is your name?")  # and Wine notices keys only once a line has been read
    window.enter("Bob")
    window.shows("Waiting for Ann")
    window.enter("say hellp\x7fo Zoë")
    read_until(host, "hello Zo")
    window.enter("3 4")
    window.shows("It is not your turn.")
    host.stdin.write(ITS_MOVES.encode())
    host.stdin.flush()
    window.shows("You typed '3 4' ahead.")
    window.enter("")
    window.shows("Your turn.")
    window.enter("draw 1")
    window.shows("Verified:")
    assert window.exit_code() == 0


def test_wildcards_are_expanded_in_paths_and_not_in_seeds():
    for name in ("a.json", "b[1].json"):
        shutil.copy(VALID / "stacked-deck.json", name)
    lines = windows("audit", "*.json", "b[1].json", "--json").splitlines()
    assert [json.loads(line)["file"] for line in lines] == ["a.json", "b[1].json", "b[1].json"]
    assert "matches 2 files" in windows("replay", "*.json", code=2)
    assert "C:" in windows("replay", "~/missing.json", code=2)
    assert "a?.html: cannot write it" in windows("replay", "a.json", "--html=a?.html", code=2)
    assert json.loads(windows("commit", "--seed", "*", "--json"))["seed"] == "*"


def test_a_closed_pipe_exits_141_in_silence(start):
    process = start(ON_WINDOWS, "replay", VALID / "six-card.json")
    process.stdout.close()
    assert (process.wait(PATIENCE), process.stderr.read()) == (141, b"")


def test_a_game_is_saved_while_another_program_reads_it_but_is_played_by_one_golfcli(
    start, tmp_path
):
    game = start(ON_WINDOWS, "play", "--seed=7", "--log=game.json")
    read_until(game, "> ")
    reader = start(PYTHON, "-c", "file = open('game.json'); input('open')")
    read_until(reader, "open")
    assert "open in another golfcli" in windows("play", "--resume", "game.json", code=2)
    assert game.communicate(b"1 2\n", timeout=PATIENCE)[1] == b""
    assert len(read_log("game.json").holes[0].moves) == 4
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.json", "golf-home"]
    windows("commit", "--seed=shorter", "--save=game.json", "--force")
    assert (tmp_path / "game.json").read_text() == "shorter\n"


def test_a_bot_of_ones_own_is_refused_with_the_way_out():
    assert "on Windows use WSL" in windows("play", "--against=exec:bot", code=4)
