"""Who sees what."""

from golfcli.game.moves import Event
from golfcli.game.presets import PRESETS
from tests.support import move, play, stacked_hole

UNSEEN_GRID = ("??",) * 4


def peeked():
    grids = "AS 2S 3S 4S", "5H 6H 7H 8H", "9D 10D JD QD"
    hole = stacked_hole(PRESETS["four-card"], *grids, then="KC 9C", totals=(7, 8, 9), number=3)
    return play(hole, "peek 1, peek 2, peek 3, peek 4, peek 1, peek 4")


def test_a_view_says_where_the_game_stands():
    view = peeked().view(2)
    assert (view.hole, view.seat, view.first, view.to_move, view.phase) == (3, 2, 1, 1, "turn")
    assert (view.players, view.rivals, view.totals, view.move_number) == (3, (3, 1), (7, 8, 9), 7)
    assert (view.legal, view.held, view.chosen, view.closed_by) == ((), None, (), None)


def test_only_the_peeker_sees_a_peeked_card():
    hole = peeked()
    assert hole.view(2).grids == (UNSEEN_GRID, ("??", "??", "7H", "8H"), UNSEEN_GRID)
    assert hole.view(2).grid == ("??", "??", "7H", "8H")
    assert hole.view().grids == (UNSEEN_GRID,) * 3
    assert hole.view().face_down == ((1, 2, 3, 4),) * 3
    assert [hole.event_seen_by(seat).card for seat in (1, 2, 3)] == [None, None, "QD"]


def test_only_the_drawer_sees_a_stock_card_in_hand_or_face_down():
    hole = play(peeked(), "draw")
    assert [hole.view(seat).held for seat in (0, 1, 2)] == ["??", "9C", "??"]
    play(hole, "swap 3")
    assert [hole.view(seat).grids[0][2] for seat in (0, 1, 2)] == ["??", "9C", "??"]
    assert hole.view(2).discards == ("KC", "3S")


def test_a_card_from_the_pile_has_been_seen_by_all_even_face_down():
    hole = play(peeked(), "take")
    assert hole.view(2).held == "KC"
    view = play(hole, "swap 1").view(2)
    assert (view.grids[0], view.face_down[0]) == (("KC", "??", "??", "??"), (1, 2, 3, 4))


def test_a_known_slot_is_unknown_again_once_a_stock_card_replaces_it():
    hole = play(peeked(), "take, swap 1, take, swap 1, take, swap 1, draw, swap 1")
    assert [hole.view(seat).grids[0][0] for seat in (1, 2)] == ["9C", "??"]


def test_since_runs_from_the_seats_own_last_move_without_the_others_private_cards():
    assert play(peeked(), "draw, swap 3").view(2).since == (
        Event(2, move("peek 4"), "8H"),
        Event(3, move("peek 1")),
        Event(3, move("peek 4")),
        Event(1, move("draw")),
        Event(1, move("swap 3"), "3S"),
    )


def test_an_onlooker_is_told_every_move_and_the_open_view_every_card():
    hole = play(peeked(), "draw")
    assert [event.card for event in hole.view().since] == [None] * 7
    shown = hole.open_view()
    assert (shown.grids[1], shown.held) == (("5H", "6H", "7H", "8H"), "9C")
    assert [event.card for event in shown.since] == ["AS", "2S", "7H", "8H", "9D", "QD", "9C"]


def test_a_seat_is_told_its_own_peek_even_if_that_was_the_holes_first_move():
    hole = play(stacked_hole(PRESETS["four-card"], "AS 2S 3S 4S", "5H 6H 7H 8H"), "peek 3")
    assert hole.view(1).since == (Event(1, move("peek 3"), "3S"),)
