"""What holds under any settings, at any table, whatever is played."""

import json
import random
from collections import Counter

from hypothesis import given

from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.hole import Hole
from golfcli.logs.audit import audit
from golfcli.logs.models import Player
from golfcli.logs.reader import log_from_json
from golfcli.logs.writer import build_log, log_text
from tests.strategies import random_game, random_move, seeds, tables


def positions(hole, seed):
    """The hole before each random move, and at its end."""
    rng = random.Random(seed)
    yield hole
    while hole.result is None:
        hole.play(random_move(hole, rng))
        yield hole


def first_hole(table, seed):
    return GameState(*table, Deal(seed).shuffle).hole_in_play()


@given(tables(), seeds)
def test_cards_are_conserved(table, seed):
    rules, players = table
    deck = Counter(rules.deck(players))
    for hole in positions(first_hole(table, seed), seed):
        view = hole.open_view()
        in_grids = [card for grid in view.grids for card in grid]
        assert Counter(filter(None, [*in_grids, *view.discards, *hole.stock, view.held])) == deck


@given(tables(), seeds)
def test_there_is_always_a_legal_move_and_every_hole_ends_within_the_limit(table, seed):
    rules, players = table
    turns = 0
    for hole in positions(first_hole(table, seed), seed):
        assert bool(hole.legal) == (hole.result is None)
        assert len(set(hole.legal)) == len(hole.legal)
        turns += hole.phase == "turn"
        assert turns <= rules.turn_limit * players
        assert len(hole.events) <= players * rules.slots + turns * (players + 11)
    assert hole.result.end != "limit" or turns == rules.turn_limit * players


@given(tables(), seeds)
def test_any_slot_that_holds_a_card_can_be_swapped_and_a_view_tells_no_lie(table, seed):
    for hole in positions(first_hole(table, seed), seed):
        view, truth = hole.view(hole.seat), hole.open_view()
        if hole.phase == "place":
            swaps = [move.slot for move in hole.legal if move.kind == "swap"]
            assert swaps == [slot for slot, card in enumerate(view.grid, 1) if card]
        for seen, real, face_down in zip(view.grids, truth.grids, view.face_down, strict=True):
            for slot, (shown, card) in enumerate(zip(seen, real, strict=True), 1):
                assert shown == card or (shown == "??" and card and slot in face_down)


@given(tables(), seeds)
def test_every_played_game_audits_after_a_round_trip_through_json(table, seed):
    rules, players = table
    seated = [Player(name=f"Player {seat}", bot=None) for seat in range(1, players + 1)]
    written = build_log(random_game(rules, players, seed), seated, Deal(seed))
    log = log_from_json(json.loads(log_text(written)))
    assert (log.status, log.rules, audit(log)) == ("finished", rules, [])


class Marked(str):
    """A card that can be told from its twins, by identity."""


class SeenCards:
    """Which cards one seat has been shown, worked out from the rules and not from its views."""

    def __init__(self, seat, hole):
        self.seat, self.ids = seat, {id(card) for card in hole.open_view().discards}

    def watch(self, hole):
        mover, move, card = hole.events[-1]
        if mover == self.seat or move.kind not in ("draw", "peek", "look"):
            self.ids.add(id(card))
        view = hole.open_view()
        self.ids.update(map(id, view.discards))
        for grid, face_down in zip(view.grids, view.face_down, strict=True):
            self.ids.update(id(card) for slot, card in enumerate(grid, 1) if slot not in face_down)
        for note in hole.notes:
            self.ids.update(map(id, note.cards))


def all_that_is_shown(hole, seat):
    return hole.view(seat), hole.event_seen_by(seat), list(hole.notes)


@given(tables(), seeds)
def test_changing_the_cards_that_a_seat_has_not_seen_changes_nothing_that_it_is_shown(table, seed):
    rules, players = table
    rng, deal, totals = random.Random(seed), Deal(seed), (0,) * players
    deck = [Marked(card) for card in deal.shuffle(1, 0, rules.deck(players))]

    def dealt_from(cards):
        return Hole(
            rules, 1, 1, totals, lambda h, r, pile: deal.shuffle(h, r, pile) if r else cards
        )

    hole, seat, shown = dealt_from(deck), rng.randint(1, players), []
    seen = SeenCards(seat, hole)
    for _ in range(rng.choice((8, 30, 120))):
        if hole.result is None:
            hole.play(random_move(hole, rng))
            seen.watch(hole)
            shown.append(all_that_is_shown(hole, seat))

    other = dealt_from(_with_unseen_cards_changed(rules, deck, seen.ids))
    for event, expected in zip(hole.events, shown, strict=True):
        other.play(event.move)
        assert all_that_is_shown(other, seat) == expected


def _with_unseen_cards_changed(rules, deck, seen_ids):
    kinds = list(dict.fromkeys(rules.pack))
    successor = dict(zip(kinds, kinds[1:] + kinds[:1], strict=True))
    return [card if id(card) in seen_ids else successor[card] for card in deck]
