"""How the coach names moves, cards and numbers of points."""

from collections.abc import Sequence

from golfcli.coach.facts import Plan
from golfcli.display.style import number_words
from golfcli.game.cards import UNSEEN, Card, card_name, rank_of
from golfcli.game.rules import Rules
from golfcli.game.text import listed

EQUAL = 0.05
"""A smaller difference than this is printed as 0.0."""


def plan_name(plan: Plan) -> str:
    """Name a plan, such as `take then swap 4`."""
    return " then ".join(map(str, plan))


def card_names(rules: Rules, cards: Sequence[Card | None], whose: str) -> str:
    """Name cards, such as `your 8`, `their two queens` or `an unseen card`."""
    if list(cards) == [UNSEEN]:
        return "an unseen card"
    names = [_name_and_value(rules, card or UNSEEN) for card in cards]
    if len(names) > 1 and len(set(names)) == 1 and " of " not in names[0]:
        return f"{whose} {number_words(len(names))} {card_name(rank_of(cards[0] or UNSEEN))}s"
    return f"{whose} {listed(names)}"


def number_text(points: float) -> str:
    """Write a number to one decimal place, or as a whole number if it rounds to one."""
    return f"{points:z.1f}".removesuffix(".0")


def points_text(points: float) -> str:
    number = number_text(points)
    return f"{number} point" if number == "1" else f"{number} points"


def _name_and_value(rules: Rules, card: Card) -> str:
    """Name a card, with its suit only if that matters, and its points unless they show."""
    rank, points = rank_of(card), rules.points[card]
    suit_matters = any(rules.points[c] != points for c in rules.pack if rank_of(c) == rank)
    name = card_name(card if suit_matters else rank)
    return name if name == str(points) else f"{name} (worth {points})"
