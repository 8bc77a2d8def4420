"""Runs the scorekeeper at a console, and saves each entry before the next question."""

from contextlib import suppress
from pathlib import Path
from typing import Protocol

from golfcli.display.console import Console, command_to_copy
from golfcli.files.writing import SaveFile
from golfcli.game.errors import GolfError, Warn
from golfcli.game.rules import Rules
from golfcli.game.text import as_sentence, quoted
from golfcli.scorecard.card_file import card_text
from golfcli.scorecard.keeper import Keeper
from golfcli.scorecard.names import read_names
from golfcli.scorecard.replies import greeting_lines
from golfcli.scorecard.scorecard import Scorecard


class Pages(Protocol):
    """The pages that a card's result is written to."""

    def write(self, card: Scorecard, name: str) -> str: ...

    def update(self, card: Scorecard) -> None: ...


def ask_for_names(rules: Rules, console: Console, warn: Warn) -> tuple[str, ...]:
    """Ask who is playing. Return no names if the input ends first."""
    console.say("Who is playing? Type their names in playing order, with commas between them.")
    with suppress(EOFError):
        while True:
            typed = console.answer()
            try:
                return read_names(rules, [typed])
            except GolfError as error:
                console.say(as_sentence(str(error)))
                if typed and not console.at_terminal:
                    warn(f"dropped the line {quoted(typed, 200)}: {error}")
    return ()


def keep_score(card: Scorecard, console: Console, path: Path, pages: Pages, warn: Warn) -> Keeper:
    """Take entries until the table stops, and return the keeper as it was left."""
    keeper = Keeper(card, pages.write, warn, console.at_terminal, console.style)
    file = SaveFile(path, warn)
    file.save(card_text(card))
    console.say_all(greeting_lines(card, console.style))
    try:
        while not keeper.done:
            typed = console.ask(keeper.prompt)
            keeper.style = console.style  # the window may have been resized
            reply = keeper.hear(typed)
            file.save(card_text(keeper.card))
            if console.at_terminal:  # a script's pages can wait for its last line
                pages.update(keeper.card)
            console.say_all(reply)
    except EOFError:
        pass
    except KeyboardInterrupt:
        _close(keeper, console, file, pages)
        raise
    _close(keeper, console, file, pages)
    return keeper


def _close(keeper: Keeper, console: Console, file: SaveFile, pages: Pages) -> None:
    reply = keeper.drop_question()
    file.save(card_text(keeper.card))
    pages.update(keeper.card)
    file.flush()
    console.say(*reply, f"The scorecard is saved. To {'see it' if keeper.card.over else 'go on'}:")
    console.say(command_to_copy("scorecard", "--resume", file.path))
