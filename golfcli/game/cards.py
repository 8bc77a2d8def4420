"""Cards are plain text: `AS`, `10H`, `JK`, or a bare number in a numbered deck."""

from collections.abc import Sequence
from typing import TypeAlias

from golfcli.game.errors import GolfError
from golfcli.game.text import plain_minus, quoted

Card: TypeAlias = str
Layout: TypeAlias = tuple[Card | None, ...]
"""A grid's cards by slot, with `None` where a card has left."""

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
JOKER = "JK"
UNSEEN = "??"
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)
NUMBERS = tuple(str(number) for number in range(-99, 100))

ALL_RANKS = frozenset((*RANKS, JOKER, *NUMBERS))
CARDS_AND_RANKS = ALL_RANKS | frozenset(PACK)

_RANK_OF = {card: card[:-1] for card in PACK} | {rank: rank for rank in (*ALL_RANKS, UNSEEN)}
_RANK_WORDS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", JOKER: "joker"}
_SUIT_WORDS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_SUIT_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")
_SPELLINGS = {word.upper(): rank for rank, word in _RANK_WORDS.items()} | {
    "T" + suit: "10" + suit for suit in ("", *SUITS)
}


def rank_of(card: Card) -> str:
    """Return the card without its suit. A rank, a joker, a number and `"??"` are returned as given.

    >>> rank_of("10H"), rank_of("JK"), rank_of("-2"), rank_of("??")
    ('10', 'JK', '-2', '??')
    """
    try:
        return _RANK_OF[card]
    except (TypeError, KeyError):
        raise GolfError(f"{quoted(str(card))} is not a card; give text such as 'QH'") from None


def suit_of(card: Card) -> str | None:
    """Return the card's suit letter, or `None` if it has no suit."""
    return card[-1] if card[-1] in _SUIT_WORDS else None


def card_name(card: Card) -> str:
    """Return the card in words, such as `9 of hearts`, `queen` or `joker`."""
    rank, suit = rank_of(card), suit_of(card)
    word = _RANK_WORDS.get(rank, rank)
    return f"{word} of {_SUIT_WORDS[suit]}" if suit else word


def read_card(typed: str) -> Card | None:
    """Read a card or rank as people type it (`th`, `Q♠`, `joker`), or return `None`."""
    text = plain_minus(typed).strip().translate(_SUIT_SYMBOLS).upper()
    card = _SPELLINGS.get(text, text)
    return card if card in CARDS_AND_RANKS else None


def grid_text(cards: Sequence[str | None], columns: int) -> str:
    """Write a grid on one line, as in `7 A K / Q - 5`, where `-` is an empty slot."""
    rows = (cards[start : start + columns] for start in range(0, len(cards), columns))
    return " / ".join(" ".join(card or "-" for card in row) for row in rows)
