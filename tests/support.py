"""Helpers for setting up positions and games."""

import json
import sys
from collections import Counter
from pathlib import Path

from golfcli.bots.game_loop import play_game
from golfcli.bots.registry import builtin_bot, builtin_label
from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.hole import Hole
from golfcli.game.moves import Move
from golfcli.logs.models import Log, Player
from golfcli.logs.writer import build_log

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
VALID = FIXTURES / "conformance" / "valid"
FAULTY = FIXTURES / "conformance" / "faulty"
V1 = FIXTURES / "v1"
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


def legal(hole):
    """The legal moves, written as `draw, take`."""
    return ", ".join(map(str, hole.legal))


def play(hole, moves):
    """Play moves written as `draw, swap 4`."""
    for text in moves.split(","):
        hole.play(move(text))
    return hole


def bot_log(rules, bots=("basic", "basic"), seed="42"):
    """The log of a whole game between built-in bots."""
    deal = Deal(seed)
    game = GameState(rules, len(bots), deal.shuffle)
    play_game(game, deal, [builtin_bot(name) for name in bots])
    players = [
        Player(name=f"Player {seat}", bot=builtin_label(name)) for seat, name in enumerate(bots, 1)
    ]
    return build_log(game, players, deal)


def typed(log, *seats):
    """The moves of these seats as a script would type them, one to a line."""
    made = (logged for hole in log.holes for logged in hole.moves if logged["seat"] in seats)
    return "".join(f"{Move.from_json(logged)}\n" for logged in made)


def saved(path, content):
    """Write a log, or a log's plain JSON, and return the path."""
    plain = content.to_json() if isinstance(content, Log) else content
    path.write_text(json.dumps(plain), encoding="utf-8")
    return path
