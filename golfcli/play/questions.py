"""What a person is asked outside a game: their name, and whether to play again."""

from collections.abc import Callable
from contextlib import suppress

from golfcli.display.console import Console
from golfcli.game.errors import GolfError, Warn
from golfcli.game.text import as_sentence, clean_name, counted
from golfcli.play.history.save_index import saved_games
from golfcli.play.settings import change_setting
from golfcli.play.setup import Setup

PLAY_AGAIN = "Play again, with new cards?"


def ask_for_name(console: Console, warn: Warn) -> str:
    """Ask for the person's name and remember it, even if it is empty. They may quit instead."""
    console.say("What is your name? It is kept for your next games. Press Enter to go without.")
    name = _typed_name(console)
    unnamed = sum(save.summary.is_unnamed for save in saved_games(warn)) if name else 0
    question = f"Count the {counted(unnamed, 'earlier game')} played with no name as yours?"
    claims = unnamed and agrees(console, question)
    try:
        for key in ("name", "claim") if claims else ("name",):
            change_setting(key, name)
    except GolfError as error:
        warn(f"{error}\nyou will be asked for your name again")
    console.say("To change it, type golfcli settings name NAME.", "")
    return name


def _typed_name(console: Console) -> str:
    while typed := console.answer():
        try:
            if any(map(str.isalpha, typed)) and typed.lower() != "help":
                return clean_name(typed)
            console.say("The game has not started yet. Type your name first, such as Ann.")
        except GolfError as error:
            console.say(as_sentence(str(error)))
    return ""


def agrees(console: Console, question: str, answer: Callable[[], str] | None = None) -> bool:
    """Ask until the answer, by default from a prompt, is yes or no. The end of input is no."""
    with suppress(EOFError):
        while True:
            yes, no = console.style.key("yes", "y"), console.style.key("no", "n")
            console.say(f"{question} Type {yes} or {no}.")
            if (typed := (answer or console.answer)().lower()) in ("y", "yes", "n", "no"):
                return typed in ("y", "yes")
    return False


def wants_another_game(setup: Setup, console: Console) -> bool:
    """Offer a rematch, if people have just finished a game at a terminal."""
    has_people = len(setup.bots) < len(setup.players)
    if not (console.at_terminal and has_people and setup.game.standings.over):
        return False
    console.say("")
    return agrees(console, PLAY_AGAIN)
