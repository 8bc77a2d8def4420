"""Lets a trained policy play as a bot."""

from collections.abc import Callable
from typing import SupportsIndex

from golfcli.bots.base import Bot
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.game.rules import FEATURES, Rules
from golfcli.rl.encoding import Encoding, Observation


class PolicyBot(Bot):
    """A bot that plays by a function from an observation of `GolfEnv` to an action."""

    features = FEATURES

    def __init__(self, policy: Callable[[Observation], SupportsIndex]) -> None:
        self._policy = policy

    def start_game(self, rules: Rules, players: int, seat: int, seed: str) -> None:
        self._encoding = Encoding(rules, players)

    def choose(self, view: View) -> Move:
        return self._encoding.move(view, self._policy(self._encoding.observe(view)))
