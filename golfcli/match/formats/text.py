"""The report for a terminal."""

from golfcli.game.text import display_width
from golfcli.match.formats import wording
from golfcli.match.report import Report


def as_text(report: Report) -> str:
    blocks = [wording.summary(report), *map(_table, wording.tables(report))]
    if verdict := wording.verdict(report):
        blocks.append([verdict])
    return "\n\n".join("\n".join(lines) for lines in blocks) + "\n"


def _table(table: wording.Table) -> list[str]:
    rows = [table.headings, *table.rows]
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - display_width(cell))
        return cell + padding if column in table.words else padding + cell

    lines = ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows]
    return [line for line in (table.title, *lines, table.note) if line]
