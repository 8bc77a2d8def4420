"""The rules sheet as plain text or Markdown."""

import re
import textwrap

from golfcli.game.rules import Rules
from golfcli.rulesets.wording import blank_card, sections, title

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


_PUNCTUATION = re.compile(r"[!-,./:-@\[-`{-~]")  # all of ASCII's but the hyphen


def sheet_markdown(rules: Rules) -> str:
    name = _PUNCTUATION.sub(r"\\\g<0>", rules.name)
    blocks = [f"# {title(name)}"]
    blocks += [f"**{part.title}.** {' '.join(part.sentences)}" for part in sections(rules)]
    card = blank_card(rules)
    rows = [f"| {label:>5} |" + "        |" * card.players for label in ("Name", *card.rows)]
    rows.insert(1, "| ----: |" + " ------ |" * card.players)
    return "\n\n".join([*blocks, "\n".join(rows)])
