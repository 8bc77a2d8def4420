"""The running scorecard, laid out as on a golf course: a line for each player."""

from collections.abc import Sequence
from typing import TypeAlias

from golfcli.display.layout import padded, shortened, width_of
from golfcli.game.text import printable

WIDEST_NAME = 24
MOST_HOLES_ACROSS = 9


Scores: TypeAlias = Sequence[Sequence[int | None]]
"""By hole, and then by player."""


def score_table(
    names: Sequence[str], by_hole: Scores, totals: Sequence[int], width: int
) -> list[str]:
    """Return the table's lines. A long game runs over several blocks, and the last has totals."""
    name_width = min(WIDEST_NAME, width // 3)
    labels = _left_aligned(["Hole", *(shortened(printable(name), name_width) for name in names)])
    total_column = _right_aligned(["Total", *totals], 0)
    holes = [
        [number, *("-" if score is None else score for score in scores)]
        for number, scores in enumerate(by_hole, 1)
    ]
    hole_width = max([2, *(len(str(cell)) for hole in holes for cell in hole)])
    columns = [_right_aligned(hole, hole_width) for hole in holes]

    room = width - width_of(labels[0]) - len(total_column[0])
    across = min(room // len(columns[0][0]), MOST_HOLES_ACROSS) if columns else 1
    blocks = [columns[start : start + across] for start in range(0, len(columns), across)] or [[]]
    blocks[-1].append(total_column)

    lines: list[str] = []
    for block in blocks:
        lines += ["", *map("".join, zip(labels, *block, strict=True))]
    return lines[1:]


def _left_aligned(cells: Sequence[str]) -> list[str]:
    width = max(map(width_of, cells))
    return [padded(cell, width) for cell in cells]


def _right_aligned(cells: Sequence[object], least_width: int) -> list[str]:
    width = max(least_width, *(len(str(cell)) for cell in cells))
    return [f"  {cell!s:>{width}}" for cell in cells]
