"""Lets a trained policy play as a bot."""

from collections.abc import Callable
from functools import lru_cache
from typing import SupportsIndex

from golfcli.bots.base import Bot
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.game.rules import FEATURES
from golfcli.rl.encoding import Encoding, Observation

_encoding = lru_cache(maxsize=16)(Encoding)


class PolicyBot(Bot):
    """A bot that plays by a function from an observation of `GolfEnv` to an action."""

    features = FEATURES

    def __init__(self, policy: Callable[[Observation], SupportsIndex]) -> None:
        self._policy = policy

    def choose(self, view: View) -> Move:
        encoding = _encoding(view.rules, view.players)
        return encoding.move(view, self._policy(encoding.observe(view)))
