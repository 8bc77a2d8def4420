"""From a view back to a whole hole."""

import copy
import pickle
import random
from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest
from hypothesis import given
from scipy.stats import chisquare

from golfcli import GolfError, View
from golfcli.game.chances import Blanks
from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.presets import PRESETS
from tests.strategies import random_move, seeds, tables
from tests.support import play, stacked_hole

FEW_CARDS = replace(
    PRESETS["four-card"],
    numbered=dict.fromkeys(map(str, range(1, 13)), 1),
    values={str(number): number for number in range(1, 13)},
)


def some_positions(table, seed, most=8):
    """Copies of a game's hole at a few random moves, and at each hole's end."""
    rng, found = random.Random(seed), []
    for hole in GameState(*table, Deal(seed).shuffle).holes_to_play():
        while hole.result is None:
            found.append(hole.copy())
            hole.play(random_move(hole, rng))
        found.append(hole)
    return [*rng.sample(found, min(most, len(found))), found[-1]]


def every_card(hole):
    view = hole.open_view()
    in_grids = [card for grid in view.grids for card in grid]
    return Counter(filter(None, [*in_grids, *view.discards, *hole.stock, view.held]))


def played_out(hole, seed):
    rng, views = random.Random(seed), []
    while hole.result is None:
        hole.play(random_move(hole, rng))
        views.append(hole.view(hole.seat))
    return views, hole.result


@given(tables(), seeds)
def test_a_sample_has_the_whole_deck_and_looks_the_same_from_the_seat(table, seed):
    rng = random.Random(seed)
    for hole in some_positions(table, seed):
        view = hole.view(rng.randint(0, table[1]))
        sample = view.sample(rng)
        assert sample.view(view.seat) == view
        assert (sample.seat, sample.legal) == (hole.seat, hole.legal)
        assert every_card(sample) == every_card(hole)


@given(tables(), seeds)
def test_rivals_know_the_same_slots_in_a_sample(table, seed):
    def seen(hole, seat):
        return [[card == "??" for card in grid] for grid in hole.view(seat).grids]

    for hole in some_positions(table, seed, most=3):
        sample = hole.view(hole.seat).sample(random.Random(seed))
        for seat in range(table[1] + 1):
            assert seen(sample, seat) == seen(hole, seat)


@given(tables(), seeds)
def test_a_view_holds_all_the_state_that_decides_how_play_goes_on(table, seed):
    """Given the real cards, a sample must play on exactly like the real hole."""
    for hole in some_positions(table, seed, most=3):
        sample = hole.view(hole.seat).sample(random.Random(seed))
        board, real = sample._board, hole._board
        board.shuffle = lambda number, round_, cards: cards
        real.shuffle = board.shuffle
        board.faces[board.next_card :] = hole.stock
        for ours, theirs in zip(
            [board.held, *chain(*board.grids)], [real.held, *chain(*real.grids)], strict=True
        ):
            if ours is not None:
                board.faces[ours] = real.faces[theirs]
        (ours, _), (theirs, _) = played_out(sample, seed), played_out(hole, seed)
        assert [(v.to_move, v.legal, v.grids, v.turns_left) for v in ours] == [
            (v.to_move, v.legal, v.grids, v.turns_left) for v in theirs
        ]
        assert not ours or sample.result == hole.result


@given(tables(), seeds)
def test_a_copy_and_a_pickle_go_on_as_the_hole_does(table, seed):
    hole = some_positions(table, seed, most=1)[0]
    twins = [hole.copy(), copy.copy(hole), copy.deepcopy(hole), pickle.loads(pickle.dumps(hole))]
    played_out(hole.copy(), "other moves")
    expected = played_out(hole, seed)
    assert [played_out(twin, seed) for twin in twins] == [expected] * 4


def test_unseen_cards_are_dealt_uniformly():
    view = View.parse("(1) (2) / ? ? | ? ? / ? ?; pile 3", FEW_CARDS)
    rng = random.Random(1)
    samples = [view.sample(rng) for _ in range(2700)]
    for card_of in (lambda h: h.open_view().grids[1][0], lambda h: h.stock[0]):
        counts = Counter(map(card_of, samples))
        assert set(counts) == set(map(str, range(4, 13)))
        assert chisquare(list(counts.values())).pvalue > 0.001


def test_a_card_that_a_rival_took_and_laid_face_down_stays_there():
    hole = stacked_hole(PRESETS["four-card"], "AS 2S 3S 4S", "5H 6H 7H 8H", then="KC")
    view = play(hole, "peek 1, peek 2, peek 1, peek 2, take, swap 3").view(2)
    for seed in range(20):
        assert view.sample(random.Random(seed)).open_view().grids[0][2] == "KC"


def test_after_a_reshuffle_only_the_old_pile_can_be_in_the_stock_or_be_drawn():
    hole = stacked_hole(FEW_CARDS, "1 2 3 4", "5 6 7 8", then="9 10 11 12")
    play(hole, "peek 1, peek 2, peek 1, peek 2, draw, discard, draw, discard, draw, discard")
    view = play(hole, "draw, swap 4").view(1)  # 9, 10 and 11 were reshuffled, and seat 2 drew one
    drawn, never_seen = set(), set()
    for seed in range(60):
        sample = view.sample(random.Random(seed))
        theirs = sample.open_view().grids[1]
        assert {theirs[3], *sample.stock} == {"9", "10", "11"}
        drawn.add(theirs[3])
        never_seen.update(theirs[:3])
    assert (drawn, never_seen) == ({"9", "10", "11"}, {"3", "4", "5", "6", "7"})


def test_sampling_needs_a_source_of_chance():
    with pytest.raises(GolfError, match=r"random\.Random"):
        View.parse("? ? / ? ? | ? ? / ? ?", "four-card").sample(1)


@given(tables(), seeds)
def test_a_hole_plays_with_cards_that_it_learns_only_when_the_rules_show_them(table, seed):
    """This is one machine of an online game, which is told only what its own seat may see."""
    rules, players = table
    deal, seat, orders = Deal(seed), int(seed) % players + 1, {}

    def shuffle(hole, round_, cards):
        orders[hole, round_] = deal.shuffle(hole, round_, cards)
        return ["??"] * len(cards)

    def reveal(hole, round_, index, viewer):
        return orders[hole, round_][index] if viewer in (None, seat) else "??"

    rng = random.Random(seed)
    real = GameState(rules, players, deal.shuffle).hole_in_play()
    blind = GameState(rules, players, shuffle, reveal).hole_in_play()
    while real.result is None:
        assert blind.view(seat) == real.view(seat)
        assert blind.open_view().grids == real.view(seat).grids
        assert set(blind.stock) <= {"??"}
        move = random_move(real, rng)
        real.play(move)
        blind.play(move)
    assert blind.result == real.result


def test_a_card_that_another_is_suspected_to_be_still_has_some_chance():
    blanks = Blanks((0,), ({"A": ("AS",), "K": ("KS", "KH")},), {0: {"A": 1000, "K": 1}})
    assert blanks.chances(1)["A"] == pytest.approx(1 / 17, abs=0.001)
