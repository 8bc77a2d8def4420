"""`golfcli rules`: the list of presets, and the sheet in each form."""

import html
import json
import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given

from golfcli import load_rules, rank_of, score_hand
from golfcli.game.presets import PRESETS
from golfcli.game.rules import SETTINGS, SIX_CARD
from golfcli.rulesets.sheet import full_sheet_lines
from golfcli.rulesets.teaching import tips, worked_example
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
    "rules",
    ["six-card", "family-nine", "cabo", "skyjo", "play-nine", EVERY_SETTING],
    ids=["six", "nine", "cabo", "skyjo", "play-nine", "all"],
)
def test_the_sheet(run, rules, snapshot):
    assert run("rules", rules).stdout == snapshot


def test_json_is_the_settings_as_a_log_holds_them(run):
    printed = run("rules", "--rules", "Crazy Nines", "--json").stdout
    assert json.loads(printed) == PRESETS["nine-card"].to_json()


@pytest.mark.parametrize("form", ["--html", "--markdown"])
def test_each_form_has_every_sentence_and_a_scorecard(run, form):
    text = html.unescape(run("rules", EVERY_SETTING, form, "-").stdout)
    rules = load_rules(EVERY_SETTING)
    for section in sections(rules, with_values=False):
        assert all(sentence in text for sentence in section.sentences)
    for sentence in (*tips(rules), *worked_example(rules).sentences, "Jack of spades and king"):
        assert sentence in text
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
        "first_turn": "closer",
        "rows_leave": True,
        "wild": ("JK",),
        "match_values": {"JK": -10},
        "set_points": {"2": -10},
        "zero_hand": 25,
        "reset_once": True,
    }
    unseen = [
        setting
        for setting, value in others.items()
        if full_sheet_lines(replace(ours, **{setting: value})) == full_sheet_lines(ours)
    ]
    assert unseen == []


@given(playable_rules())
def test_any_rules_come_out_as_whole_sentences_that_fit_a_terminal(rules):
    sentences = [*summary(rules), *(s for section in sections(rules) for s in section.sentences)]
    sentences += [*tips(rules), *worked_example(rules).sentences]
    assert all(s.endswith(".") and not s[0].islower() and "  " not in s for s in sentences)
    for width in (46, 79):
        lines = full_sheet_lines(rules, width)
        assert "".join(lines).isascii()
        assert max(map(len, lines)) <= width


@given(playable_rules())
def test_the_worked_example_could_be_dealt_and_its_sum_is_right(rules):
    example = worked_example(rules)
    assert not Counter(map(rank_of, example.cards)) - Counter(map(rank_of, rules.deck(2)))
    text = " ".join(example.sentences)
    written = re.search(r"make (-?\d+(?: [-+] \d+)*)", text)
    added = sum(map(int, re.findall(r"-?\d+", written[1].replace(" ", "")))) if written else 0
    bonus = re.search(r"matches add (-?\d+)", text)
    score = score_hand(rules, example.cards).score
    assert added + (int(bonus[1]) if bonus else 0) == score
    assert re.search(rf"is worth {score}[.,]", text)


@pytest.mark.parametrize("name", PRESETS)
def test_a_presets_example_shows_one_match_if_it_has_matches(name):
    rules = PRESETS[name]
    expected = 0 if rules.matched_column == "count" else rules.rows
    assert len(worked_example(rules).hand.cancelled) == expected
    assert len(tips(rules)) == 3


@pytest.mark.parametrize("arguments", [(), ("skyjo",), ("play-nine",), (EVERY_SETTING,)])
def test_spoken_rules_have_no_grid_and_no_bare_sign(run, arguments):
    spoken = run("rules", *arguments, "--spoken").stdout
    assert "minus " in spoken
    assert not re.search(r"[\[|_=+]|(?<![a-z])-|  ", spoken)


def test_the_sheet_never_replaces_its_rules_file(run, tmp_path):
    path = tmp_path / "ours.yaml"
    path.write_text("holes: 3")
    run("rules", path, "--html", path, "--force", code=2)
    assert path.read_text() == "holes: 3"


@pytest.mark.parametrize(
    ("change", "advice"),
    [("wild=JK", "add jokers: 2"), ("set_points.1=-5", "columns from 2 to 6")],
)
def test_a_setting_that_cannot_apply_is_refused_with_the_fix(run, change, advice):
    assert advice in run("rules", "six-card", "--set", change, code=2).stderr


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        (["cambio"], ["Black king: -2", "Red king: 25"]),
        (
            ["six-card", "--set", "values.JS=0"],
            ["Jack of spades and king: 0", "Jack (not the jack of spades) and queen: 10"],
        ),
    ],
)
def test_each_card_is_in_one_row_of_the_values(run, rules, lines):
    shown = [line.strip() for line in run("rules", *rules).stdout.splitlines()]
    assert set(lines) <= set(shown)


def test_a_newcomer_is_told_of_cabos_swap_and_cambios_kings():
    assert "A new card may replace several of yours, if they are equal." in summary(PRESETS["cabo"])
    assert summary(PRESETS["cambio"])[1] == (
        "Points: ace counts 1; 2 to 10 count face value; jack and queen count 10; "
        "black king counts -2; red king counts 25; joker counts 0."
    )


def test_the_worked_match_is_one_that_cancels():
    example = worked_example(load_rules("six-card", ["never_cancel=10,J,Q"]))
    assert example.sentences[0] == "The matched 9s are not counted."


def test_a_rules_file_may_have_64_kib(run, tmp_path):
    for size, code in [(64 * 1024, 0), (64 * 1024 + 1, 2)]:
        (tmp_path / "ours.yaml").write_text("holes: 1 ".ljust(size, "#"))
        run("rules", tmp_path / "ours.yaml", code=code)


def test_a_narrow_sheet_puts_each_heading_on_a_line_of_its_own():
    assert "The game" in full_sheet_lines(SIX_CARD, 63)
    assert "The game" not in full_sheet_lines(SIX_CARD, 64)


def test_an_example_that_makes_the_zero_hand_says_so():
    example = worked_example(replace(SIX_CARD, zero_hand=12))
    assert example.sentences[-1] == "This hand is worth 12, but counts as 0."
