"""Rollouts: playing a position to the end of its hole many times, to see how each move does."""

from collections.abc import Iterable, Sequence
from random import Random

from golfcli.bots.master.values import Values, values_for
from golfcli.game.hole import Hole, View
from golfcli.game.moves import Move
from golfcli.game.standings import margins

_BATCH = 160
"""How many holes are played in step, so that a network can value their positions together."""


def rollouts(
    view: View, moves: Sequence[Move], seed: str, numbers: Iterable[int]
) -> dict[Move, list[float]]:
    """Return, for each move, the seat's final margin in each of these numbered rollouts.

    A rollout's unseen cards depend only on the seed and its number, and are the same for every
    move. So compare moves rollout by rollout, and split the numbers among processes freely.
    """
    values = values_for(view.rules)
    situation = values.situation(view)
    deals = [situation.dealt(Random(f"{seed} {number}")) for number in numbers]
    holes = {move: [deal.copy() for deal in deals] for move in moves}
    for move, copies in holes.items():
        for hole in copies:
            hole.play(move)
    everything = [hole for copies in holes.values() for hole in copies]
    for start in range(0, len(everything), _BATCH):
        play_out(everything[start : start + _BATCH], values)
    return {
        move: [margins(hole.result.scores)[view.seat - 1] for hole in copies if hole.result]
        for move, copies in holes.items()
    }


def play_out(holes: Sequence[Hole], values: Values) -> None:
    """Play each hole to its end, with every seat making the move that `values` rates best."""
    while holes := [hole for hole in holes if hole.result is None]:
        views = [hole.view(hole.seat) for hole in holes]
        for hole, by_move in zip(holes, values.margins(views), strict=True):
            hole.play(max(by_move, key=by_move.__getitem__))
