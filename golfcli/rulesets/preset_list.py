"""The presets, a line or two each, described from their settings."""

import textwrap
from collections.abc import Iterator

from golfcli.game.cards import JOKER
from golfcli.game.presets import ALIASES, PRESETS
from golfcli.game.rules import Rules
from golfcli.game.text import listed
from golfcli.rulesets.sheet import WIDTH

_MATCHED = {"zero": "matches score 0", "remove": "matches leave", "count": "no matching"}


def aliases_of(name: str) -> list[str]:
    return [alias for alias, preset in ALIASES.items() if preset == name]


def preset_list() -> str:
    margin = max(map(len, PRESETS)) + 2
    lines = []
    for name, rules in PRESETS.items():
        lines += textwrap.wrap(
            ", ".join(_traits(rules)),
            WIDTH,
            initial_indent=name.ljust(margin),
            subsequent_indent=" " * margin,
        )
        if aliases := aliases_of(name):
            lines.append(f"{'':{margin}}also called {listed(aliases, 'or')}")
    return "\n".join(lines)


def _traits(rules: Rules) -> Iterator[str]:
    yield f"{rules.rows} x {rules.columns}"
    yield f"{'flip' if rules.opening == 'flip' else 'peek at'} {rules.opening_cards}"
    yield _MATCHED[rules.matched_column]
    if rules.numbered:
        yield "numbered cards"
    if rules.jokers:
        yield f"jokers {rules.points[JOKER]}"
    if rules.ending == "knock":
        yield "knock to close"
    yield from (feature.replace("_", "-") for feature in rules.features)
