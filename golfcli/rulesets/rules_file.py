"""House rules as people write them: a YAML file, or `--set KEY=VALUE`, on top of a preset."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from golfcli.files.problems import first_problem
from golfcli.files.reading import AnyPath
from golfcli.files.yaml_file import YamlMap, parse_yaml_value, plain_key, read_yaml_map
from golfcli.game.cards import JOKER, RANKS, rank_of, read_card
from golfcli.game.errors import GolfError, RulesError, RulesWarning
from golfcli.game.presets import PRESETS, find_preset
from golfcli.game.rule_checks import check_rules
from golfcli.game.rules import HOUSE_NAME, SETTINGS, Rules
from golfcli.game.text import listed, quoted, suggestion
from golfcli.rulesets.model import rules_file_model
from golfcli.rulesets.spelling import card_or_word, tidy_setting, tidy_word


def read_rules_file(path: AnyPath) -> Rules:
    """Read and check a rules file."""
    return rules_from_yaml(read_yaml_map(path))


def rules_from_yaml(file: YamlMap) -> Rules:
    """Make the rules that a parsed file describes, or raise `GolfError` with the line at fault."""
    for key in filter(read_card, file.data):
        raise file.error(key, f"{read_card(key)} is a card, not a setting; indent it under values:")
    file.check_keys(("extends", *SETTINGS))
    changes = dict(file.data)
    extends = str(tidy_word(changes.pop("extends", "six-card")))
    base = find_preset(extends)
    if base is None:
        advice = suggestion(extends, PRESETS, f"choose {listed(PRESETS, 'or')}")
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
            value = _entries(rules, changes, key) | {card_or_word(entry): value}
        changes[key] = value
    typed = YamlMap("--set", changes, {})
    typed.check_keys(SETTINGS)
    # A shorter or longer game is still the preset's game; anything else is a house rule.
    if rules.name in PRESETS and changes.keys() - {"holes", "turn_limit"}:
        rules = replace(rules, name=HOUSE_NAME)
    return _changed(rules, typed)


def with_holes(rules: Rules, holes: int) -> Rules:
    """Apply `--holes`."""
    return _changed(rules, YamlMap("--holes", {"holes": str(holes)}, {}))


def _entries(rules: Rules, changes: Mapping[str, Any], key: str) -> dict[str, Any]:
    """Return the entries of a map so far. `values` starts empty, because it is merged later."""
    current = changes.get(key, {} if key == "values" else getattr(rules, key, None))
    return dict(current) if isinstance(current, Mapping) else {}


def _changed(base: Rules, file: YamlMap) -> Rules:
    """Apply a file's settings to `base`, and check the result."""
    tidied = {key: tidy_setting(file, key) for key in file.data}
    changes = _validated(file, tidied)
    named = {key: changes.get(key, ()) for key in ("values", "never_cancel")}
    written_values = tidied.get("values", {})
    values = _starting_values(base, changes.get("numbered")) | changes.get("values", {})
    changes["values"] = {
        card: points for card, points in values.items() if written_values.get(card, 0) is not None
    }
    rules = Rules.from_json(base.to_json() | changes)
    try:
        check_rules(rules)
    except RulesError as error:
        raise file.error(error.setting, str(error)) from None
    for key, cards in named.items():
        # Catch a 1 written for the ace, which would silently change nothing.
        absent = [card for card in cards if rank_of(card) not in (*RANKS, JOKER, *base.values)]
        if absent and not rules.numbered:
            raise file.error(key, f"{key}: a pack has no {absent[0]}; write A, 2 to 10, J, Q or K")
    _warn_of_overridden_ranks(file, rules, written_values)
    return rules


def _validated(file: YamlMap, tidied: dict[str, Any]) -> dict[str, Any]:
    """Check each setting on its own, and return it with its proper type and no `none` entries."""
    present = {
        key: {entry: item for entry, item in value.items() if item is not None}
        for key, value in tidied.items()
        if isinstance(value, dict)
    }
    try:
        checked = rules_file_model().model_validate(tidied | present, strict=False)
    except ValidationError as error:
        problem = first_problem(error)
        raise file.error(problem.path[0], str(problem)) from None
    for card in tidied.get("values", ()):
        if not read_card(card):
            raise file.error("values", f"values: {quoted(card)} is not a card; write it like KS")
    return {key: getattr(checked, key) for key in tidied}


def _warn_of_overridden_ranks(file: YamlMap, rules: Rules, written: Mapping[str, Any]) -> None:
    """Warn where a rank was given a value, but some of its cards keep values they inherited."""
    for rank in written:
        inherited = [
            card
            for card, points in rules.values.items()
            if rank_of(card) == rank and card not in written and points != rules.values.get(rank)
        ]
        if not inherited or rank not in rules.points:
            continue
        kept = listed(f"{card}: {rules.values[card]}" for card in inherited)
        if file.source == "--set":
            fix = " ".join(f"--set values.{card}=none" for card in inherited)
        else:
            fix = ", ".join(f"{card}: none" for card in inherited) + " under values"
        trouble = (
            f"{rank}: {rules.values[rank]} is overridden by the inherited {kept}; "
            f"add {fix}, or give each its points to keep it"
        )
        warnings.warn(str(file.error("values", trouble)), RulesWarning, stacklevel=1)


def _starting_values(base: Rules, numbered: Mapping[str, int] | None) -> dict[str, int]:
    """Return the values before a file's own. Numbers that are new to the deck count their face."""
    if not numbered:
        return dict(base.values)
    kept = {rank: base.values[rank] for rank in (*base.numbered, JOKER) if rank in base.values}
    return {number: int(number) for number in numbered} | kept
