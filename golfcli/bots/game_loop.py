"""The one game loop. A person, a bot and a remote player all take a seat as a `Bot`."""

from collections.abc import Sequence

from golfcli.bots.base import Bot, BotFaultError
from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.hole import Hole
from golfcli.game.moves import Move


class Watcher:
    """Follows a game in order to show it or save it. By default it only plays the moves."""

    def start_hole(self, hole: Hole) -> None:
        """A hole has been dealt, or is being resumed part of the way through."""

    def before_move(self, hole: Hole) -> None:
        """`hole.seat` is about to be asked for a move."""

    def make_move(self, hole: Hole, move: Move) -> None:
        """Play the move that was chosen. Extend this to act just before or after it."""
        hole.play(move)

    def end_hole(self, hole: Hole) -> None:
        """The hole has been scored, and every seat has been told."""


def play_game(
    game: GameState, deal: Deal, seats: Sequence[Bot], watcher: Watcher | None = None
) -> BotFaultError | None:
    """Play the game to its end, and return the fault that ended it early, if any.

    A fault belongs to the seat to move in the last hole.
    """
    for number, seat in enumerate(seats, 1):
        seat.start_game(game.rules, game.players, number, deal.bot_seed(number))
    fault, forfeited = None, None
    try:
        for hole in game.holes_to_play():
            _play_hole(hole, seats, watcher)
    except BotFaultError as error:
        fault, forfeited = error, game.holes[-1].seat
    standings = game.standings
    winners = standings.winners(forfeited)
    for seat in seats:
        seat.end_game(standings.totals, winners)
    return fault


def _play_hole(hole: Hole, seats: Sequence[Bot], watcher: Watcher | None) -> None:
    make_move = watcher.make_move if watcher else Hole.play
    if watcher:
        watcher.start_hole(hole)
    while (result := hole.result) is None:
        if watcher:
            watcher.before_move(hole)
        mover = hole.seat
        make_move(hole, seats[mover - 1].choose(hole.view(mover)))
    for number, seat in enumerate(seats, 1):
        seat.end_hole(result, hole.view(number).since)
    if watcher:
        watcher.end_hole(hole)
