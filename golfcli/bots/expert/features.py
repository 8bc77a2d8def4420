"""What a network is told about a position. Every input is a whole number."""

from itertools import combinations, product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from golfcli.bots.expert.positions import ROUNDS, STAGES, Positions
from golfcli.game.cards import Card
from golfcli.game.scoring import score_hand

Whole: TypeAlias = NDArray[np.int64]
Packed: TypeAlias = NDArray[np.uint8]

UNIT = 128
"""The size of an ordinary amount, and the number of parts in a point."""


class Features(NamedTuple):
    facts: Whole
    """For each position, the numbers of the facts that hold: each column as unordered pairs, the
    discard, the round, who closed, and how many cards are face down."""
    amounts: Whole
    """The unseen ranks, and each side's expected score and gains from the next card."""
    margin: Whole
    """The rivals' expected score less the seat's own, if the hole were scored now."""


class Encoder:
    def __init__(self, positions: Positions) -> None:
        self.positions = positions
        rules, players, symbols = positions.rules, positions.players, positions.symbols
        self._ranks = ranks = len(positions.ranks)
        self._cards = players * rules.slots
        self._row_weights = symbols ** np.arange(rules.rows)[::-1]
        self._margin_weights = np.array([1 - players] + [1] * (players - 1))

        columns = np.indices((symbols,) * rules.rows).reshape(rules.rows, -1)
        pairs = symbols * (symbols + 1) // 2
        self._pairs = _unordered_pairs(columns)
        self._sides = (pairs * np.arange(players))[:, None, None]
        self._scores, self._gains = self._score_and_gain_tables(columns)

        # Each stage has its own facts for the top discard, the round, the closer and the race.
        sizes = (symbols, 0, ROUNDS, players, (rules.slots + 1) ** 2)
        self._starts = players * pairs + np.cumsum((0, *sizes[:-1]))
        self._per_stage = sum(sizes)
        self.facts = players * pairs + STAGES * self._per_stage
        self.amounts = (players + 1) * ranks + 4 * players + 2

    def unpack(self, positions: list[bytes]) -> Packed:
        return np.frombuffer(b"".join(positions), np.uint8).reshape(-1, self.positions.size)

    def features(self, packed: Packed) -> Features:
        rules, ranks, cards, size = self.positions.rules, self._ranks, self._cards, len(packed)
        wide = packed.astype(np.int64)
        grids = wide[:, :cards].reshape(size, -1, rules.rows, rules.columns)
        columns = self._row_weights @ grids  # by position, side and column
        counts = wide[:, cards + 4 :]
        unseen = counts.sum(axis=1, keepdims=True)
        chances = (counts << 16) // np.maximum(unseen, 1)

        summed = self._scores.take(columns, axis=0).sum(axis=2)
        gains = self._gains.take(columns, axis=0).max(axis=2)
        hidden = summed[:, :, ranks]
        scores = (summed[:, :, :ranks] @ chances[:, :, None])[:, :, 0] >> 16
        likely_gains = gains[:, :, :ranks] * chances[:, None, :] >> 13
        margin = scores @ self._margin_weights // (self.positions.players - 1)

        race = hidden[:, :1] * (rules.slots + 1) + hidden[:, 1:].min(axis=1, keepdims=True)
        state = np.concatenate((wide[:, cards : cards + 4], race), axis=1)
        stage = state[:, 1:2] * self._per_stage
        state += self._starts + stage
        pairs = (self._pairs.take(columns, axis=0) + self._sides).reshape(size, -1)
        amounts = (
            (chances >> 6) - UNIT // 2,
            likely_gains.reshape(size, -1),
            likely_gains.sum(axis=2) >> 1,
            gains[np.arange(size), :, wide[:, cards]],
            (scores >> 4) - UNIT,
            (hidden << 5) - UNIT // 2,
            margin[:, None] >> 3,
            unseen * (3 * UNIT) // sum(self.positions.copies) - UNIT,
        )
        facts = np.concatenate((pairs, state[:, :1], state[:, 2:]), axis=1)
        return Features(facts, np.concatenate(amounts, axis=1), margin)

    def _score_and_gain_tables(self, columns: Whole) -> tuple[Whole, Whole]:
        """By column: its score if a hidden card is each rank in turn, then how many are hidden;
        and how much each symbol would lower it."""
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

    def _mean_scores(self) -> Whole:
        """By each symbol of a column, its score with hidden cards drawn from the whole deck."""
        rules, copies = self.positions.rules, np.array([*self.positions.copies, 0])
        layout: list[Card | None] = [None] * rules.slots
        known = []
        for column in product((*self.positions.ranks, None), repeat=rules.rows):
            layout[:: rules.columns] = column
            known.append(UNIT * score_hand(rules, layout).score)
        scores: Whole = np.array(known, np.int64).reshape((len(copies),) * rules.rows)
        for row in range(rules.rows):
            hidden = np.expand_dims(np.moveaxis(scores, row, -1) @ copies // copies.sum(), row)
            scores = np.concatenate((scores, hidden, hidden), axis=row)
        return scores


def _unordered_pairs(columns: Whole) -> Whole:
    """By column, a number for each two of its symbols, whichever way round they lie."""
    ends = [(np.minimum(*two), np.maximum(*two)) for two in combinations(columns, 2)]
    return np.stack([high * (high + 1) // 2 + low for low, high in ends], axis=1)
