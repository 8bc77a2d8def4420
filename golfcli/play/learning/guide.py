"""The guided hole: one short hole of six-card Golf, explained step by step and not saved."""

import os
from collections.abc import Iterator
from pathlib import Path

from golfcli.bots.registry import builtin_bot
from golfcli.bots.spec import parse_bot
from golfcli.coach.advice import Analysis
from golfcli.coach.advice_text import best_move_line
from golfcli.display.console import Console
from golfcli.files.writing import SaveFile
from golfcli.game.deal import Deal
from golfcli.game.hole import View
from golfcli.game.rules import Rules
from golfcli.logs.models import Log
from golfcli.play.people import Tutor
from golfcli.play.screen import Screen
from golfcli.play.session import Session, TableOptions
from golfcli.play.setup import new_game

SEED = "guide-519"
"""With the coach's moves, this deal makes two pairs and is won in four turns."""

_LESSONS = {
    "opening": "You have six cards face down, in slots 1 to 6, and want the lowest total. A king "
    "is 0, an ace 1, a 2 is -2, a jack or queen is 10, and the others count as they show. Start by "
    "turning up any two: type 1 2.",
    "turn": "Each turn you pick up one card. Take the one on the discard pile if it helps you, or "
    "draw an unknown one. Two cards of one rank in a column are a pair, and score 0.",
    "taken": "A card that you took must go into your grid. Type a slot: the card that was there "
    "goes on the pile, where your rival may take it.",
    "drawn": "You may swap a card that you drew into any slot, or discard it and turn up one of "
    "your own.",
    "flip": "After a discard you turn up one of your face-down cards.",
    "closing": "You have one card left face down. Turning it up or replacing it closes the hole, "
    "and your rival then gets one last turn, so close when you are ahead.",
    "last": "Your rival has closed the hole, so this is your last turn. Then all the cards are "
    "turned up and scored.",
}


def play_guided_hole(console: Console, pace: float | None = None) -> None:
    """Play the guided hole, until it ends or the person quits it."""
    setup = new_game(Rules(holes=1), Deal(SEED), ["", parse_bot("basic")])
    nowhere = SaveFile(Path(os.devnull), console.say)
    options = TableOptions(pace=pace, tutor=_Guide())
    _GuidedSession(setup, {2: builtin_bot("basic")}, console, nowhere, options).run()


class _Guide(Tutor):
    """Gives each lesson when it first applies, and the coach's move every time."""

    def __init__(self) -> None:
        self._lessons = dict(_LESSONS)

    def before_prompt(self, view: View, screen: Screen) -> None:
        style = screen.console.style
        label = style.ink("Guide:", "green")
        if lesson := self._lessons.pop(_topic(view), None):
            screen.console.say(f"{label} {style.words(lesson)}")
        if view.phase != "opening":
            screen.console.say(f"{label} {best_move_line(Analysis(view), style)}")


def _topic(view: View) -> str:
    if view.phase == "place":
        return "drawn" if any(move.kind == "discard" for move in view.legal) else "taken"
    if view.phase == "turn" and view.closed_by:
        return "last"
    if view.phase == "turn" and len(view.face_down[view.seat - 1]) == 1:
        return "closing"
    return view.phase


class _GuidedSession(Session):
    def welcome(self) -> Iterator[str]:
        yield ""
        yield "This is a guided hole of six-card Golf. It is not saved. Type quit to leave it."

    def how_to_resume(self) -> Iterator[str]:
        yield "You have left the guided hole. Back to your own game."

    def farewell(self, log: Log) -> Iterator[str]:
        yield "That was one hole. A game adds up several, and the lowest total wins."
        yield "Back to your own game, where you can type hint whenever you want advice."
