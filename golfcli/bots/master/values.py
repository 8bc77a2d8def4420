"""What each move of an unfinished hole is worth, judged from the view alone."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache, lru_cache
from math import sqrt
from pathlib import Path
from statistics import fmean, pvariance
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from golfcli.bots.frozen.expert import move_values
from golfcli.bots.master.beliefs import Beliefs
from golfcli.bots.master.columns import KNOTS, Array
from golfcli.bots.master.features import Describer
from golfcli.bots.master.network import PATIENCE, WEIGHTS, Network, impatience
from golfcli.game.adjustments import compares_hands
from golfcli.game.cards import rank_of
from golfcli.game.chances import Situation
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.game.position import rounds_played
from golfcli.game.presets import PRESETS
from golfcli.game.rules import Rules

# A preset's network is used under house rules that change nothing else, and keep its `_shape`.
_MINOR_SETTINGS = {
    *("holes", "turn_limit", "max_players", "target", "total_resets", "reset_once", "game_tie"),
    *("first_player", "first_turn", "start_discard", "opening", "opening_cards", "columns"),
    *("decks", "extra_deck_from", "jokers", "numbered", "values", "after_discard", "flip_turn"),
    *("matched_column", "matches", "never_cancel", "wild", "match_values", "set_bonus"),
    *("set_points", "zero_hand", "closer_doubles", "closer_penalty", "closer_bonus", "closer_tie"),
    *("scores_zero", "kamikaze_hand", "kamikaze_points", "powers"),
}
_MOST_KINDS = 20
_SLACK = 5
"""How far a card's points may lie beyond those that the networks can tell apart."""
_MOST_DRIFT = 0.4
"""How far the cards' mean and spread may move from the preset's, as a share of its spread.

At two thirds, the nine-card network does worse than the expert.
"""


class Values:
    """A network's predictions where one suits the rules, and otherwise the expert's estimates."""

    def __init__(self, rules: Rules, weights: Path | None) -> None:
        self._rules, self.learnt = rules, weights is not None
        if weights:
            self._describer, self._network = Describer(rules), Network.load(weights)
        self._beliefs = Beliefs.load(weights, rules) if weights else None
        # Rough figures for a whole hole, which are close enough to judge how long a game has to go.
        mean, variance = _mean_and_variance(rules)
        self.typical_score = max(rules.slots * mean / 3, 1)
        self._hole_variance = max(1.4 * rules.slots * variance, 1)

    def situation(self, view: View) -> Situation:
        """Return what a seat knows, with what it suspects of the cards that rivals have kept."""
        return Situation.seen_in(view, self._beliefs.about(view) if self._beliefs else None)

    def gains_by_looking_ahead(self, view: View) -> bool:
        """Return whether this view's moves are better judged by the decisions that follow them.

        The expert's estimates of different decisions do not compare well. But it takes a card's
        power from its rank, and so overlooks a power that only some suits have.
        """
        power_of, held = self._rules.power_of, view.held
        return self.learnt or (held is not None and power_of(held) != power_of(rank_of(held)))

    def predict(self, views: Sequence[View], *, impatient: bool = False) -> Array:
        """Return a row for each legal move of each view: the hole's final margin, its variance and
        the seat's own score. The views must share a table size."""
        if not self.learnt:
            variance, score = self._hole_variance / 2, self.typical_score
            rows = [
                (values[move] + impatient * _hurry(view, move), variance, score)
                for view, values in zip(views, move_values(views), strict=True)
                for move in view.legal
            ]
            return np.array(rows)
        with one_thread():
            features = self._describer.describe(views)
            predicted = self._network.predict(features)
        if impatient:
            predicted[:, 0] += impatience(features)
        return predicted

    def margins(self, views: Sequence[View]) -> list[dict[Move, float]]:
        """Return what to choose each view's move by, without a search."""
        margins = iter(self.predict(views, impatient=True)[:, 0].tolist() if views else ())
        return [dict(zip(view.legal, margins, strict=False)) for view in views]

    def impatience(self, view: View) -> dict[Move, float]:
        """Return the bonus of each move, in a hole that has gone on for too long."""
        if rounds_played(view) <= PATIENCE:
            return {}
        bonuses = (self.predict([view], impatient=True) - self.predict([view]))[:, 0].tolist()
        return dict(zip(view.legal, bonuses, strict=True))

    def game_is_at_stake(self, view: View) -> bool:
        """Return whether there are totals, and the game may well end with this hole."""
        target = self._rules.target
        near_target = target is not None and max(view.totals) + 2 * self.typical_score >= target
        return any(view.totals) and (near_target or view.hole == self._rules.holes)

    def win_chances(self, view: View, predicted: Array) -> Array:
        """Estimate this seat's chance to win the game, from predictions of the hole's end."""
        margin, variance, score = predicted.T
        totals = [total + score + margin for total in view.totals]
        totals[view.seat - 1] = view.totals[view.seat - 1] + score
        return self.chances_from_totals(view, totals, np.maximum(variance, 1))

    def chances_from_totals(self, view: View, totals: Sequence[Any], variance: Any) -> Array:
        """Estimate the chance to win from each seat's total after this hole, give or take."""
        holes_left = np.float64(self._rules.holes - view.hole)
        if self._rules.target is not None:
            to_go = (self._rules.target - np.max(totals, axis=0)) / self.typical_score + 0.4
            holes_left = np.minimum((to_go + np.sqrt(to_go * to_go + 0.2)) / 2, holes_left)
        spread = np.sqrt(variance + holes_left * self._hole_variance)
        odds_against: Array = np.zeros_like(spread)
        for rival in view.rivals:
            ahead = (totals[rival - 1] - totals[view.seat - 1]) / spread
            # This is close to the normal curve, and avoids exp(), which varies by machine.
            stretched = ahead * (0.78 + 0.17 * ahead * ahead)
            root = np.sqrt(1 + stretched * stretched)
            odds_against += (root - stretched) / np.maximum(root + stretched, 1e-9)
        chances: Array = 1 / (1 + odds_against)
        return chances


@lru_cache(maxsize=8)
def values_for(rules: Rules, folder: Path = WEIGHTS) -> Values:
    preset = nearest_preset(rules)
    return Values(rules, folder / f"{preset}.npz" if preset else None)


def _hurry(view: View, move: Move) -> float:
    """Return a bonus that ends long holes. The expert's own misses a flip that takes a turn."""
    return max(rounds_played(view) - PATIENCE, 0) if move.kind == "flip" else 0


def nearest_preset(rules: Rules) -> str | None:
    """Return the preset whose network suits these rules best, if any does."""
    points, stakes = rules.points.values(), (rules.closer_penalty, -rules.closer_bonus)
    bonuses = (rules.set_bonus, *rules.set_points.values(), *rules.match_values.values())
    least, most = min(points), max(*points, *stakes, *map(abs, bonuses))
    if least < KNOTS[0] - _SLACK or most > KNOTS[-1] + _SLACK or len(rules.kinds) > _MOST_KINDS:
        return None
    mean, variance = _mean_and_variance(rules)
    found = []
    for name, preset in PRESETS.items():
        changed, has_powers = rules.differences(preset).keys(), {*preset.powers.values()}
        fits = _shape(rules) == _shape(preset) and has_powers.issuperset(rules.powers.values())
        if fits and changed <= _MINOR_SETTINGS:
            usual_mean, usual_variance = _mean_and_variance(preset)
            drift = max(abs(mean - usual_mean), abs(sqrt(variance) - sqrt(usual_variance)))
            if drift <= _MOST_DRIFT * sqrt(usual_variance):
                found.append((len(changed), drift, name))
    return min(found)[-1] if found else None


def _shape(rules: Rules) -> tuple[object, ...]:
    """Return what must be as it was in training, though minor settings decide it."""
    may_pass = rules.after_discard not in ("flip", "nothing") and rules.after_discard
    stakes = rules.swapped_in == "down" and (rules.columns, compares_hands(rules))
    return rules.columns_match, rules.opening == "flip", rules.turns_cards_up, may_pass, stakes


def _mean_and_variance(rules: Rules) -> tuple[float, float]:
    points = [rules.points[card] for card in rules.pack]
    return fmean(points), pvariance(points)


def one_thread() -> AbstractContextManager[object]:
    """Keep NumPy to one thread, since on these small batches more threads only waste CPU time."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1)
    return limit


_thread_pools = cache(ThreadpoolController)
