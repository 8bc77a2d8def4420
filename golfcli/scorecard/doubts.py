"""Finds what cannot be right in an entry: an impossible score, or more cards than the deck has."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement

from golfcli.game.cards import Card, Layout, card_name, rank_of, suit_of
from golfcli.game.rules import Rules
from golfcli.game.scoring import hand_range, score_hand
from golfcli.scorecard.scorecard import Scorecard

_MOST_COLUMNS_TRIED = 5000


def doubts(card: Scorecard, hole: int, seat: int) -> Iterator[str]:
    """Yield a sentence for each reason that this seat's hand cannot be what was entered."""
    entry, players = card.hand(hole, seat), len(card.seats(hole))
    if isinstance(entry, int):
        if not may_score(card.rules, players, entry):
            yield f"{card.names[seat - 1]} has {entry}, but no hand scores that under these rules."
    elif entry:
        layouts = [hand for hand in card.line(hole).hands if isinstance(hand, tuple)]
        in_hole, in_deck = _counts(sum(layouts, ())), _counts(card.rules.deck(players))
        for held in _counts(entry):
            if in_hole[held] > in_deck[held]:
                yield (
                    f"That makes {in_hole[held]} of the {card_name(held)} in hole {hole}, "
                    f"but the deck has only {in_deck[held]}."
                )


def may_score(rules: Rules, players: int, points: int) -> bool:
    """Return whether a hand might score this. `False` is certain, and `True` is not."""
    lowest, highest = hand_range(rules)
    values = sorted(rules.points[card] for card in rules.deck(players))
    most_cards = len(values) if rules.snapping else rules.slots  # a wrong snap adds a card
    if not rules.match_values:
        best_bonus = lowest - rules.slots * min(0, *rules.points.values())
        lowest = best_bonus + sum(value for value in values[:most_cards] if value < 0)
        highest = sum(value for value in values[-most_cards:] if value > 0)
    elif rules.snapping:
        return True
    if not lowest <= points <= highest:
        return False
    sums = _column_sums(rules)
    if not sums or (points == 0 and (rules.zero_hand or rules.kamikaze_hand)):
        return True
    return points <= max(sums) if rules.set_bonus or rules.set_points else points in sums


@lru_cache(maxsize=4)
def _column_sums(rules: Rules) -> set[int]:
    """Return every sum of columns, or none if the columns do not score on their own."""
    if rules.matches != ("columns",) or rules.cards_leave_singly or rules.wild:
        return set()
    kinds = {(rank_of(card), rules.points[card]): card for card in rules.pack}.values()
    if len(kinds) ** rules.rows > _MOST_COLUMNS_TRIED:
        return set()
    one_column = replace(rules, columns=1)
    columns = combinations_with_replacement(kinds, rules.rows)
    scores = {score_hand(one_column, cards).score for cards in columns}
    sums = {0}
    for _ in range(rules.columns):
        sums = {total + score for total in sums for score in scores}
    return sums


def _counts(cards: Layout) -> Counter[Card]:
    """Count each rank, and each card that has a suit."""
    present = [card for card in cards if card]
    return Counter(map(rank_of, present)) + Counter(filter(suit_of, present))
