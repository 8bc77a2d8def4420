"""What makes a game easy to follow: totals, marks, pace, names and short words."""

import re

import pytest
from wcwidth import wcswidth

from golfcli import load_rules, read_log
from golfcli.display.drawing import draw_view
from golfcli.display.story import Story, changed_spots
from golfcli.display.style import SPOKEN, Style
from golfcli.game.errors import GolfError
from golfcli.game.presets import PRESETS
from golfcli.play.typed import check_moves, read_moves
from tests.play.games import scripted
from tests.support import move, play, stacked_hole

CAMBIO_HANDS = ("AS 2S 3S 4S", "AH 2H 3H 4H", "AD 2D 3D 4D")
OPENING = "peek 1, peek 2, peek 1, peek 2, peek 1, peek 2"


def test_every_table_has_the_hole_and_the_totals(run):
    options, lines, log = scripted(holes=2)
    second_hole = run("play", *options, stdin="".join(lines)).stdout.partition("-- Hole 2")[2]
    yours, bots = log.scores_by_hole[0]
    standing = f"Hole 2 of 2. Totals: You ({yours}) basic ({bots})"
    assert second_hole.count(standing) == second_hole.count("Discard pile:") > 3


def test_only_what_changed_since_your_turn_is_marked_even_after_a_resume(run):
    played = run("play", "--seed=7", stdin="1 2\nd\nx 3\n").stdout
    assert "basic took [JD] and swapped it for [10C] in slot 5" in played
    for shown in (played, run("play", "--resume").stdout):
        table = shown[shown.rindex("You: ") :]
        assert table.count("*") == 1
        assert table.splitlines()[4] == "+---+ +---+ +---+      +---+ +-*-+ +---+"


def test_an_exchange_of_face_down_cards_is_marked_on_both_sides():
    hole = play(stacked_hole(PRESETS["cambio"], *CAMBIO_HANDS, then="JS"), OPENING)
    story = Story()
    for text in ("draw", "discard", "pick 4", "exchange 3 1"):
        phase = hole.phase
        hole.play(move(text))
        story.record(hole, phase)
    assert changed_spots(story.since_turn_of(2)) == {(1, 4), (3, 1)}


@pytest.mark.parametrize("width", [46, 80])
def test_wide_names_line_up_with_their_grids(width):
    hole = stacked_hole(PRESETS["six-card"], "AS 2S 3S 4S 5S 6S", "AH 2H 3H 4H 5H 6H")
    for name in ("李小龍", "👩‍👩‍👧 Zoe\u0308", "🇬🇧❤️", "長" * 40):
        heading, cards, *_ = draw_view(hole.view(), (name, "Bob"), Style(width=width))
        second_grid = re.search(r"  (?=\S)", cards).end()
        assert wcswidth(heading[: heading.index("Bob")]) == second_grid


def test_players_with_similar_names_can_be_told_apart():
    hole = play(
        stacked_hole(
            PRESETS["six-card"], *["KS 2S 3S 4S 5S 6S".replace("S", suit) for suit in "SHDC"]
        ),
        "flip 5, flip 6, flip 5, flip 6",
    )
    heading = draw_view(hole.view(), [f"Player {seat}" for seat in "1234"])[0]
    assert heading.split("  ")[0] == "Player 1: 11"


def test_the_prompt_offers_x_and_both_x_and_d_discard(run, tmp_path):
    for letter in "xd":
        game = tmp_path / f"{letter}.json"
        shown = run("play", "--seed=7", "--log", game, stdin=f"1 2\nd\n{letter}\n").stdout
        assert "discard (x)" in shown
        assert read_log(game).holes[0].moves[-1]["move"] == "discard"


@pytest.mark.parametrize(
    ("options", "terminal", "pauses"),
    [
        ([], True, [0.6] * 2),
        (["--pace=1.5"], True, [1.5] * 2),
        (["--pace=0"], True, []),
        (["--spoken"], True, []),
        (["--pace=1.5"], False, []),
        (["--seat=bot:basic", "--holes=1"], True, []),
    ],
)
def test_each_bots_turn_is_paced_on_a_terminal_only(
    run, at_terminal, monkeypatch, options, terminal, pauses
):
    run("settings", "name", "Ann")
    monkeypatch.setattr("time.sleep", (slept := []).append)
    game = ["play", "--seed=7", "--players=3", *options]
    at_terminal(*game, typing="1 2\n") if terminal else run(*game, stdin="1 2\n")
    assert slept == pauses


@pytest.mark.parametrize("pace", ["-1", "nan", "11", "slow"])
def test_a_bad_pace_is_refused(run, pace):
    assert "0 to 10 seconds" in run("play", f"--pace={pace}", code=2).stderr


@pytest.fixture
def looking():
    hole = stacked_hole(PRESETS["cambio"], *CAMBIO_HANDS, then="QS")
    return play(hole, f"{OPENING}, draw, discard").view(1)


@pytest.mark.parametrize(
    ("names", "line", "meant"),
    [
        (("Ann", "Bob", "Cy"), "look Bob 1", "look 2 1"),
        (("Ann", "Bob", "Cy"), "LOOK at bob\u2019s slot 4", "look 2 4"),
        (("Ann", "Bob", "Cy"), "cy 2", "look 3 2"),
        (("Ann", "Bob", "Cy"), "l c 2", "look 3 2"),
        (("Ann", "Bob", "Cy"), "look me 3", "look 1 3"),
        (("Ann", "basic 2", "basic 3"), "look basic 3 1", "look 3 1"),
        (("Ann", "Mary Jo", "Mary"), "look mary 1", "look 3 1"),
        (("Ann", "Mary Jo", "Mary"), "look mary jo 1", "look 2 1"),
        (("Ann", "李小龍", "Pass"), "look 李小龍 1", "look 2 1"),
        (("Ann", "李小龍", "Pass"), "look pass 1", "look 3 1"),
        (("Ann", "3", "2"), "look 2 1", "look 2 1"),
        (("Ann", "Look", "Seat"), "look seat 2 slot 1", "look 2 1"),
        (("Ann", "Lo", "Cy"), "lo 3 1", "look 3 1"),
    ],
)
def test_a_name_stands_for_a_seat(looking, names, line, meant):
    assert read_moves(line, looking, names) == [move(meant)]


def test_a_grid_out_of_reach_is_refused_by_name():
    hole = stacked_hole(PRESETS["cambio"], *CAMBIO_HANDS, then="9S")
    view = play(hole, f"{OPENING}, draw, discard").view(1)
    with pytest.raises(GolfError, match="cannot reach your own cards, only Bob's or Cy's"):
        check_moves(view, [move("look 1 3")], ("Ann", "Bob", "Cy"))


def test_a_name_that_fits_two_players_is_refused(looking):
    with pytest.raises(GolfError, match="2 for Bob or 3 for Bobbie"):
        read_moves("look bo 1", looking, ("Ann", "Bob", "Bobbie"))


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("lost -0.3 (+12.05)", "lost minus zero point three (plus twelve point zero five)"),
        ("-5 to 12.", "minus five to twelve."),
        ("six-card, 0.2.0", "six-card, 0.2.0"),
    ],
)
def test_numbers_are_spoken(written, said):
    assert SPOKEN.words(written) == said


def test_number_cards_in_one_row_are_drawn_and_spoken():
    rules = load_rules("skyjo", ["rows=1", "matched_column=count"])
    view = play(stacked_hole(rules, "-2 12 0 5", "1 2 3 4"), "flip 1, flip 2").view(1)
    assert draw_view(view, ("Ann", "Bob"))[2].startswith("| -2| | 12| |###| |###|")
    assert draw_view(view, ("Ann", "Bob"), SPOKEN, you=1)[1] == (
        "Your cards, showing ten. Slot 1 is the minus two. Slot 2 is the twelve. "
        "Slots 3 and 4 are face down."
    )
