"""How the coach names moves, cards, points and chances."""

from collections.abc import Sequence

from golfcli.display.style import number_words
from golfcli.game.cards import UNSEEN, Card, card_name, rank_of, suit_of
from golfcli.game.moves import Move
from golfcli.game.rules import Rules
from golfcli.game.text import listed

EQUAL = 0.05
"""A smaller difference than this is printed as 0.0."""


def moves_name(moves: Sequence[Move]) -> str:
    """Name moves of one kind and owner, such as `swap 2, 3 or 7`."""
    first, *others = moves
    return listed([first, *(move.slot for move in others)], "or")


def card_words(rules: Rules, card: Card) -> str:
    """Name a card, with its suit only if that matters."""
    rank = rank_of(card)
    if all(rules.kind_of[other] == rank for other in rules.pack if rank_of(other) == rank):
        return card_name(rank)
    kind = rules.kind_of[card]
    suits = {suit_of(other) for other in rules.pack if rules.kind_of[other] == kind}
    colour = {frozenset("SC"): "black", frozenset("HD"): "red"}.get(frozenset(map(str, suits)))
    return f"{colour} {card_name(rank)}" if colour else card_name(card)


def any_of(rules: Rules, kinds: Sequence[Card]) -> str:
    """Name some kinds of card, such as `2, 3 or king`, with suits only where not all are meant."""
    in_part = {rank_of(kind) for kind in rules.kinds if kind not in kinds}
    cards = (card for kind in kinds for card in rules.pack if rules.kind_of[card] == kind)
    names = (
        card_words(rules, c) if rank_of(c) in in_part else card_name(rank_of(c)) for c in cards
    )
    return listed(dict.fromkeys(names), "or")


def cards_words(rules: Rules, cards: Sequence[Card | None], whose: str = "your") -> str:
    """Name cards, such as `your 8`, `your two queens` or `an unseen card`."""
    if list(cards) == [UNSEEN]:
        return "an unseen card"
    names = [
        card_words(rules, card) if card and card != UNSEEN else "unseen card" for card in cards
    ]
    if len(names) > 1 and len(set(names)) == 1 and " of " not in names[0]:
        return f"{whose} {number_words(len(names))} {names[0]}s"
    return f"{whose} {listed(names)}"


def number_text(points: float) -> str:
    """Write a number to one decimal place, or as a whole number if it rounds to one."""
    return f"{points:z.1f}".removesuffix(".0")


def points_text(points: float) -> str:
    """Write points as a player would say them: `3 points`, or for an average `about 3 points`."""
    number = str(round(points)) if abs(points) >= 3 else number_text(points)
    about = "about " * (abs(points - round(points)) > 1e-9)
    return f"{about}{number} {'point' if number == '1' else 'points'}"


def saving_text(points: float) -> str:
    if abs(points) < EQUAL:
        return "saves nothing"
    return f"{'saves' if points > 0 else 'adds'} {points_text(abs(points))}"


def percent(chance: float, *, exact: bool) -> str:
    """Write a chance. Only what is known to be certain or impossible reads as 100% or 0%."""
    if exact and (chance < 1e-9 or chance > 1 - 1e-9):
        return f"{chance:z.0%}"
    if not 0.005 <= chance < 0.995:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{'' if exact else 'about '}{chance:.0%}"


def how_often(chance: float, *, exact: bool) -> str:
    share = percent(chance, exact=exact)
    return {"100%": "for certain", "0%": "never"}.get(share, f"{share} of the time")


def wins_the_game(chance: float, *, exact: bool) -> str:
    often = how_often(chance, exact=exact)
    return "never wins the game" if often == "never" else f"wins the game {often}"
