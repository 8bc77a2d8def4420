"""What a network is shown: a row of numbers for each view, and one for each legal move."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from golfcli.bots.master.columns import EMPTY, HIDDEN, TURNED, Array, Columns, rounded
from golfcli.bots.master.seen import KINDS, PHASES, POWERS, Seen, read_moves, read_views
from golfcli.bots.master.sketches import sketch_moves
from golfcli.game.hole import View
from golfcli.game.rules import Rules
from golfcli.game.scoring import set_points_for

_SCORES = np.array([-6, 0, 3, 6, 10, 15, 25, 45], np.float32)
_GAPS = np.array([-30, -14, -7, -3, 0, 3, 7, 14, 30], np.float32)
_COUNTS = np.array([0, 1, 2, 3, 4, 6, 8, 12], np.float32)
_ROUNDS = np.array([0, 1, 2, 4, 7, 11, 16, 24, 40], np.float32)


class Features(NamedTuple):
    views: Array
    """A row for each view."""
    moves: Array
    """A row for each legal move of each view. The other arrays are by move too."""
    view_of: Array
    margin: Array
    """The margin if the hole were scored after the move, which the network corrects."""
    overdue: Array
    """For a move that brings the end nearer, how many rounds the hole has lasted."""


class _Grids(NamedTuple):
    """What the tables say of some grids."""

    score: Array
    hidden: Array
    shape: Array
    loose: Array
    matched: Array
    gains: Array
    completes: Array
    summary: Array


class Describer:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._columns = rules, Columns(rules)
        cards = [None, None, None, *rules.kinds]
        self._power = np.array([POWERS[(card and rules.power_of(card)) or None] for card in cards])
        self._sets = np.array(
            [set_points_for(rules, size) for size in range(rules.columns + 1)], np.float32
        )
        self._kamikaze = np.bincount(self._columns.coded(rules.kamikaze_hand), minlength=len(cards))

    def describe(self, views: Sequence[View]) -> Features:
        """Describe views that share a table size. Each must be of the seat to move."""
        seen, columns, rules = read_views(views, self._columns), self._columns, self._rules
        count, players = seen.grids.shape[:2]
        at, kind, makes, slot, owner = moves = read_moves(views, seen)

        everyone = seen.grids.reshape(count * players, -1)
        flat = self._grids(everyone, np.repeat(seen.unseen, players, axis=0))
        now = _Grids(*(array.reshape(count, players, *array.shape[1:]) for array in flat))
        sketch, unseen = sketch_moves(seen, moves, columns), seen.unseen[at]
        flips = makes["discard"] & (rules.after_discard == "flip")
        after, rows = self._grids(sketch.grid, unseen, flips), np.arange(len(at))

        nearer = makes["knock"] if rules.ending == "knock" else after.hidden < now.hidden[at, 0]
        done = ~sketch.grid.any(axis=1) if rules.ending == "knock" else after.hidden == 0
        closes = (makes["knock"] | done) & (seen.closer[at] < 0)
        rivals = now.score[:, 1:]
        gaps = _ramps(rivals.min(axis=1)[at] - after.score, _GAPS)
        margin = (rivals.sum(axis=1)[at] + sketch.passed_on) / (players - 1) - after.score
        leaves = after.matched.any(axis=1) & (rules.matched_column == "remove")
        top = np.where(leaves, after.matched.argmax(axis=1), sketch.top)
        echo, thrown = columns.same_rank[top], sketch.top != seen.top[at]
        own_echo, rivals_echo = echo * after.loose, echo * now.loose[:, 1:].sum(axis=1)[at]
        exposed = seen.exposed[at] & (sketch.grid == seen.grids[at, 0]) & (sketch.grid > TURNED)
        by_move = _joined(
            np.eye(len(KINDS), dtype=np.float32)[kind],
            after.shape / 2,
            after.summary,
            gaps,
            closes,
            closes[:, None] * gaps,
            closes[:, None] * _ramps(after.score, _SCORES),
            columns.looks[top],
            self._gifts(now.gains[:, 1], seen.unseen)[at, top] / 4,
            now.completes[at, 1, top],
            after.gains[rows, top] / 8,
            _mean(echo, unseen) * 8,
            own_echo.sum(axis=1),
            own_echo @ columns.points / 8,
            rivals_echo.sum(axis=1),
            rivals_echo @ columns.points / 8,
            thrown,
            np.eye(len(POWERS), dtype=np.float32)[self._power[top] * makes["discard"], 1:],
            columns.looks[sketch.target],
            owner > 0,
            (owner > 0) & seen.owner_knows[at, owner, slot],
            (owner > 0) & (owner == seen.closer[at]),
            (owner > 0) & (now.score[at, owner] == rivals.min(axis=1)[at]),
            sketch.passed_on / 8,
            sketch.sure,
            exposed.sum(axis=1) / 2,
            (exposed * columns.points[sketch.grid]).sum(axis=1) / 8,
            margin / 16,
        )
        overdue = seen.rounds[at] * (nearer & (seen.closer[at] < 0))
        return Features(self._positions(seen, now), by_move, at, rounded(margin), overdue)

    def _positions(self, seen: Seen, now: _Grids) -> Array:
        columns, (count, players) = self._columns, now.score.shape
        hidden, rows = seen.grids == HIDDEN, np.arange(count)
        kept = (hidden & seen.owner_knows).sum(axis=2)
        lowest = np.where(seen.grids > TURNED, columns.points[seen.grids], 8).min(axis=2)
        seats = _joined(
            now.summary,
            kept / 2,
            kept * _ramps(seen.rounds, _ROUNDS).sum(axis=1)[:, None] / 16,
            ((seen.grids > EMPTY) & ~seen.owner_knows).sum(axis=2) / 4,
            lowest / 8,
            now.gains[rows, :, seen.top] / 8,
            seen.closer[:, None] == np.arange(players),
        )
        to_go = now.hidden - kept + now.score / 64 - 99 * seats[..., -1]
        return _joined(
            seats[:, 0],
            seats[:, 1],
            seats[rows, 1 + now.score[:, 1:].argmin(axis=1)],
            seats[rows, 1 + to_go[:, 1:].argmin(axis=1)],
            seats[:, 1:].sum(axis=1) / (players - 1),
            now.shape[:, 1] / 2,
            np.eye(len(PHASES), dtype=np.float32)[seen.phase],
            np.eye(len(POWERS), dtype=np.float32)[seen.power, 1:],
            seen.unseen @ columns.looks[:, :-1] / seen.unseen.sum(axis=1, keepdims=True) * 4,
            _ramps(seen.rounds, _ROUNDS),
            seen.closer > 0,
            seen.closer == 1,
            np.maximum(seen.closer - 1, 0) / players,
            np.tile(np.array([1, 1 / (players - 1), players == 2], np.float32), (count, 1)),
            seen.others,
        )

    def _grids(self, grids: Array, unseen: Array, flips: Array | bool = False) -> _Grids:
        columns, codes = self._columns, self._columns.codes
        first, *rest = columns.numbers(grids).T
        sums, gains = columns.table[first], columns.best_gain[first]
        for numbers in rest:
            sums += columns.table[numbers]
            np.maximum(gains, columns.best_gain[numbers], out=gains)
        cards, hidden, turned = sums[:, 1], sums[:, 2], sums[:, 3]
        loose, matched, completes = np.split(sums[:, -3 * codes :], 3, axis=1)
        drift = _mean(columns.points, unseen) - np.float32(columns.mean)
        score = rounded(sums[:, 0] + (hidden + turned) * drift)
        if self._sets.any():
            score += self._sets[matched.astype(np.intp)].sum(axis=1)
        if self._rules.kamikaze_hand:
            score[(loose == self._kamikaze).all(axis=1)] = -self._rules.kamikaze_points
        hidden = np.maximum(hidden - flips, 0)
        twins, supply = np.maximum(loose - 1, 0), unseen @ columns.same_rank
        weighed = loose * supply / unseen.sum(axis=1, keepdims=True)
        summary = _joined(
            score / 20,
            _ramps(score, _SCORES),
            _ramps(hidden, _COUNTS),
            np.minimum(cards, 6) / 4,
            _mean(gains, unseen) / 2,
            _mean(np.maximum(gains - 4, 0), unseen),
            _mean(completes, unseen) * 4,
            _mean(completes * gains, unseen) / 2,
            _mean(matched, unseen) * 4,
            np.einsum("ij,ij->i", matched, loose),
            twins @ (columns.pack > 0).astype(np.float32),
            twins @ np.rint(columns.points) / 8,
            rounded(weighed * 4) @ (columns.pack > 0).astype(np.float32),
            rounded(weighed) @ np.rint(columns.points) / 2,
            ((loose > 0.9) * columns.points).max(axis=1) / 8,
        )
        shape = sums[:, 4 : -3 * codes]
        return _Grids(score, hidden, shape, loose, matched, gains, completes, summary)

    def _gifts(self, gains: Array, unseen: Array) -> Array:
        """Return by code how much more than a draw each discard is worth to these grids."""
        gifts: Array = rounded(np.maximum(gains - _mean(gains, unseen)[:, None], 0))
        gifts[:, HIDDEN] = _mean(gifts, unseen)
        return gifts


def _ramps(values: Array, knots: Array) -> Array:
    """Return how far each value has gone from each knot to the next, from 0 to 1."""
    ramps = (values[:, None] - knots[:-1]) / (knots[1:] - knots[:-1])
    return rounded(np.minimum(np.maximum(ramps, 0, out=ramps), 1, out=ramps))


def _mean(by_code: Array, unseen: Array) -> Array:
    """Return the average over the cards that are unseen."""
    mean: Array = np.einsum("...j,...j->...", by_code, unseen) / np.einsum("ij->i", unseen)
    return mean


def _joined(*parts: Array) -> Array:
    """Set arrays side by side. One with fewer dimensions than the widest is a single column."""
    most = max(part.ndim for part in parts)
    columns = [part if part.ndim == most else part[..., None] for part in parts]
    joined = np.concatenate(columns, axis=-1, dtype=np.float32)
    joined *= 64
    np.rint(joined, out=joined)
    joined /= 64
    return joined
