"""Plays a log's moves through the referee again. The log must have passed its audit."""

from collections.abc import Iterator, Sequence

from golfcli.game.cards import Card
from golfcli.game.deal import Deal, new_seed
from golfcli.game.game import GameState
from golfcli.game.hole import Hole
from golfcli.game.moves import Move
from golfcli.logs.models import Log


def restore_game(log: Log) -> GameState:
    """The game at the very move where the log stops, ready to go on."""
    game = _new_game(log)
    for _ in _play(game, log):
        pass
    return game


def positions(log: Log) -> Iterator[tuple[Hole, Move | None]]:
    """Every position, with the move made from it: `None` at a hole's end or the log's.

    The hole is the live one and moves on, so take what you need from it before the next step.
    """
    return _play(_new_game(log), log)


def _play(game: GameState, log: Log) -> Iterator[tuple[Hole, Move | None]]:
    for logged, hole in zip(log.holes, game.holes_to_play(), strict=False):
        for move in map(Move.from_json, logged.moves):
            yield hole, move
            hole.play(move)
        yield hole, None


def _new_game(log: Log) -> GameState:
    # Past its last recorded card, a game without a seed goes on with fresh shuffles.
    deal = log.deal.to_deal() if log.deal else Deal(new_seed())
    recorded = [[hole.deck, *hole.reshuffles] for hole in log.holes]

    def shuffle(hole: int, round_: int, cards: Sequence[Card]) -> Sequence[Card]:
        if hole <= len(recorded) and round_ < len(recorded[hole - 1]):
            return recorded[hole - 1][round_]
        return deal.shuffle(hole, round_, cards)

    return GameState(log.rules, len(log.players), shuffle)
