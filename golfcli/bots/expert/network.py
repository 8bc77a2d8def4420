"""A small network that says how a hole will end: with what margin, and how surely.

The shipped weights are whole numbers, and every sum stays below 2^53. Double-precision arithmetic
on such numbers is exact in any order, so every machine computes the same moves.
"""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from golfcli.bots.expert.features import UNIT, Encoder, Features
from golfcli.bots.expert.positions import Positions
from golfcli.game.presets import PRESETS
from golfcli.game.rules import Rules

Floats: TypeAlias = NDArray[np.floating[Any]]

WEIGHTS = Path(__file__).with_name("weights")
PRECISION = 512
MARGIN_SCALE = 4
VARIANCE_SCALE = 64

_SETTINGS_THAT_CHANGE_NO_HOLE = {"holes", "turn_limit", "max_players", "target", "first_player"}


class Layers(NamedTuple):
    """A row for each fact and for each amount, then a hidden layer, then the two outputs."""

    facts: Floats
    amounts: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def activations(self, features: Features) -> tuple[Floats, Floats, Floats]:
        first = features.amounts.astype(self.amounts.dtype) @ self.amounts
        first += self.facts.take(features.facts.T, axis=0).sum(axis=0)
        np.maximum(first, 0, out=first)
        second = np.maximum(first @ self.hidden + self.hidden_bias, 0)
        return first, second, second @ self.output + self.output_bias


class Network(NamedTuple):
    encoder: Encoder
    layers: Layers
    one: float
    """The output that stands for 1."""
    hole_variance: float
    """Of a whole hole's margin, as met in training."""

    def outlook(self, features: Features) -> tuple[Floats, Floats]:
        """For each position, the mean and the variance of the hole's final margin, in points."""
        output = self.layers.activations(features)[2]
        mean = features.margin / UNIT + output[:, 0] * (MARGIN_SCALE / self.one)
        return mean, output[:, 1] * (VARIANCE_SCALE / self.one)

    @classmethod
    def load(cls, path: Path, rules: Rules, players: int) -> Self:
        """Each layer multiplies the scale by `PRECISION`, so each bias is raised to meet it."""
        scales = (UNIT, 1, 1, UNIT * PRECISION, 1, UNIT * PRECISION**2)
        with np.load(path, allow_pickle=False) as stored:
            arrays = [stored[name].astype(np.float64) for name in Layers._fields]
            hole_variance = float(stored["hole_variance"])
        layers = Layers(*(array * scale for array, scale in zip(arrays, scales, strict=True)))
        return cls(Encoder(Positions(rules, players)), layers, UNIT * PRECISION**3, hole_variance)


def weights_file(preset: str, players: int, folder: Path = WEIGHTS) -> Path:
    return folder / f"{preset}-{players}.npz"


@lru_cache(maxsize=16)
def network_for(rules: Rules, players: int, folder: Path = WEIGHTS) -> Network | None:
    """The network that was trained for this table, if there is one."""
    for name, preset in PRESETS.items():
        path = weights_file(name, players, folder)
        if rules.differences(preset).keys() <= _SETTINGS_THAT_CHANGE_NO_HOLE and path.exists():
            return Network.load(path, preset, players)
    return None
