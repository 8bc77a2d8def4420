"""What a layout is worth. The table, the bots, the coach and the audit all ask here."""

from collections.abc import Sequence
from typing import NamedTuple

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
        from golfcli.game.house_matches import best_hand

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
