"""The rules sheet as Markdown."""

import re

from golfcli.game.rules import Rules
from golfcli.table.sheet.wording import blank_card, sections, title

_PUNCTUATION = re.compile(r"[!-,./:-@\[-`{-~]")  # all of ASCII's but the hyphen


def sheet_markdown(rules: Rules) -> str:
    name = _PUNCTUATION.sub(r"\\\g<0>", rules.name)
    blocks = [f"# {title(name)}"]
    blocks += [f"**{part.title}.** {' '.join(part.sentences)}" for part in sections(rules)]
    card = blank_card(rules)
    rows = [f"| {label:>5} |" + "        |" * card.players for label in ("Name", *card.rows)]
    rows.insert(1, "| ----: |" + " ------ |" * card.players)
    return "\n\n".join([*blocks, "\n".join(rows)])
