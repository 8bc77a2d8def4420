"""House rules as people write them: a YAML file, or `--set KEY=VALUE`, on top of a preset."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from golfcli.files.problems import first_problem
from golfcli.files.reading import AnyPath
from golfcli.files.yaml_file import YamlMap, parse_yaml_value, plain_key, read_yaml_map
from golfcli.game.cards import JOKER, RANKS, rank_of, read_card
from golfcli.game.errors import GolfError, RulesError
from golfcli.game.playable import check_rules
from golfcli.game.presets import PRESETS, find_preset
from golfcli.game.rules import HOUSE_NAME, SETTINGS, Rules
from golfcli.game.text import listed, nearest, quoted
from golfcli.rulesets.model import rules_file_model
from golfcli.rulesets.spelling import card_or_word, tidy_setting, tidy_word


def read_rules_file(path: AnyPath) -> Rules:
    return rules_from_yaml(read_yaml_map(path))


def rules_from_yaml(file: YamlMap) -> Rules:
    for key in filter(read_card, file.data):
        raise file.error(key, f"{read_card(key)} is a card, not a setting; indent it under values:")
    file.check_keys(("extends", *SETTINGS))
    changes = dict(file.data)
    extends = str(tidy_word(changes.pop("extends", "six-card")))
    base = find_preset(extends)
    if base is None:
        guess = nearest(extends, PRESETS)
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
    current = changes.get(key, {} if key == "values" else getattr(rules, key, None))
    return dict(current) if isinstance(current, Mapping) else {}


def _changed(base: Rules, file: YamlMap) -> Rules:
    tidied = {key: tidy_setting(file, key) for key in file.data}
    try:
        checked = rules_file_model().model_validate(tidied, strict=False)
    except ValidationError as error:
        problem = first_problem(error)
        raise file.error(problem.path[0], str(problem)) from None
    changes = {key: getattr(checked, key) for key in tidied}
    named = {key: changes.get(key, ()) for key in ("values", "never_cancel")}
    changes["values"] = _starting_values(base, changes.get("numbered")) | changes.get("values", {})
    rules = Rules.from_json(base.to_json() | changes)
    try:
        check_rules(rules)
    except RulesError as error:
        raise file.error(error.setting, str(error)) from None
    for key, cards in named.items():
        # Whoever writes 1 for the ace would otherwise never learn that it changed nothing.
        absent = [card for card in cards if rank_of(card) not in (*RANKS, JOKER, *base.values)]
        if absent and not rules.numbered:
            raise file.error(key, f"{key}: a pack has no {absent[0]}; write A, 2 to 10, J, Q or K")
    return rules


def _starting_values(base: Rules, numbered: Mapping[str, int] | None) -> dict[str, int]:
    """The base's values; but numbers that are new to the deck are worth their face."""
    if not numbered:
        return dict(base.values)
    kept = {rank: base.values[rank] for rank in (*base.numbered, JOKER) if rank in base.values}
    return {number: int(number) for number in numbered} | kept
