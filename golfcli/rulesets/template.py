"""A commented rules file to start from, written from the settings that `Rules` declares."""

import json
import re
import textwrap
from collections.abc import Mapping
from dataclasses import Field, fields
from typing import Any, Literal, get_args, get_origin

from golfcli.game.cards import suit_of
from golfcli.game.presets import PRESETS
from golfcli.game.rules import HOUSE_NAME, SIX_CARD, Rules

_HEADER = """\
# House rules for Golf. Play them with: golfcli play --rules THIS-FILE
# To change a setting, remove the # in front of it and edit its value.

# The preset that the other settings change; golfcli rules lists them.
"""


def rules_template(rules: Rules) -> str:
    """Write a rules file that extends the nearest preset, with unchanged settings commented out."""
    base = _nearest_preset(rules)
    in_force = {"name", *rules.differences(base)}
    blocks = [f"{_HEADER}extends: {base.name}"]
    for setting in fields(Rules):
        value = getattr(rules, setting.name)
        if setting.name == "name" and value in PRESETS:
            value = HOUSE_NAME  # once edited, these are no longer the preset's rules
        if setting.name == "values":
            value = (
                dict.fromkeys(filter(suit_of, sorted(base.values - value.keys())), "none") | value
            )
        about = f"{setting.metadata['about']} {_choices(setting)}"
        lines = textwrap.wrap(about, 79, initial_indent="# ", subsequent_indent="# ")
        lines.append(f"{'' if setting.name in in_force else '#'}{setting.name}: {_yaml(value)}")
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def _nearest_preset(rules: Rules) -> Rules:
    """Return the preset that needs the fewest changes and has no rank that these rules lack."""
    usable = [
        preset
        for preset in PRESETS.values()
        if all(map(suit_of, preset.values - rules.values.keys()))
    ]
    return min(
        [SIX_CARD, *usable],
        key=lambda preset: (
            len(rules.differences(preset)) + len(rules.values.keys() - preset.values)
        ),
    )


def _choices(setting: Field[Any]) -> str:
    if within := setting.metadata["within"]:
        return f"({within[0]} to {within[1]})"
    words = [
        kind for kind in (setting.type, *get_args(setting.type)) if get_origin(kind) is Literal
    ]
    return f"({', '.join(get_args(words[0]))})" if words else ""


def _yaml(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {item}" for key, item in value.items()) + "}"
    if isinstance(value, tuple):
        return f"[{', '.join(value)}]"
    if isinstance(value, str) and re.fullmatch(r"[a-z][a-z-]*", value):
        return value
    return json.dumps(value, ensure_ascii=False)
