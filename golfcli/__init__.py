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
__all__ = [
    "Advice",
    "Bot",
    "Event",
    "Finding",
    "Game",
    "GolfError",
    "Hole",
    "Log",
    "Move",
    "Result",
    "Rules",
    "View",
    "analyse",
    "audit",
    "builtin_bot",
    "load_rules",
    "play_game",
    "rank_of",
    "read_log",
    "read_logs",
    "receipt",
    "render",
    "score_hand",
    "serve",
]

if TYPE_CHECKING:
    from golfcli.api.games import Game, play_game, render
    from golfcli.api.scoring import score_hand
    from golfcli.bots.base import Bot
    from golfcli.bots.protocol.server import serve
    from golfcli.bots.registry import builtin_bot
    from golfcli.coach.advice import Advice, analyse
    from golfcli.game.cards import rank_of
    from golfcli.game.errors import GolfError
    from golfcli.game.hole import Hole, View
    from golfcli.game.moves import Event, Move
    from golfcli.game.result import Result
    from golfcli.game.rules import Rules
    from golfcli.logs.audit import audit
    from golfcli.logs.hole_replay import Finding
    from golfcli.logs.models import Log
    from golfcli.logs.reader import read_log, read_logs
    from golfcli.logs.receipt import receipt
    from golfcli.rulesets.lookup import load_rules
else:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'golfcli' has no attribute {name!r}")
        return getattr(import_module(f"golfcli.{_HOMES[name]}"), name)
