"""A rough sketch of each move, such as the seat's grid with the held card in it.

It is only a hint for a network, which learns what a move really leads to from games that the
referee plays. A wrong sketch would make the network weaker, and could not break a rule.
"""

from typing import NamedTuple

import numpy as np

from golfcli.bots.master.columns import EMPTY, HIDDEN, TURNED, Array, Columns
from golfcli.bots.master.seen import Moves, Seen


class Sketch(NamedTuple):
    grid: Array
    top: Array
    target: Array
    """The card that the move singles out."""
    passed_on: Array
    """The points that the move adds to a rival's grid."""
    sure: Array
    """Whether a claim or a snap is known to be right."""


def sketch_moves(seen: Seen, moves: Moves, columns: Columns) -> Sketch:
    at, _, makes, slot, owner = moves
    own, rows = seen.grids[:, 0], np.arange(len(at))
    by_slot = columns.gain[columns.numbers(own), :, seen.top[:, None]].swapaxes(1, 2)
    slot = np.where(makes["take"], by_slot.reshape(own.shape).argmax(axis=1)[at], slot)
    held = np.where(makes["take"], seen.top[at], seen.held[at])
    aimless = makes["draw"] | makes["discard"] | makes["knock"] | makes["pass"]
    target = np.where(aimless, EMPTY, seen.grids[at, owner, slot])
    swaps = makes["take"] | makes["swap"]
    shows = (makes["flip"] | makes["peek"] | makes["look"]) & (owner == 0) & (target == HIDDEN)
    grid, top = own[at], np.where(swaps, target, np.where(held, held, seen.top[at]))
    grid[rows, slot] = np.where(swaps, held, np.where(shows, TURNED, grid[rows, slot]))
    sketch = Sketch(grid, top, target, np.zeros(len(at), np.float32), np.zeros(len(at), bool))
    if columns.rules.features:
        _add_extras(sketch, seen, moves, columns)
    return sketch


def _add_extras(sketch: Sketch, seen: Seen, moves: Moves, columns: Columns) -> None:
    """Add exchanges, claims and snaps to the sketch."""
    grid, top, target, passed_on, sure = sketch
    at, _, makes, slot, owner = moves
    points, same_rank = columns.points, columns.same_rank
    chosen, rows = seen.chosen[at], np.arange(len(at))
    named = slot[:, None] == np.arange(grid.shape[1])

    def trade(where: Array, own_slot: Array, received: Array, lost: Array) -> None:
        passed_on[where] = (points[grid[rows, own_slot]] - points[lost])[where]
        grid[where, own_slot[where]] = received[where]

    theirs = seen.grids[:, 1:].reshape(len(seen.grids), -1)
    best = theirs[np.arange(len(theirs)), np.where(theirs, points[theirs], 99).argmin(axis=1)]
    trade(makes["pick"], slot, best[at], best[at])
    trade(makes["exchange"], chosen.argmax(axis=1), target, target)
    nothing = np.zeros_like(target)
    trade(makes["give"], slot, nothing, nothing)

    twins = same_rank[target[:, None], grid] > 0
    can_go_on = makes["claim"] & (twins & ~chosen & ~named).any(axis=1)
    claims = (makes["replace"] | can_go_on) & (twins | ~chosen).all(axis=1)
    grid[claims[:, None] & (chosen | twins & makes["claim"][:, None])] = EMPTY
    grid[claims, slot[claims]], top[claims] = seen.held[at][claims], target[claims]

    snaps = makes["snap"] & (same_rank[target, top] > 0)
    worst = np.where(grid, points[grid], -99).argmax(axis=1)
    trade(snaps & (owner > 0), worst, nothing, target)
    grid[(snaps & (owner == 0))[:, None] & named] = EMPTY
    grid[makes["snap"] & ~snaps, -1] = HIDDEN
    sure |= claims | snaps
