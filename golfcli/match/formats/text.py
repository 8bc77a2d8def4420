"""The report for a terminal."""

from golfcli.display.layout import lined_up
from golfcli.match.formats import wording
from golfcli.match.report import Report


def as_text(report: Report) -> str:
    blocks = [wording.summary(report), *map(_table, wording.tables(report))]
    if verdict := wording.verdict(report):
        blocks.append([verdict])
    return "\n\n".join("\n".join(lines) for lines in blocks) + "\n"


def _table(table: wording.Table) -> list[str]:
    sides = "".join("<" if at in table.words else ">" for at in range(len(table.headings)))
    lines = lined_up([table.headings, *table.rows], sides)
    return [line for line in (table.title, *lines, table.note) if line]
