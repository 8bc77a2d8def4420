"""Layouts as people type them: `7 A K / Q 3 5` or `7AK/Q35`, with `-` for an empty slot."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from math import prod

from golfcli.game.cards import Card, Layout, card_name, grid_text, read_card
from golfcli.game.errors import GolfError
from golfcli.game.rules import Rules
from golfcli.game.scoring import column_slots
from golfcli.game.text import counted, listed, plain_minus, quoted
from golfcli.rulesets.card_words import cards_named

EMPTY = "-"

_EMPTY_SLOT = re.compile(r"[-._xX]+")
_ROW_BREAK = re.compile(r"[/|;\r\n]")
_CARD_BREAK = re.compile(r"""[\s,\[\]()"'\u2018\u2019\u201c\u201d\u3001\ufeff\u200b]+""")
_SPACE_BEFORE_SUIT = re.compile(r"(?<=\w) (?=[♠♥♦♣♤♡♢♧](?!\w))")
_MOST_MEANINGS = 6
_MOST_SPLITS = 500
_LONGEST_CARD = len("queen")
_LONGEST_RUN = 100
_ADD_SPACES = "those cards can be read in too many ways; put spaces between them"


def read_layout(rules: Rules, typed: str) -> Layout:
    """Return the cards by slot, or raise `GolfError` unless the text has one clear meaning."""
    if spaced := spaced_layout(rules, typed):
        return spaced
    first, *others = possible_layouts(rules, typed)
    if others:
        meanings = listed(
            (f"'{grid_text(cards, rules.columns)}'" for cards in (first, *others)), "or"
        )
        raise GolfError(f"that could be {meanings}; put spaces between the cards")
    return first


def spaced_layout(rules: Rules, typed: str) -> Layout | None:
    """Return the layout that the text gives with one card to a word, if it gives one."""
    with suppress(GolfError):
        return _read_spaced(rules, _rows_of_words(typed))
    return None


def possible_layouts(rules: Rules, typed: str) -> list[Layout]:
    """Return each layout that the text could mean, spaced or not, or raise `GolfError`."""
    rows = _rows_of_words(typed)
    layouts: list[Layout] = []
    problem = None
    try:
        layouts.append(_read_spaced(rules, rows))
    except GolfError as error:
        problem = error
    is_spaced = problem is None
    try:
        splits = _split_rows(rules, rows)
    except GolfError:
        if not is_spaced:
            raise
        splits = []
    for split in splits:
        # Cards may leave a grid, but 14 is not the cards 1 and 4, nor JK a jack and a king.
        is_short = sum(map(len, split)) < rules.slots
        if is_short and (is_spaced or _is_bare_digits(rows)):
            continue
        try:
            layouts.append(_checked(rules, split))
        except GolfError as error:
            problem = error if len(splits) == 1 else problem
    layouts = list(dict.fromkeys(layouts))
    if len(layouts) > _MOST_MEANINGS and not is_spaced:
        raise GolfError(_ADD_SPACES)
    if problem and not layouts:
        raise problem
    return layouts[:_MOST_MEANINGS]


def _rows_of_words(typed: str) -> list[list[str]]:
    text = _SPACE_BEFORE_SUIT.sub("", plain_minus(unicodedata.normalize("NFKC", typed)))
    rows = (list(filter(None, _CARD_BREAK.split(row))) for row in _ROW_BREAK.split(text))
    return [row for row in rows if row]


def _is_bare_digits(rows: list[list[str]]) -> bool:
    return len(rows) == 1 and not any(map(str.isalpha, "".join(rows[0])))


def _read_spaced(rules: Rules, rows: list[list[str]]) -> Layout:
    if not rows:
        raise GolfError(f"there is no card in that; {_shape(rules)}")
    return _checked(rules, [[_slot(rules, word) for word in row] for row in rows])


def _checked(rules: Rules, rows: Sequence[Sequence[Card | None]]) -> Layout:
    layout = _by_slot(rules, rows)
    check_layout(rules, layout)
    return layout


def _split_rows(rules: Rules, rows: list[list[str]]) -> list[tuple[Layout, ...]]:
    """Return each way to cut rows such as `7AK` and `Q35` into cards."""
    if not 0 < sum(len(word) for row in rows for word in row) <= _LONGEST_RUN:
        return []
    # With no slash and no letter, a hyphen is far more likely a minus than an empty slot.
    gaps = not _is_bare_digits(rows)
    most = rules.columns if len(rows) > 1 else _LONGEST_RUN if rules.snapping else rules.slots
    ways_by_row = []
    for row in rows:
        ways_by_word: list[list[Layout]] = []
        for word in row:
            # Beside other words, 12 and JK are one card each, and 34 is no card at all.
            if len(row) > 1 and (read_card(word) or _EMPTY_SLOT.fullmatch(word)):
                ways_by_word.append([(_slot(rules, word),)])
            elif len(row) > 1 and _is_bare_digits([[word]]):
                return []
            else:
                ways_by_word.append(_split_word(rules, word, most, gaps))
        ways_by_row.append([sum(way, ()) for way in _combinations(ways_by_word)])
    return _combinations(ways_by_row)


def _split_word(rules: Rules, word: str, most: int, gaps: bool) -> list[Layout]:
    """Return each way to cut a word into at most `most` cards of the deck."""
    ways_from: dict[int, list[Layout]] = {len(word): [()]}
    for start in reversed(range(len(word))):
        ways = ways_from[start] = []
        for end in range(start + 1, min(start + _LONGEST_CARD, len(word)) + 1):
            card = read_card(word[start:end])
            is_gap = gaps and end == start + 1 and _EMPTY_SLOT.fullmatch(word[start])
            if is_gap or card in rules.points:
                ways += [(card, *rest) for rest in ways_from[end] if len(rest) < most]
        if len(ways) > _MOST_SPLITS:
            raise GolfError(_ADD_SPACES)
    return ways_from[0]


def _combinations(choices: Sequence[Sequence[Layout]]) -> list[tuple[Layout, ...]]:
    if prod(map(len, choices)) > _MOST_SPLITS:
        raise GolfError(_ADD_SPACES)
    return list(product(*choices))


def check_layout(rules: Rules, layout: Layout) -> None:
    """Raise `GolfError` if these rules never leave a grid like this."""
    for card in layout:
        if card is not None and card not in rules.points:
            raise _not_in_the_deck(rules, card)
    if len(layout) < rules.slots or (len(layout) > rules.slots and not rules.snapping):
        raise GolfError(f"that is {counted(len(layout), 'card')}; {_shape(rules)}")
    if rules.cards_leave_singly or None not in layout:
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
    cards = [rules.ranks[(6 + 5 * slot) % len(rules.ranks)] for slot in range(rules.slots)]
    return grid_text(cards, rules.columns)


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
    if rules.cards_leave_singly and not places_count:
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


def _shape(rules: Rules) -> str:
    shape = (
        f"write {counted(rules.rows, 'row')} of {rules.columns}, such as {example_layout(rules)}"
    )
    shrinks = rules.cards_leave_singly or rules.matched_column == "remove"
    return f"{shape}, with {EMPTY} for an empty slot" if shrinks else shape


def _not_in_the_deck(rules: Rules, card: Card) -> GolfError:
    ranks = cards_named(rules.ranks)
    return GolfError(f"the {rules.name} deck has no {card_name(card)}; its cards are {ranks}")
