"""A run of practice: asks for a move in each puzzle, and says how good the answer was."""

from collections.abc import Sequence

from golfcli.bots.master.search import HINT
from golfcli.coach.advice import Analysis, mark_for
from golfcli.coach.advice_text import best_move_line, move_line, position_lines, seat_names
from golfcli.coach.phrases import EQUAL
from golfcli.coach.puzzles import Puzzle, Record, record_path
from golfcli.display.console import QUITTING, Console, QuitError
from golfcli.display.narration import Narrator
from golfcli.files.writing import locked, make_folder_for
from golfcli.game.errors import GolfError
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.game.objections import objection
from golfcli.game.text import as_sentence, counted
from golfcli.play.prompts import prompt_lines
from golfcli.play.typed import normalise, read_moves

_HOW = "Type one move for each, or show to see the answer, or quit."


def practise(puzzles: Sequence[Puzzle], record: Record, console: Console) -> None:
    """Go through the puzzles, until they end or the person stops."""
    console.say(f"{counted(len(puzzles), 'position')} from your own games. {_HOW}")
    missed_before = {puzzle.key for puzzle in record.missed}
    results: list[bool] = []
    for number, puzzle in enumerate(puzzles, 1):
        view, style = puzzle.view(), console.style
        again = ", which you missed before" if puzzle.key in missed_before else ""
        title = f"Puzzle {number} of {len(puzzles)}: {puzzle.player}'s {view.rules.name}{again}"
        names = seat_names(view)
        console.say("", style.ink(title, "bold"), *position_lines(view, names, style))
        try:
            move = _ask(view, names, console)
        except EOFError:
            break
        played = next((legal for legal in view.legal if str(legal) == puzzle.played), None)
        results.append(_judge(Analysis(view, HINT), move, played, console))
        make_folder_for(record_path())
        with locked(record_path(), wait_seconds=10):
            record = Record.load()  # another run may have saved answers in the meantime
            latest = next((other for other in record.missed if other.key == puzzle.key), puzzle)
            owed = record.note(latest, solved=results[-1])
        later = " This one will come back." if owed else ""
        console.say(f"In the game you played {puzzle.played}.{later}")
    console.say("", f"You solved {sum(results)} of {len(results)}.")
    if record.missed:
        console.say(f"{counted(len(record.missed), 'puzzle')} will come back.")


def _ask(view: View, names: Sequence[str], console: Console) -> Move | None:
    """Prompt until a legal move is typed, or `show`, which gives `None`."""
    while True:
        console.say_all(prompt_lines(view, Narrator(names, console.style, view.seat)))
        typed = normalise(console.ask())
        if typed in QUITTING:
            raise QuitError
        if typed == "show":
            return None
        if typed in ("", "help", "hint", "?"):
            console.say(_HOW)
            continue
        try:
            move = read_moves(typed, view, names)[0]
        except GolfError as error:
            console.say(f"{as_sentence(str(error))} {_HOW}")
            continue
        if move in view.legal:
            return move
        console.say(as_sentence(objection(view, move, "you")))


def _judge(analysis: Analysis, move: Move | None, played: Move | None, console: Console) -> bool:
    """Say how good the answer was, and return whether it escapes a mark.

    The best move is explained against the one `played` in the game, which is the mistake to learn.
    """
    style = console.style
    if move is None:
        console.say(best_move_line(analysis, style, played))
        return False
    if mark := mark_for(analysis.losses[move]):
        console.say(f"{style.ink(f'Missed ({mark}).', 'red')} {move_line(analysis, move, style)}")
    elif analysis.losses[move] < EQUAL:
        console.say(f"{style.ink('Right.', 'green')} {best_move_line(analysis, style, played)}")
    else:
        console.say(f"{style.ink('Close enough.', 'green')} {move_line(analysis, move, style)}")
    return not mark
