"""What a layout is worth. The table, the bots, the coach and the audit all ask here."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from golfcli.game.cards import CARDS_AND_RANKS, UNSEEN, Card, rank_of
from golfcli.game.moves import build
from golfcli.game.rules import Rules

_RANKS: dict[Card | None, str] = {card: rank_of(card) for card in CARDS_AND_RANKS}


class Hand(NamedTuple):
    """A scored layout, with its working."""

    columns: tuple[int, ...]
    """Each column's points, without its cancelled cards."""
    cancelled: frozenset[int]
    """The slots whose cards are matched and count for nothing."""
    bonus: int = 0

    @property
    def score(self) -> int:
        return sum(self.columns) + self.bonus


def score_hand(rules: Rules, layout: Sequence[Card | None]) -> Hand:
    """Score cards or bare ranks by slot. An unseen card counts 0 and matches nothing."""
    if rules.matched_column == "count":
        return hand_without(rules, layout, frozenset())
    if rules.matches != ("columns",) or rules.set_bonus:
        return best_hand(rules, layout)
    cancelled: list[int] = []
    slots, columns = rules.slots, rules.columns
    for index in range(columns):
        if cancels(rules, layout[index:slots:columns]):
            cancelled += column_slots(rules, index + 1)
    return hand_without(rules, layout, frozenset(cancelled))


def hand_without(
    rules: Rules, layout: Sequence[Card | None], cancelled: frozenset[int], bonus: int = 0
) -> Hand:
    points, width = rules.points, rules.columns
    columns = [0] * width
    for index, card in enumerate(layout):
        if card is not None and card != UNSEEN and index + 1 not in cancelled:
            columns[index % width] += points[card]
    return build(Hand, (tuple(columns), cancelled, bonus))


def matched(cards: Sequence[Card | None]) -> bool:
    """Whether these are all of one rank, with none missing or unseen."""
    rank = _RANKS.get(cards[0])
    for card in cards:
        if _RANKS.get(card) != rank:
            return False
    return rank is not None


def cancels(rules: Rules, cards: Sequence[Card | None]) -> bool:
    """Whether these cards are matched, in a rank that then counts for nothing."""
    return matched(cards) and _RANKS[cards[0]] not in rules.never_cancel


def column_slots(rules: Rules, slot: int) -> tuple[int, ...]:
    """The slots of the column that this slot is in, first row first."""
    return tuple(range((slot - 1) % rules.columns + 1, rules.slots + 1, rules.columns))


Line: TypeAlias = tuple[int, ...]


def best_hand(rules: Rules, layout: Sequence[Card | None]) -> Hand:
    """The layout's score, with each card counted in one match only, the way that scores lowest."""
    if rules.matches == ("pairs",):
        return hand_without(rules, layout, _paired_slots(rules, layout))
    found = [line for line in lines(rules) if matched([layout[slot - 1] for slot in line])]
    hands = (_hand_with(rules, layout, choice) for choice in _full_choices(found))
    return min(hands, key=lambda hand: hand.score)


def lines(rules: Rules) -> list[Line]:
    """The slots of every line that can match. A line with an empty slot never does."""
    width, last = rules.columns, rules.slots
    found: list[Line] = []
    if "columns" in rules.matches:
        found += [column_slots(rules, column) for column in range(1, width + 1)]
    if "rows" in rules.matches:
        found += [tuple(range(start, start + width)) for start in range(1, last + 1, width)]
    if "diagonals" in rules.matches:
        found += [tuple(range(1, last + 1, width + 1)), tuple(range(width, last, width - 1))]
    return found


def _full_choices(found: list[Line]) -> Iterator[list[Line]]:
    """Each choice of lines that share no card and leave no room for another.

    A match is not optional, as in a plain column: two twos cancel even though that costs points.
    """
    choices: list[tuple[list[Line], set[int]]] = [([], set())]
    for line in found:
        choices += [
            ([*some, line], {*used, *line}) for some, used in choices if used.isdisjoint(line)
        ]
    return (some for some, used in choices if not any(used.isdisjoint(line) for line in found))


def _hand_with(rules: Rules, layout: Sequence[Card | None], chosen: list[Line]) -> Hand:
    ranks = {line: rank_of(layout[line[0] - 1] or UNSEEN) for line in chosen}
    cancelled = [slot for line in chosen if ranks[line] not in rules.never_cancel for slot in line]
    columns = Counter(ranks[line] for line in chosen if line == column_slots(rules, line[0]))
    sets = sum(count // 2 for count in columns.values())
    return hand_without(rules, layout, frozenset(cancelled), sets * rules.set_bonus)


def _paired_slots(rules: Rules, layout: Sequence[Card | None]) -> frozenset[int]:
    by_rank = defaultdict(list)
    for slot, card in enumerate(layout, 1):
        if card is not None and card != UNSEEN and rank_of(card) not in rules.never_cancel:
            by_rank[rank_of(card)].append((rules.points[card], slot))
    # Of an odd number, the cheapest card is the one left over.
    return frozenset(
        slot for cards in by_rank.values() for _, slot in sorted(cards)[len(cards) % 2 :]
    )
