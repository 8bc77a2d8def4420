"""Whatever is typed, in whatever order, the card can be shown, saved and opened."""

from hypothesis import given
from hypothesis import strategies as st

from golfcli.display.style import PLAIN, SPOKEN
from golfcli.pages.result import result_html
from golfcli.scorecard.card_file import card_text, read_card_file
from golfcli.scorecard.keeper import Keeper
from golfcli.scorecard.layout import example_layout
from golfcli.scorecard.scorecard import Scorecard
from tests.strategies import playable_rules

NAMES = ("Ann", "Bob", "Cy", "Di")
LINES = (
    *("{n}", "{n}", "{n}", "{cards}", "{who} {n}", "{n} {n}", "{n} {n} {n}", "{who}", "{who}"),
    *("yes", "yes", "no", "hole", "highest", "own", "nobody", "undo", "scorecard", "rematch"),
    *("add {who}", "add {who} after {other}", "remove {who}", "rename {who} {other}"),
    *("start {who} {n}", "fix {who} {n}", "fix 1 {who} {n}", "closer 1 {who}"),
)


@given(playable_rules(), st.randoms(use_true_random=True), st.booleans())
def test_the_saved_card_is_always_the_card_in_hand(tmp_path_factory, rules, rng, at_terminal):
    path = tmp_path_factory.getbasetemp() / "any-order.json"
    keeper = Keeper(Scorecard.blank(rules, NAMES[:2]), None, print, at_terminal=at_terminal)
    for step in range(1, 61):
        who, other = rng.sample(NAMES, 2)
        words = {"n": rng.randint(-3, 45), "cards": example_layout(rules)}
        keeper.style = rng.choice([PLAIN, SPOKEN])
        keeper.hear(rng.choice(LINES).format(who=who, other=other, **words))
        assert keeper.prompt
        if step % 10 == 0:
            path.write_text(card_text(keeper.card))
            reopened = read_card_file(path)
            assert (reopened, reopened.scored) == (keeper.card, keeper.card.scored)
        if step % 30 == 0:  # as after --resume
            keeper = Keeper(keeper.card, None, print, at_terminal=at_terminal)
    assert ("wins with" in result_html(keeper.card)) == (len(keeper.card.winners) == 1)
