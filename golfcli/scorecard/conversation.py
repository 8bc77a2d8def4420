"""Runs the scorekeeper at a console, and saves each entry before the next question."""

from contextlib import suppress

from golfcli.display.console import QUITTING, Console
from golfcli.files.writing import SaveFile
from golfcli.game.errors import GolfError
from golfcli.game.rules import Rules
from golfcli.game.text import as_sentence, shell_command
from golfcli.scorecard.answers import read_names
from golfcli.scorecard.card_file import card_text
from golfcli.scorecard.keeper import Keeper
from golfcli.scorecard.scorecard import Scorecard


def ask_for_names(rules: Rules, console: Console) -> tuple[str, ...]:
    """None at all, if the input ends first."""
    console.say("Who is playing? Type their names in playing order, with commas between them.")
    with suppress(EOFError):
        while (typed := console.ask()).strip().lower() not in QUITTING:
            try:
                return read_names(rules, [typed])
            except GolfError as error:
                console.say(as_sentence(str(error)))
    return ()


def keep_score(card: Scorecard, console: Console, file: SaveFile) -> None:
    keeper = Keeper(card)
    file.save(card_text(card))
    console.say_all(keeper.greeting())
    try:
        while not keeper.done:
            _answer(keeper, console, file)
    except EOFError:
        _close(keeper, console, file)
    except KeyboardInterrupt:
        _close(keeper, console, file)
        raise
    else:
        _close(keeper, console, file)


def _answer(keeper: Keeper, console: Console, file: SaveFile) -> None:
    typed = console.ask(keeper.prompt)
    try:
        reply = keeper.hear(typed)
    except GolfError as error:
        reply = [as_sentence(str(error))]
    file.save(card_text(keeper.card))
    console.say_all(reply)


def _close(keeper: Keeper, console: Console, file: SaveFile) -> None:
    file.flush()
    console.say(
        f"The scorecard is saved. To {'see it' if keeper.card.standings.over else 'go on'}:"
    )
    console.say_whole("  " + shell_command(["golfcli", "scorecard", "--resume", str(file.path)]))
