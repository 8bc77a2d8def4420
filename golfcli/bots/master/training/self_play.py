"""Plays many holes in step through the referee, and works out what each move should have predicted.

A move's target is the value of the best move at the next decision, plus a fading share of the
surprises that came later: the method known as Q(lambda).
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from golfcli.bots.master.columns import Array
from golfcli.bots.master.features import Describer, Features
from golfcli.bots.master.network import SCALES, Network, impatience
from golfcli.game.cards import Card
from golfcli.game.hole import Hole
from golfcli.game.result import score_hole
from golfcli.game.rules import Rules
from golfcli.game.standings import margins

HOLES = 256
FADING = 0.75
TEMPERATURES = (0.03, 0.1, 0.2, 0.5)
"""The noise, in points, that is added to the values of the moves in different holes."""
AT_RANDOM = 0.012
"""The share of moves that are made at random, so that bad moves get true values too."""
ENDINGS = 6
"""A finished hole is scored with this many deals of the cards that nobody saw."""


class Tables:
    """Holes of one size. With a `rival` network, only the first seat learns."""

    def __init__(self, rules: Rules, players: int, seed: str, rival: Network | None = None) -> None:
        self.rules, self.players, self._rival = rules, players, rival
        self._describer, self._cards = Describer(rules), Random(seed)
        self._random = np.random.default_rng(self._cards.getrandbits(64))
        self.holes = [self._deal() for _ in range(HOLES)]

    def features(self) -> Features:
        return self._describer.describe([hole.view(hole.seat) for hole in self.holes])

    def play(self, network: Network, steps: int) -> Array:
        """Make this many moves in every hole, and return rows for the learner's memory."""
        shape = steps, HOLES
        seats, (made, best) = np.zeros(shape, np.intp), np.zeros((2, *shape, len(SCALES)))
        inputs, bases, ends = [], np.zeros(shape), []
        for step in range(steps):
            features = self.features()
            seats[step] = [hole.seat - 1 for hole in self.holes]
            predicted, chosen, greedy = self._choose(network, features, seats[step])
            made[step], best[step] = predicted[chosen], predicted[greedy]
            inputs.append(np.hstack([features.views, features.moves[chosen]]))
            bases[step] = features.margin[chosen]
            ends.append(self._move(chosen, features))
        if not self._rival:
            # Margins add up to zero. Values that promise every seat more would teach it to wait.
            too_hopeful = max(best[..., 0].mean() - 0.1, 0)
            made[..., 0] -= too_hopeful
            best[..., 0] -= too_hopeful
        targets = self._targets(seats, made, best, ends)
        targets[..., 0] -= bases
        wanted = ~np.isnan(targets[..., 0]) & ((seats == 0) | (self._rival is None))
        return np.hstack([np.stack(inputs)[wanted], targets[wanted] / SCALES], dtype=np.float32)

    def play_best(self, network: Network) -> None:
        """Make the best move in every hole."""
        features = self.features()
        values = network.predict(features)[:, 0] + impatience(features)
        self._move(best_rows(values, features.view_of), features)

    def _choose(
        self, network: Network, features: Features, seats: Array
    ) -> tuple[Array, Array, Array]:
        """Return the predictions, and by hole, the row of the move to make and of the best move."""
        predicted, view_of = network.predict(features), features.view_of
        values = predicted[:, 0] + impatience(features)
        heat = np.resize(TEMPERATURES, HOLES) + 999 * (self._random.random(HOLES) < AT_RANDOM)
        noisy = values + heat[view_of] * self._random.gumbel(size=len(values))
        if self._rival:
            theirs = self._rival.predict(features)[:, 0] + impatience(features)
            noisy = np.where(seats[view_of] > 0, theirs, noisy)
        return predicted, best_rows(noisy, view_of), best_rows(values, view_of)

    def _move(self, rows: Array, features: Features) -> dict[int, Array]:
        """Make the moves in these rows. Return each seat's outcome in the holes that end."""
        ended, choices = {}, rows - np.searchsorted(features.view_of, range(HOLES))
        for at, (hole, choice) in enumerate(zip(self.holes, choices.tolist(), strict=True)):
            hole.play(hole.legal[choice])
            if hole.result:
                ended[at], self.holes[at] = self._outcome(hole), self._deal()
        return ended

    def _targets(
        self, seats: Array, made: Array, best: Array, ends: Sequence[dict[int, Array]]
    ) -> Array:
        """Work back from the last step. A move with no later decision in sight gets no target."""
        holes, targets = np.arange(HOLES), np.full(made.shape, np.nan)
        value, target = np.full((2, HOLES, self.players, len(SCALES)), np.nan)
        # Two players who see the same cards can each learn from the other's decisions.
        shared = self.players == 2 and self.rules.swapped_in == "up" and not self._rival
        for step in reversed(range(len(seats))):
            for at, outcome in ends[step].items():
                value[at] = target[at] = outcome
            mover = holes, seats[step]
            targets[step] = target[mover]
            targets[step, :, 1] += (value[mover][:, 0] - made[step, :, 0]) ** 2
            surprise = np.nan_to_num(targets[step] - made[step])
            if not self._rival:  # or else the others would learn to wait for its random mistakes
                gift = (best[step, :, :1] - made[step, :, :1]) / (self.players - 1)
                value[..., 0] -= gift
                target[..., 0] -= gift
            value[mover], target[mover] = best[step], best[step] + FADING * surprise
            for table in (value, target) if shared else ():
                margin, variance, score = table[mover].T
                table[holes, 1 - seats[step]] = np.column_stack([-margin, variance, score + margin])
        return targets

    def _outcome(self, hole: Hole) -> Array:
        """Return by seat the mean margin, its variance and the mean score."""
        result, pools, scores = hole.result, hole.never_seen(), []
        assert result is not None
        layouts = list(map(list, result.layouts))
        for _ in range(ENDINGS if any(pool.spots for pool in pools) else 1):
            for cards, spots in pools:
                dealt = self._cards.sample(cards, len(spots))
                for (owner, slot), card in zip(spots, dealt, strict=True):
                    layouts[owner - 1][slot - 1] = card
            hands = list(map(tuple, layouts))
            scores.append(
                score_hole(self.rules, hands, result.end, result.closed_by, hole.totals).scores
            )
        leads = np.array(list(map(margins, scores)))
        return np.column_stack([leads.mean(axis=0), leads.var(axis=0), np.mean(scores, axis=0)])

    def _deal(self) -> Hole:
        first = self._cards.randint(1, self.players)
        return Hole(self.rules, 1, first, (0,) * self.players, self._shuffle)

    def _shuffle(self, hole: int, round_: int, cards: Sequence[Card]) -> list[Card]:
        return [cards[at] for at in self._random.permutation(len(cards)).tolist()]


def best_rows(values: Array, view_of: Array) -> Array:
    """Return, for each view, the row of its first move of the highest value."""
    starts = np.flatnonzero(np.diff(view_of, prepend=-1))
    rows = np.flatnonzero(values == np.maximum.reduceat(values, starts)[view_of])
    best: Array = rows[np.searchsorted(rows, starts)]
    return best
