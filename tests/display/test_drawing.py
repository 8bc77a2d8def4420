from dataclasses import replace

import pytest
from hypothesis import given, settings

from golfcli.display.drawing import draw_view
from golfcli.display.layout import width_of, wrapped
from golfcli.display.story import ALL_CARDS
from golfcli.display.style import PLAIN, SPOKEN, Style, number_words
from golfcli.display.transcript import Replay
from golfcli.game.deal import Deal
from golfcli.game.presets import PRESETS
from golfcli.game.rules import SIX_CARD
from golfcli.logs.models import Player
from golfcli.logs.writer import build_log
from tests.strategies import random_game, seeds, tables
from tests.support import play, stacked_hole

COLOURED = Style(symbols=True, colour=True)
STYLES = {"plain": PLAIN, "coloured": COLOURED, "spoken": SPOKEN}
NAMES = ("Ann", "Bob")


@pytest.mark.parametrize("style", STYLES)
def test_the_table(style, snapshot):
    hole = stacked_hole(SIX_CARD, "QH 10D 3C 4S 5S 6S", "2C KS 7H 8H 9H JH", then="QS")
    play(hole, "flip 1, flip 2, flip 1, flip 2, take, swap 4")
    drawn = "\n".join(draw_view(hole.view(1), NAMES, STYLES[style], 1))
    assert drawn.replace("\x1b", "ESC") == snapshot


def test_the_screen_takes_its_points_from_the_rules():
    rules = replace(SIX_CARD, values={**SIX_CARD.values, "10": 1})
    hole = play(stacked_hole(rules, "10H 10D 3C 4S 5S 6S", "2C KS 7H 8H 9H JH"), "flip 1, flip 2")
    assert "Ann: 2 showing" in draw_view(hole.view(), NAMES, PLAIN)[0]


@pytest.mark.parametrize(
    ("number", "words"),
    [(-2, "minus two"), (0, "zero"), (40, "forty"), (1219, "one thousand two hundred nineteen")],
)
def test_numbers_in_words(number, words):
    assert number_words(number) == words


def test_the_spoken_game_has_no_art_no_card_codes_and_no_minus_sign(run):
    for preset in PRESETS:
        seats = ["--seat", "bot:basic", "--seat", "bot:random"]
        shown = run("play", "--rules", preset, "--holes", 1, "--seed", 1, *seats, "--spoken").stdout
        heard = shown[shown.index("Hole 1") : shown.index("Seed: ")]
        assert not set(heard) & set("|+#[]=")
        assert " -" not in heard


@settings(max_examples=25)
@given(tables(), seeds)
def test_any_game_can_be_told_in_80_columns(table, seed):
    rules, players = table
    game = random_game(replace(rules, holes=1, turn_limit=4), players, seed)
    seated = [Player(name=f"Player {seat + 1}", bot=None) for seat in range(players)]
    log = build_log(game, seated, Deal(seed))
    for viewer, style in ((ALL_CARDS, COLOURED), (1, PLAIN)):
        lines = list(Replay(log, viewer, style).lines())
        assert max(width_of(part) for line in lines for part in wrapped(line)) <= 80
        assert not [line for line in lines if width_of(line) > 80 and set(line) & set("│|")]
    assert "None" not in " ".join(Replay(log, 2, SPOKEN).lines())


@pytest.mark.parametrize(
    ("preset", "hands", "moves", "told"),
    [
        ("four-card", ("AS 2S 3S 4S", "AH 2H 3H 4H"), "peek 1, peek 2, peek 1, peek 2, knock", ""),
        (
            "six-card",
            ("AS 3S 4S 5S 6S 7S", "AH 2H 3H 4H 5H 6H"),
            "flip 1, flip 2, flip 1, flip 2, "
            + ", ".join(f"draw, discard, flip {n}, draw, swap 1" for n in (3, 4, 5))
            + ", draw, discard, flip 6",
            ", with 26 showing",
        ),
    ],
)
def test_the_closers_score_is_next_to_the_prompt(preset, hands, moves, told):
    view = play(stacked_hole(PRESETS[preset], *hands), moves).view(2)
    assert draw_view(view, NAMES, Style(width=40), you=2)[-2] == f"Ann closed{told}."


def test_a_column_that_has_been_removed_is_not_spoken():
    view = stacked_hole(SIX_CARD, "AS 2S 3S 4S 5S 6S", "AH 2H 3H 4H 5H 6H").open_view()
    grids = (("AS", None, "3S", "4S", None, "6S"), view.grids[1])
    said = draw_view(view._replace(grids=grids), NAMES, SPOKEN)[0]
    assert [f"Column {number}" in said for number in (1, 2, 3)] == [True, False, True]
