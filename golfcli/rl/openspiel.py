"""One hole of Golf as an OpenSpiel game. Importing this registers it under the name `golfcli`."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from golfcli.bots.base import Bot
from golfcli.game.errors import GolfError
from golfcli.game.hole import View
from golfcli.game.moves import MOVE_KINDS, Move
from golfcli.game.rules import FEATURES, FEWEST_PLAYERS, MOST_PLAYERS, Rules
from golfcli.game.scoring import margin_bound
from golfcli.game.standings import margins
from golfcli.game.text import quoted
from golfcli.rl import _require
from golfcli.rl.actions import all_actions
from golfcli.rl.encoding import Encoding, checked_players, encoding_for
from golfcli.rl.game_tree import Node, Table, caught_up
from golfcli.rulesets.lookup import load_rules

_require("pyspiel", "openspiel")

import pyspiel  # noqa: E402

__all__ = ["OpenSpielBot"]

_DEFAULTS: dict[str, Any] = {"rules": "six-card", "players": 2}
_TYPE = pyspiel.GameType(
    short_name="golfcli",
    long_name="Golf",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MOST_PLAYERS,
    min_num_players=FEWEST_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class GolfGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: Mapping[str, Any] | None = None, rules: Rules | None = None) -> None:
        params = _DEFAULTS | dict(params or {})
        rules = replace(rules or load_rules(params["rules"]), holes=1)
        players = checked_players(rules, params["players"])
        # No turn has more moves than there are kinds of move, plus a snap or a pass for each seat.
        most_moves = rules.turn_limit * players * (len(MOVE_KINDS) + players)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(all_actions(rules, players)),
            max_chance_outcomes=len(rules.kinds),
            num_players=players,
            min_utility=-margin_bound(rules),
            max_utility=margin_bound(rules),
            utility_sum=0.0,
            max_game_length=most_moves + len(rules.deck(players)),
        )
        super().__init__(_TYPE, info, params)
        self.root = Node.dealt(Table(rules, players))

    def new_initial_state(self) -> "GolfState":
        return GolfState(self, self.root)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
        own = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or (kind and not (kind.public_info and kind.private_info == own)):
            raise GolfError("golfcli has only a player's own observation and information state")
        return _Observer(self.root.table, recalls=bool(kind and kind.perfect_recall))


class GolfState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: GolfGame, node: Node) -> None:
        super().__init__(game)
        self.node = node

    def __str__(self) -> str:
        return self.node.story()

    def current_player(self) -> int:
        node = self.node
        if node.blank or node.hole is None:
            return int(pyspiel.PlayerId.CHANCE)
        if node.hole.result:
            return int(pyspiel.PlayerId.TERMINAL)
        return node.table.player(node.hole.seat)

    def is_terminal(self) -> bool:
        return self.node.hole is not None and self.node.hole.result is not None

    def returns(self) -> list[float]:
        """Each player's margin: the opponents' average score minus its own."""
        hole, table = self.node.hole, self.node.table
        by_seat = margins(hole.result.scores) if hole and hole.result else [0.0] * table.players
        return [by_seat[table.seat(player) - 1] for player in range(table.players)]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        cards, kinds = self.node.possible_cards(), self.node.table.rules.kinds
        total = cards.total()
        return [(n, cards[kind] / total) for n, kind in enumerate(kinds) if kind in cards]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "GolfState":
        return _state_like(self.get_game(), self.node, self.node.table.seat(player), sampler)

    def _legal_actions(self, _player: int) -> list[int]:
        return sorted(_encoding(self.node.table).moves(self.node.view))

    def _apply_action(self, action: int) -> None:
        node, kinds = self.node, self.node.table.rules.kinds
        if not node.blank:
            self.node = node.after(_encoding(node.table).move(node.view, action))
        elif 0 <= action < len(kinds) and kinds[action] in node.possible_cards():
            self.node = node.showing(kinds[action])
        else:
            raise GolfError(f"{action} is no card that is left; choose one of chance_outcomes()")

    def _action_to_string(self, player: int, action: int) -> str:
        node, table = self.node, self.node.table
        if player == pyspiel.PlayerId.CHANCE:
            return f"[{table.rules.kinds[action]}]"
        legal = _encoding(table).moves(node.view) if player == self.current_player() else {}
        if action in legal:
            return node.move_text(table.seat(player), legal[action])
        move = all_actions(table.rules, table.players)[action]
        owner = None if move.owner is None else table.seat(player + move.owner)
        return node.move_text(table.seat(player), move._replace(owner=owner))


class _Observer:
    """A player's information state if it `recalls`, or else what `GolfEnv` would show it."""

    def __init__(self, table: Table, recalls: bool) -> None:
        self._recalls = recalls
        shape = _encoding(table).observation_space()["observation"].shape or ()
        self.tensor = None if recalls else np.zeros(shape, np.float32)
        self.dict = {} if recalls else {"observation": self.tensor}

    def set_from(self, state: GolfState, player: int) -> None:
        if self.tensor is not None:
            view, encoding = _view(state.node, player), _encoding(state.node.table)
            self.tensor[:] = encoding.observe(view)["observation"] if view else 0

    def string_from(self, state: GolfState, player: int) -> str:
        if self._recalls:
            return f"p{player} sees\n{state.node.story(state.node.table.seat(player))}"
        view = _view(state.node, player)
        return view.to_text() if view else "deal"


def _view(node: Node, player: int) -> View | None:
    return node.hole.view(node.table.seat(player)) if node.hole else None


def _encoding(table: Table) -> Encoding:
    return encoding_for(table.rules, table.players)


def _state_like(game: GolfGame, node: Node, seat: int, sampler: Callable[[], float]) -> GolfState:
    """Play a node's moves again, with the cards that this seat has seen and the rest at random."""
    seen, kinds = node.seen_by(seat), node.table.rules.kinds
    state = GolfState(game, Node.dealt(node.table))
    while len((at := state.node).steps) < len(node.steps) or at.blank != node.blank:
        if not at.blank:
            move = node.steps[len(at.steps)].move
            assert move is not None
            state.apply_action(_encoding(at.table).action(at.view, move))
        elif at.blank in seen:
            state.apply_action(kinds.index(seen.pop(at.blank)))
        else:
            due = Counter(kind for card, kind in seen.items() if card[0] == at.blank[0])
            cards = list((at.possible_cards() - due).elements())
            state.apply_action(kinds.index(cards[int(sampler() * len(cards)) % len(cards)]))
    return state


class OpenSpielBot(Bot):
    """Plays by an OpenSpiel policy or bot, under the rules of the game that it is seated in.

    The state that it is asked about has the real moves, and random cards for those not seen.
    """

    features = FEATURES

    def __init__(self, agent: Any) -> None:
        if not (hasattr(agent, "action_probabilities") or hasattr(agent, "step")):
            raise GolfError(f"{quoted(repr(agent))} is not an OpenSpiel policy or bot")
        self._agent = agent
        self._rng = Random()
        self._node: Node | None = None

    def start_game(self, rules: Rules, players: int, seat: int, seed: str) -> None:
        self._rng = Random(seed)

    def choose(self, view: View) -> Move:
        game = _game_for(view.rules, view.players)
        has_whole_hole = len(view.since) == view.move_number - 1
        if self._node is None or has_whole_hole:
            last_closer = view.details.carryover.last_closer
            table = game.root.table._replace(first=view.first, last_closer=last_closer)
            self._node = Node.dealt(table, view.seat)
        self._node = node = caught_up(self._node, view)
        state = _state_like(game, node, view.seat, self._rng.random)
        if hasattr(self._agent, "step"):
            action = self._agent.step(state)
        else:
            chances = self._agent.action_probabilities(state)
            (action,) = self._rng.choices(list(chances), list(chances.values()))
        return _encoding(node.table).move(node.view, action)


@lru_cache(maxsize=16)
def _game_for(rules: Rules, players: int) -> GolfGame:
    return GolfGame({"rules": rules.name, "players": players}, rules)


pyspiel.register_game(_TYPE, GolfGame)
