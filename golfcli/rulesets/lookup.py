"""Finds the rule set that a user names. A plain preset loads neither Pydantic nor PyYAML."""

import os
from collections.abc import Sequence

from golfcli.game.errors import GolfError
from golfcli.game.presets import ALIASES, PRESETS, find_preset
from golfcli.game.rules import Rules
from golfcli.game.text import nearest, quoted


def load_rules(source: str | os.PathLike[str] = "six-card", changes: Sequence[str] = ()) -> Rules:
    """A preset or a YAML rules file, with any `KEY=VALUE` changes made to it."""
    rules = find_preset(source) if isinstance(source, str) else None
    if rules is None:
        _require_a_file(os.fspath(source))
        from golfcli.rulesets.rules_file import read_rules_file

        rules = read_rules_file(source)
    if changes:
        from golfcli.rulesets.rules_file import with_assignments

        rules = with_assignments(rules, changes)
    return rules


def _require_a_file(name: str) -> None:
    if name == "-" or os.path.exists(name):
        return
    if "solitaire" in name.lower():
        raise GolfError("Golf Solitaire is another game; golfcli rules lists the ones played here")
    guess = nearest(name.lower(), [*PRESETS, *ALIASES])
    advice = f"did you mean '{guess}'?" if guess else "golfcli rules lists the presets"
    raise GolfError(f"{quoted(name, 200)} is neither a preset nor a rules file; {advice}")
