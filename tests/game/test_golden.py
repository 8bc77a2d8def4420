"""One short hole of each preset, move by move. A preset with no snapshot fails."""

from dataclasses import replace

import pytest

from golfcli.bots.random_bot import RandomBot
from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.presets import PRESETS

# Seeds whose holes are short, and show what is special about their rules.
SEEDS = {
    "six-card": "131",
    "eight-card": "236",
    "nine-card": "38",
    "four-card": "62",
    "jokers": "81",
    "jokers-five": "81",
    "family-nine": "43",
    "family-six": "19",
    "family-four": "60",
    "cabo": "581",
    "cambio": "4232",
    "ten-card": "311",
    "skyjo": "317",
    "play-nine": "55",
}


def grid_text(layout, columns):
    cards = [card or "-" for card in layout]
    return " / ".join(" ".join(cards[at : at + columns]) for at in range(0, len(cards), columns))


def table(hole):
    view = hole.open_view()
    for seat, grid in enumerate(view.grids, 1):
        yield f"seat {seat} holds {grid_text(grid, hole.rules.columns)}"
    yield f"pile {' '.join(view.discards[-1:]) or 'empty'}, stock {view.stock}"


def playthrough(rules, seed):
    deal = Deal(seed)
    hole = GameState(replace(rules, holes=1), 2, deal.shuffle).hole_in_play()
    bots = {1: RandomBot(), 2: RandomBot()}
    for seat, bot in bots.items():
        bot.start_game(rules, 2, seat, deal.bot_seed(seat))
    lines, mover = list(table(hole)), None
    while hole.result is None:
        lines += [f"{hole.seat}:"] if hole.seat != mover or hole.phase == "turn" else []
        mover = hole.seat
        hole.play(bots[mover].choose(hole.view(mover)))
        _, move, card = hole.events[-1]
        notes = "".join(f" [{' '.join((note.kind, *note.cards))}]" for note in hole.notes)
        lines[-1] += f"{'' if lines[-1].endswith(':') else ','} {move}"
        lines[-1] += f" ({card}){notes}" if card else notes
    end, closed_by, _, scores, steps = hole.result
    lines += table(hole)
    lines += (f"seat {seat} {reason} {points}" for seat, reason, points in steps)
    return "\n".join([*lines, f"{end}, closed by {closed_by}, scores {scores}"])


@pytest.mark.parametrize("name", PRESETS)
def test_playthrough(name, snapshot):
    assert playthrough(PRESETS[name], SEEDS[name]) == snapshot


@pytest.mark.parametrize(
    ("name", "players", "deal"),
    [
        ("six-card", 2, Deal("42")),
        ("six-card", 3, Deal("42", "heron 7")),
        ("family-nine", 4, Deal("42")),
        ("cabo", 5, Deal("42")),
        ("cambio", 3, Deal("42")),
    ],
    ids=["six-card", "with-a-cut", "family-nine", "cabo", "cambio"],
)
def test_canonical_deal(name, players, deal, snapshot):
    hole = GameState(PRESETS[name], players, deal.shuffle).hole_in_play()
    assert "\n".join([*table(hole), " ".join(hole.stock)]) == snapshot
