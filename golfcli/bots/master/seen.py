"""Many views and their legal moves, turned into arrays."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, get_args

import numpy as np

from golfcli.bots.master.columns import EMPTY, TURNED, Array, Columns
from golfcli.game.hole import View
from golfcli.game.moves import MOVE_KINDS, Kind, Move, Phase
from golfcli.game.rules import Power

# The networks have an input for each of these. Rules that use a later one get no network.
PHASES = {phase: at for at, phase in enumerate(get_args(Phase)[:11])}
POWERS = {power: at for at, power in enumerate((None, *get_args(Power)[:5]))}
KINDS = {kind: at for at, kind in enumerate(list(MOVE_KINDS)[:15])}


class Seen(NamedTuple):
    """Views as arrays. Seats are counted round from the viewer, who is 0."""

    grids: Array
    owner_knows: Array
    exposed: Array
    """The viewer's cards that a rival has seen."""
    chosen: Array
    unseen: Array
    """By code, how many cards the viewer has not seen."""
    seat: Array
    phase: Array
    held: Array
    top: Array
    closer: Array
    rounds: Array
    power: Array
    others: Array


class Moves(NamedTuple):
    """Every legal move of every view, in order."""

    view: Array
    kind: Array
    makes: dict[Kind, Array]
    """By kind, whether each move is of that kind."""
    slot: Array
    """Counted from 0."""
    owner: Array


def read_moves(views: Sequence[View], seen: Seen) -> Moves:
    at = np.repeat(np.arange(len(views)), [len(view.legal) for view in views])
    listed = np.frombuffer(b"".join([_listed(view.legal) for view in views]), np.uint8)
    kind, slot, owner = listed.reshape(-1, 3).T.astype(np.intp)
    owner = np.where(owner, (owner - seen.seat[at]) % views[0].players, 0)
    return Moves(at, kind, {name: kind == number for name, number in KINDS.items()}, slot, owner)


@lru_cache(maxsize=4096)
def _listed(moves: tuple[Move, ...]) -> bytes:
    numbers = [(KINDS[move.kind], (move.slot or 1) - 1, move.owner or 0) for move in moves]
    return bytes(chain.from_iterable(numbers))


def read_views(views: Sequence[View], columns: Columns) -> Seen:
    rules, code, codes = columns.rules, columns.code, columns.codes
    count, players = len(views), views[0].players
    layouts = [grid for view in views for grid in view.grids]
    if rules.snapping:
        width = max(map(len, layouts)) + 1  # with room for a penalty card
        layouts = [grid + (None,) * (width - len(grid)) for grid in layouts]
    grids = columns.coded(chain.from_iterable(layouts)).reshape(count, players, -1)
    seat, phase, held, top, closer, turns, power, stock, looked, taken, late = np.array(
        [
            (
                view.seat,
                PHASES[view.phase],
                code[view.held],
                code[view.discards[-1]] if view.discards else EMPTY,
                view.closed_by or 0,
                view.rules.turn_limit * players - view.turns_left,
                POWERS[view.details.power],
                view.stock,
                len(view.details.looked),
                view.details.taken,
                view.details.discarder is not None,
            )
            for view in views
        ]
    ).T
    rows, piles = np.arange(count), [view.discards for view in views]
    in_piles = np.repeat(rows, list(map(len, piles))) * codes + columns.coded(chain(*piles))
    in_sight = np.column_stack([grids.reshape(count, -1), held]) + rows[:, None] * codes
    gone = np.bincount(np.append(in_piles, in_sight), minlength=count * codes)
    deck = columns.pack * (len(rules.deck(players)) // len(rules.pack))
    unseen = np.maximum(deck - gone.reshape(count, codes), 0).astype(np.float32)
    unseen[~unseen.any(axis=1)] = deck  # a reshuffle is due

    seen_by, chosen = np.where(grids > TURNED, -1, 0), np.zeros(grids.shape, bool)
    for at, view in enumerate(views):
        for (owner, slot), seats in view.details.known:
            seen_by[at, owner - 1, slot - 1] = seats
        for owner, slot in view.chosen:
            chosen[at, owner - 1, slot - 1] = True
    knows = (seen_by >> np.arange(1, players + 1)[:, None] & 1) > 0
    own, order = (
        (rows, seat - 1),
        (rows[:, None], (seat[:, None] - 1 + range(players)) % players),
    )
    return Seen(
        grids[order],
        knows[order],
        seen_by[own] & ~(1 << seat[:, None]) != 0,
        chosen[own],
        unseen,
        seat,
        phase,
        held,
        top,
        np.where(closer, (closer - seat) % players, -1),
        (turns // players).astype(np.float32),
        power,
        np.column_stack([np.minimum(stock, 64) / 64, looked, taken, late]),
    )
