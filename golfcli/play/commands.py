"""The commands that cost no turn."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from golfcli.display import announcements
from golfcli.display.console import QUITTING, Console, QuitError
from golfcli.display.style import Style
from golfcli.game.game import GameState
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.game.rules import Rules
from golfcli.game.text import counted
from golfcli.play.screen import Screen, has_private_cards
from golfcli.play.typed import asked_about, normalise

if TYPE_CHECKING:
    from golfcli.coach.advice import Analysis

Guide: TypeAlias = Callable[[Console, Rules], None]
"""Plays the guided hole."""

ABOUT = {
    "help": "this list",
    "hint": "the coach ranks your moves, or with hint MOVE judges one; the log notes it",
    "why": "why MOVE shows the coach's working; the log notes it as a hint",
    "guide": "learn on a short guided hole, and come back",
    "rules": "the whole rules",
    "table": "show the cards again",
    "scorecard": "the scores so far",
    "last": "what happened since your turn",
    "discards": "the whole discard pile",
    "memory": "keep showing face-down cards you have seen; the log notes it",
    "say": "say TEXT sends a line to the other machines",
    "quit": "stop; every move is already saved",
}
"""Each command with its line of help. `Commands` has a method for each, such as `_help`."""

_OTHER_WORDS = {"?": "help", "h": "help", "scores": "scorecard"} | dict.fromkeys(QUITTING, "quit")
_TAKING_TEXT = ("say", "hint", "why")
"""The commands whose method is also given the rest of the line."""


class Command(NamedTuple):
    name: str
    text: str = ""


def read_command(line: str) -> Command | None:
    """Return the command that a typed line gives, if it gives one."""
    word, *rest = line.split(maxsplit=1) or [""]
    if (name := normalise(word).rstrip(":")) in _TAKING_TEXT:
        return Command(name, *rest)
    name = _OTHER_WORDS.get(normalise(line), normalise(line))
    return Command(name) if name in ABOUT else None


class Commands:
    """Runs the commands in `ABOUT` for whoever is to move."""

    def __init__(
        self,
        screen: Screen,
        game: GameState,
        save: Callable[[], None],
        guide: Guide | None,
        *,
        aids: bool,
    ) -> None:
        self._screen, self._game, self._meta, self._save = screen, game, screen.meta, save
        self._print = screen.console.say
        self._play_guide = guide
        self._switched_off = () if aids else ("hint", "why", "memory")
        self.talk: Callable[[str], None] | None = None
        """Sends a line to the other machines, in an online game."""

    @property
    def _style(self) -> Style:
        return self._screen.console.style

    def run(self, command: Command, view: View) -> None:
        name, text = command
        if name in self._switched_off:
            self._print("Hints and the memory aid are switched off in this game.")
        elif name in _TAKING_TEXT:
            getattr(self, f"_{name}")(view, text)
        else:
            getattr(self, f"_{name}")(view)

    def count_hint(self) -> None:
        self._meta.hints += 1
        self._save()

    def _help(self, view: View) -> None:
        self._print(
            "Type a move as the prompt shows it, or its first letter. A number alone is a "
            "slot. A whole turn fits on one line: 'take 4' takes the discard and swaps it into "
            "slot 4."
        )
        if view.rules.powers or view.rules.snapping:
            self._print("To reach a player's card, give their name or seat, and then the slot.")
        self._print(*self._style.picture(["A * marks a card changed since your last turn."]))
        self._print("These cost no turn:")
        applies = {
            "memory": has_private_cards(view.rules),
            "guide": bool(self._play_guide),
            "say": bool(self.talk),
        }
        names = [
            name for name in ABOUT if name not in self._switched_off and applies.get(name, True)
        ]
        self._print(*self._style.listing({name: ABOUT[name] for name in names}))

    def _hint(self, view: View, text: str) -> None:
        from golfcli.coach.advice_text import hint_lines, move_line

        analysis, move = self._ask_the_coach(view, text)
        self._print(
            *[move_line(analysis, move, self._style)] if move else hint_lines(analysis, self._style)
        )

    def _why(self, view: View, text: str) -> None:
        from golfcli.coach.advice_text import why_lines

        analysis, move = self._ask_the_coach(view, text)
        self._print(*why_lines(analysis, move, self._style))

    def _ask_the_coach(self, view: View, text: str) -> tuple["Analysis", Move | None]:
        from golfcli.bots.master.search import HINT
        from golfcli.coach.advice import Analysis

        move = asked_about(text, view, self._screen.names)
        self.count_hint()
        return Analysis(view, HINT), move

    def _guide(self, view: View) -> None:
        if self._play_guide is None:
            self._print("The guided hole cannot be started from here.")
            return
        self._play_guide(self._screen.console, view.rules)
        self._screen.draw(view)

    def _rules(self, view: View) -> None:
        self._print(*self._style.rules(view.rules))

    def _table(self, view: View) -> None:
        self._screen.draw(view)

    def _scorecard(self, _: View) -> None:
        self._print(*announcements.scorecard(self._screen.narrator, self._game.scores_by_hole))

    def _last(self, view: View) -> None:
        if not self._screen.tell_since_turn_of(view.seat):
            self._print("Nobody else has moved yet.")

    def _discards(self, view: View) -> None:
        cards = [self._style.card(card) for card in reversed(view.discards)]
        pile = ", ".join(cards)
        self._print(
            f"{counted(len(cards), 'discard')}, top first: {pile}" if cards else "No discards."
        )

    def _memory(self, view: View) -> None:
        if not has_private_cards(view.rules):
            self._print("By these rules every card that you have seen stays face up.")
            return
        self._meta.memory_aid = True
        self._save()
        self._screen.draw(view)

    def _say(self, _: View, text: str) -> None:
        if self.talk is None:
            self._print("That works only in an online game.")
        else:
            self.talk(text)

    def _quit(self, _: View) -> None:
        raise QuitError
