"""The bots and the coach on positions that a person may type, but that play never reaches."""

import pytest

from golfcli import View, analyse, builtin_bot
from golfcli.game.presets import PRESETS


@pytest.mark.parametrize("rest", ["", "; held 5", "; phase opening"])
@pytest.mark.parametrize("name", ["six-card", "four-card", "nine-card", "skyjo"])
def test_a_position_may_leave_the_pile_out(name, rest):
    rules = PRESETS[name]
    grid = " / ".join([" ".join("?" * rules.columns)] * rules.rows)
    view = View.parse(f"{grid} | {grid}{rest}", name)
    assert {advice.move for advice in analyse(view)} == set(view.legal)
    for bot in ("basic", "expert", "master"):
        assert builtin_bot(bot).choose(view) in view.legal
