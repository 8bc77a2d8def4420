"""The guided hole: one hole by the rules in play, explained step by step and not saved."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from golfcli.bots.master.search import HINT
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
from golfcli.rulesets import card_words, play_words, score_words

SEED = "guide-519"
"""With the coach's moves, this deal of six-card makes two pairs and is won in a few turns."""


def play_guided_hole(console: Console, rules: Rules, pace: float | None) -> None:
    """Play the guided hole, until it ends or the person quits it."""
    setup = new_game(replace(rules, holes=1), Deal(SEED), ["", parse_bot("basic")])
    nowhere = SaveFile(Path(os.devnull), console.say)
    options = TableOptions(pace=pace, tutor=_Guide())
    _GuidedSession(setup, {2: builtin_bot("basic")}, console, nowhere, options).run()


class _Guide(Tutor):
    """Gives each lesson when it first applies, and the coach's move every time."""

    def __init__(self) -> None:
        self._taught: set[str] = set()

    def before_prompt(self, view: View, screen: Screen) -> None:
        style = screen.console.style
        label = style.ink("Guide:", "green")
        if lesson := [sentence for sentence in _lesson(view) if sentence not in self._taught]:
            self._taught.update(lesson)
            screen.console.say(f"{label} {style.words(' '.join(lesson))}")
        if view.phase != "opening" and len(view.legal) > 1:
            screen.console.say(f"{label} {best_move_line(Analysis(view, HINT), style)}")


def _lesson(view: View) -> Iterator[str]:
    """Yield the rules that bear on this decision."""
    rules, phase = view.rules, view.phase
    yield f"You have {play_words.grid(rules)}, and want the lowest score."
    yield card_words.values(rules)
    if phase == "opening":
        slots = " ".join(str(move.slot) for move in view.legal[: rules.opening_cards])
        if len(view.since) == 0:
            yield f"{play_words.opening(rules)} Type their slots, such as {slots}."
        return
    yield from play_words.choices(rules)
    yield from score_words.matching(rules)
    if phase == "place":
        yield f"Type a slot to put the card there, face {rules.swapped_in}."
        yield "The card that was there goes on the pile, where your rival may take it."
        if view.details.taken:
            yield "A card that you took from the pile must go into your grid."
        elif view.held and (power := rules.power_of(view.held)):
            yield f"Throw this card away, and you may {play_words.power_words(power)}."
        if rules.multi_swap:
            yield "With equal cards you can claim some and replace the last, to be rid of them all."
    if phase == "snap":
        yield from play_words.snapping(rules)
    if view.closed_by:
        yield "The hole is closed. After the last turns, all the cards are turned up and scored."
    elif phase == "turn" and (rules.ending == "knock" or len(view.face_down[view.seat - 1]) <= 2):
        yield play_words.closing(rules)
        yield from score_words.adjustments(rules)


class _GuidedSession(Session):
    def welcome(self) -> Iterator[str]:
        yield ""
        name = self.setup.game.rules.name
        yield f"This is a guided hole of {name}. It is not saved. Type quit to leave it."

    def how_to_resume(self) -> Iterator[str]:
        yield "You have left the guided hole. Back to your own game."

    def farewell(self, log: Log) -> Iterator[str]:
        yield "That was one hole. Back to your own game, where you can type hint for advice."
