"""Bonuses and penalties that depend on the other hands or on the totals.

They apply in a fixed order. First a hand of exactly `zero_hand` points becomes 0. Then comes
either the kamikaze hand, or the closer's doubling and penalty, the zero for the lowest hand and the
closer's bonus. Last, a total may reset.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from golfcli.game.cards import Card, rank_of
from golfcli.game.rules import Rules

Reason: TypeAlias = Literal[
    "set-bonus",
    "kamikaze",
    "closer-doubles",
    "closer-penalty",
    "lowest-scores-zero",
    "closer-bonus",
    "total-reset",
    "match-value",
    "zero-hand",
]


class Adjustment(NamedTuple):
    """Points added to a seat's cards. The hole's score includes them."""

    seat: int
    reason: Reason
    points: int


def is_kamikaze(rules: Rules, layout: Sequence[Card | None]) -> bool:
    """Return whether these cards are exactly the rules' kamikaze hand."""
    if not rules.kamikaze_hand:
        return False
    return sorted(rank_of(card) for card in layout if card) == sorted(rules.kamikaze_hand)


def compares_hands(rules: Rules) -> bool:
    """Return whether a hand's score can depend on its being the lowest."""
    return _pays_the_closer(rules) or rules.scores_zero != "nobody"


def closer_matters(rules: Rules) -> bool:
    """Return whether a hole's scores can depend on who closed it."""
    breaks_ties = rules.scores_zero == "anyone" and rules.closer_tie != "safe"
    return _pays_the_closer(rules) or breaks_ties or rules.scores_zero == "closer"


def _pays_the_closer(rules: Rules) -> bool:
    return bool(rules.closer_doubles or rules.closer_penalty or rules.closer_bonus)


def lowest_seats(rules: Rules, hands: Sequence[int], closed_by: int | None) -> list[int]:
    """Return the seats that count as lowest, once a tie with the closer is settled."""
    least = min(hands)
    seats = [seat for seat, hand in enumerate(hands, 1) if hand == least]
    if closed_by is None or closed_by not in seats or len(seats) == 1 or rules.closer_tie == "safe":
        return seats
    return [closed_by] if rules.closer_tie == "wins" else [s for s in seats if s != closed_by]


def adjust(
    rules: Rules,
    hands: Sequence[int],
    closed_by: int | None,
    totals: Sequence[int],
    kamikaze_seats: Sequence[int] = (),
    already_reset: Sequence[int] = (),
) -> tuple[tuple[int, ...], list[Adjustment]]:
    """Return the hole's scores, and the adjustments that turned the hands into them.

    `totals` are from before this hole. The totals of the seats in `already_reset` cannot drop.
    """
    if not (kamikaze_seats or rules.total_resets or rules.zero_hand or compares_hands(rules)):
        return tuple(hands), []
    zeroed = [
        Adjustment(seat, "zero-hand", -hand)
        for seat, hand in enumerate(hands, 1)
        if hand == rules.zero_hand
    ]
    hands = [0 if hand == rules.zero_hand else hand for hand in hands]
    if kamikaze_seats:
        steps = [
            Adjustment(
                seat, "kamikaze", rules.kamikaze_points * (seat not in kamikaze_seats) - hand
            )
            for seat, hand in enumerate(hands, 1)
        ]
    else:
        steps = list(_for_closing(rules, hands, closed_by))
    scores = list(hands)
    for step in steps:
        scores[step.seat - 1] += step.points
    if rules.total_resets:
        for seat, before in enumerate(totals, 1):
            if seat in already_reset:
                continue
            total = before + scores[seat - 1]
            drop = rules.total_resets.get(str(total), total) - total
            scores[seat - 1] += drop
            steps.append(Adjustment(seat, "total-reset", drop))
    return tuple(scores), zeroed + [step for step in steps if step.points]


def _for_closing(rules: Rules, hands: Sequence[int], closer: int | None) -> Iterator[Adjustment]:
    lowest = lowest_seats(rules, hands, closer)
    if closer is not None and closer not in lowest:
        if rules.closer_doubles:
            yield Adjustment(closer, "closer-doubles", max(hands[closer - 1], 0))
        if rules.closer_penalty:
            yield Adjustment(closer, "closer-penalty", rules.closer_penalty)
    for seat in lowest:
        if rules.scores_zero == "anyone" or (rules.scores_zero == "closer" and seat == closer):
            yield Adjustment(seat, "lowest-scores-zero", -hands[seat - 1])
        if seat == closer and rules.closer_bonus:
            yield Adjustment(seat, "closer-bonus", rules.closer_bonus)
