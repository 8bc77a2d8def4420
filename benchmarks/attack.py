"""Tries to beat `master` at a table of two, with simple rules and with networks trained to do so.

Both sides play without search, which is a hundred times as fast, so that a gain of 0.3 can be seen.

Usage: python -m benchmarks.attack DEALS [FOLDER OF RIVAL WEIGHTS...]
"""

import sys
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, stdev

from golfcli import Move, View, score_hand
from golfcli.bots.master.values import Values, values_for
from golfcli.game.deal import Deal
from golfcli.game.hole import Hole
from golfcli.game.position import rounds_played
from golfcli.game.presets import PRESETS
from golfcli.game.standings import margins

Bias = Callable[[View, Move], float]
"""Points that an attacker adds to the value of a move."""


def closes(view: View, move: Move) -> bool:
    face_down = view.face_down[view.seat - 1]
    turns_up = move.kind == "discard" or move.slot in face_down
    last_card = view.rules.ending == "all-up" and len(face_down) == 1 and turns_up
    return view.closed_by is None and (move.kind == "knock" or last_card)


def known_and_low(view: View) -> bool:
    return "??" not in view.grid and score_hand(view.rules, view.grid).score <= 10


RULES_OF_THUMB: dict[str, Bias] = {
    "closes if it costs under 2": lambda view, move: 2 * closes(view, move),
    "closes unless it gains under 2": lambda view, move: -2 * closes(view, move),
    "closes from the third round": lambda v, m: 99 * (closes(v, m) and rounds_played(v) >= 2),
    "knocks on a known 10 or less": lambda v, m: 99 * (m.kind == "knock" and known_and_low(v)),
    "stalls for 25 rounds": lambda v, m: -99 * (closes(v, m) and rounds_played(v) < 25),
}


def gain(preset: str, attacker: Values, bias: Bias, deals: int) -> str:
    rules, found = PRESETS[preset], []
    for start in range(0, deals, 200):
        shuffles = [Deal(f"attack {number}").shuffle for number in range(start, start + 200)]
        games = [(Hole(rules, 1, 1, (0, 0), one), seat) for one in shuffles for seat in (1, 2)]
        while live := [(hole, seat) for hole, seat in games if not hole.result]:
            ours = [hole for hole, seat in live if hole.seat == seat]
            theirs = [hole for hole, seat in live if hole.seat != seat]
            _move(ours, attacker, bias)
            _move(theirs, values_for(rules), lambda *_: 0)
        each = [margins(hole.result.scores)[seat - 1] for hole, seat in games]
        found += map(fmean, zip(each[::2], each[1::2], strict=True))
    mean, reach = fmean(found), 1.96 * stdev(found) / len(found) ** 0.5
    return f"{mean:+.2f} ({mean - reach:+.2f} to {mean + reach:+.2f})"


def _move(holes: list[Hole], values: Values, bias: Bias) -> None:
    views = [hole.view(hole.seat) for hole in holes]
    for hole, view, by_move in zip(holes, views, values.margins(views), strict=True):
        hole.play(max(by_move, key=lambda move: by_move[move] + bias(view, move)))


def main(deals: int, folders: list[Path]) -> None:
    for preset in ("skyjo", "cabo", "cambio"):
        rules = PRESETS[preset]
        for name, bias in RULES_OF_THUMB.items():
            if rules.ending == "knock" or not name.startswith("knocks"):
                print(
                    f"| {preset} | {name} | {gain(preset, values_for(rules), bias, deals // 4)} |"
                )
        for folder in folders:
            rival = Values(rules, folder / f"{preset}.npz")
            print(f"| {preset} | {folder.name} | {gain(preset, rival, lambda *_: 0, deals)} |")


if __name__ == "__main__":
    main(int(sys.argv[1]), list(map(Path, sys.argv[2:])))
