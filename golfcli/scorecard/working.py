"""How a layout came to its score, in words."""

from collections.abc import Iterator
from typing import Any

from golfcli.display.narration import Narrator
from golfcli.game.adjustments import Adjustment, compares_hands, is_kamikaze
from golfcli.game.cards import Layout, rank_of
from golfcli.game.rules import Rules
from golfcli.game.scoring import Hand, score_hand
from golfcli.game.text import listed
from golfcli.scorecard.layout import EMPTY


def score_json(rules: Rules, layout: Layout) -> dict[str, Any]:
    hand = score_hand(rules, layout)
    steps = list(_own_adjustments(rules, layout, hand))
    scored = {"columns": hand.columns, "score": _score(hand, steps)}
    itemised = [{"reason": step.reason, "points": step.points} for step in steps]
    return scored | {"adjustments": itemised} if steps else scored


def working(rules: Rules, layout: Layout) -> list[str]:
    """A line for each column and each bonus, and last the score."""
    hand = score_hand(rules, layout)
    columns = [
        range(first, len(layout) + 1, rules.columns) for first in range(1, rules.columns + 1)
    ]
    cards = [" ".join(layout[slot - 1] or EMPTY for slot in slots) for slots in columns]
    width = max(map(len, cards))
    lines = [
        f"Column {index + 1}:  {cards[index]:{width}}   {_column_sum(rules, layout, hand, slots)}"
        for index, slots in enumerate(columns)
    ]
    steps = list(_own_adjustments(rules, layout, hand))
    lines += map(Narrator(names=()).adjustment, steps)
    caveat = ", before it is compared with the other hands" if compares_hands(rules) else ""
    return [*lines, f"Score: {_score(hand, steps)}{'' if is_kamikaze(rules, layout) else caveat}"]


def suit_warnings(rules: Rules, layout: Layout) -> Iterator[str]:
    """A bare rank is scored as its rank, which is wrong if its suit would have mattered."""
    for rank in dict.fromkeys(card for card in layout if card and card == rank_of(card)):
        others = [
            f"{card} counts {points}"
            for card, points in rules.points.items()
            if rank_of(card) == rank and points != rules.points[rank]
        ]
        if others:
            yield f"{rank} with no suit is counted as {rules.points[rank]}; {listed(others)}"


def _own_adjustments(rules: Rules, layout: Layout, hand: Hand) -> Iterator[Adjustment]:
    """Those that need no other hand to be known."""
    yield from hand.bonuses(1)
    if hand.score == rules.zero_hand:
        yield Adjustment(1, "zero-hand", -hand.score)
    elif is_kamikaze(rules, layout):
        yield Adjustment(1, "kamikaze", -hand.score)


def _score(hand: Hand, steps: list[Adjustment]) -> int:
    return sum(hand.columns) + sum(step.points for step in steps)


def _column_sum(rules: Rules, layout: Layout, hand: Hand, slots: range) -> str:
    held = [(slot, card) for slot in slots if (card := layout[slot - 1])]
    terms = [rules.points[card] for slot, card in held if slot not in hand.cancelled]
    matched = [card for slot, card in held if slot in hand.cancelled]
    if not terms:
        return "matched = 0" if matched else "empty = 0"
    added = "".join(f" {'-' if term < 0 else '+'} {abs(term)}" for term in terms[1:])
    text = f"{terms[0]}{added} = {hand.columns[slots[0] - 1]}" if added else str(terms[0])
    return f"{text}  ({listed(matched)} matched)" if matched else text
