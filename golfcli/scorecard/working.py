"""Explains how a layout came to its score."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from golfcli.display.narration import Narrator
from golfcli.display.speech import speak_hand
from golfcli.display.style import PLAIN, Style
from golfcli.game.adjustments import Adjustment, compares_hands, is_kamikaze
from golfcli.game.cards import Layout, rank_of
from golfcli.game.result import score_hole
from golfcli.game.rules import Rules
from golfcli.game.scoring import Hand, score_hand
from golfcli.game.text import listed
from golfcli.scorecard.layout import EMPTY


def score_json(rules: Rules, layout: Layout) -> dict[str, Any]:
    hand = score_hand(rules, layout)
    steps = _own_adjustments(rules, layout)
    scored = {"columns": hand.columns, "score": _score(hand, steps)}
    itemised = [{"reason": step.reason, "points": step.points} for step in steps]
    return scored | {"adjustments": itemised} if steps else scored


def working(rules: Rules, layout: Layout, style: Style = PLAIN) -> list[str]:
    """Return a line for each column and each bonus, and last the score."""
    hand = score_hand(rules, layout)
    lines = list(speak_hand(rules, layout)) if style.spoken else _columns(rules, layout, hand)
    steps = _own_adjustments(rules, layout)
    lines += map(Narrator((), style).adjustment, steps)
    may_change = compares_hands(rules) and not is_kamikaze(rules, layout)
    caveat = ", before it is compared with the other hands" if may_change else ""
    return [*lines, f"Score: {style.number(_score(hand, steps))}{caveat}"]


def _columns(rules: Rules, layout: Layout, hand: Hand) -> list[str]:
    columns = [
        range(first, len(layout) + 1, rules.columns) for first in range(1, rules.columns + 1)
    ]
    cards = [" ".join(layout[slot - 1] or EMPTY for slot in slots) for slots in columns]
    width = max(map(len, cards))
    return [
        f"Column {index + 1}:  {cards[index]:{width}}   {_column_sum(rules, layout, hand, slots)}"
        for index, slots in enumerate(columns)
    ]


def suit_warnings(rules: Rules, layout: Layout, style: Style = PLAIN) -> Iterator[str]:
    """Yield a warning for each card given without a suit, where the suit affects its points."""
    for rank in dict.fromkeys(card for card in layout if card and card == rank_of(card)):
        others = [
            f"{style.card(card) if style.spoken else card} counts {points}"
            for card, points in rules.points.items()
            if rank_of(card) == rank and points != rules.points[rank]
        ]
        if others:
            name = style.card(rank) if style.spoken else rank
            yield f"{name} with no suit is counted as {rules.points[rank]}; {listed(others)}"


def _own_adjustments(rules: Rules, layout: Layout) -> list[Adjustment]:
    """Return the adjustments that do not depend on any other hand or on a total."""
    alone = replace(rules, scores_zero="nobody", total_resets={})
    return list(score_hole(alone, [layout], "limit", None, [0]).adjustments)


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
