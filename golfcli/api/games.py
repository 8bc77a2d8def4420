"""Games in Python: `Game`, `play_game` and `render`."""

import os
from collections.abc import Sequence
from copy import copy
from numbers import Integral
from typing import Any

from golfcli.bots import game_loop
from golfcli.bots.base import Bot
from golfcli.bots.python_bot import PythonBot, as_bot
from golfcli.bots.registry import builtin_bot, builtin_label
from golfcli.display.drawing import draw_view
from golfcli.game.deal import Deal, JointDeal, clean_cut, clean_seed, new_seed
from golfcli.game.errors import GolfError, IllegalMoveError
from golfcli.game.game import GameState
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.game.rule_checks import check_table
from golfcli.game.rules import Rules
from golfcli.game.stacking import StackedDeal
from golfcli.game.text import clean_name, printable
from golfcli.logs.audit import require_honest
from golfcli.logs.models import Forfeit, Log, Player
from golfcli.logs.replay import restore_game
from golfcli.logs.writer import build_log, write_log
from golfcli.rulesets.lookup import RulesSource, load_rules


class Game:
    """A whole game, played move by move.

    `rules` is a preset, a path or a `Rules`, and `players` a number or a list of names. The cards
    come from `seed` and `cut`, from a fresh seed, or from `decks`: a list for each hole, top first.

    >>> game = Game(seed="42")
    >>> game.play("flip 1")
    >>> game.view().grid[0]
    'QD'
    >>> game
    <Game of six-card: hole 1, seat 1 to move, totals (0, 0)>
    """

    def __init__(
        self,
        rules: RulesSource = "six-card",
        players: int | Sequence[str] = 2,
        *,
        seed: str | int | None = None,
        cut: str = "",
        decks: Sequence[Sequence[str]] | None = None,
    ) -> None:
        rules = load_rules(rules)
        self._players = _people(rules, players)
        self._deal: Deal | JointDeal | None = None
        if decks is None:
            self._deal = _deal(seed, cut)
        elif seed is not None or cut:
            raise GolfError("decks take the place of a seed and a cut; give one or the other")
        cards = self._deal or StackedDeal.of(rules, len(self._players), decks)
        self._state = GameState(rules, len(self._players), cards.shuffle)
        self._forfeit: Forfeit | None = None
        self._meta: dict[str, Any] = {}
        self._state.hole_in_play()

    @classmethod
    def from_log(cls, log: Log) -> "Game":
        """Return the game at the move where its log stops. The log must pass its audit.

        >>> game = Game(seed="42")
        >>> game.play("flip 1")
        >>> Game.from_log(game.log()).view() == game.view()
        True
        """
        if not isinstance(log, Log):
            raise GolfError(f"from_log takes a Log, not {type(log).__name__}; use read_log first")
        require_honest(log, "the log")
        game = cls.__new__(cls)
        game._players, game._forfeit, game._meta = list(log.players), log.forfeit, dict(log.meta)
        game._deal = log.deal.to_deal() if log.deal else None
        game._state = restore_game(log, (game._deal or StackedDeal()).shuffle)
        if not (log.forfeit and log.holes):
            game._state.hole_in_play()
        return game

    def __repr__(self) -> str:
        stage = "over" if self.over else f"hole {len(self._state.holes)}, seat {self.seat} to move"
        return f"<Game of {self.rules.name}: {stage}, totals {self.totals}>"

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def names(self) -> list[str]:
        return [player.name for player in self._players]

    @property
    def over(self) -> bool:
        return self._forfeit is not None or self._state.holes[-1].result is not None

    @property
    def seat(self) -> int | None:
        """The seat to move, counting from 1, or `None` once the game is over."""
        return None if self.over else self._state.holes[-1].seat

    @property
    def legal(self) -> tuple[Move, ...]:
        return () if self.over else self._state.holes[-1].legal

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's total over the holes that are scored."""
        return self._state.standings.totals

    @property
    def winners(self) -> list[int]:
        """The seats that won. It is empty until the game is over."""
        return self._state.standings.winners(self._forfeit.seat if self._forfeit else None)

    def play(self, move: Move | str) -> None:
        """Make a move, and deal the next hole if it ends this one. An illegal move changes nothing.

        >>> Game().play("draw")
        Traceback (most recent call last):
        golfcli.game.errors.IllegalMoveError: seat 1 must first flip an opening card
        """
        if self.over:
            raise IllegalMoveError("the game is over")
        self._state.holes[-1].play(move)
        self._state.hole_in_play()

    def view(self, seat: int | None = None) -> View:
        """Return what a seat has seen of the latest hole. By default it is the seat to move."""
        hole = self._state.holes[-1]
        return hole.view(hole.seat if seat is None else seat)

    def copy(self) -> "Game":
        """Return a game that goes on from here with the same cards, and leaves this one alone."""
        return copy(self)

    def __copy__(self) -> "Game":
        twin = type(self).__new__(type(self))
        twin.__dict__ = self.__dict__ | {"_state": self._state.copy()}
        return twin

    def log(self) -> Log:
        """Return the game so far. The log holds every card, so keep it from the players."""
        state, players = self._state, self._players
        return build_log(state, players, self._deal, forfeit=self._forfeit, meta=self._meta)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the log to a `.json` file, or as one line to a `.jsonl`. Add `.gz` to gzip it."""
        write_log(path, self.log())


def play_game(
    bots: Sequence[str | PythonBot],
    rules: RulesSource = "six-card",
    *,
    seed: str | int | None = None,
) -> Log:
    """Play a whole game in this process, and return its log.

    A bot is a built-in's name, a function of the view, or a `Bot`. Its exceptions reach the caller.

    >>> log = play_game(["basic", lambda view: view.legal[0]], seed="1")
    >>> log.status, log.winners
    ('finished', [1])
    """
    if not isinstance(bots, list | tuple):
        raise GolfError('give a list with a bot for each seat, such as ["basic", "expert"]')
    if any(isinstance(bot, Bot) and sum(b is bot for b in bots) > 1 for bot in bots):
        raise GolfError("a Bot object can take only one seat; make one for each")
    seats = [builtin_bot(bot) if isinstance(bot, str) else as_bot(bot) for bot in bots]
    labels = [_label(bot) for bot in bots]
    players = [Player(name=f"Player {seat}", bot=label) for seat, label in enumerate(labels, 1)]
    deal = _deal(seed, "")
    state = GameState(load_rules(rules), len(bots), deal.shuffle)
    if fault := game_loop.play_game(state, deal, seats):
        raise fault
    return build_log(state, players, deal)


def render(view: View, names: Sequence[str] | None = None) -> str:
    """Draw a view as text.

    >>> print(render(View.parse("A 8 ? / ? ? ? | 8 J ? / ? ? ?; pile 6"), ["Ann", "Bob"]))
    Ann: 9 showing         Bob: 18 showing
    +---+ +---+ +---+      +---+ +---+ +---+
    | A | | 8 | |###|      | 8 | | J | |###|
    ...
    Discard pile: [6]   Stock: 39
    """
    if not isinstance(view, View):
        raise GolfError(f"render takes a View, not {type(view).__name__}; get one from game.view()")
    players = _people(view.rules, view.players if names is None else names)
    if len(players) != view.players:
        raise GolfError(f"give {view.players} names, one for each seat")
    return "\n".join(draw_view(view, [player.name for player in players]))


def _people(rules: Rules, players: int | Sequence[str]) -> list[Player]:
    if isinstance(players, int | Integral):
        check_table(rules, int(players))
        players = [f"Player {seat}" for seat in range(1, int(players) + 1)]
    if not isinstance(players, list | tuple) or not all(isinstance(n, str) for n in players):
        raise GolfError('players must be a number, or a list of names such as ["Ann", "Bob"]')
    return [Player(name=clean_name(name), bot=None) for name in players]


def _deal(seed: str | int | None, cut: str) -> Deal:
    if not isinstance(seed, str | Integral | None) or not isinstance(cut, str):
        raise GolfError("a seed is text or a whole number, and a cut is text")
    return Deal(new_seed() if seed is None else clean_seed(str(seed)), clean_cut(cut))


def _label(bot: str | PythonBot) -> str:
    if isinstance(bot, str):
        return builtin_label(bot)
    return "py:" + printable(getattr(bot, "__name__", type(bot).__name__))[:100]
