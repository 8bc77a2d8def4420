"""A value for a rank does not reach the cards that inherit values of their own."""

import warnings

import pytest

from golfcli import GolfError, load_rules
from golfcli.game.errors import RulesWarning
from golfcli.rulesets.template import rules_template
from tests.support import FIXTURES

KABOO = FIXTURES / "kaboo.yaml"
LAYOUT = "KS KH / J Q"


def test_a_stored_file_keeps_its_meaning_and_gets_a_warning(run):
    result = run("score", LAYOUT, "--rules", KABOO)
    assert "Score: 19" in result.stdout  # -2 - 2 + 11 + 12
    (warning,) = result.stderr.splitlines()
    assert warning.startswith(f"golfcli: warning: {KABOO}: line 4: K: 13 is overridden")
    assert "KS: -2 and KC: -2" in warning
    assert "add KS: none, KC: none under values" in warning


def test_the_fix_that_the_warning_gives_works(run, tmp_path):
    path = tmp_path / "kaboo.yaml"
    path.write_text(KABOO.read_text().replace("JK: 0", "JK: 0, KS: none, KC: none"))
    result = run("score", LAYOUT, "--rules", path)
    assert ("Score: 34" in result.stdout, result.stderr) == (True, "")  # 13 - 2 + 11 + 12


def test_set_warns_in_its_own_terms():
    with pytest.warns(RulesWarning, match="add --set values.KC=none,"):
        rules = load_rules("cambio", ["values.K=13", "values.KS=none"])
    assert [rules.points[card] for card in ("KS", "KC", "KH")] == [13, -2, 13]


@pytest.mark.parametrize(
    "changes",
    [["values.Q=12"], ["values.K=-2"], ["values={K: 13, KS: -2, KC: 0}"], ["values.JS=none"]],
    ids=["another-rank", "same-value", "all-written", "nothing-to-remove"],
)
def test_no_warning_where_nothing_is_overridden(changes):
    with warnings.catch_warnings(action="error"):
        load_rules("cambio", changes)


@pytest.mark.parametrize(
    ("change", "advice"), [("values.K=none", "no points for K"), ("values.KZ=none", "not a card")]
)
def test_what_cannot_be_removed(change, advice):
    with pytest.raises(GolfError, match=advice):
        load_rules("cambio", [change])


def test_a_template_removes_the_entries_that_its_rules_lack(tmp_path):
    rules = load_rules("cambio", ["values={KS: none, KC: none}"])
    path = tmp_path / "ours.yaml"
    path.write_text(rules_template(rules))
    assert "extends: cambio" in path.read_text()
    assert load_rules(path) == rules
