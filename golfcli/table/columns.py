"""Rows of cells, lined up."""

from collections.abc import Sequence

from golfcli.table.wrapping import padded, width_of


def lined_up(rows: Sequence[Sequence[object]], sides: str) -> list[str]:
    """`sides` has a `<` or a `>` for each column."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            padded(cell, width) if side == "<" else " " * (width - width_of(cell)) + cell
            for cell, width, side in zip(row, widths, sides, strict=True)
        ).rstrip()
        for row in cells
    ]
