"""The PettingZoo environment. An episode is a whole game, and a step is one move."""

import os
from collections.abc import Mapping
from typing import Any, SupportsIndex

from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from golfcli.files.reading import AnyPath
from golfcli.game.cards import grid_text
from golfcli.game.deal import Deal, clean_seed, match_deal, new_seed
from golfcli.game.errors import GolfError
from golfcli.game.game import GameState
from golfcli.game.hole import View
from golfcli.game.stacking import StackedDeal
from golfcli.game.standings import margins
from golfcli.game.text import listed
from golfcli.logs.models import Log, Player
from golfcli.logs.writer import build_log, write_log
from golfcli.rl.encoding import Encoding, Observation, checked_players
from golfcli.rulesets.lookup import RulesSource, load_rules

_NAME = "golf_v0"
"""As usual in PettingZoo, the number goes up if observations, actions or rewards change."""


class _RenderModeError(GolfError, TypeError):
    """Stable-Baselines3 asks for `rgb_array`, and does without it only after a `TypeError`."""


class GolfEnv(AECEnv):  # type: ignore[misc]
    """Golf under a preset, a rules file or a `Rules`. Seat 1 is `player_1`, and so on.

    When a hole is scored, each agent's reward is the opponents' average score minus its own.
    """

    metadata = {  # noqa: RUF012
        "name": _NAME,
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, rules: RulesSource = "six-card", players: int = 2, render_mode: str | None = None
    ) -> None:
        super().__init__()
        self.rules = load_rules(rules)
        players = checked_players(self.rules, players)
        if render_mode not in (None, "ansi", "human"):
            raise _RenderModeError(f"render_mode is {render_mode!r}; give 'ansi', 'human' or None")
        self.render_mode = render_mode
        self.encoding = Encoding(self.rules, players)
        self.possible_agents = agents = [player.name for player in agents_at(players)]
        self.observation_spaces = {agent: self.encoding.observation_space() for agent in agents}
        self.action_spaces = {agent: self.encoding.action_space() for agent in agents}
        self.agents: list[str] = []
        self._seed, self._episodes = new_seed(), 0
        self._game: GameState | None = None
        self._in_play = False
        self._deal: Deal | None = None

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Space[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | str | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the game that `--seed` would. Later resets without a seed follow from this one.

        `options={"decks": ...}` stacks this game's cards instead, as `golfcli.Game` does.
        """
        if not isinstance(options, Mapping | None):
            raise GolfError('options must be a dict, such as {"decks": [["KS", "4H"]]}')
        players, decks = len(self.possible_agents), (options or {}).get("decks")
        stacked = None if decks is None else StackedDeal.of(self.rules, players, decks)
        if seed is not None:
            self._seed, self._episodes = clean_seed(str(seed)), 0
        deal = match_deal(self._seed, self._episodes) if self._episodes else Deal(self._seed)
        self._episodes += 1
        self._deal = None if stacked else deal
        self._game = GameState(self.rules, players, (stacked or deal).shuffle)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select_agent()

    def step(self, action: SupportsIndex | None) -> None:
        """Make a move. An action outside the mask raises `GolfError` and changes nothing."""
        hole = self._dealt_game().holes[-1]
        if not self.agents:
            raise GolfError("the episode is over; call reset() to start another")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            # A wrapper may stop one agent, and the others cannot play on without it.
            self.truncations |= {name: True for name in self.agents if not self.terminations[name]}
            self._was_dead_step(action)
            return
        if action is None:
            raise GolfError(f"{agent} is to move; None is only for an agent that is done")
        hole.play(self.encoding.move(self._selected_view, action))
        self._cumulative_rewards[agent] = 0.0
        if hole.result:
            self.rewards = dict(zip(self.agents, margins(hole.result.scores), strict=True))
            self._accumulate_rewards()
        else:
            self.rewards = dict.fromkeys(self.agents, 0.0)
        self._select_agent()

    def observe(self, agent: str) -> Observation:
        to_move = self._in_play and agent == self.possible_agents[self._selected_view.seat - 1]
        return self.encoding.observe(self._selected_view if to_move else self.view(agent))

    def view(self, agent: str) -> View:
        """Return all that this agent has seen, as a bot would be given it."""
        if agent not in self.possible_agents:
            agents = listed(self.possible_agents)
            raise GolfError(f"there is no agent {agent!r}; the agents are {agents}")
        return self._dealt_game().holes[-1].view(self.possible_agents.index(agent) + 1)

    def log(self) -> Log:
        """Return the episode so far, as a game log."""
        return build_log(self._dealt_game(), agents_at(len(self.possible_agents)), self._deal)

    def save(self, path: AnyPath, *, force: bool = False) -> None:
        """Write the episode's log, for `golfcli audit` and `golfcli replay`."""
        if isinstance(path, str | os.PathLike) and os.path.isfile(path) and not force:
            raise GolfError(f"{path} already exists; choose another name, or pass force=True")
        write_log(path, self.log())

    def render(self) -> str | None:
        """Return or print the table as an onlooker sees it."""
        text = _table_text(self._dealt_game().holes[-1].view(), self.possible_agents)
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _dealt_game(self) -> GameState:
        if self._game is None:
            raise GolfError("no game is dealt yet; call reset() first")
        return self._game

    def _select_agent(self) -> None:
        """Deal the next hole if one is due, and select the agent to move."""
        hole = self._dealt_game().hole_in_play()
        self._in_play = hole is not None
        if hole is None:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self._selected_view: View = hole.view(hole.seat)  # both observe and step need it
        self.agent_selection: str = self.agents[hole.seat - 1 if hole else 0]
        if self.render_mode == "human":
            self.render()


def agents_at(players: int) -> list[Player]:
    """Return the agents at a table of this size, as a log records them."""
    return [Player(name=f"player_{seat}", bot=_NAME) for seat in range(1, players + 1)]


def _table_text(view: View, agents: list[str]) -> str:
    top = view.discards[-1] if view.discards else "-"
    lines = [f"hole {view.hole}, stock {view.stock}, discard {top}, in hand {view.held or '-'}"]
    for agent, grid, total in zip(agents, view.grids, view.totals, strict=True):
        lines.append(f"{agent} ({total}): {grid_text(grid, view.rules.columns)}")
    return "\n".join(lines)
