"""`sha256-sort-1`: from a seed to the cards, the same on every machine and in every release."""

import os
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from typing import Final, NamedTuple, TypeAlias

from golfcli.game.cards import Card
from golfcli.game.text import clean_text

ALGORITHM: Final = "sha256-sort-1"
LONGEST_SEED = 256

Shuffle: TypeAlias = Callable[[int, int, Sequence[Card]], Sequence[Card]]
"""Given a hole, a round (0 for the deal) and cards, returns those cards shuffled, top first."""


class Deal(NamedTuple):
    """A seed and a cut, which between them fix every card of a game."""

    seed: str
    cut: str = ""

    @property
    def commitment(self) -> str:
        return digest(self.seed)

    @property
    def key(self) -> str:
        return digest(f"golf-key-1\n{self.seed}\n{self.cut}")

    def shuffle(self, hole: int, round_: int, cards: Sequence[Card]) -> list[Card]:
        return list(_shuffled(self, hole, round_, tuple(cards)))

    def bot_seed(self, seat: int) -> str:
        """The seed for a bot's own random choices, from which the cards cannot be worked out."""
        return digest(f"golf-bot-1\n{self.key}\n{seat}")[:32]


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def new_seed() -> str:
    return os.urandom(16).hex()


def clean_seed(typed: str) -> str:
    return clean_text(typed, "seed", longest=LONGEST_SEED)


def clean_cut(typed: str) -> str:
    return clean_text(typed, "cut", longest=LONGEST_SEED, shortest=0)


def match_deal(match_seed: str, number: int) -> Deal:
    return Deal(digest(f"golf-match-1\n{match_seed}\n{number}")[:32])


def daily_deal(iso_date: str) -> Deal:
    return Deal(f"daily-{iso_date}")


@lru_cache(maxsize=64)  # a match plays each deal once from every seat
def _shuffled(deal: Deal, hole: int, round_: int, cards: tuple[Card, ...]) -> list[Card]:
    prefix, tickets = sha256(f"{deal.key}\n{hole}\n{round_}\n".encode()), []
    for position in _positions(len(cards)):
        ticket = prefix.copy()
        ticket.update(position)
        tickets.append(ticket.digest())  # raw digests sort in the same order as their hex digits
    return [cards[at] for at in sorted(range(len(cards)), key=tickets.__getitem__)]


@cache
def _positions(count: int) -> list[bytes]:
    return [b"%d" % position for position in range(1, count + 1)]
