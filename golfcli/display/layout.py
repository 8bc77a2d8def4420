"""Fitting text that may hold colour and wide characters to the width of a terminal."""

import re
import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from typing import TypeAlias

import wcwidth

from golfcli.game.text import printable

WIDTH = 80
"""The width of output that does not go to a terminal."""
GAP = 3

Scores: TypeAlias = Sequence[Sequence[int | None]]
"""By hole, and then by player."""

_WIDEST_NAME = 24
_MOST_HOLES_ACROSS = 9
_MARGIN = re.compile(r" *(?:[0-9.-]+ {2})?")  # an indent, and any figures that stand in it


class Verbatim(str):
    """A line that people copy, such as a hash or a command, so it is never wrapped or reworded."""


def width_of(text: str) -> int:
    """Return how many columns of a terminal the text fills."""
    return wcwidth.width(text)


def padded(text: str, width: int, side: str = "<") -> str:
    """Pad the text to this width, aligned left (`<`) or right (`>`)."""
    return (wcwidth.ljust if side == "<" else wcwidth.rjust)(text, width)


def shortened(text: str, width: int) -> str:
    """Cut the text and end it with `...` if it is wider than this."""
    if width_of(text) <= width:
        return text
    return wcwidth.clip(text, 0, max(width - 3, 0), fillchar="") + "..."


def lined_up(rows: Sequence[Sequence[object]], sides: str) -> list[str]:
    """Align rows of cells in columns. `sides` has a `<` or a `>` for each column."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(padded, row, widths, sides)).rstrip() for row in cells]


def score_table(
    names: Sequence[str], by_hole: Scores, totals: Sequence[int], width: int
) -> list[str]:
    """Lay scores out as on a golf course. A long game runs over several blocks."""
    name_width = min(_WIDEST_NAME, width // 3)
    labels = ["Hole", *(shortened(printable(name), name_width) for name in names)]
    last = ["Total", *map(str, totals)]
    holes = [
        [str(number), *("-" if score is None else str(score) for score in scores)]
        for number, scores in enumerate(by_hole, 1)
    ]
    each = max([2, *(len(cell) for hole in holes for cell in hole)])
    room = width - max(map(width_of, labels)) - max(map(len, last)) - 2
    across = min(room // (each + 2), _MOST_HOLES_ACROSS)
    columns = [[cell.rjust(each) for cell in hole] for hole in holes]
    blocks = [columns[start : start + across] for start in range(0, len(columns), across)] or [[]]
    blocks[-1].append(last)
    lines: list[str] = []
    for block in blocks:
        lines += ["", *lined_up(list(zip(labels, *block, strict=True)), "<" + ">" * len(block))]
    return lines[1:]


def wrapped(text: str, width: int = WIDTH) -> list[str]:
    """Break a line to fit this width, keeping its indent."""
    if isinstance(text, Verbatim) or width_of(text) <= width:
        return [text]
    margin = _MARGIN.match(text)
    assert margin is not None
    return hanging(margin[0], text[margin.end() :], width)


def hanging(lead: str, text: str, width: int) -> list[str]:
    """Wrap the text beside a lead, such as a bullet, that only its first line has."""
    return wcwidth.wrap(
        text, width, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False
    )


def wrapped_message(text: str, width: int) -> str:
    """Wrap an error message. What people copy stays whole: a long word, or an indented line."""
    lines = []
    for line in text.split("\n"):
        if line.startswith(" ") or len(line) <= width:
            lines.append(line)
        else:  # unlike wcwidth's, this wrap never breaks a path at a slash
            lines += textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines)


def fit_across(blocks: Sequence[Sequence[str]], width: int) -> int:
    """Return how many of these blocks of lines fit side by side."""
    return max(1, (width + GAP) // (_widest(blocks) + GAP))


def side_by_side(blocks: Sequence[Sequence[str]], width: int) -> list[str]:
    """Lay blocks of lines out in as few bands as fit, with a blank line between bands."""
    each, across = _widest(blocks), fit_across(blocks, width)
    gap = " " * (GAP * 2 if (each + GAP * 2) * len(blocks) <= width else GAP)
    lines: list[str] = []
    for start in range(0, len(blocks), across):
        rows = zip_longest(*blocks[start : start + across], fillvalue="")
        lines += ["", *(gap.join(padded(cell, each) for cell in row).rstrip() for row in rows)]
    return lines[1:]


def _widest(blocks: Sequence[Sequence[str]]) -> int:
    return max(width_of(line) for block in blocks for line in block)
