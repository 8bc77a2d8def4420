"""The report for a terminal."""

from unicodedata import combining, east_asian_width

from golfcli.match.formats import wording
from golfcli.match.report import Report


def as_text(report: Report) -> str:
    blocks = [wording.summary(report), *map(_table, wording.tables(report))]
    if verdict := wording.verdict(report):
        blocks.append([verdict])
    return "\n\n".join("\n".join(lines) for lines in blocks) + "\n"


def _table(table: wording.Table) -> list[str]:
    rows = [table.headings, *table.rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - _width(cell))
        return cell + padding if column in table.words else padding + cell

    lines = ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows]
    return [line for line in (table.title, *lines, table.note) if line]


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else not combining(letter) for letter in text)
