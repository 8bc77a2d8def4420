"""The one walk through a log, shared by the audit, replays, reviews, pages and resumed games."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from golfcli.game.board import Reveal
from golfcli.game.deal import Deal, Shuffle, new_seed
from golfcli.game.errors import GolfError
from golfcli.game.game import GameState
from golfcli.game.hole import Hole
from golfcli.game.moves import Move
from golfcli.game.standings import Standings
from golfcli.logs.hole_replay import HoleReplay

if TYPE_CHECKING:
    from golfcli.logs.models import Log


def hole_replays(log: "Log", reveal: bool = False) -> Iterator[HoleReplay]:
    """Yield a replay for each hole. These follow a faulty log as far as it can be followed."""
    standings = Standings.at_start(log.rules, len(log.players))
    for number in range(1, len(log.holes) + 1):
        replay = HoleReplay(log, number, standings, reveal)
        yield replay
        standings = replay.after


def positions(log: "Log") -> Iterator[tuple[Hole, Move | None]]:
    """Yield every position with the move made from it, or `None` where a hole's moves end.

    The hole is the live one, so take what you need from it before the next step. A move that
    cannot be played raises `GolfError`.
    """
    for replay in hole_replays(log):
        for hole, move in replay:
            if move is None or move in hole.legal:
                yield hole, move
        if replay.replayed is None:
            raise GolfError(f"the log cannot be replayed: {replay.findings[-1].message}")


def restore_game(
    log: "Log", shuffle: Shuffle | None = None, reveal: Reveal | None = None
) -> GameState:
    """Return the game at the move where the log stops, ready to go on.

    Further cards come from `shuffle`, or else from the log's seed, or else from a fresh one.
    """
    if shuffle is None:
        shuffle = (log.deal.to_deal() if log.deal else Deal(new_seed())).shuffle
    game = GameState(log.rules, len(log.players), shuffle, reveal)
    for hole, move in positions(log):
        if move is None:
            game.add_replayed(hole)
    return game
