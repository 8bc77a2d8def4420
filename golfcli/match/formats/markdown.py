"""The report for a CI job's summary or a pull request."""

import re

from golfcli.match.formats.text import wording_of
from golfcli.match.formats.wording import Table
from golfcli.match.report import Report

# Whatever can begin markup in the middle of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@!]")
# GitHub finds mentions, references, addresses and emoji after it has read the Markdown, so a
# backslash does not stop them (github/cmark-gfm#181). A zero-width space does.
_LINK_START = re.compile(r"[@#:](?=\S)|\bwww(?=\.)|\bGH(?=-\d)", re.IGNORECASE)


def as_markdown(report: Report) -> str:
    words = wording_of(report)
    blocks = [f"## {_escaped(words.title)}"]
    blocks += [f"**{_escaped(line)}**" for line in (words.finding, words.verdict) if line]
    blocks.append("\n".join(f"- {_escaped(line)}" for line in words.summary))
    for table in words.tables:
        blocks += [f"### {_escaped(table.title)}"] if table.title else []
        blocks += [_table(table), *map(_escaped, table.notes)]
    return "\n\n".join(blocks) + "\n"


def _table(table: Table) -> str:
    ruler = ["---" if column in table.words else "--:" for column in range(len(table.headings))]
    rows = [table.headings, ruler, *(map(_escaped, row) for row in table.rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _escaped(text: str) -> str:
    unlinked = _LINK_START.sub("\\g<0>\u200b", text)
    return _MARKUP.sub(r"\\\g<0>", unlinked).replace("\u200b", "&#8203;")
