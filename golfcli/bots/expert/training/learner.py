"""A network in training: floating-point weights, fitted to recent targets with Adam."""

from pathlib import Path
from typing import Any

import numpy as np

from golfcli.bots.expert.features import UNIT, Encoder, Packed
from golfcli.bots.expert.network import (
    MARGIN_SCALE,
    PRECISION,
    VARIANCE_SCALE,
    Floats,
    Layers,
    Network,
)

MEMORY = 200_000
BATCH = 1024
VARIANCE_WEIGHT = 0.1  # the margin decides most moves, so it gets most of the network


class Learner:
    def __init__(self, encoder: Encoder, widths: tuple[int, int], random: np.random.Generator):
        first, second = widths
        self.encoder = encoder
        self._hole_variance = 100.0
        self._random = random
        self._weights = Layers(
            sparse=self._noise(0.07, encoder.sparse_size, first),
            dense=self._noise(0.12, encoder.dense_size, first),
            hidden=self._noise(first**-0.5, first, second),
            hidden_bias=self._noise(0, second),
            output=self._noise(0.02, second, 2),
            output_bias=self._noise(0, 2),
        )
        self._momentum = [np.zeros_like(layer) for layer in self._weights]
        self._mean_squares = [np.zeros_like(layer) for layer in self._weights]
        self._positions = np.zeros((MEMORY, encoder.positions.size), np.uint8)
        self._targets = np.zeros((MEMORY, 2), np.float32)
        self._remembered = 0

    @property
    def network(self) -> Network:
        layers = self._weights._replace(dense=self._weights.dense / UNIT)
        return Network(self.encoder, layers, 1, self._hole_variance)

    def note_margin(self, margin: float) -> None:
        self._hole_variance += (margin * margin - self._hole_variance) / 5000

    def remember(self, positions: Packed, targets: list[tuple[float, float]]) -> None:
        """Add positions to the replay memory, each with its target mean and variance."""
        places = np.arange(self._remembered, self._remembered + len(targets)) % MEMORY
        self._positions[places], self._targets[places] = positions, targets
        self._remembered += len(targets)

    def learn(self, rate: float) -> None:
        if self._remembered < BATCH:
            return
        batch = self._random.integers(min(self._remembered, MEMORY), size=BATCH)
        gradients = self.gradients(self._positions[batch], self._targets[batch])
        for weights, gradient, momentum, mean_square in zip(
            self._weights, gradients, self._momentum, self._mean_squares, strict=True
        ):
            # The tiny terms keep unused weights out of the denormal range, which is very slow.
            momentum += 0.1 * (gradient - momentum + 1e-20)
            mean_square += 0.005 * (gradient * gradient - mean_square + 1e-20)
            weights -= rate * momentum / (np.sqrt(mean_square) + 1e-6)

    def gradients(self, positions: Packed, targets: Floats) -> Layers:
        """Return the gradient of the mean squared error with respect to each weight."""
        features, size = self.encoder.features(positions), len(positions)
        first, second, output = self.network.layers.activations(features)
        error = output.copy()
        error[:, 0] -= (targets[:, 0] - features.margin / UNIT) / MARGIN_SCALE
        error[:, 1] = (error[:, 1] - targets[:, 1] / VARIANCE_SCALE) * VARIANCE_WEIGHT
        error /= size
        second_error = (error @ self._weights.output.T) * (second > 0)
        first_error = (second_error @ self._weights.hidden.T) * (first > 0)
        sparse = np.zeros((size, self.encoder.sparse_size), np.float32)
        for index in features.sparse.T:
            sparse[np.arange(size), index] += 1
        return Layers(
            sparse=sparse.T @ first_error,
            dense=features.dense.astype(np.float32).T @ first_error / UNIT,
            hidden=first.T @ second_error,
            hidden_bias=second_error.sum(axis=0),
            output=second.T @ error,
            output_bias=error.sum(axis=0),
        )

    def save(self, path: Path) -> None:
        """Write the weights as the integers that `Network.load` reads."""
        arrays: dict[str, Any] = {"hole_variance": round(self._hole_variance)}
        for name, layer in self._weights._asdict().items():
            arrays[name] = np.rint(layer * PRECISION).astype(np.int16)
        # An input that was never on still has its random weights, which would not compress.
        arrays["sparse"][self._mean_squares[0].max(axis=1) < 2e-20] = 0
        np.savez_compressed(path, **arrays)

    def _noise(self, size: float, *shape: int) -> Floats:
        return (size * self._random.standard_normal(shape)).astype(np.float32)
