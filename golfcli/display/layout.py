"""Fitting text that may hold colour and wide characters to the width of a terminal."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import wcwidth

WIDTH = 80
GAP = 3

_MARGIN = re.compile(r" *(?:[0-9.-]+ {2})?")  # an indent, and any figures that stand in it


def width_of(text: str) -> int:
    """How many columns of a terminal the text fills."""
    return wcwidth.width(text)


def padded(text: str, width: int, side: str = "<") -> str:
    """The text filled out to this width, on the left (`<`) or the right (`>`) of its space."""
    return (wcwidth.ljust if side == "<" else wcwidth.rjust)(text, width)


def shortened(text: str, width: int) -> str:
    """The text, cut and ended with `...` if it would fill more columns than this."""
    if width_of(text) <= width:
        return text
    return wcwidth.clip(text, 0, max(width - 3, 0), fillchar="") + "..."


def lined_up(rows: Sequence[Sequence[object]], sides: str) -> list[str]:
    """Rows of cells in columns. `sides` has a `<` or a `>` for each column."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(padded, row, widths, sides)).rstrip() for row in cells]


def wrapped(text: str, width: int = WIDTH) -> Iterator[str]:
    """Break a line at spaces, keeping its indent. A word, such as a hash, is never broken."""
    if width_of(text) <= width:
        yield text
        return
    margin = _MARGIN.match(text)
    assert margin is not None
    indent = " " * margin.end()
    first, *words = text[margin.end() :].split(" ")
    line = margin[0] + first
    for word in words:
        if word and width_of(line) + 1 + width_of(word) > width:
            yield line.rstrip()
            line = indent + word
        else:
            line += " " + word
    yield line


def fit_across(blocks: Sequence[Sequence[str]]) -> int:
    """How many of these blocks of lines can stand side by side."""
    return max(1, (WIDTH + GAP) // (_widest(blocks) + GAP))


def side_by_side(blocks: Sequence[Sequence[str]]) -> list[str]:
    """Blocks of lines in as few bands as fit, with a blank line between bands."""
    width, across = _widest(blocks), fit_across(blocks)
    gap = " " * (GAP * 2 if (width + GAP * 2) * len(blocks) <= WIDTH else GAP)
    lines: list[str] = []
    for start in range(0, len(blocks), across):
        rows = zip_longest(*blocks[start : start + across], fillvalue="")
        lines += ["", *(gap.join(padded(cell, width) for cell in row).rstrip() for row in rows)]
    return lines[1:]


def _widest(blocks: Sequence[Sequence[str]]) -> int:
    return max(width_of(line) for block in blocks for line in block)
