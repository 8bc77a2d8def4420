"""Translates the game's views and moves to a learner's arrays and integers, and back."""

import operator
from collections.abc import Callable
from functools import lru_cache
from numbers import Integral
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from golfcli.bots.base import Bot
from golfcli.game.errors import GolfError, IllegalMoveError
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.game.rule_checks import check_table
from golfcli.game.rules import FEATURES, Rules
from golfcli.game.text import listed, quoted
from golfcli.rl.actions import all_actions, legal_actions
from golfcli.rl.features import Features
from golfcli.rulesets.lookup import RulesSource, load_rules

Observation: TypeAlias = dict[str, NDArray[Any]]
_Choices: TypeAlias = tuple[dict[int, Move], NDArray[np.int8]]

_MOST_REMEMBERED = 1024


class Encoding:
    """The observations and actions of one rule set at one size of table. It sees only views."""

    def __init__(self, rules: RulesSource = "six-card", players: int = 2) -> None:
        rules = load_rules(rules)
        players = checked_players(rules, players)
        self._features = Features(rules, players)
        self._numbers = {action: n for n, action in enumerate(all_actions(rules, players))}
        self._remembered: dict[tuple[int, tuple[Move, ...]], _Choices] = {}

    def observe(self, view: View) -> Observation:
        """Return the observation vector and the action mask for a view."""
        return {
            "observation": self._features.of(view),
            "action_mask": self._choices(view)[1].copy(),
        }

    def moves(self, view: View) -> dict[int, Move]:
        """Return the legal moves, by action."""
        return dict(self._choices(view)[0])

    def move(self, view: View, action: SupportsIndex) -> Move:
        """Return the move that an action stands for. Raise `GolfError` if it is illegal."""
        moves = self._choices(view)[0]
        try:
            return moves[operator.index(action)]
        except (KeyError, TypeError):
            allowed = listed((f"{number} ({move})" for number, move in moves.items()), "or")
            why = "" if isinstance(action, Integral) else ", which is one whole number"
            raise IllegalMoveError(
                f"{action!r} is not a legal action{why}; action_mask allows {allowed or 'none'}"
            ) from None

    def action(self, view: View, move: Move) -> int:
        """Return the action that stands for a legal move."""
        for number, legal in self.moves(view).items():
            if legal == move:
                return number
        raise IllegalMoveError(f"'{move}' is not legal here; choose one of view.legal")

    def observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(-1, 1, (self._features.size,), np.float32),
            action_mask=spaces.Box(0, 1, (len(self._numbers),), np.int8),
        )

    def action_space(self) -> "spaces.Space[Any]":
        return spaces.Discrete(len(self._numbers))

    def _choices(self, view: View) -> _Choices:
        """Return the legal moves by action, and the mask. The same few come up again and again."""
        if found := self._remembered.get(key := (view.seat, view.legal)):
            return found
        numbers = [self._numbers[action] for action in legal_actions(view)]
        mask = np.zeros(len(self._numbers), dtype=np.int8)
        mask[numbers] = 1
        found = dict(zip(numbers, view.legal, strict=True)), mask
        # Under snapping, a slot's action also depends on the penalty cards.
        if not view.rules.snapping and len(self._remembered) < _MOST_REMEMBERED:
            self._remembered[key] = found
        return found


def checked_players(rules: Rules, players: object) -> int:
    """Return the number of players, or raise `GolfError` if these rules cannot seat them."""
    if not isinstance(players, Integral):
        raise GolfError(f"players is {quoted(repr(players))}; give a whole number, such as 2")
    check_table(rules, int(players))
    return int(players)


encoding_for = lru_cache(maxsize=16)(Encoding)


class PolicyBot(Bot):
    """A bot that plays by a function from an observation of `GolfEnv` to an action."""

    features = FEATURES

    def __init__(self, policy: Callable[[Observation], SupportsIndex]) -> None:
        self._policy = policy

    def choose(self, view: View) -> Move:
        encoding = encoding_for(view.rules, view.players)
        return encoding.move(view, self._policy(encoding.observe(view)))
