"""Matching beyond plain columns: rows, diagonals, pairs anywhere, and the bonus for a set."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from golfcli.game.cards import UNSEEN, Card, rank_of
from golfcli.game.rules import Rules
from golfcli.game.scoring import Hand, column_slots, hand_without, matched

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
