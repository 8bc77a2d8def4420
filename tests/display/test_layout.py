"""Where names are cut, lines are broken and cards change their shape."""

import os
from unittest.mock import Mock

import pytest

from golfcli.display.announcements import standing
from golfcli.display.drawing import draw_view
from golfcli.display.narration import Narrator
from golfcli.display.style import PLAIN, SPOKEN, Style, style_for
from golfcli.game.rules import SIX_CARD
from tests.support import stacked_hole

HANDS = ("AS 2S 3S 4S 5S 6S", "AH 2H 3H 4H 5H 6H")


@pytest.mark.parametrize(("width", "boxes"), [(63, False), (64, True)])
def test_cards_are_boxes_from_64_columns(width, boxes):
    drawn = draw_view(stacked_hole(SIX_CARD, *HANDS).view(), "AB", Style(width=width))
    assert ("+---+" in drawn[1]) == boxes


@pytest.mark.parametrize(("columns", "width"), [(20, 40), (77, 77), (300, 120)])
def test_the_width_follows_the_window_within_limits(monkeypatch, columns, width):
    monkeypatch.setattr("shutil.get_terminal_size", lambda: os.terminal_size((columns, 24)))
    assert style_for(Mock(encoding="utf-8")).width == width


def test_only_long_names_are_cut_and_never_in_speech():
    view, names = stacked_hole(SIX_CARD, *HANDS, number=2).view(), ("A" * 16, "B" * 25)
    assert standing(Narrator(names), view)[0].endswith(f" {'A' * 16} (0) {'B' * 13}... (0)")
    assert standing(Narrator(names, SPOKEN), view)[0].endswith(f" {'B' * 25} (zero)")
    card = PLAIN.scores(("A" * 24, "B" * 25), [], (0, 0))
    assert [line.split()[0] for line in card[1:]] == ["A" * 24, "B" * 21 + "..."]


def test_a_scorecard_has_nine_holes_across():
    card = PLAIN.scores("AB", [(1, None)] * 10, (10, 0))
    assert [line.split() for line in card if line.startswith("Hole")] == [
        ["Hole", *"123456789"],
        ["Hole", "10", "Total"],
    ]
    assert card[-1].split() == ["B", "-", "0"]


def test_a_listing_has_columns_only_where_they_leave_room():
    meanings = {"fix HOLE NAME HAND": "correct it", "quit": "stop"}
    shown = [list(style.listing(meanings))[1] for style in (PLAIN, Style(width=46))]
    assert shown == ["  quit                stop", "  quit: stop"]
