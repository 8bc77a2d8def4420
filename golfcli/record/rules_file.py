"""House rules as people write them: a YAML file, or `--set KEY=VALUE`, on top of a preset."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any, get_origin

from pydantic import ValidationError

from golfcli.game.cards import JOKER, read_card
from golfcli.game.errors import GolfError, RulesError
from golfcli.game.playable import check_rules
from golfcli.game.presets import PRESETS, find_preset
from golfcli.game.rules import SETTINGS, Rules
from golfcli.game.text import listed, nearest, plain_minus, quoted
from golfcli.record.files import AnyPath
from golfcli.record.problems import first_problem
from golfcli.record.rules_model import rules_file_model
from golfcli.record.yaml_file import YamlMap, parse_yaml_value, plain_key, read_yaml_map

HOUSE_NAME = "house"

_NOTHING = ("", "~", "null", "none", "never")
_TYPES: dict[str, Any] = {setting.name: setting.type for setting in fields(Rules)}


def read_rules_file(path: AnyPath) -> Rules:
    return rules_from_yaml(read_yaml_map(path))


def rules_from_yaml(file: YamlMap) -> Rules:
    file.check_keys(("extends", *SETTINGS))
    changes = dict(file.data)
    extends = str(changes.pop("extends", "six-card"))
    base = find_preset(extends)
    if base is None:
        guess = nearest(extends.lower(), PRESETS)
        advice = f"did you mean '{guess}'?" if guess else f"choose {listed(PRESETS, 'or')}"
        raise file.error("extends", f"extends: {quoted(extends)} is not a preset; {advice}")
    return _changed(replace(base, name=HOUSE_NAME), file._replace(data=changes))


def with_assignments(rules: Rules, assignments: Iterable[str]) -> Rules:
    """Apply `KEY=VALUE` changes. `values.K=-2` changes one entry of a map."""
    changes: dict[str, Any] = {}
    for assignment in assignments:
        path, equals, text = assignment.partition("=")
        if not equals:
            raise GolfError(f"--set {quoted(assignment)}: write KEY=VALUE, such as --set holes=18")
        key, dot, entry = path.partition(".")
        key = plain_key(key)
        value = text if key == "name" else parse_yaml_value(text, f"--set {quoted(assignment)}")
        if dot:
            value = _entries(rules, changes, key) | {read_card(entry) or entry: value}
        changes[key] = value
    typed = YamlMap("--set", changes, {})
    typed.check_keys(SETTINGS)
    # A shorter or longer game is still the preset's game; anything else is a house rule.
    if rules.name in PRESETS and changes.keys() - {"holes", "turn_limit"}:
        rules = replace(rules, name=HOUSE_NAME)
    return _changed(rules, typed)


def _entries(rules: Rules, changes: Mapping[str, Any], key: str) -> dict[str, Any]:
    current = changes.get(key, {} if key == "values" else getattr(rules, key, None))
    return dict(current) if isinstance(current, Mapping) else {}


def _changed(base: Rules, file: YamlMap) -> Rules:
    tidied = {key: _tidy(file, key) for key in file.data}
    try:
        checked = rules_file_model().model_validate(tidied, strict=False)
    except ValidationError as error:
        problem = first_problem(error)
        raise file.error(problem.path[0], str(problem)) from None
    changes = {key: getattr(checked, key) for key in tidied}
    changes["values"] = _starting_values(base, changes.get("numbered")) | changes.get("values", {})
    rules = Rules.from_json(base.to_json() | changes)
    try:
        check_rules(rules)
    except RulesError as error:
        raise file.error(error.setting, str(error)) from None
    return rules


def _starting_values(base: Rules, numbered: Mapping[str, int] | None) -> dict[str, int]:
    """The base's values; but numbers that are new to the deck are worth their face."""
    if not numbered:
        return dict(base.values)
    kept = {rank: base.values[rank] for rank in (*base.numbered, JOKER) if rank in base.values}
    return {number: int(number) for number in numbered} | kept


def _tidy(file: YamlMap, key: str) -> Any:
    """A setting as it was typed, in the spelling that the model expects."""
    value, shape = file.data[key], get_origin(_TYPES[key])
    if key == "name":
        return unicodedata.normalize("NFC", value).strip() if isinstance(value, str) else value
    if isinstance(value, str) and value.strip().lower() in _NOTHING:
        if shape in (Mapping, tuple):
            return {} if shape is Mapping else []
        if _TYPES[key] == int | None:
            return None
    if shape is tuple:
        items = re.split(r"[,\s]+", value.strip(", ")) if isinstance(value, str) else value
        return [_card_or_word(item) for item in items] if isinstance(items, list) else items
    if shape is Mapping and isinstance(value, dict):
        entries = {_card_or_word(entry): _word(item) for entry, item in value.items()}
        if len(entries) < len(value):
            raise file.error(key, f"{key}: one entry is given twice, in two spellings; remove one")
        return entries
    return _word(value)


def _word(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return re.sub(r"(?<=[a-z])[\s_]+", "-", plain_minus(value).strip().lower())


def _card_or_word(value: Any) -> Any:
    return (read_card(value) or _word(value)) if isinstance(value, str) else value
