"""Whose eyes a game is seen through: a seat's, the onlooker's, or those of `ALL_CARDS`."""

from golfcli.game.hole import Hole
from golfcli.game.moves import Event
from golfcli.game.rules import MOST_PLAYERS
from golfcli.game.view import View

ALL_CARDS = MOST_PLAYERS + 1
"""The viewer who sees every card in a grid or a hand."""


def view_of(hole: Hole, viewer: int) -> View:
    return hole.open_view() if viewer == ALL_CARDS else hole.view(viewer)


def latest_event(hole: Hole, viewer: int) -> Event:
    return hole.events[-1] if viewer == ALL_CARDS else hole.event_seen_by(viewer)
