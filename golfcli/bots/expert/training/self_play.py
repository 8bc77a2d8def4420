"""Q(lambda) on many holes of the real engine at once, so that the network works in batches.

The reward is the hole's margin over the rivals. That, and not the player's own score, is what
teaches it when to go out and what not to discard.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

import numpy as np

from golfcli.bots.base import Bot
from golfcli.bots.expert.features import UNIT
from golfcli.bots.expert.training.learner import Learner
from golfcli.game.deal import Deal
from golfcli.game.hole import Hole
from golfcli.game.standings import margins

TABLES = 384
TRACE = 0.6
EXPLORATION = 0.03
NOISE = 0.15  # in points: near-best moves are tried often, since they are the ones to tell apart
FIRST_RATE, LAST_RATE = 1.5e-3, 1e-5
TURN_LIMIT = 25  # an untrained network may never go out


class _Step(NamedTuple):
    """One choice. Margins are those of its chain's seat; `sign` makes them the chooser's."""

    position: bytes
    sign: int
    chosen: float
    best: float
    best_variance: float


@dataclass
class _Table:
    hole: Hole
    rival_seat: int | None
    chains: dict[int, list[_Step]] = field(default_factory=lambda: defaultdict(list))


class SelfPlay:
    """A learner plays itself, or in a two-player game a fixed rival."""

    def __init__(self, learner: Learner, seed: str, rival: Bot | None = None) -> None:
        self._learner, self._seed, self._rival = learner, seed, rival
        self._encoder, self._positions = learner.encoder, learner.encoder.positions
        self._rules = replace(self._positions.rules, turn_limit=TURN_LIMIT)
        self._random = np.random.default_rng(list(seed.encode()))
        self._all_public = self._rules.swapped_in == "up"
        # Two players who see the same cards can each learn from the other's very next choice.
        self._one_chain = self._all_public and self._positions.players == 2

    def run(self, holes: int) -> Iterator[int]:
        """Play and learn, yielding the number of holes done as it grows."""
        waiting = map(self._new_table, count())
        tables = [next(waiting) for _ in range(TABLES)]
        done = 0
        while done < holes:
            self._move_at_each(tables)
            for index, table in enumerate(tables):
                self._let_rival_move(table)
                if table.hole.result:
                    for seat, steps in table.chains.items():
                        self._remember_targets(steps, *self._final_margins(table.hole, seat))
                    tables[index] = next(waiting)
                    done += 1
            self._learner.learn(LAST_RATE + FIRST_RATE * max(1 - done / holes, 0) ** 1.5)
            yield done

    def _new_table(self, number: int) -> _Table:
        deal = Deal(f"training {self._seed} {number}")
        hole = Hole(self._rules, 1, 1, (0,) * self._positions.players, deal.shuffle)
        table = _Table(hole, number % 2 + 1 if self._rival else None)
        self._let_rival_move(table)
        return table

    def _let_rival_move(self, table: _Table) -> None:
        hole = table.hole
        if self._rival and hole.seat == table.rival_seat:
            self._rival.start_game(self._rules, 2, hole.seat, self._seed)
            while hole.legal and hole.seat == table.rival_seat:
                hole.play(self._rival.choose(hole.view(hole.seat)))

    def _move_at_each(self, tables: list[_Table]) -> None:
        all_plans = [self._positions.plans(table.hole.view(table.hole.seat)) for table in tables]
        packed = self._encoder.unpack([one for plans in all_plans for one in plans.positions])
        mean_array, variance_array = self._learner.network.predict(self._encoder.features(packed))
        noisy = (mean_array + NOISE * self._random.gumbel(size=len(packed))).tolist()
        means, variances = mean_array.tolist(), variance_array.tolist()
        chances = self._random.random(len(tables)).tolist()

        end = 0
        for table, plans, chance in zip(tables, all_plans, chances, strict=True):
            start, end = end, end + len(plans.moves)
            best = means.index(max(means[start:end]), start)
            if chance < EXPLORATION:
                chosen = start + int(chance / EXPLORATION * len(plans.moves))
            else:
                chosen = noisy.index(max(noisy[start:end]), start)
            chain = 1 if self._one_chain else table.hole.seat
            sign = 1 if table.hole.seat == chain else -1
            values = sign * means[chosen], sign * means[best], variances[best]
            table.chains[chain].append(_Step(plans.positions[chosen - start], sign, *values))
            for move in plans.moves[chosen - start]:
                table.hole.play(move)

    def _final_margins(self, hole: Hole, seat: int) -> tuple[float, float]:
        """Return the margin to learn from, and the real one."""
        assert hole.result is not None
        margin = margins(hole.result.scores)[seat - 1]
        self._learner.note_margin(margin)
        if not self._all_public:
            return margin, margin
        # The luck of turning the last cards up teaches nothing, so it is averaged away.
        packed = self._encoder.unpack([self._positions.current(hole.view(seat))])
        return int(self._encoder.features(packed).margin[0]) / UNIT, margin

    def _remember_targets(self, steps: list[_Step], mean: float, real_margin: float) -> None:
        """Compute each step's target from the next step's, going backwards, and store them."""
        best, variance, targets = real_margin, 0.0, []
        for step in reversed(steps):
            targets.append((step.sign * mean, (best - step.chosen) ** 2 + variance))
            mean = step.best + TRACE * (mean - step.chosen)
            best, variance = step.best, step.best_variance
        positions = [step.position for step in reversed(steps)]
        self._learner.remember(self._encoder.unpack(positions), targets)
