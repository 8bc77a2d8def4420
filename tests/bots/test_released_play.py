"""Stored challenges replay the built-in bots, so a released revision must keep its moves.

The fingerprints were computed by golfcli 1.0.0. Never update one: give the bot a new revision.
"""

from dataclasses import replace
from hashlib import sha256

import pytest

from golfcli import View
from golfcli.bots.frozen.expert import move_values
from golfcli.game.moves import as_move
from golfcli.game.presets import PRESETS
from tests.support import bot_log

TABLES = (
    ("expert", "basic"),
    ("basic", "expert", "random"),
    ("expert", "basic", "expert", "basic"),
)
RELEASED = [
    ("six-card", {}, "ef5c50f3385d"),
    ("eight-card", {}, "cc681b4d8070"),
    ("nine-card", {}, "6766d3f96b2e"),
    ("four-card", {}, "af1d2ec14f3a"),
    ("jokers", {}, "e577c204e715"),
    ("jokers-five", {}, "8b12097179f2"),
    ("family-nine", {}, "c4fb24ce346d"),
    ("family-six", {}, "872261d71e08"),
    ("family-four", {}, "3bb321347909"),
    ("cabo", {}, "7cdbbd0c4c06"),
    ("cambio", {}, "3458c8a7d8bf"),
    ("six-card", {"after_discard": "may-flip", "closer_doubles": True}, "293e0d813ec4"),
    ("eight-card", {"after_discard": "flip-unless-last", "set_bonus": -10}, "df4791731ee9"),
    ("nine-card", {"matches": ("columns", "rows", "diagonals")}, "e3f5d2de0da0"),
    ("four-card", {"matches": ("pairs",), "closer_penalty": 10}, "70c85c66e133"),
    ("four-card", {"ending": "all-up", "flip_turn": True, "turn_limit": 25}, "709afec99a89"),
]


def fingerprint(preset, changes):
    rules = replace(PRESETS[preset], holes=2, **changes)
    logs = [bot_log(rules, bots, "released") for bots in TABLES]
    moves = [
        (move["seat"], move["move"], move.get("owner"), move.get("slot"))
        for log in logs
        for hole in log.holes
        for move in hole.moves
    ]
    return sha256(repr(moves).encode()).hexdigest()[:12]


@pytest.mark.parametrize(("preset", "changes", "released"), RELEASED)
def test_revision_1_of_each_bot_keeps_its_moves(preset, changes, released):
    assert fingerprint(preset, changes) == released


@pytest.mark.parametrize(
    ("preset", "position", "move", "worth"),
    [
        ("four-card", "(9) (3) / ? ? | ? ? / ? ?; pile 6; turn 49", "knock", -18.2283),
        ("cambio", "(9) (3) / ? ? | (6) ? / ? ?; pile 6; phase snap", "snap 2 1", 13.8282),
    ],
)
def test_the_expert_keeps_its_values_in_positions_that_few_games_reach(
    preset, position, move, worth
):
    (values,) = move_values([View.parse(position, preset)])
    assert values[as_move(move)] == pytest.approx(worth, abs=1e-4)
