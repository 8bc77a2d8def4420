"""The report for a CI job's summary or a pull request."""

import re

from golfcli.match.formats import wording
from golfcli.match.report import Report

# All that can begin markup or a link, a mention or an emoji in the middle of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@!]|:(?=\S)|(?<=www)\.", re.IGNORECASE)


def as_markdown(report: Report) -> str:
    blocks = [f"## {_escaped(wording.title(report))}"]
    if verdict := wording.verdict(report):
        blocks.append(f"**{_escaped(verdict)}**")
    blocks.append("\n".join(f"- {_escaped(line)}" for line in wording.summary(report)))
    for table in wording.tables(report):
        heading = f"### {_escaped(table.title)}" if table.title else ""
        blocks += filter(None, (heading, _table(table), _escaped(table.note)))
    return "\n\n".join(blocks) + "\n"


def _table(table: wording.Table) -> str:
    ruler = ["---" if column in table.words else "--:" for column in range(len(table.headings))]
    rows = [table.headings, ruler, *(map(_escaped, row) for row in table.rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
