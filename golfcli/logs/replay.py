"""The one walk through a log, shared by the audit, replays, reviews, pages and resumed games."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from golfcli.game.cards import UNSEEN, Card
from golfcli.game.deal import Deal, Shuffle, new_seed
from golfcli.game.errors import GolfError
from golfcli.game.game import GameState
from golfcli.game.hole import Hole
from golfcli.game.moves import Move
from golfcli.game.standings import Standings
from golfcli.logs.hole_replay import HoleReplay, filled_in

if TYPE_CHECKING:
    from golfcli.logs.models import Log


def hole_replays(
    log: "Log", reveal: bool = False, *, whole_stock: bool = False
) -> Iterator[HoleReplay]:
    """Yield a replay for each hole. These follow a faulty log as far as it can be followed."""
    standings = Standings.at_start(log.rules, len(log.players))
    for number in range(1, len(log.holes) + 1):
        replay = HoleReplay(log, number, standings, reveal, whole_stock)
        yield replay
        standings = replay.after


def positions(log: "Log") -> Iterator[tuple[Hole, Move | None]]:
    """Yield every position with the move made from it, or `None` where a hole's moves end.

    The hole is the live one, so take what you need from it before the next step. A move that
    cannot be played raises `GolfError`.
    """
    for replay in hole_replays(log, whole_stock=True):
        yield from _steps_or_error(replay)


def restore_game(log: "Log", shuffle: Shuffle | None = None) -> GameState:
    """Return the game at the move where the log stops, ready to go on.

    Further cards come from `shuffle`, or else from the log's seed, or else from a fresh one.
    """
    if log.awaits_seeds:
        raise GolfError(
            "this is an online game, which needs the other machines; the host goes on with "
            "golfcli host --resume, and a guest with the same golfcli join command as before"
        )
    if shuffle is None:
        shuffle = (log.deal.to_deal() if log.deal else Deal(new_seed())).shuffle
    replays = list(hole_replays(log))
    holes = [hole for replay in replays for hole, move in _steps_or_error(replay) if move is None]
    reveal = None
    if replays and replays[-1].logged.has_unknown_cards:
        reveal = _UnknownCards(replays[-1], shuffle)
    game = GameState(log.rules, len(log.players), shuffle, reveal)
    for hole in holes:
        game.add_replayed(hole)
    return game


def _steps_or_error(replay: HoleReplay) -> Iterator[tuple[Hole, Move | None]]:
    """Yield a replay's legal steps, and raise `GolfError` if it stops early."""
    for hole, move in replay:
        if move is None or move in hole.legal:
            yield hole, move
    if replay.replayed is None:
        raise GolfError(f"the log cannot be replayed: {replay.findings[-1].message}")


class _UnknownCards:
    """Supplies the cards that a resumed hole's log has as unknown, when they come to be shown."""

    def __init__(self, replay: HoleReplay, shuffle: Shuffle) -> None:
        hole, recorded = replay.number, [replay.logged.deck, *replay.logged.reshuffles]
        self._orders = {
            (hole, round_): filled_in(recorded[round_], shuffle(hole, round_, cards))
            for round_, cards in enumerate(replay.shuffled)
        }

    def __call__(self, hole: int, round_: int, index: int, seat: int | None) -> Card:
        order = self._orders.get((hole, round_))
        return order[index] if order else UNSEEN
