"""The schema of a rules file and the reader agree, under an independent validator."""

import json
from contextlib import suppress

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from golfcli import GolfError, load_rules
from golfcli.files.yaml_file import YamlMap, read_yaml_map
from golfcli.game.presets import ALIASES, PRESETS
from golfcli.game.rules import SETTINGS
from golfcli.rulesets.rules_file import _validated
from golfcli.rulesets.spelling import tidy_setting
from golfcli.rulesets.template import rules_template
from tests.strategies import playable_rules
from tests.support import FIXTURES, ROOT

SCHEMA = Draft202012Validator(json.loads((ROOT / "schemas" / "rules.schema.json").read_text()))
FILES = [
    FIXTURES / "v1" / "rules.yaml",
    FIXTURES / "kaboo.yaml",
    *sorted((ROOT / "examples" / "rules").glob("*.yaml")),
]

_NUMBERS = [-1000, -999, -100, -5, -1, 0, 1, 2, 4, 5, 6, 7, 10, 11, 24, 31, 999, 1000, 1001, 10**5]
_WORDS = "flip peek zero remove knock winner closer highest safe columns pairs exchange sideways"
_SCALARS = [*_NUMBERS, 2.5, True, False, None, "none", "never", *_WORDS.split()]
_CARDS = ["K", "KS", "JK", "10H", "Z", "KZ", 2, 7, -5, 100]
VALUES = [
    *_SCALARS,
    [],
    {},
    *([item] for item in (*_CARDS, "rows", "sideways", True, [])),
    *(
        {key: item}
        for key in _CARDS
        for item in (-1000, -10, 3, 1000, "exchange", "none", None, [])
    ),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rules.yaml"


def reader_takes_each_setting(file: YamlMap):
    """Whether the settings are right one by one. No schema checks that they suit each other."""
    with suppress(GolfError):
        _validated(file, {key: tidy_setting(file, key) for key in file.data})
        return True
    return False


def is_forgiven(key, value):
    """The loose spellings that the reader takes, but that the schema does not advertise."""
    kind = type(getattr(PRESETS["six-card"], key))
    if key == "name":
        return value is None or isinstance(value, bool | float)
    if kind is bool:
        return value in (0, 1)
    if kind is tuple and not isinstance(value, list | dict):
        return True  # one item without its brackets, or `false` for none
    if isinstance(value, dict) and value and {*map(str, value.values())} <= {"None", "none"}:
        return key != "values"  # removing an entry that could not be there
    return value is False or value in ([], [[]])


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_the_stored_and_example_files_validate(file):
    SCHEMA.validate(yaml.safe_load(file.read_text()))


@given(rules=playable_rules())
def test_any_rules_validate_as_a_template_and_as_json(rules):
    SCHEMA.validate(yaml.safe_load(rules_template(rules)))
    SCHEMA.validate(rules.to_json())


@given(key=st.sampled_from(SETTINGS), data=st.data())
def test_the_schema_and_the_reader_take_the_same_values(path, key, data):
    for value in data.draw(st.lists(st.sampled_from(VALUES), min_size=8, max_size=8)):
        path.write_text(yaml.safe_dump({key: value}))
        valid = SCHEMA.is_valid(json.loads(json.dumps({key: value})))
        read = reader_takes_each_setting(read_yaml_map(path))
        assert valid == read or (read and is_forgiven(key, value)), value


@pytest.mark.parametrize("extends", [*PRESETS, *ALIASES, "cambo", ""])
def test_they_know_the_same_presets(path, extends):
    path.write_text(yaml.safe_dump({"extends": extends}))
    if SCHEMA.is_valid({"extends": extends}):
        assert load_rules(path).name == "house"
    else:
        with pytest.raises(GolfError, match="not a preset"):
            load_rules(path)
