"""Layouts as people type them: `7 A K / Q 3 5`, with `-` for an empty slot."""

import re
import unicodedata
from collections.abc import Sequence

from golfcli.game.cards import Card, Layout, card_name, rank_of, read_card
from golfcli.game.errors import GolfError
from golfcli.game.rules import Rules
from golfcli.game.scoring import column_slots
from golfcli.game.text import counted, plain_minus, quoted
from golfcli.rulesets.card_words import cards_named

EMPTY = "-"

_EMPTY_SLOT = re.compile(r"[-._xX]+")
_ROW_BREAK = re.compile(r"[/|;\r\n]")
_CARD_BREAK = re.compile(r"""[\s,\[\]()"'\u2018\u2019\u201c\u201d\u3001\ufeff\u200b]+""")
_SPACE_BEFORE_SUIT = re.compile(r"(?<=\w) (?=[♠♥♦♣♤♡♢♧](?!\w))")


def read_layout(rules: Rules, typed: str) -> Layout:
    """The cards by slot, or `GolfError` if these rules never leave a grid like that."""
    text = _SPACE_BEFORE_SUIT.sub("", plain_minus(unicodedata.normalize("NFKC", typed)))
    words = (filter(None, _CARD_BREAK.split(row)) for row in _ROW_BREAK.split(text))
    rows = [cards for row in words if (cards := [_slot(rules, word) for word in row])]
    if not rows:
        raise GolfError(f"there is no card in that; {_shape(rules)}")
    layout = _by_slot(rules, rows)
    check_layout(rules, layout)
    return layout


def check_layout(rules: Rules, layout: Layout) -> None:
    for card in layout:
        if card is not None and card not in rules.points:
            raise _not_in_the_deck(rules, card)
    if len(layout) < rules.slots or (len(layout) > rules.slots and not rules.snapping):
        raise GolfError(f"that is {counted(len(layout), 'card')}; {_shape(rules)}")
    if _cards_leave_singly(rules) or None not in layout:
        return
    if rules.rows_leave:
        _check_whole_lines_left(rules, layout)
        return
    if rules.matched_column != "remove":
        raise GolfError("under these rules no card leaves the grid; give a card for every slot")
    empty = {slot for slot, card in enumerate(layout, 1) if card is None}
    if not all(empty.issuperset(column_slots(rules, slot)) for slot in empty):
        raise GolfError(f"a column leaves as a whole; write {EMPTY} for all of its cards or none")


def _check_whole_lines_left(rules: Rules, layout: Layout) -> None:
    """The cards that remain must fill every crossing of their rows and columns."""
    places = [divmod(index, rules.columns) for index, card in enumerate(layout) if card]
    if len(places) != len({row for row, _ in places}) * len({column for _, column in places}):
        raise GolfError(f"rows and columns leave as a whole; write {EMPTY} for all their cards")


def example_layout(rules: Rules) -> str:
    ranks = list(dict.fromkeys(map(rank_of, rules.pack)))
    cards = [ranks[(6 + 5 * slot) % len(ranks)] for slot in range(rules.slots)]
    starts = range(0, rules.slots, rules.columns)
    return " / ".join(" ".join(cards[start : start + rules.columns]) for start in starts)


def _slot(rules: Rules, word: str) -> Card | None:
    if _EMPTY_SLOT.fullmatch(word):
        return None
    card = read_card(word)
    if card is None:
        raise GolfError(f"{quoted(word)} is not a card; {_shape(rules)}")
    return card


def _by_slot(rules: Rules, rows: Sequence[Sequence[Card | None]]) -> Layout:
    cards = tuple(card for row in rows for card in row)
    places_count = rules.matched_column != "count" and rules.matches != ("pairs",)
    if _cards_leave_singly(rules) and not places_count:
        return cards + (None,) * (rules.slots - len(cards))
    if len(rows) == 1:
        return cards
    widths = {len(row) for row in rows}
    if rules.matched_column == "remove" and len(rows) == rules.rows and len(widths) == 1:
        removed = (None,) * (rules.columns - len(rows[0]))
        return tuple(card for row in rows for card in (*row, *removed))
    for number, row in enumerate(rows, 1):
        penalty_cards = rules.rows < number == len(rows)
        if len(row) > rules.columns or (len(row) < rules.columns and not penalty_cards):
            raise GolfError(f"row {number} has {counted(len(row), 'card')}; {_shape(rules)}")
    return cards


def _cards_leave_singly(rules: Rules) -> bool:
    return rules.multi_swap or rules.snapping


def _shape(rules: Rules) -> str:
    shape = f"write {rules.rows} rows of {rules.columns}, such as {example_layout(rules)}"
    shrinks = _cards_leave_singly(rules) or rules.matched_column == "remove"
    return f"{shape}, with {EMPTY} for an empty slot" if shrinks else shape


def _not_in_the_deck(rules: Rules, card: Card) -> GolfError:
    ranks = cards_named(dict.fromkeys(map(rank_of, rules.pack)))
    return GolfError(f"the {rules.name} deck has no {card_name(card)}; its cards are {ranks}")
