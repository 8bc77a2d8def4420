"""At a real pseudo-terminal."""

from contextlib import ExitStack

import pytest

from golfcli import read_log
from tests.play.games import scripted
from tests.play.terminal import exit_code, screen, terminal_running

ERASE = "\x1b[2J\x1b[3J"


@pytest.fixture
def sit():
    with ExitStack() as stack:
        yield lambda *args, **settings: stack.enter_context(
            terminal_running(["-m", "golfcli", "play", "--pace=0", *args], **settings)
        )


@pytest.mark.parametrize("preset", ["six-card", "cambio"])
def test_a_script_that_spells_out_every_move_plays_the_whole_game(sit, game, preset):
    options, lines, expected = scripted(preset)
    terminal = sit(*options, "--log", game)
    screen(terminal)
    assert "Play again" in "".join(screen(terminal, line) for line in lines)
    terminal.sendeof()
    assert exit_code(terminal) == 0
    assert read_log(game).holes == expected.holes


def test_a_forced_move_is_made_for_the_player(at_terminal, game):
    options = ["--seed=7", "--seat=Ann", "--pace=0", "--set=opening_cards=5", "--log", game]
    assert "Hole 1 is over" in at_terminal("play", *options, typing="1 2 3 4 5\nd\nx\n")
    assert read_log(game).holes[0].result["closed_by"] == 1


def test_a_doubled_d_and_a_move_typed_ahead_play_nothing_unasked(sit, game):
    def moves():
        return [move["move"] for move in read_log(game).holes[0].moves if move["seat"] == 1]

    terminal = sit("--seed", 7, "--rules", "four-card", "--log", game)
    screen(terminal)
    screen(terminal, "1 2")
    assert "type x to discard" in screen(terminal, "d d")
    assert "type x to discard" in screen(terminal, "d", "d")
    assert moves() == ["peek", "peek", "draw"]

    shown = screen(terminal, "x\n\ndiscards\nk\nt")  # all but the first come before their prompts
    assert "discards, top first" in shown
    assert "You typed 'k' ahead. Press Enter to play it" in shown
    assert "ahead" not in screen(terminal, "d")  # which also drops the t
    assert "You typed 'd' ahead" in screen(terminal, "x\nd")
    assert moves()[3:] == ["discard", "draw", "discard"]
    assert "You hold" in screen(terminal, "")


def test_a_pipe_may_discard_with_d(run, game):
    run("play", "--seed", 7, "--log", game, stdin="1 2\nd\nd\n")
    assert "discard" in [it["move"] for it in read_log(game).holes[0].moves if it["seat"] == 1]


@pytest.mark.parametrize("option", [[], ["--every-snap"]])
def test_snapping_does_not_nag(at_terminal, option):
    options = ["--seed=7", "--seat=Ann", "--pace=0", "--rules=cambio", "--set=opening_cards=0"]
    shown = at_terminal("play", *options, *option, typing="draw 1\n").partition("> draw 1")[2]
    assert ("Snap" in shown, "Your turn" in shown) == (bool(option), not option)


def test_a_line_can_be_edited(sit, game):
    terminal = sit("--seed", 7, "--log", game)
    screen(terminal)
    terminal.sendline("lip 3\x01f")  # Ctrl-A goes to the line's start
    terminal.expect_exact("1 more card")
    assert [move["slot"] for move in read_log(game).holes[0].moves] == [3]


@pytest.mark.parametrize(
    ("settings", "symbols", "colour"),
    [({}, True, True), ({"NO_COLOR": "1"}, True, False), ({"LANG": "C"}, False, True)],
)
def test_symbols_and_colour(sit, settings, symbols, colour):
    shown = screen(sit("--seed", 7, **settings))
    assert ("8♥" in shown, shown.isascii(), "\x1b[1;31m" in shown) == (symbols, not symbols, colour)


def test_private_cards_wait_for_their_owner_and_are_erased_afterwards(sit):
    options, _, expected = scripted("four-card", people=(1, 2))
    anns, bobs = expected.holes[0].deck[:2]
    terminal = sit(*options, LANG="C", NO_COLOR="1")
    assert "Pass the keyboard to Ann" in screen(terminal)
    peeked = screen(terminal, "1 2")
    assert anns in peeked
    assert "Ann, press Enter to hide this" in peeked
    _, erased, handover = screen(terminal, "").partition(ERASE)
    assert erased
    assert "Pass the keyboard to Bob" in handover
    assert anns not in handover + screen(terminal, "table") + screen(terminal, "last")
    assert bobs in screen(terminal, "1")
    assert bobs not in screen(terminal, "quit").partition(ERASE)[2]
    assert ERASE in terminal.before


def test_a_turn_that_leaves_nothing_to_read_passes_the_keyboard_without_enter(sit):
    options, _, expected = scripted("four-card", people=(1, 2))
    drawn = expected.holes[0].deck[9]
    terminal = sit(*options, LANG="C", NO_COLOR="1")
    screen(terminal)
    assert "Ann, your turn" in screen(terminal, "1 2", "", "1 2", "")
    assert f"you hold [{drawn}]" in screen(terminal, "d")
    bobs = screen(terminal, "3").partition(ERASE)[2]
    assert "Bob, your turn" in bobs
    assert drawn not in bobs
    # Bob swaps a card in without seeing it first, so he must be given time to read it.
    assert "Bob, press Enter to hide this" in screen(terminal, "draw 3")


def test_a_table_with_remembered_cards_waits_for_its_reader(sit):
    options, _, expected = scripted("four-card", people=(1, 2))
    anns = expected.holes[0].deck[0]
    terminal = sit(*options, "--memory-aid", LANG="C", NO_COLOR="1")
    screen(terminal)
    handover = screen(terminal, "", "1 2", "", "", "1 2", "").partition(ERASE)[2]
    assert "Pass the keyboard to Ann, who presses Enter" in handover
    assert anns not in handover
    assert anns in screen(terminal, "")


def test_ctrl_c_with_a_card_in_hand_and_then_a_resume(sit, game):
    options, lines, expected = scripted(holes=1)
    terminal = sit(*options, "--log", game)
    screen(terminal)
    holding = screen(terminal, *lines[:3]).splitlines()[-1]
    assert "You hold" in holding
    terminal.sendintr()
    assert exit_code(terminal) == 130
    assert "play --resume" in terminal.before

    terminal = sit("--resume")
    assert screen(terminal).splitlines()[-1] == holding
    screen(terminal, *lines[3:])
    assert read_log(game).holes == expected.holes


@pytest.mark.parametrize("leave", ["sendeof", "close"])
def test_ctrl_d_or_a_closed_terminal_loses_nothing(sit, run, game, leave):
    terminal = sit("--seed", 7, "--log", game)
    screen(terminal)
    screen(terminal, "1 2", "d")
    getattr(terminal, leave)()
    assert leave == "close" or exit_code(terminal) == 0
    assert "You hold [JD]" in run("play", "--resume").stdout
