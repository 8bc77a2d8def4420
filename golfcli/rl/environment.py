"""The AEC environment. An episode is a whole game, and a step is one move."""

import os
from collections.abc import Iterator
from itertools import count
from typing import Any, SupportsIndex

from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from golfcli.files.reading import AnyPath
from golfcli.game.deal import Deal, clean_seed, match_deal, new_seed
from golfcli.game.errors import GolfError
from golfcli.game.game import GameState
from golfcli.game.hole import View
from golfcli.game.playable import check_rules, check_table
from golfcli.game.result import Result
from golfcli.game.rules import Rules
from golfcli.game.text import listed
from golfcli.logs.models import Log, Player
from golfcli.logs.writer import build_log, write_log
from golfcli.rl.encoding import Encoding, Observation
from golfcli.rulesets.lookup import load_rules

_NAME = "golf_v0"
"""Its number goes up whenever observations, actions or rewards change, as is PettingZoo's way."""


class GolfEnv(AECEnv):  # type: ignore[misc]
    """Golf under a preset, a rules file or a `Rules`. Seat 1 is `player_1`, and so on.

    When a hole is scored each agent is rewarded with its margin: the others' mean less its own.
    """

    metadata = {  # noqa: RUF012
        "name": _NAME,
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, rules: Rules | AnyPath = "six-card", players: int = 2, render_mode: str | None = None
    ) -> None:
        super().__init__()
        self.rules = rules if isinstance(rules, Rules) else load_rules(rules)
        check_rules(self.rules)
        check_table(self.rules, players)
        if render_mode not in (None, "ansi", "human"):
            raise GolfError(f"render_mode is {render_mode!r}; give 'ansi', 'human' or None")
        self.render_mode = render_mode
        self.encoding = Encoding(self.rules, players)
        self.possible_agents = agents = [f"player_{seat}" for seat in range(1, players + 1)]
        self.observation_spaces = {agent: self.encoding.observation_space() for agent in agents}
        self.action_spaces = {agent: self.encoding.action_space() for agent in agents}
        self.agents: list[str] = []
        self._deals = _deals(new_seed())
        self._dealt: tuple[GameState, Deal] | None = None

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Space[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | str | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the game that `--seed` would. Later resets without a seed follow from this one."""
        if seed is not None:
            self._deals = _deals(clean_seed(str(seed)))
        deal = next(self._deals)
        self._dealt = GameState(self.rules, len(self.possible_agents), deal.shuffle), deal
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_on()

    def step(self, action: SupportsIndex | None) -> None:
        """Make a move. An action outside the mask raises `GolfError` and changes nothing."""
        game, _ = self._episode()
        if not self.agents:
            raise GolfError("the episode is over; call reset() to start another")
        agent, hole = self.agent_selection, game.holes[-1]
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise GolfError(f"{agent} is to move; None is only for an agent that has terminated")
        hole.play(self.encoding.move(hole.view(hole.seat), action))
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if hole.result:
            self.rewards.update(zip(self.agents, _margins(hole.result), strict=True))
        self._accumulate_rewards()
        self._move_on()

    def observe(self, agent: str) -> Observation:
        return self.encoding.observe(self.view(agent))

    def view(self, agent: str) -> View:
        """All that this agent has seen, as a bot would be given it."""
        if agent not in self.possible_agents:
            agents = listed(self.possible_agents)
            raise GolfError(f"there is no agent {agent!r}; the agents are {agents}")
        game, _ = self._episode()
        return game.holes[-1].view(self.possible_agents.index(agent) + 1)

    def log(self) -> Log:
        """The episode so far, as a game log."""
        game, deal = self._episode()
        players = [Player(name=agent, bot=_NAME) for agent in self.possible_agents]
        return build_log(game, players, deal)

    def save(self, path: AnyPath, *, force: bool = False) -> None:
        """Write the episode's log, for `golfcli audit` and `golfcli replay`."""
        if os.path.isfile(path) and not force:
            raise GolfError(f"{path} already exists; choose another name, or pass force=True")
        write_log(path, self.log())

    def render(self) -> str | None:
        """The table as an onlooker sees it."""
        game, _ = self._episode()
        text = _table_text(game.holes[-1].view(), self.possible_agents)
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _episode(self) -> tuple[GameState, Deal]:
        if self._dealt is None:
            raise GolfError("no game is dealt yet; call reset() first")
        return self._dealt

    def _move_on(self) -> None:
        game, _ = self._episode()
        hole = game.hole_in_play()
        self.terminations = dict.fromkeys(self.agents, hole is None)
        self.agent_selection: str = self.agents[hole.seat - 1 if hole else 0]
        if self.render_mode == "human":
            self.render()


def _deals(seed: str) -> Iterator[Deal]:
    yield Deal(seed)
    for number in count(1):
        yield match_deal(seed, number)


def _margins(result: Result) -> list[float]:
    everyone, rivals = sum(result.scores), len(result.scores) - 1
    return [(everyone - score) / rivals - score for score in result.scores]


def _table_text(view: View, agents: list[str]) -> str:
    top = view.discards[-1] if view.discards else "-"
    lines = [f"hole {view.hole}, stock {view.stock}, discard {top}, in hand {view.held or '-'}"]
    for agent, grid, total in zip(agents, view.grids, view.totals, strict=True):
        cards, across = [card or "-" for card in grid], view.rules.columns
        rows = [" ".join(cards[start : start + across]) for start in range(0, len(cards), across)]
        lines.append(f"{agent} ({total}): {' / '.join(rows)}")
    return "\n".join(lines)
