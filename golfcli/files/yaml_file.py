"""Reads YAML with every scalar left as text, so that `0123` and `no` mean what was typed."""

import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import yaml

from golfcli.files.reading import AnyPath, read_small_text, source_name
from golfcli.files.strict_json import DEEPEST, TOO_DEEP
from golfcli.game.errors import GolfError
from golfcli.game.text import nearest, printable, quoted

_ONE_ON_EACH_LINE = "write one 'setting: value' on each line, with that space"
_USUAL_FIX = "check its indent, quotes and brackets"
_FIXES = {
    r"'\t'": "use spaces, not tabs",
    "expected ':'": _ONE_ON_EACH_LINE,
    "mapping values": f"{_ONE_ON_EACH_LINE}, and put quotes round a value with a colon in it",
    "another document": "remove the --- between the settings",
}


class YamlMap(NamedTuple):
    """A file's top-level map, and the line of each key for messages about it."""

    source: str
    data: dict[str, Any]
    lines: dict[str, int]
    quoted_keys: frozenset[str] = frozenset()  # keys whose value is in quotes, or a block of text

    def error(self, key: object, trouble: str) -> GolfError:
        line = self.lines.get(str(key))
        return GolfError(f"{self.source}: {f'line {line}: ' if line else ''}{trouble}")

    def check_keys(self, known: Collection[str]) -> None:
        for key in self.data:
            if key not in known:
                guess = nearest(key, known, cutoff=0)
                raise self.error(key, f"{quoted(key)} is not a setting; did you mean '{guess}'?")


def read_yaml_map(path: AnyPath) -> YamlMap:
    source = source_name(path)
    root = _compose(read_small_text(path), source)
    if root is None:
        raise GolfError(f"{source}: it is empty; write one 'setting: value' on each line")
    if not isinstance(root, yaml.MappingNode):
        raise _error(source, root, _ONE_ON_EACH_LINE)
    members = _members(root, source, top_level=True)
    data = {key: _plain(value, source) for key, (_, value) in members.items()}
    lines = {key: line for key, (line, _) in members.items()}
    quoted_keys = frozenset(
        key
        for key, (_, value) in members.items()
        if isinstance(value, yaml.ScalarNode) and value.style
    )
    return YamlMap(source, data, lines, quoted_keys)


def parse_yaml_value(text: str, source: str) -> Any:
    """Parse one value, as typed after `--set KEY=`."""
    root = _compose(text, source)
    return "" if root is None else _plain(root, source)


def plain_key(typed: str) -> str:
    """Normalise a key: `Opening-Cards` and `opening cards` become `opening_cards`."""
    return re.sub(r"[\s-]+", "_", typed.strip().lower())


def _compose(text: str, source: str) -> yaml.Node | None:
    text = text.replace("\u00a0", " ")  # pasted from a web page, it looks like a space
    text = re.sub(r"(?<=\S) *\t[ \t]*", " ", text)  # YAML allows these tabs, but PyYAML does not
    text = re.sub(r"(?m)^```\w*", "", text)  # the fences of a block copied from a chat or a manual
    try:
        depth = 0
        for event in yaml.parse(text, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent):
                raise _error(source, event, "aliases (*name) are not allowed; write the value out")
            if depth > DEEPEST:
                raise _error(source, event, TOO_DEEP)
        root: yaml.Node | None = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        raise _not_yaml(source, error) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise GolfError(f"{source}: line {line}: it holds a control character; remove it") from None
    except (ValueError, OverflowError):  # PyYAML hands any \U escape to chr()
        raise GolfError(f"{source}: a \\U escape names no character; remove it") from None
    return root


def _not_yaml(source: str, error: yaml.MarkedYAMLError) -> GolfError:
    problem, mark = printable(error.problem or ""), error.problem_mark
    fix = next((fix for sign, fix in _FIXES.items() if sign in problem), _USUAL_FIX)
    if "could not find expected ':'" in problem or "stream" in problem:
        mark = error.context_mark or mark  # where the trouble began, not where it came to light
    line = mark.line + 1 if mark else 1
    return GolfError(f"{source}: line {line}: this is not YAML ({problem}); {fix}")


def _plain(node: yaml.Node, source: str) -> Any:
    if isinstance(node, yaml.MappingNode):
        return {key: _plain(value, source) for key, (_, value) in _members(node, source).items()}
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, source) for item in node.value]
    return node.value


def _members(
    node: yaml.MappingNode, source: str, *, top_level: bool = False
) -> dict[str, tuple[int, yaml.Node]]:
    members: dict[str, tuple[int, yaml.Node]] = {}
    pairs: Sequence[tuple[yaml.Node, yaml.Node]] = node.value
    for key_node, value in pairs:
        if not isinstance(key_node, yaml.ScalarNode):
            raise _error(source, key_node, "a key must be one word or number; remove the brackets")
        key = plain_key(key_node.value) if top_level else key_node.value
        if key in members:
            raise _error(source, key_node, f"{quoted(key)} is given twice; remove one")
        members[key] = key_node.start_mark.line + 1, value
    return members


def _error(source: str, at: yaml.Node | yaml.Event, trouble: str) -> GolfError:
    line = at.start_mark.line + 1 if at.start_mark else 1
    return GolfError(f"{source}: line {line}: {trouble}")
