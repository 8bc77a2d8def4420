"""A small neural network that predicts how a hole will end after each move.

The shipped weights and the inputs are whole multiples of a power of two, and small. Sums of such
numbers are exact in double precision in any order, so every machine computes the same moves.
"""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from golfcli.bots.master.columns import Array
from golfcli.bots.master.features import Features

WEIGHTS = Path(__file__).with_name("weights")
PRECISION = 2048
SCALES = np.array([8, 256, 32], np.float32)
"""What an output of 1 stands for: in the margin, in its variance, and in the seat's own score."""
PATIENCE = 30
"""After this many rounds a move that brings the end nearer earns a bonus, so every hole ends."""


class Network(NamedTuple):
    view: Array
    move: Array
    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array

    def activations(self, from_views: Array, moves: Array) -> tuple[Array, Array]:
        first = moves @ self.move
        first += from_views
        np.maximum(first, 0, out=first)
        second = first @ self.hidden
        second += self.hidden_bias
        np.maximum(second, 0, out=second)
        return first, second

    def predict(self, features: Features) -> Array:
        """Return, by move, the hole's final margin, its variance, and the seat's own score."""
        from_views = (features.views @ self.view)[features.view_of]
        second = self.activations(from_views, features.moves)[1]
        second = np.rint(second * 2**16) / 2**16  # or the last sum would need too many digits
        predicted: Array = (second @ self.output + self.output_bias) * SCALES
        predicted[:, 0] += features.margin
        return predicted

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as stored:
            return cls(*(stored[name] / PRECISION for name in cls._fields))


def impatience(features: Features) -> Array:
    """Return the bonus of each move, in points."""
    bonus: Array = np.maximum(features.overdue - PATIENCE, 0) / 4
    return bonus
