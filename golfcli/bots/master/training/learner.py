"""A network in training: floating-point weights, fitted to recent targets with Adam."""

import numpy as np

from golfcli.bots.master.columns import Array
from golfcli.bots.master.features import Features
from golfcli.bots.master.network import SCALES, Network

WIDTHS = 160, 64
MEMORY = 250_000
BATCH = 512
_IMPORTANCE = np.array([1, 0.05, 0.1], np.float32)  # the margin decides most moves


def untrained(example: Features, random: np.random.Generator) -> Network:
    first, second = WIDTHS
    return Network(
        view=random.normal(0, 0.05, (example.views.shape[1], first)),
        move=random.normal(0, 0.12, (example.moves.shape[1], first)),
        hidden=random.normal(0, first**-0.5, (first, second)),
        hidden_bias=np.zeros(second),
        output=random.normal(0, 0.02, (second, len(SCALES))),
        output_bias=np.zeros(len(SCALES)),
    )


def widened(network: Network, random: np.random.Generator) -> Network:
    """Return a network with twice the units, whose new ones do not yet change its predictions."""
    first, second = network.hidden.shape
    new_second = random.normal(0, (2 * first) ** -0.5, (2 * first, second))
    return Network(
        view=np.hstack([network.view, random.normal(0, 0.05, network.view.shape)]),
        move=np.hstack([network.move, random.normal(0, 0.12, network.move.shape)]),
        hidden=np.hstack([np.pad(network.hidden, ((0, first), (0, 0))), new_second]),
        hidden_bias=np.pad(network.hidden_bias, (0, second)),
        output=np.pad(network.output, ((0, second), (0, 0))),
        output_bias=network.output_bias,
    )


class Learner:
    def __init__(self, start: Network, random: np.random.Generator) -> None:
        self._random = random
        self._weights = Network(*(layer.astype(np.float32) for layer in start))
        self.network = Network(*(layer.copy() for layer in self._weights))
        """A running average of the weights, which is steadier than the latest."""
        self._momentum = [np.zeros_like(layer) for layer in self._weights]
        self._mean_squares = [np.zeros_like(layer) for layer in self._weights]
        width = len(start.view) + len(start.move) + len(SCALES)
        self._memory, self._remembered, self._steps = np.zeros((MEMORY, width), np.float32), 0, 0

    def remember(self, rows: Array) -> None:
        """Add rows to the memory: each is a view, a move, and the outputs that they should give."""
        self._memory[np.arange(self._remembered, self._remembered + len(rows)) % MEMORY] = rows
        self._remembered += len(rows)

    def learn(self, rate: float) -> None:
        batch = self._memory[self._random.integers(min(self._remembered, MEMORY), size=BATCH)]
        self._steps += 1
        rate *= min(self._steps / 500, 1)  # the first estimates of the gradients' sizes are low
        layers = self._weights, self.network, self._momentum, self._mean_squares
        for gradient, weights, average, momentum, mean_square in zip(
            gradients(self._weights, batch), *layers, strict=True
        ):
            # The tiny terms keep unused weights out of the denormal range, which is very slow.
            gradient += 1e-12
            momentum += 0.1 * (gradient - momentum)
            mean_square += 0.005 * (gradient * gradient - mean_square)
            weights -= rate * momentum / (np.sqrt(mean_square) + 1e-5)
            if self._steps % 4 == 0:
                average += 0.02 * (weights - average)


def gradients(network: Network, rows: Array) -> Network:
    """Return the gradient of half the mean squared error with respect to each weight."""
    views, moves, targets = np.split(rows, [len(network.view), -len(SCALES)], axis=1)
    first, second = network.activations(views @ network.view, moves)
    error = (second @ network.output + network.output_bias - targets) * _IMPORTANCE / len(rows)
    second_error = (error @ network.output.T) * (second > 0)
    first_error = (second_error @ network.hidden.T) * (first > 0)
    return Network(
        view=views.T @ first_error,
        move=moves.T @ first_error,
        hidden=first.T @ second_error,
        hidden_bias=second_error.sum(axis=0),
        output=second.T @ error,
        output_bias=error.sum(axis=0),
    )
