"""Which cards of a layout match, and what the layout scores."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from golfcli.game.adjustments import Adjustment
from golfcli.game.cards import CARDS_AND_RANKS, UNSEEN, Card, rank_of
from golfcli.game.moves import fast_tuple
from golfcli.game.rules import Rules

Cards: TypeAlias = Sequence[Card | None]
Line: TypeAlias = tuple[int, ...]
"""The slots of a column, row, diagonal or pair."""

_RANKS: dict[Card | None, str] = {card: rank_of(card) for card in CARDS_AND_RANKS}


class Hand(NamedTuple):
    """A scored layout, with its working."""

    columns: tuple[int, ...]
    """Each column's points, without its cancelled cards."""
    cancelled: frozenset[int]
    """The slots whose cards are matched, so that their own points do not count."""
    bonus: int = 0
    """The points for sets of columns, plus `match_points`."""
    match_points: int = 0
    """The points of the matches that have a value of their own."""

    @property
    def score(self) -> int:
        return sum(self.columns) + self.bonus

    def bonuses(self, seat: int) -> list[Adjustment]:
        """Return the parts of `bonus`, as adjustments for this seat."""
        parts = (
            Adjustment(seat, "match-value", self.match_points),
            Adjustment(seat, "set-bonus", self.bonus - self.match_points),
        )
        return [part for part in parts if part.points]


def score_hand(rules: Rules, layout: Cards) -> Hand:
    """Score cards or bare ranks by slot. An unseen card counts 0 and matches nothing."""
    if rules.matched_column == "count":
        return _hand_without(rules, layout, frozenset())
    if not rules.only_plain_columns:
        return best_hand(rules, layout)
    # The usual rules get a shortcut, because matches and bots score millions of layouts.
    cancelled: list[int] = []
    slots, columns = rules.slots, rules.columns
    for index in range(columns):
        cards = layout[index:slots:columns]
        if _RANKS.get(cards[0]) == _RANKS.get(cards[-1]) and cancels(rules, cards):
            cancelled += column_slots(rules, index + 1)
    return _hand_without(rules, layout, frozenset(cancelled))


def best_hand(rules: Rules, layout: Cards) -> Hand:
    """Score a layout with each card in one match at most, chosen to give the lowest score."""
    hands = (_hand_with(rules, layout, choice) for choice in _ways_to_match(rules, layout))
    return min(hands, key=lambda hand: hand.score)


def cancelled_lines(rules: Rules, layout: Cards) -> list[Line]:
    """Return the matches behind `Hand.cancelled`, starting with those that leave, in order."""
    best = min(_ways_to_match(rules, layout), key=lambda way: _hand_with(rules, layout, way).score)
    cancelled = score_hand(rules, layout).cancelled
    return [line for line in best if cancelled.issuperset(line)]


def matched(cards: Cards) -> bool:
    """Return whether these are all of one rank, with none missing or unseen. Ignore wild cards."""
    rank = _RANKS.get(cards[0])
    for card in cards:
        if _RANKS.get(card) != rank:
            return False
    return rank is not None


def match_rank(rules: Rules, cards: Cards) -> str | None:
    """Return the rank in which these cards match, or `None`. A lone card never matches.

    A wild card takes the others' rank. If all are wild, the match has the first card's rank.
    """
    if len(cards) < 2:
        return None
    if rules.wild and all(card in _RANKS for card in cards):
        cards = [card for card in cards if card and not rules.is_wild(card)] or cards[:1]
    return _RANKS[cards[0]] if matched(cards) else None


def cancels(rules: Rules, cards: Cards) -> bool:
    """Return whether these cards are a match that scores 0."""
    rank = match_rank(rules, cards)
    return rank is not None and rank not in rules.never_cancel and rank not in rules.match_values


def column_slots(rules: Rules, slot: int) -> Line:
    """Return the slots of the column that this slot is in, first row first."""
    return tuple(range((slot - 1) % rules.columns + 1, rules.slots + 1, rules.columns))


def lines(rules: Rules, layout: Cards) -> list[Line]:
    """Return the lines that can match: the columns, then the rows, then the diagonals.

    Where rows leave, a line is the cards that remain in it. Otherwise it keeps its empty slots,
    and so cannot match once it has one.
    """
    width, last = rules.columns, rules.slots
    found: list[Line] = []
    if "columns" in rules.matches:
        found += [column_slots(rules, column) for column in range(1, width + 1)]
    if "rows" in rules.matches:
        found += [tuple(range(start, start + width)) for start in range(1, last + 1, width)]
    if "diagonals" in rules.matches:
        found += [tuple(range(1, last + 1, width + 1)), tuple(range(width, last, width - 1))]
    if rules.rows_leave:
        return [tuple(slot for slot in line if layout[slot - 1]) for line in found]
    return found


def leaving_lines(rules: Rules, showing: Cards, changed_slot: int = 1) -> list[Line]:
    """Return the lines that leave a grid after a flip or swap in `changed_slot`, in order.

    `showing` has the face-down cards unseen. Where rows leave too, the whole grid is checked
    again after each line, since its going may complete another.
    """
    if rules.matched_column != "remove":
        return []
    if not rules.rows_leave:
        cards = showing[(changed_slot - 1) % rules.columns : rules.slots : rules.columns]
        return [column_slots(rules, changed_slot)] if cancels(rules, cards) else []
    for line in lines(rules, showing):
        if cancels(rules, _cards(showing, line)):
            return [line, *leaving_lines(rules, _without(showing, [line]))]
    return []


def set_points_for(rules: Rules, columns: int) -> int:
    """Return the bonus for this many matched columns of one rank."""
    for size in range(columns, 1, -1):
        if str(size) in rules.set_points:
            return rules.set_points[str(size)]
    return columns // 2 * rules.set_bonus


def hand_range(rules: Rules) -> tuple[int, int]:
    """Return bounds on the score of a hand without penalty cards. They need not be reachable."""
    cards, matches = (0, *rules.points.values()), (0, *rules.match_values.values())
    best_set = min(rules.set_bonus, 0, *rules.set_points.values())
    most_matches = rules.slots // 2
    lowest = rules.slots * min(cards) + most_matches * min(matches)
    highest = rules.slots * max(cards) + most_matches * max(matches)
    return lowest + rules.columns // 2 * best_set, highest


def _cards(layout: Cards, line: Line) -> Cards:
    return [layout[slot - 1] for slot in line]


def _without(layout: Cards, gone: list[Line]) -> Cards:
    slots = {slot for line in gone for slot in line}
    return [None if slot in slots else card for slot, card in enumerate(layout, 1)]


def _ways_to_match(rules: Rules, layout: Cards) -> list[list[Line]]:
    """Return each choice of matches that the rules allow."""
    if rules.matches == ("pairs",):
        return [_pairs(rules, layout)]
    gone = leaving_lines(rules, layout) if rules.rows_leave else []
    rest = _without(layout, gone)
    found = [line for line in lines(rules, rest) if match_rank(rules, _cards(rest, line))]
    return [gone + choice for choice in _full_choices(found)]


def _full_choices(found: list[Line]) -> Iterator[list[Line]]:
    """Return each choice of lines that share no card and leave no room for another.

    Matches are compulsory: two twos cancel even though that costs points.
    """
    choices: list[tuple[list[Line], set[int]]] = [([], set())]
    for line in found:
        choices += [
            ([*some, line], {*used, *line}) for some, used in choices if used.isdisjoint(line)
        ]
    return (some for some, used in choices if not any(used.isdisjoint(line) for line in found))


def _pairs(rules: Rules, layout: Cards) -> list[Line]:
    """Pair equal ranks anywhere in the grid, and wild cards with the highest cards left over."""
    cards = {slot: card for slot, card in enumerate(layout, 1) if card and card != UNSEEN}
    # Highest first, so that of an odd number the lowest card is the one left over.
    slots = sorted(cards, key=lambda slot: (rules.points[cards[slot]], slot), reverse=True)
    wild = [slot for slot in slots if rules.is_wild(cards[slot])]
    by_rank = defaultdict(list)
    for slot in slots:
        if slot not in wild:
            by_rank[rank_of(cards[slot])].append(slot)
    odd = [same[-1] for same in by_rank.values() if len(same) % 2]
    odd = [slot for slot in slots if slot in odd and rank_of(cards[slot]) not in rules.never_cancel]
    pairs: list[Line] = list(zip(odd, wild, strict=False))
    for same in (*by_rank.values(), wild[len(pairs) :]):
        pairs += zip(same[::2], same[1::2], strict=False)
    return pairs


def _hand_with(rules: Rules, layout: Cards, matches: list[Line]) -> Hand:
    """Score a layout in which exactly these lines are matched."""
    cancelled: list[int] = []
    match_points = 0
    columns_by_rank: Counter[str] = Counter()
    for line in matches:
        rank = match_rank(rules, _cards(layout, line))
        assert rank is not None
        if rank in rules.match_values or rank not in rules.never_cancel:
            cancelled += line
        match_points += rules.match_values.get(rank, 0)
        columns_by_rank[rank] += line == column_slots(rules, line[0])
    sets = sum(set_points_for(rules, count) for count in columns_by_rank.values())
    hand = _hand_without(rules, layout, frozenset(cancelled))
    return hand._replace(bonus=sets + match_points, match_points=match_points)


def _hand_without(rules: Rules, layout: Cards, cancelled: frozenset[int]) -> Hand:
    points, width = rules.points, rules.columns
    columns = [0] * width
    for index, card in enumerate(layout):
        if card is not None and card != UNSEEN and index + 1 not in cancelled:
            columns[index % width] += points[card]
    return fast_tuple(Hand, (tuple(columns), cancelled, 0, 0))


def margin_bound(rules: Rules) -> int:
    """Return a number that the scores of two seats in one hole can never differ by more than."""
    lowest, highest = hand_range(rules)
    if rules.snapping:  # penalty cards can make a grid as large as the deck
        deck = [rules.points[card] for card in rules.deck(rules.max_players)]
        matches = [len(deck) // 2 * value for value in (0, *rules.match_values.values())]
        lowest += sum(value for value in deck if value < 0) + min(matches)
        highest = sum(value for value in deck if value > 0) + max(matches)
    lowest += rules.closer_bonus
    lowest += min((reset - int(total) for total, reset in rules.total_resets.items()), default=0)
    highest = highest * (2 if rules.closer_doubles else 1) + rules.closer_penalty
    return max(1, max(highest, rules.kamikaze_points) - lowest)
