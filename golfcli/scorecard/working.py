"""Explains how a layout came to its score."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from golfcli.display.hand_parts import as_written, parts_of
from golfcli.display.narration import Narrator
from golfcli.display.speech import speak_parts
from golfcli.display.style import PLAIN, Style
from golfcli.game.adjustments import Adjustment, compares_hands, is_kamikaze
from golfcli.game.cards import Layout, rank_of
from golfcli.game.result import score_hole
from golfcli.game.rules import Rules
from golfcli.game.scoring import Hand, score_hand
from golfcli.game.text import listed


def score_json(rules: Rules, layout: Layout) -> dict[str, Any]:
    hand = score_hand(rules, layout)
    steps = _own_adjustments(rules, layout)
    scored = {"columns": hand.columns, "score": _score(hand, steps)}
    itemised = [{"reason": step.reason, "points": step.points} for step in steps]
    return scored | {"adjustments": itemised} if steps else scored


def working(rules: Rules, layout: Layout, style: Style = PLAIN) -> list[str]:
    """Return a line for each match, column and bonus, and last the score that they add up to."""
    hand, parts = score_hand(rules, layout), parts_of(rules, layout)
    lines = style.picture(as_written(rules, parts), alt=speak_parts(parts))
    steps = _own_adjustments(rules, layout)
    bonuses = (step for step in steps if step.reason != "match-value")  # those are in the parts
    lines += map(Narrator((), style).adjustment, bonuses)
    may_change = compares_hands(rules) and not is_kamikaze(rules, layout)
    caveat = ", before it is compared with the other hands" if may_change else ""
    return [*lines, f"Score: {style.number(_score(hand, steps))}{caveat}"]


def suit_warnings(rules: Rules, layout: Layout, style: Style = PLAIN) -> Iterator[str]:
    """Yield a warning for each card given without a suit, where the suit affects its points."""
    for rank in dict.fromkeys(card for card in layout if card and card == rank_of(card)):
        others = [
            f"{style.code(card)} counts {style.number(points)}"
            for card, points in rules.points.items()
            if rank_of(card) == rank and points != rules.points[rank]
        ]
        if others:
            counted = style.number(rules.points[rank])
            yield f"{style.code(rank)} with no suit is counted as {counted}; {listed(others)}"


def _own_adjustments(rules: Rules, layout: Layout) -> list[Adjustment]:
    """Return the adjustments that do not depend on any other hand or on a total."""
    alone = replace(rules, scores_zero="nobody", total_resets={})
    return list(score_hole(alone, [layout], "limit", None, [0]).adjustments)


def _score(hand: Hand, steps: list[Adjustment]) -> int:
    return sum(hand.columns) + sum(step.points for step in steps)
