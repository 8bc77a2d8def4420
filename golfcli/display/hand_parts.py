"""Splits a hand into its matches and columns, and words what each one scores."""

from collections.abc import Iterator
from typing import NamedTuple

from golfcli.game.cards import Layout
from golfcli.game.rules import Rules
from golfcli.game.scoring import Line, cancelled_lines, match_rank


class Part(NamedTuple):
    """Cards that are scored together: a match, or a column's unmatched cards."""

    name: str
    cards: Layout
    points: int
    is_match: bool = False
    column: int | None = None
    """The column that holds all of its cards, if one does."""


def columns_of(rules: Rules, layout: Layout) -> list[Line]:
    """Return the slots of each column, with any that penalty cards have added."""
    firsts = range(1, rules.columns + 1)
    return [tuple(range(first, len(layout) + 1, rules.columns)) for first in firsts]


def parts_of(rules: Rules, layout: Layout) -> list[Part]:
    """Split a layout into its matches and what is left of each column."""
    columns = columns_of(rules, layout)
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
                parts.append(Part(f"{name} {number}", rest, points, column=number))
    return parts


def _match(rules: Rules, layout: Layout, line: Line) -> Part:
    cards = tuple(layout[slot - 1] for slot in line)
    row, column = divmod(line[0] - 1, rules.columns)
    in_one_column = all((slot - 1) % rules.columns == column for slot in line)
    if rules.matches == ("pairs",):
        name = "Pair"
    elif in_one_column:
        name = f"Column {column + 1}"
    elif all((slot - 1) // rules.columns == row for slot in line):
        name = f"Row {row + 1}"
    else:
        name = "Diagonal"
    points = rules.match_values.get(match_rank(rules, cards) or "", 0)
    return Part(name, cards, points, is_match=True, column=column + 1 if in_one_column else None)


def as_written(rules: Rules, parts: list[Part]) -> Iterator[str]:
    cards = [" ".join(card or "-" for card in part.cards) for part in parts]
    name_width, width = max(len(part.name) for part in parts) + 1, max(map(len, cards))
    for part, shown in zip(parts, cards, strict=True):
        yield f"{part.name + ':':{name_width}}  {shown:{width}}   {_sum(rules, part)}"


def _sum(rules: Rules, part: Part) -> str:
    terms = [rules.points[card] for card in part.cards if card]
    if part.is_match or not terms:
        return f"{'matched' if terms else 'empty'} = {part.points}"
    added = "".join(f" {'-' if term < 0 else '+'} {abs(term)}" for term in terms[1:])
    return f"{terms[0]}{added} = {part.points}" if added else str(part.points)
