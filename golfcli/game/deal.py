"""Turns seeds into shuffled cards, the same way on every machine and in every release."""

import os
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from typing import Final, NamedTuple, TypeAlias

from golfcli.game.cards import UNSEEN, Card
from golfcli.game.text import clean_text

ALGORITHM: Final = "sha256-sort-1"
JOINT_ALGORITHM: Final = "sha256-sort-joint-1"
LONGEST_SEED = 256

Shuffle: TypeAlias = Callable[[int, int, Sequence[Card]], Sequence[Card]]
"""Given a hole, a round (0 for the deal) and cards, returns those cards shuffled, top first."""


class Deal(NamedTuple):
    """A seed and a cut, which together fix every card of a game."""

    seed: str
    cut: str = ""

    @property
    def commitment(self) -> str:
        return digest(self.seed)

    @property
    def key(self) -> str:
        return digest(f"golf-key-1\n{self.seed}\n{self.cut}")

    def shuffle(self, hole: int, round_: int, cards: Sequence[Card]) -> list[Card]:
        return [cards[at] for at in _order(self, hole, round_, len(cards))]

    def order(self, hole: int, round_: int, count: int) -> tuple[int, ...]:
        """Return the index that each card had before the shuffle, top card first."""
        return _order(self, hole, round_, count)

    def bot_seed(self, seat: int) -> str:
        """Return the seed for a bot's own random choices. It gives away nothing about the cards."""
        return digest(f"golf-bot-1\n{self.key}\n{seat}")[:32]


class JointDeal(NamedTuple):
    """The commitments and seeds of the machines in an online game, the host's first.

    A seed is `None` until its machine has revealed it.
    """

    commitments: tuple[str, ...]
    seeds: tuple[str | None, ...]

    def shuffle(self, hole: int, round_: int, cards: Sequence[Card]) -> list[Card]:
        """Shuffle the cards with each seed in turn. If one is missing, every card is unseen."""
        for seed in self.seeds:
            if seed is None:
                return leave_blank(hole, round_, cards)
            cards = Deal(seed).shuffle(hole, round_, cards)
        return list(cards)


def leave_blank(hole: int, round_: int, cards: Sequence[Card]) -> list[Card]:
    """Shuffle so that no card is known until the rules show it."""
    return [UNSEEN] * len(cards)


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
def _order(deal: Deal, hole: int, round_: int, count: int) -> tuple[int, ...]:
    prefix, tickets = sha256(f"{deal.key}\n{hole}\n{round_}\n".encode()), []
    for position in _positions(count):
        ticket = prefix.copy()
        ticket.update(position)
        tickets.append(ticket.digest())  # raw digests sort in the same order as their hex digits
    return tuple(sorted(range(count), key=tickets.__getitem__))


@cache
def _positions(count: int) -> list[bytes]:
    return [b"%d" % position for position in range(1, count + 1)]
