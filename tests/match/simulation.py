"""Seeded simulations of the gates. `python -m tests.match.simulation` prints the manual's."""

import random
from functools import cache
from statistics import fmean, median

from fixtures.bots import cases
from golfcli import builtin_bot, load_rules
from golfcli.bots.game_loop import play_game
from golfcli.bots.python_bot import as_bot
from golfcli.game.deal import match_deal
from golfcli.game.game import GameState
from golfcli.game.presets import PRESETS
from golfcli.game.scoring import margin_bound
from golfcli.logs.models import Player
from golfcli.logs.writer import build_log
from golfcli.match.gate import SequentialTest, judge
from golfcli.match.luck import game_luck
from golfcli.match.statistics import Sample

SIX_CARD = PRESETS["six-card"]
ONE_HOLE = load_rules("six-card", ["holes=1"])
PENALTY = load_rules("four-card", ["closer_penalty=999", "turn_limit=10", "holes=1"])
HOLES = 18
SPREAD = 1.8  # of a deal's margin, as between the two bots of the opening experiment
GATE = -0.25
SIZES = (2, 3, 5, 10, 20, 30, 40, 50, 70, 85, 100, 120, 150, 200, 300, 500, 1000)


def steady(mean, spread=SPREAD):
    """Return a function that draws a deal's margin from a normal curve."""
    return lambda chance: round(chance.gauss(mean, spread) * HOLES) / HOLES


def rare_fault(mean, cost, usual=0.0, spread=0.0):
    """Return a function that draws `usual`, but `-cost` just often enough to average `mean`."""
    rate, good = (usual - mean) / (usual + cost), steady(usual, spread)
    return lambda chance: -cost if chance.random() < rate else good(chance)


@cache
def played_margins(first, second, rules, deals, adjust_luck=False):
    """Return the margins of real one-hole deals between two bots."""
    margins = []
    for number in range(1, deals + 1):
        deal, lead = match_deal("simulation", number), 0
        for sign, bots in ((1, (first, second)), (-1, (second, first))):
            game = GameState(rules, 2, deal.shuffle)
            play_game(game, deal, [as_bot(bot) for bot in bots])
            lead += sign * (game.standings.totals[1] - game.standings.totals[0])
            if adjust_luck:
                luck = game_luck(
                    build_log(game, [Player(name=name, bot=None) for name in "ab"], deal)
                )
                lead += sign * sum(second - first for first, second in luck)
        margins.append(lead / 2)
    return margins


def resampled(margins):
    return lambda chance: chance.choice(margins)


def coverage(matches, deals):
    chance, draw, covered = random.Random(1), steady(0.5), 0
    for _ in range(matches):
        estimate = Sample(draw(chance) for _ in range(deals)).estimate()
        covered += estimate.low <= 0.5 <= estimate.high
    return covered / matches


def fixed(matches, draw, gate=GATE, rules=SIX_CARD, sizes=SIZES):
    """Return the share of matches that pass, by their number of deals."""
    chance, passes = random.Random(3), dict.fromkeys(sizes, 0)
    for _ in range(matches):
        sample = Sample()
        for size in sizes:
            while sample.size < size:
                sample.add(round(draw(chance) * HOLES), HOLES)
            passes[size] += judge(sample, gate, rules) == "pass"
    return {size: count / matches for size, count in passes.items()}


def sequential(matches, deals, draw, gate=GATE, rules=SIX_CARD):
    """Return the shares of matches that pass and that fail, and the median number of deals."""
    chance, bound, verdicts, lengths = random.Random(2), margin_bound(rules), [], []
    for _ in range(matches):
        test, played = SequentialTest(gate, bound), 0
        while played < deals and test.verdict == "undecided":
            test.add(min(max(draw(chance), -bound), bound))  # a normal curve has no bound
            played += 1
        verdicts.append(test.verdict)
        lengths.append(played)
    return verdicts.count("pass") / matches, verdicts.count("fail") / matches, median(lengths)


def show_adjusted_gates():
    """Print the false passes with --adjust-luck, for real bots and a gate at their true margin."""
    pairs = {
        "Rare v basic": (cases.Rare, cases.Basic),
        "basic v expert": (cases.Basic, builtin_bot("expert")),
    }
    for name, bots in pairs.items():
        margins = played_margins(*bots, ONE_HOLE, 600, adjust_luck=True)
        plain = Sample(played_margins(*bots, ONE_HOLE, 600)).estimate()
        rates = fixed(2000, resampled(margins), fmean(margins), ONE_HOLE)
        worst = max(rates, key=rates.get)
        shown = ", ".join(f"{rates[size]:.1%} at {size}" for size in (10, 100, 1000, worst))
        print(f"{name}, adjusted {fmean(margins):.2f}, plain {plain}: {shown}", flush=True)


def main():
    for deals in (10, 100):
        print(f"coverage at {deals} deals: {coverage(4000, deals):.1%}")
    rare = played_margins(cases.Rare, cases.Basic, ONE_HOLE, 2000)
    rash = played_margins(cases.Rash, cases.meek, PENALTY, 2000)
    weak = {
        "steady, at the gate": (steady(GATE), GATE, SIX_CARD),
        f"Rare ({fmean(rare):.2f})": (resampled(rare), GATE, ONE_HOLE),
        "Rare, at the gate": (resampled(rare), fmean(rare), ONE_HOLE),
        f"Rash ({fmean(rash):.0f}), gate 0": (resampled(rash), 0, PENALTY),
        "level, or loses 4; at the gate": (rare_fault(GATE, 4), GATE, SIX_CARD),
        "level, or loses 8; at the gate": (rare_fault(GATE, 8), GATE, SIX_CARD),
        "wins 1, or loses 8; at the gate": (rare_fault(GATE, 8, 1, SPREAD), GATE, SIX_CARD),
        "level, or loses 30; -1": (rare_fault(-1, 30), GATE, SIX_CARD),
        "level, or loses 12; at the gate": (rare_fault(GATE, 12), GATE, SIX_CARD),
        "level, or loses 30; at the gate": (rare_fault(GATE, 30), GATE, SIX_CARD),
    }
    for name, (draw, gate, rules) in weak.items():
        rates = fixed(2000, draw, gate, rules)
        worst = max(rates, key=rates.get)
        passes = sequential(500, 10_000, draw, gate, rules)[0]
        shown = ", ".join(f"{rates[size]:.1%} at {size}" for size in (10, 100, 1000, worst))
        print(f"{name}: fixed {shown} (the most); sequential {passes:.1%}", flush=True)
    for mean in (-1, 0, 0.5):
        rates = fixed(300, steady(mean), sizes=(100, 1000))
        passes, fails, length = sequential(300, 20_000, steady(mean))
        print(f"true margin {mean}: fixed {rates}; sequential {passes:.1%} pass, ", end="")
        print(f"{fails:.1%} fail, median {length:.0f} deals")


if __name__ == "__main__":
    main()
    show_adjusted_gates()
