"""Hypothesis strategies for playable rules, with every house rule and power, and short games."""

import random
from dataclasses import replace
from operator import itemgetter
from typing import get_args

from hypothesis import strategies as st

from golfcli.game.cards import JOKER, RANKS
from golfcli.game.deal import Deal
from golfcli.game.errors import RulesError
from golfcli.game.game import GameState
from golfcli.game.presets import PRESETS
from golfcli.game.rule_checks import check_rules, table_sizes
from golfcli.game.rules import Power, Rules

seeds = st.integers(0, 2**32).map(str)


def random_rules(rng):
    """Short games, and decks of few ranks, so that matches, reshuffles and limits are common."""
    deck = _deck(rng)
    ranks = [rank for rank in deck["values"] if rank != "JS"]
    grid = {"rows": rng.choice((1, 2, 2, 2, 3, 4)), "columns": rng.choice((1, 2, 2, 3, 3, 4, 6))}
    extras = _extras(rng, ranks)
    return Rules(
        name="house",
        **deck,
        **grid,
        **extras,
        **_turns(rng, **grid),
        **_matching(rng, ranks, extras, **grid),
        **_scoring(rng, ranks, grid["rows"] * grid["columns"]),
    )


def is_playable(rules):
    try:
        check_rules(rules)
    except RulesError:
        return False
    return True


def random_table(rng):
    """Playable rules, and a number of players that they can seat.

    The rules are mostly random settings, and one time in six a preset that is cut short.
    """
    if rng.randrange(6) == 0:
        rules = replace(rng.choice(list(PRESETS.values())), holes=2, turn_limit=12)
    else:
        while not is_playable(rules := random_rules(rng)):
            pass
    return rules, rng.choice(table_sizes(rules))


def tables():
    return seeds.map(random.Random).map(random_table)


def playable_rules():
    return tables().map(itemgetter(0))


def random_move(hole, rng):
    """A kind of move and then a slot, so that rare kinds get played; knocks and snaps less so."""
    kinds = list(dict.fromkeys(move.kind for move in hole.legal))
    (kind,) = rng.choices(kinds, [0.2 if kind in ("knock", "snap") else 1 for kind in kinds])
    return rng.choice([move for move in hole.legal if move.kind == kind])


def random_game(rules, players, seed):
    """A finished game of random moves, dealt from `Deal(seed)`."""
    game, rng = GameState(rules, players, Deal(seed).shuffle), random.Random(seed)
    for hole in game.holes_to_play():
        while hole.result is None:
            hole.play(random_move(hole, rng))
    return game


def _deck(rng):
    jokers = rng.choice((0, 0, 2, 4))
    numbered = {}
    if rng.random() < 0.5:
        numbers = rng.sample(range(-3, 15), rng.choice((2, 3, 8)))
        numbered = {str(number): rng.randint(4, 14) for number in numbers}
    cards = [*(numbered or (*RANKS, "JS")), *[JOKER] * bool(jokers)]
    return {
        "numbered": numbered,
        "jokers": jokers,
        "values": {card: rng.randint(-5, 20) for card in cards},
        "decks": rng.choice((1, 1, 2, 4)),
        "extra_deck_from": rng.choice((None, 2, 5)),
        "max_players": rng.choice((4, 10, 10)),
        "start_discard": rng.random() < 0.7,
    }


def _extras(rng, ranks):
    if rng.random() < 0.4:
        return {}
    kinds = rng.choice((get_args(Power), get_args(Power), ("look-own", "look-other")))
    powers = {rank: rng.choice(kinds) for rank in ranks if rng.random() < 0.6}
    snapping = rng.random() < 0.4
    return {
        "powers": powers,
        "multi_swap": rng.random() < 0.4,
        "snapping": snapping,
        "closer_protected": bool(powers or snapping) and rng.random() < 0.5,
    }


def _turns(rng, rows, columns):
    opening = rng.choice(("flip", "peek", "peek-near"))
    most = columns if opening == "peek-near" else rows * columns - 1
    opening_cards = rng.randint(0, min(most, rows * columns - 1))
    compares = opening == "flip" and opening_cards > 0
    return {
        "opening": opening,
        "opening_cards": opening_cards,
        "first_turn": rng.choice(("usual", "closer", *["highest"] * compares)),
        "swapped_in": rng.choice(("up", "down")),
        "after_discard": rng.choice(("flip", "may-flip", "flip-unless-last", "nothing")),
        "flip_turn": rng.random() < 0.3,
        "ending": rng.choice(("all-up", "knock")),
        "last_turns": rng.random() < 0.7,
        "first_player": rng.choice(("rotate", "winner")),
        "holes": rng.randint(1, 3),
        "turn_limit": rng.choice((1, 3, 8, 15)),
    }


def _matching(rng, ranks, extras, rows, columns):
    exchanges = any("exchange" in power for power in extras.get("powers", {}).values())
    columns_stay = not (exchanges or extras.get("multi_swap") or extras.get("snapping"))
    effect = rng.choice(("zero", "zero", "count", *["remove"] * 2 * columns_stay))
    lines = ["rows"] * (columns > 1) + ["diagonals"] * (rows == columns)
    matches = ("columns", *(line for line in lines if effect != "count" and rng.random() < 0.4))
    if effect == "zero" and rng.random() < 0.3:
        matches = rng.choice((("pairs",), matches[-1:]))
    rows_leave = effect == "remove" and columns > 1 and rng.random() < 0.4
    sets = effect == "zero" and "columns" in matches and columns > 1 and rows > 1
    bonuses = ({}, {"set_bonus": -10}, {"set_points": {"2": -10, "3": -15}})
    special = effect != "count"
    return {
        "matched_column": effect,
        "matches": ("columns", "rows") if rows_leave else matches,
        "rows_leave": rows_leave,
        "never_cancel": tuple(rng.sample(ranks, rng.randint(0, 1))),
        "wild": tuple(rng.sample(ranks, special * rng.choice((0, 0, 0, 1, 2)))),
        "match_values": {
            rank: rng.randint(-10, 5) for rank in rng.sample(ranks, special * (rng.random() < 0.3))
        },
        **(rng.choice(bonuses) if sets else {}),
    }


def _scoring(rng, ranks, slots):
    kamikaze = slots <= 4 and rng.random() < 0.3
    resets = {str(total): total // 2 for total in range(10, rng.choice((0, 99)), 5)}
    return {
        "zero_hand": rng.choice((None, None, rng.randint(1, 30))),
        "closer_doubles": rng.random() < 0.3,
        "closer_penalty": rng.choice((0, 5)),
        "closer_bonus": rng.choice((0, -5)),
        "closer_tie": rng.choice(("safe", "wins", "loses")),
        "scores_zero": rng.choice(("nobody", "closer", "anyone")),
        "kamikaze_hand": tuple(rng.choices(ranks, k=slots * kamikaze)),
        "kamikaze_points": 50 * kamikaze,
        "target": rng.choice((None, None, 40)),
        "total_resets": resets,
        "reset_once": bool(resets) and rng.random() < 0.5,
        "game_tie": rng.choice(("shared", "closer-loses")),
    }
