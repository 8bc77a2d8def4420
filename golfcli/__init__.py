"""The card game Golf. What `__all__` lists is the public API; every submodule is private."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "1.1.0"

# Names are imported on first use, so that the command line starts fast.
_HOMES = {
    "Advice": "coach.advice",
    "Bot": "bots.base",
    "Event": "game.moves",
    "Finding": "logs.hole_replay",
    "Game": "api.games",
    "GolfError": "game.errors",
    "Hole": "game.hole",
    "Log": "logs.models",
    "Move": "game.moves",
    "Result": "game.result",
    "Rules": "game.rules",
    "View": "game.hole",
    "analyse": "coach.advice",
    "audit": "logs.audit",
    "builtin_bot": "bots.registry",
    "load_rules": "rulesets.lookup",
    "play_game": "api.games",
    "rank_of": "game.cards",
    "read_log": "logs.reader",
    "read_logs": "logs.reader",
    "receipt": "logs.receipt",
    "render": "api.games",
    "score_hand": "api.scoring",
    "serve": "bots.protocol.server",
}

if TYPE_CHECKING:
    from golfcli.api.games import Game as Game
    from golfcli.api.games import play_game as play_game
    from golfcli.api.games import render as render
    from golfcli.api.scoring import score_hand as score_hand
    from golfcli.bots.base import Bot as Bot
    from golfcli.bots.protocol.server import serve as serve
    from golfcli.bots.registry import builtin_bot as builtin_bot
    from golfcli.coach.advice import Advice as Advice
    from golfcli.coach.advice import analyse as analyse
    from golfcli.game.cards import rank_of as rank_of
    from golfcli.game.errors import GolfError as GolfError
    from golfcli.game.hole import Hole as Hole
    from golfcli.game.hole import View as View
    from golfcli.game.moves import Event as Event
    from golfcli.game.moves import Move as Move
    from golfcli.game.result import Result as Result
    from golfcli.game.rules import Rules as Rules
    from golfcli.logs.audit import audit as audit
    from golfcli.logs.hole_replay import Finding as Finding
    from golfcli.logs.models import Log as Log
    from golfcli.logs.reader import read_log as read_log
    from golfcli.logs.reader import read_logs as read_logs
    from golfcli.logs.receipt import receipt as receipt
    from golfcli.rulesets.lookup import load_rules as load_rules
else:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'golfcli' has no attribute {name!r}")
        return getattr(import_module(f"golfcli.{_HOMES[name]}"), name)
