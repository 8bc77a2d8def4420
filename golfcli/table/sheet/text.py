"""The rules sheet as plain text."""

import textwrap

from golfcli.game.rules import Rules
from golfcli.table.sheet.wording import blank_card, sections, title

WIDTH = 79
_MARGIN = 15


def sheet_text(rules: Rules, scorecard: bool = False) -> str:
    """The whole rules, with headings in the margin, and a blank scorecard if asked for."""
    lines = [title(rules.name)]
    for section in sections(rules):
        lines.append("")
        lines += textwrap.wrap(
            " ".join(section.sentences),
            WIDTH,
            initial_indent=section.title.ljust(_MARGIN),
            subsequent_indent=" " * _MARGIN,
            break_on_hyphens=False,
        )
    if scorecard:
        lines += ["", *_blank_lines(rules)]
    return "\n".join(lines)


def _blank_lines(rules: Rules) -> list[str]:
    card = blank_card(rules)
    boxes = ("_" * ((WIDTH - 7) // card.players - 1) + "|") * card.players
    return [f"{label:>5} |{boxes}" for label in ("Name", *card.rows)]
