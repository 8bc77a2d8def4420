"""`golfcli rules`: the list of presets, and the sheet in each form."""

import html
import json
from dataclasses import replace

import pytest
from hypothesis import given

from golfcli import load_rules
from golfcli.game.presets import PRESETS
from golfcli.game.rules import SETTINGS, SIX_CARD
from golfcli.rulesets.sheet import sheet_text
from golfcli.rulesets.wording import sections, summary
from tests.strategies import playable_rules
from tests.support import FIXTURES

EVERY_SETTING = FIXTURES / "v1" / "rules.yaml"


def test_the_list_of_presets(run, snapshot):
    assert run("rules").stdout == snapshot
    presets = json.loads(run("rules", "--json").stdout)["presets"]
    assert [preset["name"] for preset in presets] == list(PRESETS)
    assert {"name": "four-card", "aliases": ["turtle"]} in presets


@pytest.mark.parametrize(
    "rules", ["six-card", "family-nine", "cabo", EVERY_SETTING], ids=["six", "nine", "cabo", "all"]
)
def test_the_sheet(run, rules, snapshot):
    assert run("rules", rules).stdout == snapshot


def test_json_is_the_settings_as_a_log_holds_them(run):
    printed = run("rules", "--rules", "Crazy Nines", "--json").stdout
    assert json.loads(printed) == PRESETS["nine-card"].to_json()


@pytest.mark.parametrize("form", ["--html", "--markdown"])
def test_each_form_has_every_sentence_and_a_scorecard(run, form):
    text = html.unescape(run("rules", EVERY_SETTING, form, "-").stdout)
    for section in sections(load_rules(EVERY_SETTING)):
        assert " ".join(section.sentences) in text
    row = '<th scope="row">{}</th>' if form == "--html" else " {} |"
    assert all(row.format(label) in text for label in ("Name", *range(1, 13), "Total"))


def test_a_name_stays_text(run):
    named = "--set", "name=<b>[a](b) *c*"
    assert "<h1>Golf: &lt;b&gt;[a](b) *c*</h1>" in run("rules", *named, "--html", "-").stdout
    heading = run("rules", *named, "--markdown", "-").stdout.splitlines()[0]
    assert heading == r"# Golf: \<b\>\[a\]\(b\) \*c\*"


def test_a_file_is_not_overwritten_unasked(run, tmp_path):
    path = tmp_path / "ours.yaml"
    path.write_text("mine")
    assert "--force" in run("rules", "--template", path, code=2).stderr
    assert path.read_text() == "mine"
    run("rules", "cabo", "--template", path, "--force")
    assert load_rules(path) == replace(PRESETS["cabo"], name="house")


@pytest.mark.parametrize(
    ("options", "advice"),
    [("cabo --rules cambio", "name the rules once"), ("cabo --json --html -", "only one of")],
)
def test_options_that_clash(run, options, advice):
    assert advice in run("rules", *options.split(), code=2).stderr


def test_every_setting_shows_on_the_sheet():
    ours = load_rules(EVERY_SETTING)
    others = {setting: getattr(SIX_CARD, setting) for setting in SETTINGS} | {
        "columns": 2,
        "values": ours.values | {"K": 1},
        "swapped_in": "down",
        "matched_column": "remove",
        "ending": "all-up",
        "last_turns": False,
        "numbered": {"3": 30, "4": 30},
    }
    unseen = [
        setting
        for setting, value in others.items()
        if sheet_text(replace(ours, **{setting: value})) == sheet_text(ours)
    ]
    assert unseen == []


@given(playable_rules())
def test_any_rules_come_out_as_whole_sentences_that_fit_a_terminal(rules):
    sentences = [*summary(rules), *(s for section in sections(rules) for s in section.sentences)]
    assert all(s.endswith(".") and not s[0].islower() and "  " not in s for s in sentences)
    sheet = sheet_text(rules, scorecard=True)
    assert sheet.isascii()
    assert max(map(len, sheet.splitlines())) < 80
