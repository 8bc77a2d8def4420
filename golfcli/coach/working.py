"""The working behind a reason: what happens in a line of play, and the sums."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from golfcli.coach.advice import Analysis
from golfcli.coach.lines import Line, Step, Table
from golfcli.coach.phrases import (
    EQUAL,
    any_of,
    card_words,
    how_often,
    number_text,
    percent,
    saving_text,
    wins_the_game,
)
from golfcli.game.cards import UNSEEN, Card
from golfcli.game.moves import DRAW, PASS, TAKE, Move
from golfcli.game.text import listed

_STEPS = {
    "take": "take the top discard",
    "swap": "put {held} in place of {card}",
    "discard": "throw {held} away",
    "flip": "turn up slot {slot}",
    "peek": "peek at slot {slot}",
    "look": "look at {card}",
    "pick": "trade {card}",
    "exchange": "get {card}",
    "claim": "claim {card}",
    "replace": "claim that {card} matches",
    "snap": "snap {card}",
    "give": "hand over {card}",
    "knock": "knock",
    "pass": "pass",
}
_NOTES = {
    "claim-right": "They match, so they all go, and the new card takes the place of the last.",
    "claim-wrong": "They do not match, so they stay, and the new card is thrown away.",
    "snap-right": "The snapped card goes on the pile.",
    "penalty": "The snap is wrong, so you get a penalty card.",
}


def working(analysis: Analysis, moves: Sequence[Move]) -> dict[Move, list[str]]:
    """Return the sentences about each of these moves."""
    return {move: list(_sentences(analysis, analysis.table.line(move))) for move in moves}


def counting_note(analysis: Analysis) -> str:
    table = analysis.table
    note = f"In these sums an unseen card counts {number_text(table.mean)}, the average."
    rivals, grids = table.view.rivals, table.view.grids
    if all(table.likely_hand(seat) > table.hand(grids[seat - 1]) - 1 for seat in rivals):
        return note
    hands = (f"{table.whose(s)} hand at about {table.likely_hand(s):z.0f}" for s in rivals)
    return f"{note} But players keep their low cards, so the coach puts {listed(hands)}."


def _sentences(analysis: Analysis, line: Line) -> Iterator[str]:
    table = analysis.table
    if line.move == DRAW:
        yield from _draws(table, line)
    else:
        held = f"the {card_words(table.rules, table.view.held)}" if table.view.held else "it"
        yield " ".join([f"You {_steps(table, line, held)}.", *_consequences(table, line)])
    before = table.hand(table.view.grid)
    was, now = number_text(before), number_text(before - line.saves)
    average = ", on average" * (line.move == DRAW)
    yield f"Your hand {f'stays at {was}' if was == now else f'goes from {was} to {now}'}{average}."
    if line.move == TAKE:
        most, (_, slot) = line.best_slot
        if most > line.saves + EQUAL:
            yield f"In slot {slot} it {saving_text(most)} at once, but that does no better later."
    if line.gift and line.gift[0] > 0 and not table.has_secrets(line.gift[1][0]):
        saved, (_, slot) = line.gift
        top, rival = card_words(table.rules, line.top), table.next_player.capitalize()
        yield f"{rival} could take the {top} for slot {slot}, and save {number_text(saved)}."
    yield _outlook(analysis, line.move)


def _steps(table: Table, line: Line, held: str = "it") -> str:
    steps = [step for step in line.steps if step.event.move != PASS] or line.steps[:1]
    return listed(_step(table, step, held) for step in steps)


def _step(table: Table, step: Step, held: str) -> str:
    owner, slot = step.spot
    name = card_words(table.rules, step.card) if slot and step.card != UNSEEN else "unseen card"
    card = f"{table.whose(owner)} {name} in slot {slot}"
    return _STEPS[step.event.move.kind].format(slot=slot, card=card, held=held)


def _consequences(table: Table, line: Line) -> Iterator[str]:
    notes = [note.kind for step in line.steps if step.is_known for note in step.notes]
    if line.noted("removed"):
        yield "The matched cards leave your grid."
    yield from dict.fromkeys(_NOTES[kind] for kind in notes if kind in _NOTES)
    if line.right:
        right = how_often(line.right, exact=not table.start.blanks.odds)
        yield f"That is right {right}. The sums are for when it is wrong."
    elif line.right == 0 and not line.steps[-1].is_known:
        yield "That is sure to be wrong."
    if line.closes:
        yield "That closes the hole."
        if table.rules.last_turns and not line.after.over:
            yield "Everyone else gets one more turn, and may lower their hand."
        if table.rules.closer_doubles:
            yield "If your hand is then not the lowest, a score above 0 doubles."
        if table.rules.closer_penalty:
            yield f"If your hand is then not the lowest, you add {table.rules.closer_penalty}."


def _draws(table: Table, line: Line) -> Iterator[str]:
    """Say what the coach would do with each card that could be drawn."""
    by_steps: dict[tuple[str, bool], list[tuple[Card, float, float]]] = defaultdict(list)
    for card, chance, then in line.draws:
        guess = " (a guess that shows the cards)" if then.right else " (wrong on purpose)"
        steps = _steps(table, then) + guess * (then.right is not None)
        by_steps[steps, then.saves < -EQUAL].append((card, chance, then.saves))
    for (steps, _), cases in by_steps.items():
        cards = any_of(table.rules, [card for card, _, _ in cases])
        chance = sum(chance for _, chance, _ in cases)
        saves = sum(chance * saves for _, chance, saves in cases) / chance
        share = percent(chance, exact=True)
        yield f"If you draw any {cards} ({share}), you {steps}. That {saving_text(saves)}."


def _outlook(analysis: Analysis, move: Move) -> str:
    search = analysis.search
    worth = search.worths[move]
    side, others = ("behind", "the") if worth.margin < 0 else ("ahead", "of the")
    side += f" {others} others" * (analysis.view.players > 2)
    text = f"finish the hole {number_text(abs(worth.margin))} {side} on average"
    source = "The coach expects you to" if search.method == "estimated" else "You"
    # Elsewhere the points decide, and a rough chance beside them would only confuse.
    if analysis.chance(move) is None and not any(map(analysis.costs_games, analysis.losses)):
        return f"{source} {text}."
    wins = wins_the_game(worth.chance, exact=search.is_sure(worth))
    return f"{source} {text}. This move {wins}."
