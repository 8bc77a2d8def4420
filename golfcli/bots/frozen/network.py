"""A small neural network that predicts the mean and variance of a hole's final margin.

The shipped weights are integers, and every sum stays below 2^53. Double-precision arithmetic
on such numbers is exact in any order, so every machine computes the same moves.
"""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from golfcli.bots.frozen.features import UNIT, Encoder, Features
from golfcli.bots.frozen.positions import Positions
from golfcli.game.presets import PRESETS
from golfcli.game.rules import Rules

Floats: TypeAlias = NDArray[np.floating[Any]]

WEIGHTS = Path(__file__).with_name("weights")
PRECISION = 512
MARGIN_SCALE = 4
VARIANCE_SCALE = 64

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

    def outputs(self, features: Features) -> Floats:
        first = features.dense.astype(self.dense.dtype) @ self.dense
        first += self.sparse.take(features.sparse.T, axis=0).sum(axis=0)
        np.maximum(first, 0, out=first)
        second = np.maximum(first @ self.hidden + self.hidden_bias, 0)
        outputs: Floats = second @ self.output + self.output_bias
        return outputs


class Network(NamedTuple):
    encoder: Encoder
    layers: Layers
    output_scale: float
    """The output that stands for 1."""
    hole_variance: float
    """The variance of a whole hole's margin, as measured in training."""

    def predict(self, features: Features) -> tuple[Floats, Floats]:
        """Return the mean and variance of the hole's final margin, in points, by position."""
        output = self.layers.outputs(features)
        mean = features.margin / UNIT + output[:, 0] * (MARGIN_SCALE / self.output_scale)
        return mean, output[:, 1] * (VARIANCE_SCALE / self.output_scale)

    @classmethod
    def load(cls, path: Path, rules: Rules, players: int) -> Self:
        """Read a network from a file of integer weights."""
        # Each layer multiplies the scale by `PRECISION`, so its bias has to be scaled to match.
        scales = (UNIT, 1, 1, UNIT * PRECISION, 1, UNIT * PRECISION**2)
        with np.load(path, allow_pickle=False) as stored:
            arrays = [stored[name].astype(np.float64) for name in Layers._fields]
            hole_variance = float(stored["hole_variance"])
        layers = Layers(*(array * scale for array, scale in zip(arrays, scales, strict=True)))
        return cls(Encoder(Positions(rules, players)), layers, UNIT * PRECISION**3, hole_variance)


@lru_cache(maxsize=16)
def network_for(rules: Rules, players: int) -> Network | None:
    """Return the network that was trained for this table, if there is one."""
    for name, preset in PRESETS.items():
        path = WEIGHTS / f"{name}-{players}.npz"
        if rules.differences(preset).keys() <= _IRRELEVANT_SETTINGS and path.exists():
            return Network.load(path, preset, players)
    return None
