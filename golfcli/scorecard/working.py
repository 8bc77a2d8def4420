"""Explains how a layout came to its score."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from golfcli.display.narration import Narrator
from golfcli.display.style import PLAIN, Style
from golfcli.game.adjustments import Adjustment, compares_hands, is_kamikaze
from golfcli.game.cards import Layout, card_name, rank_of
from golfcli.game.result import score_hole
from golfcli.game.rules import Rules
from golfcli.game.scoring import Hand, Line, cancelled_lines, match_rank, score_hand
from golfcli.game.text import listed
from golfcli.scorecard.layout import EMPTY


class _Part(NamedTuple):
    """Cards that are scored together: a match, or a column's unmatched cards."""

    name: str
    cards: Layout
    points: int
    is_match: bool = False


def score_json(rules: Rules, layout: Layout) -> dict[str, Any]:
    hand = score_hand(rules, layout)
    steps = _own_adjustments(rules, layout)
    scored = {"columns": hand.columns, "score": _score(hand, steps)}
    itemised = [{"reason": step.reason, "points": step.points} for step in steps]
    return scored | {"adjustments": itemised} if steps else scored


def working(rules: Rules, layout: Layout, style: Style = PLAIN) -> list[str]:
    """Return a line for each match, column and bonus, and last the score that they add up to."""
    hand, parts = score_hand(rules, layout), _parts(rules, layout)
    if style.spoken:
        lines = [_as_spoken(part, style) for part in parts if any(part.cards)]
    else:
        lines = list(_as_written(rules, parts))
    steps = _own_adjustments(rules, layout)
    bonuses = (step for step in steps if step.reason != "match-value")  # those are in the parts
    lines += map(Narrator((), style).adjustment, bonuses)
    may_change = compares_hands(rules) and not is_kamikaze(rules, layout)
    caveat = ", before it is compared with the other hands" if may_change else ""
    return [*lines, f"Score: {style.number(_score(hand, steps))}{caveat}"]


def _parts(rules: Rules, layout: Layout) -> list[_Part]:
    """Split a layout into its matches and what is left of each column."""
    columns = [
        tuple(range(first, len(layout) + 1, rules.columns)) for first in range(1, rules.columns + 1)
    ]
    matches = cancelled_lines(rules, layout)
    matched = {slot for line in matches for slot in line}
    parts = [_match(rules, layout, line) for line in matches if line not in columns]
    for number, column in enumerate(columns, 1):
        if column in matches:
            parts.append(_match(rules, layout, column))
        elif rest := tuple(layout[slot - 1] for slot in column if slot not in matched):
            name = "Column" if len(rest) == len(column) else "Rest of column"
            if rules.rows == len(column) == 1:
                name = "Slot"
            if any(rest) or len(rest) == len(column):
                points = sum(rules.points[card] for card in rest if card)
                parts.append(_Part(f"{name} {number}", rest, points))
    return parts


def _match(rules: Rules, layout: Layout, line: Line) -> _Part:
    cards = tuple(layout[slot - 1] for slot in line)
    row, column = divmod(line[0] - 1, rules.columns)
    if rules.matches == ("pairs",):
        name = "Pair"
    elif all((slot - 1) % rules.columns == column for slot in line):
        name = f"Column {column + 1}"
    elif all((slot - 1) // rules.columns == row for slot in line):
        name = f"Row {row + 1}"
    else:
        name = "Diagonal"
    points = rules.match_values.get(match_rank(rules, cards) or "", 0)
    return _Part(name, cards, points, is_match=True)


def suit_warnings(rules: Rules, layout: Layout, style: Style = PLAIN) -> Iterator[str]:
    """Yield a warning for each card given without a suit, where the suit affects its points."""
    for rank in dict.fromkeys(card for card in layout if card and card == rank_of(card)):
        others = [
            f"{style.card(card) if style.spoken else card} counts {points}"
            for card, points in rules.points.items()
            if rank_of(card) == rank and points != rules.points[rank]
        ]
        if others:
            name = style.card(rank) if style.spoken else rank
            yield f"{name} with no suit is counted as {rules.points[rank]}; {listed(others)}"


def _own_adjustments(rules: Rules, layout: Layout) -> list[Adjustment]:
    """Return the adjustments that do not depend on any other hand or on a total."""
    alone = replace(rules, scores_zero="nobody", total_resets={})
    return list(score_hole(alone, [layout], "limit", None, [0]).adjustments)


def _score(hand: Hand, steps: list[Adjustment]) -> int:
    return sum(hand.columns) + sum(step.points for step in steps)


def _as_written(rules: Rules, parts: list[_Part]) -> Iterator[str]:
    cards = [" ".join(card or EMPTY for card in part.cards) for part in parts]
    name_width, width = max(len(part.name) for part in parts) + 1, max(map(len, cards))
    for part, shown in zip(parts, cards, strict=True):
        yield f"{part.name + ':':{name_width}}  {shown:{width}}   {_sum(rules, part)}"


def _sum(rules: Rules, part: _Part) -> str:
    terms = [rules.points[card] for card in part.cards if card]
    if part.is_match or not terms:
        return f"{'matched' if terms else 'empty'} = {part.points}"
    added = "".join(f" {'-' if term < 0 else '+'} {abs(term)}" for term in terms[1:])
    return f"{terms[0]}{added} = {part.points}" if added else str(part.points)


def _as_spoken(part: _Part, style: Style) -> str:
    cards = listed(style.words(card_name(card)) for card in part.cards if card)
    matched = ", matched" if part.is_match else ""
    return f"{part.name}: {cards}{matched}, scores {style.number(part.points)}."
