"""Helpers for setting up positions and games."""

import json
import sys
from collections import Counter
from pathlib import Path

from golfcli.bots.builtin import builtin_bot, builtin_label
from golfcli.game.deal import Deal
from golfcli.game.game import Game
from golfcli.game.hole import Hole
from golfcli.game.moves import Move
from golfcli.record.models import Player
from golfcli.record.writer import build_log

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
VALID = FIXTURES / "conformance" / "valid"
FAULTY = FIXTURES / "conformance" / "faulty"
GOLFCLI = [sys.executable, "-m", "golfcli"]


def stored(name):
    """A valid conformance log as plain JSON, for a test to tamper with."""
    return json.loads((VALID / f"{name}.json").read_text(encoding="utf-8"))


def stacked_hole(rules, *grids, then="", totals=None, number=1):
    """A hole that seat 1 starts. `then` is the top of what is left: first discard, then stock."""
    hands = [grid.split() for grid in grids]
    top = [card for round_ in zip(*hands, strict=True) for card in round_] + then.split()
    whole = Counter(rules.deck(len(hands)))
    assert not Counter(top) - whole, "the deck does not hold these cards"
    deck = top + list((whole - Counter(top)).elements())
    totals = totals or (0,) * len(hands)
    return Hole(rules, number, 1, totals, lambda _, round_, cards: list(cards) if round_ else deck)


def move(text):
    """`swap 4`, or with an owner `look 2 3`."""
    kind, *numbers = text.split()
    return Move(kind, *map(int, reversed(numbers)))


def play(hole, moves):
    """Play moves written as `draw, swap 4`."""
    for text in moves.split(","):
        hole.play(move(text))
    return hole


def bot_log(rules, bots=("basic", "basic"), seed="42"):
    """The log of a whole game between built-in bots."""
    deal = Deal(seed)
    game = Game(rules, len(bots), deal.shuffle)
    seated = {seat: builtin_bot(name) for seat, name in enumerate(bots, 1)}
    for seat, bot in seated.items():
        bot.start_game(rules, len(bots), seat, deal.bot_seed(seat))
    for hole in game.holes_to_play():
        while hole.legal:
            hole.play(seated[hole.seat].choose(hole.view(hole.seat)))
    players = [
        Player(name=f"Player {seat}", bot=builtin_label(name)) for seat, name in enumerate(bots, 1)
    ]
    return build_log(game, players, deal)
