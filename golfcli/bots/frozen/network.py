"""A small neural network that predicts the mean and variance of a hole's final margin.

The shipped weights are integers, and every sum stays below 2^53. Double-precision arithmetic
on such numbers is exact in any order, so every machine computes the same moves.
"""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from golfcli.bots.frozen.features import UNIT, Encoder
from golfcli.bots.frozen.positions import Positions
from golfcli.game.presets import PRESETS
from golfcli.game.rules import Rules

Floats: TypeAlias = NDArray[np.float64]

WEIGHTS = Path(__file__).with_name("weights")
PRECISION = 512
MARGIN_SCALE = 4
VARIANCE_SCALE = 64
_OUTPUT_SCALE = UNIT * PRECISION**3  # the output that stands for 1

# A network still applies if only these settings differ from those that it was trained with.
_IRRELEVANT_SETTINGS = {
    "holes",
    "turn_limit",
    "max_players",
    "target",
    "first_player",
    "first_turn",
}


class Layers(NamedTuple):
    """The weights: of the sparse and dense inputs, of a hidden layer, and of the two outputs."""

    sparse: Floats
    dense: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats


class Network(NamedTuple):
    encoder: Encoder
    layers: Layers
    hole_variance: float
    """The variance of a whole hole's margin, as measured in training."""

    def predict(self, positions: list[bytes]) -> tuple[Floats, Floats]:
        """Return the mean and variance of the hole's final margin, in points, by position."""
        features, layers = self.encoder.features(positions), self.layers
        first = features.dense.astype(np.float64) @ layers.dense
        first += layers.sparse.take(features.sparse.T, axis=0).sum(axis=0)
        np.maximum(first, 0, out=first)
        second = np.maximum(first @ layers.hidden + layers.hidden_bias, 0)
        output = second @ layers.output + layers.output_bias
        mean = features.margin / UNIT + output[:, 0] * (MARGIN_SCALE / _OUTPUT_SCALE)
        return mean, output[:, 1] * (VARIANCE_SCALE / _OUTPUT_SCALE)

    @classmethod
    def load(cls, path: Path, rules: Rules, players: int) -> Self:
        """Read a network from a file of integer weights."""
        # Each layer multiplies the scale by `PRECISION`, so its bias has to be scaled to match.
        scales = (UNIT, 1, 1, UNIT * PRECISION, 1, UNIT * PRECISION**2)
        with np.load(path, allow_pickle=False) as stored:
            arrays = [stored[name].astype(np.float64) for name in Layers._fields]
            hole_variance = float(stored["hole_variance"])
        layers = Layers(*(array * scale for array, scale in zip(arrays, scales, strict=True)))
        return cls(Encoder(Positions(rules, players)), layers, hole_variance)


@lru_cache(maxsize=16)
def network_for(rules: Rules, players: int) -> Network | None:
    """Return the network that was trained for this table, if there is one."""
    for name, preset in PRESETS.items():
        path = WEIGHTS / f"{name}-{players}.npz"
        if rules.differences(preset).keys() <= _IRRELEVANT_SETTINGS and path.exists():
            return Network.load(path, preset, players)
    return None
