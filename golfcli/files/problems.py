"""Turns Pydantic's list of errors into one short sentence: the place, the trouble and the fix."""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from golfcli.game.errors import GolfError
from golfcli.game.text import printable, quoted

NEWER = "a newer golfcli may read it"

_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text",
    "list": "a list",
    "dict": "a map of keys and values",
    "model": "a map of keys and values",
}
_PATTERN_EXAMPLES = {
    "SHDC": "a card; write it like AS, 10H or JK",
    "[2-6]": "a number of columns from 2 to 6",
    "a-f": "a SHA-256 hash; write 64 lower-case hex digits",
}
_ITEM_NAMES = {"holes": "hole", "moves": "move", "players": "player", "bots": "bot"}


class Problem(NamedTuple):
    path: tuple[str | int, ...]
    trouble: str

    def __str__(self) -> str:
        return f"{_place(self.path)}: {self.trouble}" if self.path else self.trouble


def first_problem(error: ValidationError, *, from_golfcli: bool = False) -> Problem:
    """Describe the first error. With `from_golfcli`, say that an unknown name may be newer."""
    details = error.errors(include_url=False)[0]
    path = tuple(part for part in _without_tags(details["loc"]) if part != "[key]")
    trouble = _trouble(details)
    if meant := _corrected_spelling(details):
        return Problem(path, f"{trouble}; write {meant}")
    unknown = details["type"] in ("extra_forbidden", "literal_error", "union_tag_invalid")
    return Problem(path, f"{trouble}; {NEWER}" if unknown and from_golfcli else trouble)


def check_format(stored: Any, noun: str, name: str, versions: Collection[int]) -> None:
    """Raise `GolfError` unless parsed JSON says that it has this format, in a known version."""
    if not isinstance(stored, dict) or stored.get("format") != name:
        raise GolfError(f'this is not a {noun}: it lacks "format": "{name}"')
    if type(version := stored.get("version")) is int and version not in versions:
        raise GolfError(f"{noun} version {shown(version)} is unknown; {NEWER}")


def shown(value: Any) -> str:
    """Return a short description of a JSON value, for an error message."""
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else "a map"
    return quoted(value) if isinstance(value, str) else json.dumps(value, default=str)[:40]


def _trouble(details: ErrorDetails) -> str:
    kind, context, given = details["type"], details.get("ctx", {}), shown(details["input"])
    sentences = {
        "missing": "it is missing; add it",
        "extra_forbidden": "this key is unknown here",
        "value_error": "{error}",
        "literal_error": "{given} is unknown; the choices are {expected}",
        "union_tag_invalid": "{tag} is an unknown kind",
        "union_tag_not_found": "the key {discriminator} is missing; add it",
        "greater_than": "{given} is too small; give more than {gt}",
        "greater_than_equal": "{given} is too small; the least is {ge}",
        "less_than_equal": "{given} is too large; the most is {le}",
        "too_short": "it has too few entries; the least is {min_length}",
        "too_long": "it has too many entries; the limit is {max_length}",
        "string_too_short": "it is empty; give some text",
        "string_too_long": "it is too long; the limit is {max_length} characters",
        "string_unicode": "it holds half of a surrogate pair; remove that character",
    }
    if kind in sentences:
        return sentences[kind].format_map(
            {**context, "given": given, "tag": quoted(str(context.get("tag")))}
        )
    if kind == "string_pattern_mismatch":
        examples = (text for mark, text in _PATTERN_EXAMPLES.items() if mark in context["pattern"])
        return f"{given} is not {next(examples, 'a whole number in range')}"
    if expected := _EXPECTED.get(kind.partition("_")[0]):
        return f"it should be {expected}, not {given}"
    return details["msg"].lower()


def _corrected_spelling(details: ErrorDetails) -> str | None:
    context = details.get("ctx", {})
    given = context.get("tag", details["input"])
    known = context.get("expected_tags") or context.get("expected", "")
    meant = quoted(given.strip(" .").lower()) if isinstance(given, str) else None
    return meant if meant and meant in known else None


def _without_tags(location: Sequence[str | int]) -> list[str | int]:
    """Remove the move's kind or the deal's algorithm, which Pydantic puts in the path."""
    path = list(location)
    if path[:1] == ["deal"]:
        del path[1:2]
    if "moves" in path:
        tag = path.index("moves") + 2
        del path[tag : tag + 1]
    return path


def _place(path: Sequence[str | int]) -> str:
    parts: list[str] = []
    for part in path:
        if isinstance(part, str):
            parts.append(printable(part[:40]))
        elif parts and parts[-1] in _ITEM_NAMES:
            parts[-1] = f"{_ITEM_NAMES[parts[-1]]} {part + 1}"
        else:
            parts.append(f"item {part + 1}")
    return ", ".join(parts)
