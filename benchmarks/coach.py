"""How often rollouts agree with the coach's "bad" and "very bad" marks.

The marks come from two-player holes of a bot, which plays a random move one time in ten, as a
learner might. Each marked move and the coach's choice are then played out on the same cards.

Usage: python benchmarks/coach.py [MARKS [ROLLOUTS [TABLE...]]]
"""

import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from statistics import fmean

from golfcli import Game, Move, Rules, builtin_bot
from golfcli.coach.advice import Analysis, mark_for
from golfcli.coach.rollout_check import Rollouts
from golfcli.game.presets import PRESETS

_FLIPS = replace(PRESETS["six-card"], swapped_in="down", after_discard="nothing", flip_turn=True)
TABLES = {
    **{
        name: (PRESETS[name], "basic")
        for name in ("six-card", "family-nine", "four-card", "cambio")
    },
    "flips-master": (_FLIPS, "master"),
    "flips-basic": (_FLIPS, "basic"),
}
"""The rules, and the bot whose moves are marked."""
MOST_MOVES = 100
"""`basic` never closes a hole when flips take a turn, so its later moves are left out."""


def bad_moves(rules: Rules, player: str) -> Iterator[tuple[Analysis, Move]]:
    """Yield one bad move, chosen at random, from the first hole of each game that has any."""
    for number in count():
        game, rng = Game(rules, seed=f"coach-{number}"), random.Random(number)
        bot, found = builtin_bot(player), []
        bot.start_game(rules, 2, 1, str(number))
        while not game.over and (view := game.view()).hole == 1 and view.move_number <= MOST_MOVES:
            move = rng.choice(view.legal) if rng.random() < 0.1 else bot.choose(view)
            analysis = Analysis(view)
            if mark_for(analysis.losses[move]) in ("bad", "very bad") and not analysis.exact:
                found.append((analysis, move))
            game.play(move)
        if found:
            yield rng.choice(found)


def main(marks: int, rollouts: int, tables: list[str]) -> None:
    print("table           marks  worse  surely worse  surely better  coach  rollouts  explained")
    for name in tables:
        moves = list(islice(bad_moves(*TABLES[name]), marks))
        checks = [
            Rollouts(rollouts, str(number)).compare(analysis.view, analysis.best, move)
            for number, (analysis, move) in enumerate(moves)
        ]
        print(
            f"{name:15}{marks:6}{fmean(check.loss > 0 for check in checks):7.0%}"
            f"{fmean(check.low > 0 for check in checks):14.0%}"
            f"{fmean(check.high < 0 for check in checks):15.0%}"
            f"{fmean(analysis.losses[move] for analysis, move in moves):7.1f}"
            f"{fmean(check.loss for check in checks):10.1f}"
            f"{fmean(a.reason(move).kind != 'judgement' for a, move in moves):11.0%}",
            flush=True,
        )


if __name__ == "__main__":
    given = sys.argv[1:]
    marks, rollouts = (*map(int, given[:2]), *(100, 200)[len(given) :])
    main(marks, rollouts, given[2:] or list(TABLES))
