"""The presets, a line or two each, described from their settings."""

from collections.abc import Iterator

from golfcli.game.cards import JOKER
from golfcli.game.presets import ALIASES
from golfcli.game.rules import Rules
from golfcli.game.text import listed
from golfcli.rulesets.play_words import shape

_MATCHED = {"zero": "matches score 0", "remove": "matches leave", "count": "no matching"}


def aliases_of(name: str) -> list[str]:
    return [alias for alias, preset in ALIASES.items() if preset == name]


def described(rules: Rules) -> str:
    """Return what sets a preset apart."""
    aliases = aliases_of(rules.name)
    return ", ".join(_traits(rules)) + (f"; also called {listed(aliases, 'or')}" if aliases else "")


def _traits(rules: Rules) -> Iterator[str]:
    yield shape(rules)
    yield f"{'flip' if rules.opening == 'flip' else 'peek at'} {rules.opening_cards}"
    yield _MATCHED[rules.matched_column]
    if rules.numbered:
        yield "numbered cards"
    if rules.jokers:
        yield f"jokers {rules.points[JOKER]}"
    if rules.set_bonus or rules.set_points:
        yield "bonus for sets"
    if rules.closer_doubles:
        yield "the closer may double"
    if rules.ending == "knock":
        yield "knock to close"
    yield from (feature.replace("_", "-") for feature in rules.features)
