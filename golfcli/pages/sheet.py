"""The rules sheet as a web page: the rules print on one side, and a scorecard on the other."""

from golfcli.game.cards import JOKER, Card, rank_of, suit_of
from golfcli.game.rules import Rules
from golfcli.pages.render import render
from golfcli.rulesets.card_words import value_table
from golfcli.rulesets.teaching import tips, worked_example
from golfcli.rulesets.wording import blank_card, sections, title

_USUAL_POINTS = 12
_USUAL_LENGTH = 2300
"""The most characters that fit on A4 or US Letter at the usual size of type."""
_TABLE_ROW_LENGTH = 60
_CARD_ROW_LENGTH = 250
"""How many characters would take the room of a row of the table, or of the two pictures."""

_SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", None: ""}


def sheet_html(rules: Rules) -> str:
    """Return the sheet as a page, in type small enough for the rules to print on one side."""
    parts, table = sections(rules, with_values=False), value_table(rules)
    example, advice = worked_example(rules), tips(rules)
    texts = [*advice, *example.sentences, *(text for part in parts for text in part.sentences)]
    length = sum(map(len, texts)) + _CARD_ROW_LENGTH * rules.rows
    length += sum(max(_TABLE_ROW_LENGTH, 2 * len(cards)) for cards, _ in table)
    # The area that text covers grows with the square of its size.
    points = _USUAL_POINTS * min(1, _USUAL_LENGTH / length) ** 0.5
    return render(
        "sheet.html",
        title=title(rules.name),
        sections=parts,
        values=table,
        example=example,
        faces=[_face(card) for card in example.cards],
        tips=advice,
        card=blank_card(rules),
        points=points,
    ).rstrip()


def _face(card: Card) -> str:
    return "Joker" if card == JOKER else rank_of(card) + _SUIT_SYMBOLS[suit_of(card)]
