"""Every preset fits the terminal, whatever its width."""

import json
import os
import re
from dataclasses import replace

import pytest
from wcwidth import strip_sequences, wcswidth

from golfcli.cli.main import SUMMARIES
from golfcli.game.presets import PRESETS
from tests.play.terminal import exit_code, screen, terminal_running
from tests.support import bot_log, saved, typed

NAMES = ("李小龍", "👩‍👩‍👧 family", "W" * 64, "長" * 64)
COMMANDS = ("help", "rules", "hint", "scorecard", "discards", "last", "memory", "nonsense")
COPIED_WHOLE = re.compile(r"(Commitment|Receipt): [0-9a-f]{64}")
PLAY_EACH = """
import json, sys
from golfcli.cli.main import golfcli
for args in json.loads(sys.argv[1]):
    golfcli(args, standalone_mode=False)
    input("Game over> ")
"""


def game(preset):
    """The arguments for a short game of four players, and the lines for seat 1 to type."""
    log = bot_log(replace(PRESETS[preset], holes=2, turn_limit=2), ["basic"] * 4)
    seats = [NAMES[0], *(f"bot:{name}=basic" for name in NAMES[1:])]
    args = ["play", "--rules", preset, "--holes=2", "--set=turn_limit=2", "--seed=42", "--pace=0"]
    first, *rest = typed(log, 1).splitlines()
    return [*args, "--log", os.devnull, "--every-snap", *(f"--seat={seat}" for seat in seats)], [
        first,
        *COMMANDS,
        *rest,
    ]


@pytest.mark.parametrize("columns", [46, 80, 120])
def test_every_screen_fits_with_one_style_of_card(columns):
    games = {preset: game(preset) for preset in PRESETS}
    every_args = json.dumps([args for args, _ in games.values()])
    with terminal_running(["-c", PLAY_EACH, every_args], columns) as terminal:
        for preset, (_, lines) in games.items():
            shown, waiting = screen(terminal), iter(lines)
            while not shown.endswith("Game over"):
                between_holes = "next hole." in shown[-30:]
                shown += screen(terminal, "" if between_holes else next(waiting, "no"))
            terminal.sendline()
            rows = strip_sequences(shown).splitlines()
            too_wide = [row for row in rows if wcswidth(row) > columns]
            assert [row for row in too_wide if not COPIED_WHOLE.fullmatch(row)] == [], preset
            assert "Totals:" in shown
            boxes = columns > 46 or bool(PRESETS[preset].numbered)
            assert ("┌" in shown, "[░░░]" in "".join(rows)) == (boxes, not boxes), preset
            if columns == 120:
                assert max(map(wcswidth, rows)) > 100


def test_the_table_follows_the_window_when_it_is_resized():
    with terminal_running(["-m", "golfcli", "play", "--players=4", "--seed=1"], 100) as terminal:
        assert "┌" in screen(terminal)
        terminal.setwinsize(24, 46)
        assert max(map(wcswidth, strip_sequences(screen(terminal, "table")).splitlines())) <= 46


def test_the_commands_around_a_game_fit_too(tmp_path):
    log = bot_log(replace(PRESETS["six-card"], holes=2), ["basic"] * 2).to_json()
    path = str(saved(tmp_path / "game.json", log))
    commands = [["audit", path, path], ["verify", path], ["challenge", path]]
    commands += [["commit", "--seed=1"], ["deal", "--seed=1"]]
    with terminal_running(["-c", PLAY_EACH, json.dumps(commands)], 46) as terminal:
        shown = screen(terminal) + "".join(screen(terminal, "") for _ in commands[1:])
    assert all(words in shown for words in ("2 passed", "Verified.", "to beat", "cut", "Stock"))
    too_wide = [row for row in strip_sequences(shown).splitlines() if wcswidth(row) > 46]
    copied = (path, "Commitment: ", "golfcli play --challenge golf2-", "  golfcli play --seed")
    assert [row for row in too_wide if not row.startswith(copied)] == []


@pytest.mark.parametrize("name", ["", *SUMMARIES, "bot serve", "bot check"])
def test_help_fits_a_narrow_window_apart_from_its_examples(run, monkeypatch, name):
    monkeypatch.setenv("COLUMNS", "46")
    rows = run(*name.split(), "--help").stdout.splitlines()
    assert [row for row in rows if len(row) > 46 and not row.startswith("    golfcli ")] == []


@pytest.mark.parametrize("args", [["audit", "--rules", "nope", "x"], ["replay", "x", "--coach"]])
def test_an_error_is_wrapped_on_a_terminal_and_whole_in_a_pipe(run, args):
    piped = run(*args, code=2).stderr
    with terminal_running(["-m", "golfcli", *args], 46) as terminal:
        assert exit_code(terminal) == 2
    assert terminal.before.split() == piped.split()
    assert max(map(len, terminal.before.splitlines())) <= 46 < max(map(len, piped.splitlines()))


def test_an_error_keeps_a_long_path_whole():
    path = "no-such-folder/" * 5 + "game.json"
    with terminal_running(["-m", "golfcli", "replay", path], 46) as terminal:
        assert exit_code(terminal) == 2
    assert path in terminal.before
