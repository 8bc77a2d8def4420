"""Walks through a log that is trusted: for its positions, or to go on with its game."""

from collections.abc import Iterator

from golfcli.game.cards import UNSEEN, Card
from golfcli.game.deal import Deal, Shuffle, new_seed
from golfcli.game.errors import GolfError
from golfcli.game.game import GameState
from golfcli.game.hole import Hole
from golfcli.game.moves import Move
from golfcli.logs.hole_replay import HoleReplay, filled_in
from golfcli.logs.models import Log


def positions(log: Log) -> Iterator[tuple[Hole, Move | None]]:
    """Yield every position with the move made from it, or `None` where a hole's moves end.

    The hole is the live one, so take what you need from it before the next step. A move that
    cannot be played raises `GolfError`.
    """
    for replay in log.replays(whole_stock=True):
        yield from replay.legal_steps()


def restore_game(log: Log, shuffle: Shuffle | None = None) -> GameState:
    """Return the game at the move where the log stops, ready to go on.

    Further cards come from `shuffle`, or else from the log's seed, or else from a fresh one.
    """
    if log.awaits_seeds:
        raise GolfError("this is an online game; go on with golfcli host --resume or join --resume")
    if shuffle is None:
        shuffle = (log.deal.to_deal() if log.deal else Deal(new_seed())).shuffle
    replays = list(log.replays())
    holes = [hole for replay in replays for hole, move in replay.legal_steps() if move is None]
    reveal = None
    if replays and replays[-1].logged.has_unknown_cards:
        reveal = _UnknownCards(replays[-1], shuffle)
    game = GameState(log.rules, len(log.players), shuffle, reveal)
    for hole in holes:
        game.add_replayed(hole)
    return game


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
