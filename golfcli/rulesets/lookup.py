"""Finds the rule set that a user names. A plain preset loads neither Pydantic nor PyYAML."""

import os
from collections.abc import Sequence
from typing import TypeAlias

from golfcli.game.errors import GolfError
from golfcli.game.presets import ALIASES, PRESETS, find_preset
from golfcli.game.rules import Rules
from golfcli.game.text import quoted, suggestion

RulesSource: TypeAlias = str | os.PathLike[str] | Rules


def load_rules(source: RulesSource = "six-card", changes: Sequence[str] = ()) -> Rules:
    """Return a preset, a YAML rules file or a checked `Rules`, with any `KEY=VALUE` changes.

    >>> rules = load_rules("four-card", ["holes=3"])
    >>> rules.rows, rules.columns, rules.holes
    (2, 2, 3)
    """
    if not isinstance(changes, list | tuple) or not all(isinstance(c, str) for c in changes):
        raise GolfError('changes must be a list of KEY=VALUE texts, such as ["holes=18"]')
    if not isinstance(source, Rules | str | os.PathLike):
        raise GolfError(f"rules are a preset's name, a path or a Rules, not {quoted(repr(source))}")
    rules = source if isinstance(source, Rules) else _named(source)
    if rules is source and not any(rules is preset for preset in PRESETS.values()):
        from golfcli.rulesets.model import check_hand_made

        check_hand_made(rules)
    if changes:
        from golfcli.rulesets.rules_file import with_assignments

        rules = with_assignments(rules, changes)
    return rules


def _named(source: str | os.PathLike[str]) -> Rules:
    if isinstance(source, str) and (preset := find_preset(source)):
        return preset
    if (name := os.fspath(source)) == "-" or os.path.exists(name):
        from golfcli.rulesets.rules_file import read_rules_file

        return read_rules_file(source)
    if "solitaire" in name.lower():
        raise GolfError("Golf Solitaire is another game; golfcli rules lists the ones played here")
    advice = suggestion(name.lower(), [*PRESETS, *ALIASES], "golfcli rules lists the presets")
    raise GolfError(f"{quoted(name, 200)} is neither a preset nor a rules file; {advice}")
