"""Rollouts: playing a position to the end of its hole many times, to see how each move does."""

from collections.abc import Iterable, Sequence
from random import Random

from golfcli.bots.expert.bot import Evaluator
from golfcli.bots.expert.network import one_thread
from golfcli.bots.master.bot import MASTER
from golfcli.game.hole import Hole, View
from golfcli.game.moves import Move
from golfcli.game.standings import margins

_BATCH = 64
"""How many holes are played in step, so that a network can value their positions together."""


def rollouts(
    view: View,
    moves: Sequence[Move],
    seed: str,
    numbers: Iterable[int],
    evaluator: Evaluator = MASTER,
) -> dict[Move, list[float]]:
    """Return, for each move, the seat's final margin in each of these numbered rollouts.

    A rollout's unseen cards depend only on the seed and its number, and are the same for every
    move. So compare moves rollout by rollout, and split the numbers among processes freely.

    Unseen cards are dealt uniformly. Where cards are swapped in face down, this underrates a rival
    who has been keeping the good ones.
    """
    samples = [view.sample(Random(f"{seed} {number}")) for number in numbers]
    return {move: margins_after(move, samples, evaluator) for move in moves}


def margins_after(move: Move, holes: Sequence[Hole], evaluator: Evaluator) -> list[float]:
    """Return the mover's final margin in a copy of each hole, played out from this move.

    The holes must be samples of one position.
    """
    copies = [hole.copy() for hole in holes]
    for hole in copies:
        hole.play(move)
    with one_thread():
        for start in range(0, len(copies), _BATCH):
            _play_out(copies[start : start + _BATCH], evaluator)
    results = [hole.result for hole in copies if hole.result]
    return [margins(result.scores)[holes[0].seat - 1] for result in results]


def _play_out(holes: Sequence[Hole], evaluator: Evaluator) -> None:
    """Play each hole to its end, with every seat going for the best margin in that hole."""
    while holes := [hole for hole in holes if hole.result is None]:
        views = [hole.view(hole.seat) for hole in holes]
        for hole, values in zip(holes, evaluator.plan_values(views, to_win=False), strict=True):
            for move in max(values, key=values.__getitem__):
                hole.play(move)
