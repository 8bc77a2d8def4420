"""What a mark says besides the coach's reason."""

from golfcli.coach.review import Decision
from golfcli.game.hole import View
from golfcli.pages.replay.marks import _mark
from tests.support import move

GRIDS = "6 ? 10 / 6 9 ? | 2 K 3 / 2 4"


def words(position):
    made = Decision(
        View.parse(position), move("swap 4"), move("swap 5"), 9, "9.0 points", "points", "", ()
    )
    return _mark(made, ["Ann", "Bob"])["text"]


def test_a_mark_says_when_the_card_in_hand_could_not_be_discarded():
    assert "cannot be discarded" in words(f"{GRIDS} ?; pile 9; taken Q")
    assert "cannot be discarded" not in words(f"{GRIDS} ?; pile 9; taken 2")  # nobody would
    assert "cannot be discarded" not in words(f"{GRIDS} ?; pile 9; held Q")


def test_a_mark_has_the_working_for_both_moves():
    view = View.parse(f"{GRIDS} ?; pile 9; held Q")
    made = Decision(view, move("swap 4"), move("swap 5"), 9, "9.0 points", "points", "", ())
    mark = _mark(made, ["Ann", "Bob"])
    assert {name: sentences[0] for name, sentences in mark["working"].items()} == {
        "The move played: swap 4": "You put the queen in place of your 6 in slot 4.",
        "The better move: swap 5": "You put the queen in place of your 9 in slot 5.",
    }
    assert "an unseen card counts" in mark["counting"]


def test_a_mark_says_when_a_move_closes_the_hole():
    assert "and so close the hole, which lost" in words("6 2 10 / ? 9 3 | 2 K 3 / 2 4 ?; held Q")
    assert "close" not in words(f"{GRIDS} ?; pile 9; held Q")


def test_a_loss_allows_for_later_turns_only_while_the_hole_is_open():
    assert "later turns" in words(f"{GRIDS} ?; pile 9; held Q")
    assert "later turns" not in words(f"{GRIDS} 5; pile 9; held Q; closed 2")
