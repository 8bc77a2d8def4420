"""Prints the seconds that one decision takes, as JSON: `python decisions.py RULES BOT...`."""

import json
import sys
import time

from golfcli import Bot, Move, Rules, View, builtin_bot, load_rules
from golfcli.bots.game_loop import play_game
from golfcli.game.deal import Deal
from golfcli.game.game import GameState

SECONDS = 2


class Timed(Bot):
    def __init__(self, name: str, times: list[float]) -> None:
        self._bot, self._times = builtin_bot(name), times

    def start_game(self, rules: Rules, players: int, seat: int, seed: str) -> None:
        self._bot.start_game(rules, players, seat, seed)

    def choose(self, view: View) -> Move:
        start = time.perf_counter()
        move = self._bot.choose(view)
        self._times.append(time.perf_counter() - start)
        return move


def timings(rules: Rules, name: str) -> dict[str, float]:
    """The mean leaves out the first game, which loads weights; the longest does not."""
    times: list[float] = []
    games, in_first_game, start = 0, 0, time.perf_counter()
    while games < 2 or time.perf_counter() - start < SECONDS:
        deal = Deal(f"decisions {games}")
        play_game(GameState(rules, 2, deal.shuffle), deal, [Timed(name, times), Timed(name, times)])
        games, in_first_game = games + 1, in_first_game or len(times)
    later = times[in_first_game:]
    return {"mean": sum(later) / len(later), "longest": max(times)}


if __name__ == "__main__":
    print(json.dumps({name: timings(load_rules(sys.argv[1]), name) for name in sys.argv[2:]}))
