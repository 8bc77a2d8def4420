"""Last turns, against the referee playing out every order of the unseen cards.

The brute force here uses only the public API, and shares nothing with the search.
"""

import random
import re
from dataclasses import replace
from itertools import combinations, count, permutations
from math import factorial, prod
from statistics import fmean

import pytest

from golfcli import Game, View, analyse, builtin_bot, load_rules
from golfcli.bots.master.search import HINT, QUICK, THOROUGH
from golfcli.coach.advice import Analysis
from tests.strategies import is_playable, random_move, random_rules
from tests.support import move, play

MOST_DEALS = 200


class SomeoneElseMovesError(Exception):
    pass


def played_out(games, seat):
    """Return each move's chance to win and margin, with the best play after whatever it shows.

    The chance is `None` unless every line ends the game.
    """
    values, number = {}, games[0].view(seat).hole
    for legal in games[0].legal:
        results, seen = [], {}
        for game in games:
            before = game.totals
            (game := game.copy()).play(legal)
            if game.over or game.view(seat).hole > number:
                scores = [now - then for now, then in zip(game.totals, before, strict=True)]
                own = scores.pop(seat - 1)
                won = (seat in game.winners) / len(game.winners) if game.over else None
                results.append((won, fmean(scores) - own))
            elif game.seat != seat:
                raise SomeoneElseMovesError
            else:
                seen.setdefault(game.view(seat).to_text(), []).append(game)
        for alike in seen.values():
            results += [max(played_out(alike, seat).values(), key=rank)] * len(alike)
        chances, margins = zip(*results, strict=True)
        if len({chance is None for chance in chances}) > 1:
            raise SomeoneElseMovesError  # later holes decide the game
        values[legal] = None if None in chances else fmean(chances), fmean(margins)
    return values


def rank(value):
    return round(value[0] or 0, 9), round(value[1], 9)


def every_deal(rules, players, deck, moves):
    """Return the game for each order of the cards that the seat to move has not seen."""

    def replayed(cards):
        game = Game(rules, players, decks=[cards])
        for made in moves:
            if made not in game.legal:
                return None
            game.play(made)
        return game

    view, free = replayed(deck).view(), set()
    for one, other in combinations(range(len(deck)), 2):
        if deck[one] == deck[other] or free >= {one, other}:
            continue
        cards = list(deck)
        cards[one], cards[other] = cards[other], cards[one]
        if (game := replayed(cards)) and not game.over and game.view() == view:
            free |= {one, other}
        if len(free) > 8:
            return []
    unseen = [deck[at] for at in free]
    ways = factorial(len(unseen)) // prod(factorial(unseen.count(card)) for card in set(unseen))
    if ways > MOST_DEALS:
        return []
    orders = (dict(zip(free, order, strict=True)) for order in set(permutations(unseen)))
    return [replayed([order.get(at, card) for at, card in enumerate(deck)]) for order in orders]


def small_rules(rng):
    """Return random rules with so few cards that every deal can be played, and a table size."""
    while True:
        rules, players = random_rules(rng), rng.choice((2, 2, 3))
        if not 2 < len(rules.numbered) < 5 or rules.slots * players > 9:
            continue
        copies = (rules.slots * players + rng.randint(6, 8)) // len(rules.numbered)
        small = {"numbered": dict.fromkeys(rules.numbered, copies), "decks": 1, "jokers": 0}
        small |= {"extra_deck_from": None, "holes": rng.randint(1, 2)}
        small |= {"values": {card: rules.values[card] for card in rules.numbered}}
        if is_playable(rules := replace(rules, **small)):
            return rules, players


def a_last_turn(seed):
    """Return a view from the end of a random hole, and the true values of its moves."""
    for attempt in count():
        rng = random.Random(f"{seed} {attempt}")
        rules, players = small_rules(rng)
        deck = rng.sample(rules.deck(players), len(rules.deck(players)))
        game, moves = Game(rules, players, decks=[deck]), []
        while not game.over and (view := game.view()).hole == 1 and view.stock > 1:
            moves.append(random_move(game, rng))
            game.play(moves[-1])
        if not (game.over or view.hole == 2):
            continue
        if games := every_deal(rules, players, deck, moves[: -rng.randint(1, 3)]):
            try:
                values = played_out(games, games[0].seat)
            except SomeoneElseMovesError:
                continue
            settled = {chance is None for chance, _ in values.values()}
            if len(set(values.values())) > 1 and len(settled) == 1:
                return games[0].view(), values
    return None


@pytest.mark.parametrize("seed", range(60))
def test_the_coach_and_master_agree_with_brute_force_under_random_rules(seed):
    view, values = a_last_turn(seed)
    analysis, best = Analysis(view, THOROUGH), max(map(rank, values.values()))
    assert analysis.exact
    for legal, (chance, margin) in values.items():
        assert analysis.search.worths[legal].margin == pytest.approx(margin)
        assert analysis.chance(legal) == (None if chance is None else pytest.approx(chance))
    for advice in analyse(view)[1:]:
        if said := re.search(r"averages (?:about )?([\d.]+) points? better", advice.reason):
            gap = values[analysis.best][1] - values[advice.move][1]
            assert not advice.loss or float(said[1]) == pytest.approx(gap, abs=0.5)
    ranks = [rank(values[advice.move]) for advice in analyse(view)]
    assert ranks == sorted(ranks, reverse=True)
    assert rank(values[builtin_bot("master").choose(view)]) == best


def advice_on(position, rules="six-card", changes=()):
    view = View.parse(position, load_rules(rules, changes))
    found = {str(advice.move): advice for advice in analyse(view)}
    assert builtin_bot("master").choose(view) == next(iter(found.values())).move
    return found


def test_it_makes_the_kamikaze_hand():
    found = advice_on("(12) (13) / (13) (0) | ? ? / ? ?; pile 6; held 12; closed 2", "cabo")
    assert next(iter(found)) == "swap 4"
    assert "kamikaze hand, which scores 0 to 50: swap 4 does that for" in found["discard"].reason


def test_it_lands_on_the_total_that_drops():
    grids = "(3) (4) / (1) (9) | (0) (1) / (1) (2)"
    found = advice_on(f"{grids}; pile 6; held 2; closed 2; hole 5; totals 83 60", "cabo")
    assert (found["discard"].loss, found["swap 4"].loss) == (0, 43)
    assert "exactly 100, which drops to 50" in found["swap 4"].reason


def test_it_takes_the_certain_win_and_not_the_points():
    found = advice_on(
        "8 7 6 / 4 A ? | 7 5 2 / 10 K 5; pile 8; held K; closed 2; hole 9; totals 40 42"
    )
    assert next(iter(found)) == "swap 6"
    # After swap 1 the hidden card must be under 9, or a 6. That is 26 of the 39 unseen cards, if
    # the four 9s, which tie, count as two.
    assert "swap 6 wins it for certain, and swap 1 67% of the time" in found["swap 1"].reason


def test_between_two_certain_wins_it_goes_by_points():
    grids = "4 5 4 / 9 6 ? | 8 10 J / 2 10 8"
    found = advice_on(f"{grids}; pile 2; held 6; closed 2; hole 9; totals 40 52")
    assert (found["swap 2"].loss, found["swap 4"].loss) == (0, 8)
    assert "win" not in found["swap 4"].reason


def test_it_uses_a_power_that_only_one_card_has():
    grids = "Q 3 4 / K 3 ? | 2 A 5 / 7 ? ?"
    for held, best in (("5S", "discard"), ("5H", "swap 1")):
        found = advice_on(f"{grids}; pile 9; held {held}", changes=["powers.5S=exchange"])
        assert next(iter(found)) == best


def test_with_an_empty_stock_a_draw_comes_from_the_pile():
    changes = ["numbered={1: 4, 9: 4}", "values={1: 1, 9: 9}", "rows=1", "columns=2"]
    changes += ["opening_cards=1", "max_players=2", "extra_deck_from=null"]
    view = View.parse("9 ? | 9 9; pile 1 1 1 1; closed 2", load_rules("six-card", changes))
    # The hidden card must be the last 9, and a draw is sure to bring a 1.
    assert [advice.loss for advice in analyse(view)] == [0, 0]
    assert [card for card, _, _ in Analysis(view).table.line(move("draw")).draws] == ["1"]


def test_a_reason_allows_for_what_an_unseen_card_could_match():
    position = "Q 3 4 / ? 3 4 | A 8 9 / A 8 9; held 4; closed 2"
    found = advice_on(position, changes=["match_values.Q=-20"])
    # Swapping the queen saves 6 points as the cards lie. But three of the 40 unseen cards would
    # have paired it and saved 40, and only one pairs the 4 and saves 8.
    assert found["discard"].loss == pytest.approx(6 - 3 * 40 / 40 + 8 / 40)
    assert "that averages about 3 points better than discard" in found["discard"].reason


def test_a_last_swap_by_hand():
    view = View.parse("K 5 Q / K 5 ? | A 2 3 / 4 6 7; pile 9; held 10; closed 2")
    seen = 0 + 5 + 10 + 0 + 5 + 1 - 2 + 3 + 4 + 6 + 7 + 9 + 10
    mean = (4 * (1 - 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9 + 30) - seen) / 39
    keep = 10 + mean - 20 * 3 / 39  # three of the 39 unseen cards pair the queen
    losses = {str(move): loss for move, loss, _ in analyse(view)}
    assert losses["swap 3"] == pytest.approx(0)  # as many pair the 10
    assert losses["swap 6"] == pytest.approx(20 - keep)
    assert losses["swap 2"] == pytest.approx(15)


def test_too_many_cases_are_sampled_and_more_turns_to_come_are_estimated():
    def method(position, *changes):
        return Analysis(View.parse(position, load_rules("six-card", changes))).search.method

    hidden = "K 5 ? / ? ? ? | A 2 3 / 4 6 7; pile 9; closed 2"
    assert (method(hidden), method(hidden, "closer_penalty=5")) == ("exact", "sampled")
    assert method("K 5 ? / ? ? ? | 8 8 ? / ? ? ? | A 2 3 / 4 6 7; pile 9; closed 3") == "estimated"


def test_scoring_by_column_by_every_case_and_by_a_sample_agree():
    position = "K 5 ? / ? ? ? | A 2 3 / 4 6 7; pile 9; held 4; closed 2"
    # A hand of 999 cannot happen, but the rule turns off the shortcut of scoring by column.
    view = View.parse(position, load_rules("six-card", ["zero_hand=999"]))
    by_column = Analysis(View.parse(position))
    by_case, sampled = Analysis(view, THOROUGH), Analysis(view, HINT)
    assert (by_column.exact, by_case.exact, sampled.exact) == (True, True, False)
    assert by_case.losses == pytest.approx(by_column.losses)
    assert sampled.losses == pytest.approx(by_column.losses, abs=0.3)


@pytest.mark.parametrize("effort", [QUICK, HINT])
def test_the_many_ways_to_claim_do_not_drown_a_close_choice_in_chance(effort):
    view = View.parse("(8) (3) / ? ? | ? ? / ? ?; taken 3; closed 2; knows 2 2.1 2.2", "cabo")
    analysis = Analysis(view, effort)
    # An unseen card averages about 6.5, and one is as good as another.
    assert (analysis.exact, str(analysis.best)) == (False, "swap 1")
    assert analysis.losses[move("swap 3")] == analysis.losses[move("swap 4")]


def test_the_last_snap_of_a_hole_by_hand():
    rules = load_rules("cambio", ["holes=2"])
    game = View.parse("? ? / (6S) (10C) | ? ? / ? ?; held 8H; closed 2", rules)
    hole = play(game.sample(random.Random(0)), "swap 3")
    losses = {str(move): loss for move, loss, _ in analyse(hole.view(1))}
    # The pack adds up to 346. A 6, an 8 and a 10 are in sight, and three of the other 51 are 6s.
    unseen = 346 - 24
    assert losses["pass"] == 0
    assert losses["snap 1 3"] == pytest.approx(unseen / 51)
    penalties = (48 * unseen - (unseen - 18)) / 50
    assert losses["snap 1 1"] == pytest.approx((penalties - 18) / 51)


def test_a_snap_with_turns_still_to_come_is_an_estimate():
    game = View.parse("? ? / (6S) (10C) | ? ? / ? ?; held 8H", "cambio")
    assert not Analysis(play(game.sample(random.Random(0)), "swap 3").view(1)).exact
