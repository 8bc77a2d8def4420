"""Plays one whole game between bots."""

from collections.abc import Sequence

from golfcli.bots.base import Bot, BotFaultError
from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.hole import Hole


def play_game(game: GameState, deal: Deal, bots: Sequence[Bot]) -> BotFaultError | None:
    """Play until the end, or until a fault: that of the seat to move in the last hole."""
    for seat, bot in enumerate(bots, 1):
        bot.start_game(game.rules, game.players, seat, deal.bot_seed(seat))
    fault, forfeited = None, None
    try:
        for hole in game.holes_to_play():
            _play_hole(hole, bots)
    except BotFaultError as error:
        fault, forfeited = error, game.holes[-1].seat
    standings = game.standings
    winners = standings.winners(forfeited)
    for bot in bots:
        bot.end_game(standings.totals, winners)
    return fault


def _play_hole(hole: Hole, bots: Sequence[Bot]) -> None:
    while hole.result is None:
        seat = hole.seat
        hole.play(bots[seat - 1].choose(hole.view(seat)))
    for seat, bot in enumerate(bots, 1):
        bot.end_hole(hole.result, hole.view(seat).since)
