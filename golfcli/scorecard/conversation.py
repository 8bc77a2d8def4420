"""Runs the scorekeeper at a console, and saves each entry before the next question."""

from contextlib import suppress

from golfcli.display.console import QUITTING, Console
from golfcli.files.shell import shell_command
from golfcli.files.writing import SaveFile
from golfcli.game.errors import GolfError
from golfcli.game.rules import Rules
from golfcli.game.text import as_sentence
from golfcli.scorecard.card_file import card_text
from golfcli.scorecard.keeper import Keeper, PageWriter
from golfcli.scorecard.names import read_names
from golfcli.scorecard.replies import greeting_lines
from golfcli.scorecard.scorecard import Scorecard


def ask_for_names(rules: Rules, console: Console) -> tuple[str, ...]:
    """Ask who is playing. Return no names if the input ends first."""
    console.say("Who is playing? Type their names in playing order, with commas between them.")
    with suppress(EOFError):
        while (typed := console.ask()).strip().lower() not in QUITTING:
            try:
                return read_names(rules, [typed])
            except GolfError as error:
                console.say(as_sentence(str(error)))
    return ()


def keep_score(card: Scorecard, console: Console, file: SaveFile, write_page: PageWriter) -> Keeper:
    """Take entries until the table stops, and return the keeper as it was left."""
    keeper = Keeper(card, write_page, at_terminal=console.at_terminal)
    keeper.style = console.style
    file.save(card_text(card))
    console.say_all(greeting_lines(card, console.style))
    try:
        while not keeper.done:
            typed = console.ask(keeper.prompt)
            keeper.style = console.style  # the window may have been resized
            reply = keeper.hear(typed)
            file.save(card_text(keeper.card))
            console.say_all(reply)
    except EOFError:
        pass
    except KeyboardInterrupt:
        _close(keeper, console, file)
        raise
    _close(keeper, console, file)
    return keeper


def _close(keeper: Keeper, console: Console, file: SaveFile) -> None:
    reply = keeper.drop_question()
    file.save(card_text(keeper.card))
    file.flush()
    console.say(*reply, f"The scorecard is saved. To {'see it' if keeper.card.over else 'go on'}:")
    console.say_whole("  " + shell_command(["golfcli", "scorecard", "--resume", str(file.path)]))
