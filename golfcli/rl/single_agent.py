"""The Gymnasium environment: one agent, with bots in the other seats."""

from collections.abc import Sequence
from contextlib import ExitStack
from copy import deepcopy
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from golfcli.bots.base import Bot
from golfcli.bots.opening import open_bot
from golfcli.bots.python_bot import PythonBot, as_bot, checked_move
from golfcli.bots.registry import builtin_bot
from golfcli.bots.spec import BotSpec, parse_bot
from golfcli.game.errors import GolfError
from golfcli.game.hole import View
from golfcli.game.moves import PASS
from golfcli.game.text import quoted
from golfcli.logs.models import Log
from golfcli.rl.actions import all_actions
from golfcli.rl.environment import GolfEnv
from golfcli.rulesets.lookup import RulesSource

Vector = NDArray[np.float32]
Opponent: TypeAlias = str | PythonBot


class SingleAgentEnv(gymnasium.Env[Vector, SupportsIndex]):
    """`GolfEnv` from one seat. A step makes the agent's move, then the bots' until it is due again.

    `opponent` is a bot as a match names it, a function of the view, a `Bot`, or a list of those.
    A list with a bot for each other seat sits in playing order after the agent. From any other
    list, each seat draws a bot for each episode. Without a `seat`, each episode draws one.

    An action outside the mask is replaced by a random legal one, because Gymnasium's own tools
    ignore masks. With `strict`, it raises `GolfError` instead.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: RulesSource = "six-card",
        players: int = 2,
        opponent: Opponent | Sequence[Opponent] = "basic",
        seat: int | None = None,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._table = table = GolfEnv(rules, players, render_mode)
        if seat is not None and seat not in range(1, players + 1):
            raise GolfError(f"there is no seat {quoted(repr(seat))}; give 1 to {players}, or None")
        self._opponents = _checked_opponents(opponent)
        self._fixed_seat, self._strict, self.render_mode = seat, strict, render_mode
        self.rules, self.encoding = table.rules, table.encoding
        self.observation_space = self.encoding.observation_space()["observation"]
        self.action_space = self.encoding.action_space()
        self._pass = all_actions(self.rules, players).index(PASS)
        self._agent, self._reward = table.possible_agents[0], 0.0
        self._processes = ExitStack()
        self._opened: dict[tuple[int, int], Bot] = {}
        self._drawn: list[int] = []
        self._bots: dict[int, Bot] = {}
        self._mask: NDArray[np.bool_] | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        """Deal a game as `GolfEnv.reset` does, and let the bots play until the agent is to move."""
        super().reset(seed=seed)
        table, players = self._table, len(self._table.possible_agents)
        table.reset(seed, options)
        own_seat = int(self._fixed_seat or self.np_random.integers(players) + 1)
        self._agent, self._reward = table.possible_agents[own_seat - 1], 0.0
        self._drawn = self._drawn_opponents(players - 1)
        bots = map(self._bot, range(players - 1), self._drawn)
        self._bots = dict(zip(self.view().rivals, bots, strict=True))
        for seat, bot in self._bots.items():
            bot.start_game(self.rules, players, seat, self.np_random.bytes(16).hex())
        return self._play_bots(replaced=False)

    def step(self, action: SupportsIndex) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        """Make the agent's move. The reward covers every hole that was scored since its last."""
        mask, replaced = self.action_masks(), False
        if self.view().legal:
            if not self._strict and self.action_space.contains(action) and not mask[int(action)]:
                action, replaced = self.np_random.choice(mask.nonzero()[0]), True
            self._play(action)
        observation, info = self._play_bots(replaced)
        reward, self._reward = self._reward, 0.0
        return observation, reward, self._table.terminations[self._agent], False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal. Once the game is over only `pass` is; it does nothing."""
        if self._mask is None:
            raise GolfError("no game is in play; call reset() first")
        return self._mask.copy()

    def view(self) -> View:
        """Return all that the agent has seen, as a bot would be given it."""
        return self._table.view(self._agent)

    def log(self) -> Log:
        """Return the episode so far, as a game log."""
        return self._table.log()

    def render(self) -> Any:
        """Return or print the table as an onlooker sees it."""
        return self._table.render()

    def close(self) -> None:
        """End the processes of `py:` and `exec:` opponents."""
        self._opened, self._bots, self._mask = {}, {}, None
        self._processes.close()

    def _drawn_opponents(self, seats: int) -> list[int]:
        """Return, for each other seat in playing order, the index of its opponent in the list."""
        count = len(self._opponents)
        if count in (1, seats):
            return [seat % count for seat in range(seats)]
        return [int(index) for index in self.np_random.integers(count, size=seats)]

    def _bot(self, chair: int, index: int) -> Bot:
        """Return an opponent's own copy for one chair, since a bot may remember its game."""
        if (chair, index) not in self._opened:
            opponent = self._opponents[index]
            if not isinstance(opponent, BotSpec):
                bot = deepcopy(opponent) if isinstance(opponent, Bot) else as_bot(opponent)
            elif opponent.kind == "builtin":  # an open block would stop the env being copied
                bot = builtin_bot(opponent.target)
            else:
                bot = self._processes.enter_context(open_bot(opponent, self.rules))
            self._opened[chair, index] = bot
        return self._opened[chair, index]

    def _play_bots(self, replaced: bool) -> tuple[Vector, dict[str, Any]]:
        """Play until the agent is to move or the game is over. Return its observation and info."""
        table, self._mask = self._table, None  # if a bot faults, the episode cannot go on
        while table.agent_selection != self._agent and not table.terminations[self._agent]:
            view = table.view(table.agent_selection)
            move = checked_move(self._bots[view.seat].choose(view), view)
            self._play(self.encoding.action(view, move))
        view = self.view()
        observation = self.encoding.observe(view)
        mask = observation["action_mask"]
        mask[self._pass] |= not view.legal  # a policy cannot sample from an empty mask
        self._mask = mask.astype(bool)
        info = {"action_mask": mask, "seat": view.seat, "illegal_action": replaced}
        if len(self._opponents) > 1:
            info["opponents"] = np.array(self._drawn)
        return observation["observation"], info

    def _play(self, action: SupportsIndex) -> None:
        """Make one move for whoever is due, and tell the bots if it ends a hole or the game."""
        game = self._table._dealt_game()
        hole = game.holes[-1]
        self._table.step(action)
        if hole.result is None:
            return
        self._reward += self._table.rewards[self._agent]
        standings = game.standings
        for seat, bot in self._bots.items():
            bot.end_hole(hole.result, hole.view(seat).since)
            if standings.over:
                bot.end_game(standings.totals, standings.winners())


def _checked_opponents(given: Opponent | Sequence[Opponent]) -> list[BotSpec | PythonBot]:
    opponents: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
    if not opponents or not all(isinstance(one, str | Bot) or callable(one) for one in opponents):
        raise GolfError(
            f"opponent is {quoted(repr(given))}; give a bot as a match names it, a function of "
            "the view, a golfcli.Bot, or a list of those"
        )
    return [parse_bot(one) if isinstance(one, str) else one for one in opponents]
