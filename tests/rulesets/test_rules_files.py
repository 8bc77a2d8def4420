"""Rules files and `--set`, as people type them."""

import json
from dataclasses import replace

import pytest
from hypothesis import given

from golfcli import GolfError, load_rules
from golfcli.game.presets import PRESETS
from golfcli.game.rules import SETTINGS
from golfcli.rulesets.template import rules_template
from tests.strategies import playable_rules
from tests.support import FIXTURES, ROOT

CLEAN = "extends: family-nine\nopening_cards: 3\nvalues: {JK: -3, 10: 1, JS: 0}\n"
FAMILY = PRESETS["family-nine"]
MEANT = replace(
    FAMILY, name="house", opening_cards=3, values=FAMILY.values | {"JK": -3, "10": 1, "JS": 0}
)


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "règles maison.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "  \r\n\r\n"),
        CLEAN.upper(),
        CLEAN.lower(),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(": ", ":\t"),
        f"```yaml\n{CLEAN}```\n",
        f"--- # ours\n{CLEAN}",
        CLEAN.replace("-3", "\u22123").replace("10", "T").replace("JS", "J♠"),
        "Extends: Family Nine\nOpening Cards: '3'\nvalues:\n  Jokers: -3\n  10: +1\n  js: 0",
        "values: {JK:-3, 10:1, JS:0}\nopening-cards: 03\nextends: “family-nine”",
        "extends: family-nine\nopening_cards: 3\nvalues:\n- JK: -3\n- 10: 1\n- JS: 0",
        '{"extends": "family-nine", "opening_cards": 3, "values": {"JK": -3, "10": 1, "JS": 0}}',
    ],
    ids=range(15),
)
def test_ordinary_forms_read_like_the_clean_one(saved, content):
    assert load_rules(saved(content)) == MEANT


@pytest.mark.parametrize(
    ("line", "setting", "value"),
    [
        ("name: no", "name", "no"),
        ("name: 0123", "name", "0123"),
        ("holes: 010", "holes", 10),
        ("last_turns: No", "last_turns", False),
        ("flip_turn: ON", "flip_turn", True),
        ("after_discard: May Flip", "after_discard", "may-flip"),
        ("extra_deck_from: never", "extra_deck_from", None),
        ("target: 1,000", "target", 1000),
        ("never_cancel: 2 and Kings", "never_cancel", ("2", "K")),
        ("matches: column, row", "matches", ("columns", "rows")),
        ("total_resets: 100=50", "total_resets", {"100": 50}),
    ],
)
def test_a_value_means_what_was_typed_in_a_file_and_after_set(saved, line, setting, value):
    assert getattr(load_rules(saved(line)), setting) == value
    assert getattr(load_rules("six-card", [line.replace(": ", "=", 1)]), setting) == value


@pytest.mark.parametrize(
    ("content", "place", "advice"),
    [
        ("", "", "it is empty"),
        ("rows: 3\nopenning_cards: 3", "line 2", "did you mean 'opening_cards'"),
        ("\nextends: cambo", "line 2", "did you mean 'cambio'"),
        ("values:\nK: -2", "line 2", "indent it under values"),
        ("values:\n\tK: -2", "line 2", "use spaces"),
        ("holes 18", "line 1", "'setting: value' on each line"),
        ("holes: 9\nHoles: 18", "line 2", "given twice"),
        ("values: {T: 1, 10: 2}", "line 1", "two spellings"),
        ("values: {1: 0}", "line 1", "a pack has no 1"),
        ("values: {K: 1000}", "line 1", "the most is 999"),
        ("values: {K: -2", "line 1", "brackets"),
        ("rows: 2\nholes: many", "line 2", "whole number"),
        ("opening: flp", "line 1", "'flip', 'peek' or 'peek-near'"),
        ("rows: 2\nmatches: [diagonals]", "line 2", "only a square grid"),
        ("jokers: 2", "", "no points for JK"),
        ("rows: &n 3\ncolumns: *n", "line 2", "write the value out"),
        ("rows: 3\n---\nholes: 2", "line 2", "remove the ---"),
        ("name: a\x1b[2J", "line 1", "control character"),
        ('name: "\\UFFFFFFFF"', "", "names no character"),
        ("rows: " + "[" * 5000, "line 1", "flatten it"),
        ("rows: !!python/name:os.getcwd ''", "line 1", "whole number"),
    ],
    ids=range(21),
)
def test_a_mistake_gets_the_file_the_place_and_the_fix(run, saved, content, place, advice):
    path = saved(content)
    (message,) = run("rules", path, code=2).stderr.splitlines()
    assert message.startswith(f"golfcli: {path}: {place}")
    assert advice in message


@pytest.mark.parametrize(
    ("named", "advice"),
    [("six-crad", "did you mean 'six-card'"), ("Golf Solitaire", "another game"), ("?", "lists")],
)
def test_what_is_neither_a_preset_nor_a_file(named, advice):
    with pytest.raises(GolfError, match=advice):
        load_rules(named)


@pytest.mark.filterwarnings("ignore::golfcli.game.errors.RulesWarning")
def test_set_changes_one_entry_of_a_map_and_keeps_the_rest():
    rules = load_rules("cambio", ["values.k=20", "powers.6=look own", "powers.K=none"])
    cambio = PRESETS["cambio"]
    assert rules.values == cambio.values | {"K": 20}
    assert rules.powers == {k: v for k, v in cambio.powers.items() if k != "K"} | {"6": "look-own"}


def test_changes_are_checked_together_and_the_last_one_counts():
    rules = load_rules("six-card", ["jokers=1", "values.JK=-4", "jokers=2"])
    assert (rules.jokers, rules.points["JK"]) == (2, -4)


def test_a_preset_keeps_its_name_only_if_just_its_length_changes():
    changes = ["holes=18", "turn_limit=5", "rows=3", "name=Ours"]
    names = [load_rules("six-card", [change]).name for change in changes]
    assert names == ["six-card", "six-card", "house", "Ours"]


def test_numbered_cards_are_worth_their_face_unless_values_says_otherwise(saved):
    rules = load_rules(saved("numbered: {-1: 5, 2: 10, 12: 10}\nvalues: {12: 0}"))
    assert rules.points == {"-1": -1, "2": 2, "12": 0}


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ("holes", "write KEY=VALUE"),
        ("hoels=3", "did you mean 'holes'"),
        ("holes=0", "the least is 1"),
        ("holes.x=3", "whole number"),
        ("values.Z=1", "not a rank or a card"),
        ("values=[", "not YAML"),
        ("opening_cards=6", "fewer than the grid's 6"),
    ],
)
def test_a_bad_set_says_what_to_write(run, change, advice):
    message = run("rules", "--set", change, code=2).stderr
    assert message.startswith("golfcli: --set")
    assert advice in message


def test_set_applies_on_top_of_a_file_from_standard_input(run):
    printed = run("rules", "-", "--set", "holes=2", "--json", stdin=CLEAN).stdout
    assert json.loads(printed) == replace(MEANT, holes=2).to_json()


@pytest.mark.parametrize("name", PRESETS)
def test_a_template_is_its_preset_as_written_and_with_every_setting_switched_on(run, saved, name):
    text = run("rules", name, "--template", "-").stdout
    switched_on = text
    for setting in SETTINGS:
        switched_on = switched_on.replace(f"\n#{setting}:", f"\n{setting}:")
        assert f"\n{setting}:" in switched_on
    assert f"\nextends: {name}\n" in text
    for version in (text, switched_on):
        assert load_rules(saved(version)) == replace(PRESETS[name], name="house")


@given(rules=playable_rules())
def test_the_template_of_any_rules_reads_back_as_the_same_game(saved, rules):
    rules = replace(rules, name='Zoë\'s "#1": no')
    read = load_rules(saved(rules_template(rules)))
    assert read.points == rules.points
    assert replace(read, values=rules.values) == rules


def test_the_version_1_file_is_still_read_alike():
    assert load_rules(FIXTURES / "v1" / "rules.yaml").to_json() == {
        **FAMILY.to_json(),
        "name": "Version 1",
        "extra_deck_from": 6,
        "jokers": 1,
        "values": FAMILY.values | {"JK": -3, "JS": 0},
        "opening": "peek-near",
        "opening_cards": 3,
        "after_discard": "flip-unless-last",
        "matched_column": "zero",
        "never_cancel": ["JK", "2"],
        "ending": "knock",
        "last_turns": True,
        "holes": 12,
        "turn_limit": 50,
        "max_players": 8,
        "start_discard": False,
        "first_player": "winner",
        "flip_turn": True,
        "matches": ["columns", "rows", "diagonals"],
        "set_bonus": -10,
        "closer_doubles": True,
        "closer_penalty": 5,
        "closer_bonus": -5,
        "closer_tie": "loses",
        "scores_zero": "closer",
        "kamikaze_hand": ["Q"] * 4,
        "kamikaze_points": 50,
        "target": 150,
        "total_resets": {"100": 50},
        "game_tie": "closer-loses",
        "powers": {
            "7": "look-own",
            "9": "look-other",
            "J": "exchange",
            "Q": "look-exchange",
            "KH": "look-two-exchange",
        },
        "multi_swap": True,
        "snapping": True,
        "closer_protected": True,
    }


def test_the_manual_has_a_row_for_every_setting_and_preset():
    house, rules = (
        (ROOT / "docs" / f"{p}.md").read_text("utf-8") for p in ("house-rules", "rules")
    )
    assert [setting for setting in SETTINGS if f"\n| `{setting}` |" not in house] == []
    assert [preset for preset in PRESETS if f"\n| `{preset}` |" not in rules] == []
