"""Tables that describe every card, and every column that a seat can see, under one set of rules.

A card is described by its points and never by its name, so a network still applies when a house
rule changes a value. Every entry is a multiple of 1/64, which makes sums exact on every machine.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import pairwise, product
from math import fsum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from golfcli.game.cards import UNSEEN, Card, rank_of
from golfcli.game.rules import Rules
from golfcli.game.scoring import match_rank, score_hand

Array: TypeAlias = NDArray[Any]

EMPTY, HIDDEN, TURNED = range(3)
"""The codes that come before the kinds of card. `TURNED` is a card that is about to be seen."""
KNOTS = (-5, -2, 0, 1, 3, 5, 7, 10, 13, 25)
"""Points are shown to a network as a blend of the two nearest of these."""


def rounded(values: ArrayLike) -> Array:
    result: Array = np.rint(np.asarray(values, np.float32) * 64) / 64
    return result


def blend(points: int) -> list[float]:
    """Return the share of each knot in these points."""
    above = [min(max((points - low) / (high - low), 0), 1) for low, high in pairwise(KNOTS)]
    return [more - less for more, less in pairwise([1, *above, 0])]


class Columns:
    """Arrays by a card's code, and arrays by a column's number, whose digits are its codes.

    Where columns cannot match, each card is a column of its own.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, kinds = rules, rules.kinds
        self._kinds = dict(enumerate(kinds, TURNED + 1))
        self.codes = codes = TURNED + 1 + len(kinds)
        self.height = height = rules.rows if rules.columns_match else 1
        code_of = {kind: code for code, kind in self._kinds.items()}
        self.code: dict[Card | None, int] = {None: EMPTY, UNSEEN: HIDDEN}
        self.code |= {card: code_of.get(kind, HIDDEN) for card, kind in rules.kind_of.items()}
        self.pack = np.bincount([self.code[card] for card in rules.pack], minlength=codes)
        self.mean = sum(rules.points[card] for card in rules.pack) / len(rules.pack)
        self.points = rounded([0, self.mean, self.mean, *(rules.points[kind] for kind in kinds)])
        self.looks = np.zeros((codes, len(KNOTS) + 1), np.float32)
        """A card's blend of knots, and last, whether it is unseen."""
        self.looks[[HIDDEN, TURNED], -1] = 1
        self.looks[TURNED + 1 :, :-1] = rounded([blend(rules.points[kind]) for kind in kinds])
        ranks = np.array(["", "", "", *map(rank_of, kinds)])
        self.same_rank = ((ranks[:, None] == ranks) & (ranks != "")).astype(np.float32)

        self._row = cache(self._describe)
        every = [tuple(sorted(column)) for column in product(range(codes), repeat=height)]
        rows = {column: at for at, column in enumerate(dict.fromkeys(every))}
        table = rounded([self._row(column) for column in rows])[[rows[column] for column in every]]
        score, is_match = table[:, 0], table[:, -codes:].sum(axis=1) > 0
        digits, numbers = codes ** np.arange(height), np.arange(len(every))[:, None]
        cards = numbers // digits % codes
        swapped = (numbers - cards * digits)[..., None] + digits[:, None] * np.arange(codes)
        can_swap = (cards != EMPTY)[..., None] & (self.pack > 0)
        self.gain = np.where(can_swap, score[:, None, None] - score[swapped], np.float32(-99))
        """By column, row and code: how much lower the column would score with that card there."""
        self.best_gain = np.maximum(self.gain.max(axis=1), 0)
        completes = (is_match[swapped] & can_swap).any(axis=1) & ~is_match[:, None]
        self.table = np.hstack([table, completes], dtype=np.float32)
        """What `_describe` gives, then by code, whether that card would complete a match."""

    def coded(self, cards: Iterable[Card | None]) -> Array:
        return np.frombuffer(bytes(map(self.code.__getitem__, cards)), np.uint8).astype(np.intp)

    def numbers(self, grids: Array) -> Array:
        """Return the number of each column in these grids of codes."""
        rows = grids.reshape(*grids.shape[:-1], self.height, -1)
        numbers: Array = rows[..., 0, :].copy()
        for row in range(1, self.height):
            numbers += rows[..., row, :] * self.codes**row
        return numbers

    def _describe(self, column: tuple[int, ...]) -> Array:
        """Return a column's expected score, its numbers of cards, of hidden cards and of turned
        cards, and its shape; then by code, its unmatched cards and the rank of its match."""
        if TURNED in column:
            row = self._averaged(column, TURNED)
            row[3], row[-self.codes :] = column.count(TURNED), 0
            return row
        rules, hidden = self.rules, column.count(HIDDEN)
        cards = [self._kinds[code] for code in column if code > TURNED]
        rank = match_rank(rules, cards) if len(cards) == self.height else None
        roles, sort = np.zeros((5, len(KNOTS))), np.zeros(6)
        loose, matched = np.zeros(self.codes), np.zeros(self.codes)
        if rank is not None:
            matched[next(code for code in column if rank_of(self._kinds[code]) == rank)] = 1
        copies = Counter(map(rank_of, cards))
        for at, card in enumerate(sorted(cards, key=rules.points.__getitem__, reverse=True)):
            if rank is None:
                role = (0 if hidden else 1 + bool(at)) if copies[rank_of(card)] == 1 else 3
                roles[role + (role == 3 and not hidden)] += self.looks[self.code[card], :-1]
                loose[self.code[card]] += 1
        sort[5 if rank or not any(column) else min(hidden, 4)] = self.height > 1
        if hidden:
            score = self._averaged(column, HIDDEN)[0]
        else:
            layout: list[Card | None] = [None] * rules.slots
            layout[: len(cards) * rules.columns : rules.columns] = cards
            score = score_hand(rules, layout).score
        counts = score, len(cards) + hidden, hidden, 0
        return np.concatenate([counts, roles.ravel(), sort, loose, matched])

    def _averaged(self, column: tuple[int, ...], code: int) -> Array:
        """Return the column's average row, with a card from the pack in place of this code."""
        at = column.index(code)
        rest = column[:at] + column[at + 1 :]
        rows = [self._row(tuple(sorted((*rest, kind)))) * self.pack[kind] for kind in self._kinds]
        return np.array(
            [fsum(terms) / len(self.rules.pack) for terms in np.transpose(rows).tolist()]
        )
