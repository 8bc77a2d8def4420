"""Puts a scorecard into words: the table, who came and went, and how the game stands."""

from collections.abc import Iterator, Mapping

from golfcli.display.layout import lined_up, shortened, width_of
from golfcli.display.narration import Narrator
from golfcli.display.style import PLAIN, Style
from golfcli.game.cards import grid_text
from golfcli.game.scoring import score_hand
from golfcli.game.text import counted, listed
from golfcli.scorecard.scorecard import Entry, Scorecard

_LONGEST_BAR = 40
_MOST_HOLES_REPEATED = 18


def report(card: Scorecard, style: Style, changed_hole: int | None = None) -> Iterator[str]:
    """Yield the scores so far, and then who starts the next hole or who has won.

    In a long game, a change to one hole shows only that hole and the totals.
    """
    if changed_hole:
        yield from (f"  {step}" for step in adjustments(card, changed_hole, style))
    yield ""
    if changed_hole and len(card.scored) > _MOST_HOLES_REPEATED and not card.over:
        for hole in card.scored[changed_hole - 1 : changed_hole]:
            scores = (f"{card.names[seat - 1]} {hole.scores[seat - 1]}" for seat in hole.seats)
            yield f"Hole {changed_hole}: {', '.join(scores)}. Type scorecard for every hole."
        yield from style.scores(card.names, [], card.totals)
    else:
        yield from style.scores(card.names, [hole.scores for hole in card.scored], card.totals)
    yield from comings_and_goings(card)
    yield ""
    if not card.over:
        who = card.names[card.starter - 1] if card.starter else "Whoever turns up the most points"
        yield f"{who} starts hole {card.hole}."
        hands = enumerate(card.line(card.hole).hands, 1)
        if so_far := {seat: hand for seat, hand in hands if hand is not None}:
            yield f"Hole {card.hole} so far: {hands_text(card, so_far, style)}."
        return
    yield from style.picture([*_bar_chart(card, style), ""])
    if len(card.lines) > card.hole:
        yield f"The game ended with hole {card.hole}, so later entries do not count."
    yield style.ink(outcome(card, style), "bold")
    yield "Type page for a result to print or send, or rematch, fix, undo or quit."


def outcome(card: Scorecard, style: Style = PLAIN) -> str:
    """Say who has won, or who leads."""
    if not card.scored:
        return "No hole has been scored yet."
    if card.over:
        last = card.scored[-1]
        narrator = Narrator([card.names[seat - 1] for seat in last.seats], style)
        return narrator.final_result(last.standings.winners(), last.standings.totals)
    totals = {seat: card.totals[seat - 1] for seat in card.seats(card.hole)}
    lowest = min(totals.values())
    leaders = [card.names[seat - 1] for seat, total in totals.items() if total == lowest]
    lead = f"{listed(leaders)} {'lead' if len(leaders) > 1 else 'leads'} with {lowest}"
    return f"{lead} after {counted(len(card.scored), 'hole')}."


def comings_and_goings(card: Scorecard) -> Iterator[str]:
    for name, visits in card.players:
        for index, (first, last, points) in enumerate(visits):
            if first > card.hole:
                break
            if index:
                yield f"{name} came back at hole {first}, and {points} was added to their total."
            elif first > 1 or points:
                yield f"{name} joined at hole {first}, starting on {points}."
            if last is not None and last < card.hole:
                yield f"{name} left after hole {last}."


def adjustments(card: Scorecard, hole: int, style: Style = PLAIN) -> Iterator[str]:
    """Yield a sentence for each bonus or penalty in a hole, if it has been scored."""
    narrator = Narrator(card.names, style)
    for step in card.scored[hole - 1].adjustments if hole <= len(card.scored) else ():
        yield narrator.adjusted(step)


def hands_text(card: Scorecard, hands: Mapping[int, Entry], style: Style) -> str:
    """List the hands of these seats, such as `Ann 14, Bob 3`."""
    return ", ".join(
        f"{card.names[seat - 1]} {entry_text(card, entry, style)}" for seat, entry in hands.items()
    )


def entry_text(card: Scorecard, entry: Entry, style: Style) -> str:
    """Describe an entry: its points, or its cards and what they come to."""
    if isinstance(entry, int):
        return str(entry)
    named = ", ".join(style.card(held) for held in entry if held)
    [cards] = style.picture([grid_text(entry, card.rules.columns)], alt=[named])
    return f"{cards} ({counted(score_hand(card.rules, entry).score, 'point')})"


def _bar_chart(card: Scorecard, style: Style) -> Iterator[str]:
    """Yield a bar for each player who finished, lowest total first. A total below 0 has none."""
    totals = card.totals
    seats = sorted(card.seats(card.hole), key=lambda s: (totals[s - 1], s not in card.winners))
    rows = [(shortened(card.names[seat - 1], style.width // 3), totals[seat - 1]) for seat in seats]
    labels = lined_up(rows, "<>")
    room = min(_LONGEST_BAR, style.width - width_of(labels[0]) - 5)
    highest = max(1, rows[-1][1])
    for label, (_, total) in zip(labels, rows, strict=True):
        bar = ("█" if style.symbols else "#") * round(room * total / highest)
        yield f"  {label}  {bar}".rstrip()
