"""Checks the coach's "bad" and "very bad" marks, its reasons, and its guess at a knocker's hand.

The marks come from two-player holes of `basic`, which plays a random move one time in ten, as a
learner might. Some of the marked moves and the coach's choices are played out on the same cards.

Usage: python -m benchmarks.coach [MARKS [CHECKED [ROLLOUTS [PRESET...]]]]
"""

import random
import sys
from collections.abc import Iterator
from itertools import count, islice
from statistics import fmean, median

from golfcli import Game, Rules, builtin_bot
from golfcli.bots.master.values import values_for
from golfcli.coach.review import Decision, judge
from golfcli.coach.rollout_check import Rollouts
from golfcli.game.deal import Deal
from golfcli.game.hole import Hole
from golfcli.game.presets import PRESETS
from golfcli.game.scoring import score_hand


def bad_moves(rules: Rules) -> Iterator[Decision]:
    """Yield the first bad move among each hole's decisions, taken in a random order."""
    for number in count():
        game, rng = Game(rules, seed=f"coach-{number}"), random.Random(number)
        bot, made = builtin_bot("basic"), []
        bot.start_game(rules, 2, 1, str(number))
        while not game.over and (view := game.view()).hole == 1:
            made.append((view, rng.choice(view.legal) if rng.random() < 0.1 else bot.choose(view)))
            game.play(made[-1][1])
        judged = (judge(view, move, explain=False) for view, move in rng.sample(made, len(made)))
        yield from islice((one for one in judged if one.mark in ("bad", "very bad")), 1)


def knockers_hands(rules: Rules, holes: int = 1000) -> str:
    """Return a knocker's mean hand: as it is, as the rival samples it, and dealt uniformly."""
    values, rng, hands = values_for(rules), random.Random(1), []
    live = [Hole(rules, 1, 1, (0, 0), Deal(f"knock {n}").shuffle) for n in range(holes)]
    while live := [hole for hole in live if not hole.result and not hole.view().closed_by]:
        for hole, by_move in zip(live, values.margins([h.view(h.seat) for h in live]), strict=True):
            knocker, move = hole.seat, max(by_move, key=by_move.__getitem__)
            hole.play(move)
            if move.kind == "knock":
                view = hole.view(hole.seat)
                each = hole, values.situation(view).dealt(rng), view.sample(rng)
                hands.append(
                    [score_hand(rules, h.open_view().grids[knocker - 1]).score for h in each]
                )
    return ", ".join(f"{fmean(column):.1f}" for column in zip(*hands, strict=True))


def main(marks: int, checked: int, rollouts: int, presets: list[str]) -> None:
    print("| rules | by judgement | median words | found worse | surely better | loss | knocker |")
    for name in presets:
        rules = PRESETS[name]
        moves = list(islice(bad_moves(rules), marks))
        early = [made for made in moves if made.view.closed_by is None][:checked]
        checks = [
            Rollouts(rollouts, str(number)).compare(made.view, made.best, made.move)
            for number, made in enumerate(early)
        ]
        cells = [
            name,
            f"{fmean(made.kind == 'judgement' for made in moves):.0%}",
            f"{median(len(made.reason.split()) for made in moves):g}",
        ]
        if checks:
            cells += [
                f"{fmean(check.loss > 0 for check in checks):.0%}",
                f"{fmean(check.high < 0 for check in checks):.0%}",
                f"{fmean(m.loss for m in early):.1f}, {fmean(check.loss for check in checks):.1f}",
                knockers_hands(rules) if rules.ending == "knock" else "",
            ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    given = sys.argv[1:]
    numbers = (*map(int, given[:3]), *(100, 40, 100)[len(given) :])
    main(*numbers, given[3:] or list(PRESETS))
