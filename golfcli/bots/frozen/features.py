"""Turns packed positions into a network's inputs, all of which are integers."""

from itertools import combinations, product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from golfcli.bots.frozen.positions import ROUNDS, STAGES, Positions
from golfcli.game.cards import Card
from golfcli.game.scoring import score_hand

Integers: TypeAlias = NDArray[np.int64]

UNIT = 128
"""One point, in the integer inputs. Dense inputs are scaled to about this size."""

_sum = np.add.reduce


class Features(NamedTuple):
    sparse: Integers
    """For each position, the indices of the yes-or-no inputs that are on: the pairs of cards in
    each column, the top discard, the round, who closed, and how many cards are face down."""
    dense: Integers
    """The chance of each rank, and each seat's expected score and gain from the next card."""
    margin: Integers
    """The opponents' expected score minus the seat's, if the hole were scored now."""


class Encoder:
    """Computes `Features` for one rule set and table size, mostly from lookup tables."""

    def __init__(self, positions: Positions) -> None:
        self.positions = positions
        rules, players, symbols = positions.rules, positions.players, positions.symbols
        self._ranks = ranks = len(positions.ranks)
        self._cards = players * rules.slots
        self._margin_weights = np.array([1 - players] + [1] * (players - 1))

        # A column's symbols are the digits of its index into the lookup tables.
        row_weights = symbols ** np.arange(rules.rows)[::-1, None]
        self._numbering = np.kron(np.eye(players), np.kron(row_weights, np.eye(rules.columns)))
        self._numbering = self._numbering.astype(np.int64)
        columns = np.indices((symbols,) * rules.rows).reshape(rules.rows, -1)
        self._pairs = _unordered_pairs(columns)
        self._scores, self._gains = self._score_and_gain_tables(columns)

        # Each seat has its own sparse inputs for pairs. Each stage has its own for the top
        # discard, the round, the closer and the numbers of face-down cards.
        pairs = symbols * (symbols + 1) // 2
        sides = np.repeat(pairs * np.arange(players), rules.columns * self._pairs.shape[1])
        sizes = (symbols, ROUNDS, players, (rules.slots + 1) ** 2)
        starts = players * pairs + np.cumsum((0, *sizes[:-1]))
        self._sparse_starts = np.array(
            [[*sides, *(starts + stage * sum(sizes))] for stage in range(STAGES)]
        )

        # For each group of dense inputs, in the order of `features`: how many there are, and the
        # shift and offset that bring them near to zero, within about a `UNIT`.
        counts, shifts, offsets = zip(
            (ranks, 6, UNIT // 2),
            (players * ranks, 0, 0),
            (players, 1, 0),
            (players, 0, 0),
            (players, 4, UNIT),
            (players, 0, UNIT // 2),
            (1, 3, 0),
            (1, 0, UNIT),
            strict=True,
        )
        self._shifts, self._offsets = np.repeat(shifts, counts), np.repeat(offsets, counts)
        unseen = np.arange(sum(positions.copies) + 1)
        self._shares = unseen * (3 * UNIT) // unseen[-1]

    def features(self, packed: list[bytes]) -> Features:
        """Return the inputs for these positions. Its speed depends on the number of NumPy calls."""
        rules, ranks, cards, size = self.positions.rules, self._ranks, self._cards, len(packed)
        wide = np.frombuffer(b"".join(packed), np.uint8).reshape(size, -1).astype(np.int64)
        columns = (wide[:, :cards] @ self._numbering).reshape(size, -1, rules.columns)
        top, counts = wide[:, cards : cards + 1], wide[:, cards + 4 :]
        unseen = _sum(counts, axis=1, keepdims=True)
        chances = ((counts << 16) // np.maximum(unseen, 1))[:, None, :]

        summed = _sum(self._scores.take(columns, axis=0), axis=2)  # by position, side and rank
        gains = np.maximum.reduce(self._gains.take(columns, axis=0), axis=2)
        hidden = summed[:, :, ranks]
        scores = _sum(summed[:, :, :ranks] * chances, axis=2) >> 16
        likely_gains = gains[:, :, :ranks] * chances >> 13
        margin = scores @ self._margin_weights // (self.positions.players - 1)

        fewest_hidden = np.minimum.reduce(hidden[:, 1:], axis=1, keepdims=True)
        sparse = (
            self._pairs.take(columns, axis=0).reshape(size, -1),
            top,
            wide[:, cards + 2 : cards + 4],
            hidden[:, :1] * (rules.slots + 1) + fewest_hidden,
        )
        dense = (
            chances[:, 0],
            likely_gains.reshape(size, -1),
            _sum(likely_gains, axis=2),
            gains[np.arange(size), :, top[:, 0]],
            scores,
            hidden << 5,
            margin[:, None],
            self._shares.take(unseen),
        )
        return Features(
            np.concatenate(sparse, axis=1) + self._sparse_starts.take(wide[:, cards + 1], axis=0),
            (np.concatenate(dense, axis=1) >> self._shifts) - self._offsets,
            margin,
        )

    def _score_and_gain_tables(self, columns: Integers) -> tuple[Integers, Integers]:
        """Return two tables with a row for each possible column.

        The first has the column's score if a hidden card is each rank in turn, followed by the
        number of hidden cards. The second has how much each symbol would lower the score.
        """
        positions, ranks, mean = self.positions, self._ranks, self._mean_scores()
        own = mean[tuple(columns)][:, None]
        scores = np.repeat(own, ranks + 1, axis=1)
        gains = np.zeros((len(own), positions.symbols), np.int64)
        for row, symbol in enumerate(columns):
            others = tuple(np.delete(columns, row, axis=0))
            swapped = np.moveaxis(mean, row, -1)[others][:, :ranks]
            scores[symbol >= positions.hidden, :ranks] = swapped[symbol >= positions.hidden]
            gains[:, :ranks] = np.maximum(gains[:, :ranks], (own - swapped) >> 3)
        scores[:, ranks] = (columns == positions.hidden).sum(axis=0)
        gains[(columns == positions.empty).any(axis=0)] = 0
        return scores, gains

    def _mean_scores(self) -> Integers:
        """Return each column's mean score, with its hidden cards drawn from the whole deck."""
        rules, copies = self.positions.rules, np.array([*self.positions.copies, 0])
        layout: list[Card | None] = [None] * rules.slots
        known = []
        for column in product((*self.positions.ranks, None), repeat=rules.rows):
            layout[:: rules.columns] = column
            known.append(UNIT * score_hand(rules, layout).score)
        scores: Integers = np.array(known, np.int64).reshape((len(copies),) * rules.rows)
        for row in range(rules.rows):
            hidden = np.expand_dims(np.moveaxis(scores, row, -1) @ copies // copies.sum(), row)
            scores = np.concatenate((scores, hidden, hidden), axis=row)
        return scores


def _unordered_pairs(columns: Integers) -> Integers:
    """Return, for each column, an index for each pair of its symbols, ignoring their order."""
    ends = [(np.minimum(*two), np.maximum(*two)) for two in combinations(columns, 2)]
    return np.stack([high * (high + 1) // 2 + low for low, high in ends], axis=1)
