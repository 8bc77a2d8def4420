"""The working behind a reason: what happens in a line of play, and the sums."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from golfcli.coach.advice import Analysis
from golfcli.coach.lines import Line, Step
from golfcli.coach.phrases import card_words, how_often, number_text, percent, saving_text
from golfcli.display.narration import Moment, Narrator
from golfcli.display.style import Style
from golfcli.game.cards import Card
from golfcli.game.moves import DRAW, Move
from golfcli.game.text import listed


def working(
    analysis: Analysis, moves: Sequence[Move], names: Sequence[str], style: Style
) -> dict[str, list[str]]:
    """Return the sentences about each of these moves, under the name of its line."""
    narrator = Narrator(names, style, analysis.view.seat)
    lines = map(analysis.table.line, moves)
    return {line.name: list(_sentences(analysis, line, narrator)) for line in lines}


def counting_note(analysis: Analysis) -> str:
    return f"In these sums an unseen card counts {number_text(analysis.table.mean)}, the average."


def _sentences(analysis: Analysis, line: Line, narrator: Narrator) -> Iterator[str]:
    table, words = analysis.table, narrator.style.words
    if line.move == DRAW:
        yield from map(words, _draws(analysis, line))
    else:
        yield " ".join(_told(step, narrator) for step in line.steps)
    if line.right is not None:
        right = how_often(line.right, exact=not table.start.blanks.odds)
        guess = f"That is right {right}. The sums are for when it is wrong."
        yield words(guess if line.right else "That is sure to be wrong.")
    before = table.hand(table.view.grid)
    was, now = number_text(before), number_text(before - line.saves)
    average = ", on average" * (line.move == DRAW)
    yield words(
        f"Your hand {f'stays at {was}' if was == now else f'goes from {was} to {now}'}{average}."
    )
    if line.gift and line.gift[0] > 0 and not table.has_secrets(line.gift[1][0]):
        saved, (rival, slot) = line.gift
        top = card_words(table.rules, line.top)
        yield f"{narrator.who(rival)} " + words(
            f"could take the {top} for slot {slot}, and save {number_text(saved)}."
        )
    yield words(_outlook(analysis, line.move))


def _told(step: Step, narrator: Narrator) -> str:
    board = step.before.board
    held = None if board.held is None else board.faces[board.held]
    notes = [note for note in step.notes if step.is_known or note.kind in ("closed", "removed")]
    return narrator.tell(
        [Moment(0, board.phase, step.event, held, tuple(notes))], step.before.view()
    )


def _draws(analysis: Analysis, line: Line) -> Iterator[str]:
    """Say what the coach would do with each card that could be drawn."""
    by_line: dict[str, list[tuple[Card, float, float]]] = defaultdict(list)
    for card, chance, then in line.draws:
        guess = (
            ""
            if then.right is None
            else " (a guess that shows the cards)"
            if then.right
            else " (wrong on purpose)"
        )
        by_line[then.name + guess].append((card, chance, then.saves))
    for name, cases in by_line.items():
        cards = listed((card_words(analysis.view.rules, card) for card, _, _ in cases), "or")
        chance = sum(chance for _, chance, _ in cases)
        saves = sum(chance * saves for _, chance, saves in cases) / chance
        share = percent(chance, exact=True)
        yield f"With any {cards} ({share}): {name}, which {saving_text(saves)}."


def _outlook(analysis: Analysis, move: Move) -> str:
    search = analysis.search
    worth = search.worths[move]
    source = "The coach expects you to" if search.method == "estimated" else "On average you"
    side = "behind" if worth.margin < 0 else "ahead"
    text = f"{source} finish the hole {number_text(abs(worth.margin))} {side}"
    # Elsewhere the points decide, and a rough chance beside them would only confuse.
    if analysis.chance(move) is not None or any(map(analysis.costs_games, analysis.losses)):
        text += f", and win the game {how_often(worth.chance, exact=search.is_sure(worth))}"
    return f"{text}.".replace("and win the game never", "and never win the game")
