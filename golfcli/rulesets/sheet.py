"""The rules sheet as plain text, as Markdown, or in sentences for a screen reader."""

import re
import textwrap
from collections.abc import Iterator

from golfcli.game.cards import card_name
from golfcli.game.rules import Rules
from golfcli.rulesets.card_words import value_table
from golfcli.rulesets.teaching import Example, tips, worked_example
from golfcli.rulesets.wording import blank_card, sections, title

WIDTH = 79
_MARGIN = 15
_NARROW = 64
_PUNCTUATION = re.compile(r"[!-,./:-@\[-`{-~]")  # all ASCII punctuation except the hyphen


def sheet_lines(rules: Rules, width: int = WIDTH) -> list[str]:
    """Return the rules alone, for use during a game."""
    blocks = [(part.title, [" ".join(part.sentences)]) for part in sections(rules)]
    return [title(rules.name), *_under_headings(blocks, width)]


def full_sheet_lines(rules: Rules, width: int = WIDTH) -> list[str]:
    """Return the rules, the card values, a worked score, tips and a blank scorecard."""
    example = worked_example(rules)
    blocks = [
        *((part.title, [" ".join(part.sentences)]) for part in sections(rules, with_values=False)),
        ("Card values", [f"{cards}: {points}" for cards, points in value_table(rules)]),
        ("An example", [*_picture(example), " ".join(example.sentences)]),
        ("Tips", tips(rules)),
    ]
    return [title(rules.name), *_under_headings(blocks, width), "", *_scorecard(rules, width)]


def spoken_rules(rules: Rules) -> list[str]:
    return [f"{part.title}. {' '.join(part.sentences)}" for part in sections(rules)]


def spoken_sheet_lines(rules: Rules) -> list[str]:
    """Return the rules, a worked score and tips, in whole sentences with no picture or table."""
    example = worked_example(rules)
    rows = " ".join(
        f"Row {number}: {', '.join(card_name(example.cards[slot - 1]) for slot in row)}."
        for number, row in enumerate(example.rows, 1)
    )
    working = " ".join(example.sentences)
    for sign, words in ((" + ", " plus "), (" - ", " minus "), (" = ", ", which is ")):
        working = working.replace(sign, words)
    return [
        title(rules.name),
        *spoken_rules(rules),
        f"An example. {rows} {working}",
        f"Tips. {' '.join(tips(rules))}",
    ]


def sheet_markdown(rules: Rules) -> str:
    """Return the same as `full_sheet_lines`, in Markdown."""
    name = _PUNCTUATION.sub(r"\\\g<0>", rules.name)
    example, card = worked_example(rules), blank_card(rules)
    values = [f"| {cards} | {points} |" for cards, points in value_table(rules)]
    scorecard = [f"| {label:>5} |" + "        |" * card.players for label in ("Name", *card.rows)]
    scorecard.insert(1, "| ----: |" + " ------ |" * card.players)
    blocks = [
        f"# {title(name)}",
        *(f"**{s.title}.** {' '.join(s.sentences)}" for s in sections(rules, with_values=False)),
        "\n".join(["| Card | Points |", "| --- | --- |", *values]),
        f"**An example.** {' '.join(example.sentences)}",
        "\n".join(["```text", *_picture(example), "```"]),
        "**Tips.**",
        "\n".join(f"- {tip}" for tip in tips(rules)),
        "\n".join(scorecard),
    ]
    return "\n\n".join(blocks)


def _under_headings(blocks: list[tuple[str, list[str]]], width: int) -> Iterator[str]:
    """Wrap each block's paragraphs, with its heading in the margin or, if narrow, above them."""
    margin = _MARGIN if width >= _NARROW else 0
    for heading, paragraphs in blocks:
        yield ""
        if not margin:
            yield heading
        lines = (
            line
            for paragraph in paragraphs
            for line in textwrap.wrap(paragraph, min(width, WIDTH) - margin, break_on_hyphens=False)
        )
        for number, line in enumerate(lines):
            yield (heading if margin and not number else "").ljust(margin) + line


def _picture(example: Example) -> list[str]:
    width = max(map(len, example.cards))
    return [" ".join(f"[{example.cards[s - 1]:>{width}}]" for s in row) for row in example.rows]


def _scorecard(rules: Rules, width: int) -> list[str]:
    card, room = blank_card(rules), min(width, WIDTH) - len("Total |")
    boxes = ("_" * (room // card.players - 1) + "|") * card.players
    return [f"{label:>5} |{boxes}" for label in ("Name", *card.rows)]
