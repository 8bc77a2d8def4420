"""The settings file, which remembers a person's usual options."""

import json
import os
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from golfcli.bots.spec import parse_bot
from golfcli.files.reading import read_small_text
from golfcli.files.writing import make_folder_for, write_atomically
from golfcli.files.yaml_file import parse_yaml_value, plain_key, read_yaml_map
from golfcli.game.errors import GolfError, Warn
from golfcli.game.presets import find_preset
from golfcli.game.text import clean_name, listed, quoted
from golfcli.logs.saves import home
from golfcli.rulesets.lookup import load_rules

LONGEST_PACE = 10

_SWITCH = {"on": True, "yes": True, "true": True, "1": True}
_SWITCH |= {"off": False, "no": False, "false": False, "0": False}

_NO_SPACE = re.compile(r"(\w+) *(?::(?=\S)|[=\uff1a]) *(.*)")
_CURLY_QUOTES = re.compile(r"^(\w+)\s*:\s+[\u2018-\u201f«»](.*?)[\u2018-\u201f«»](?=\s+#|$)")


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise GolfError("it must be text; put it in quotes")
    return value


def _name(value: Any) -> str:
    return _text(value) and clean_name(value)


def _holes(value: Any) -> int:
    if not re.fullmatch("0*[1-9][0-9]{0,2}", typed := _text(value).strip()):
        raise GolfError(f"give a number of holes from 1 to 999, not {quoted(typed)}")
    return int(typed)


def _opponent(value: Any) -> str:
    parse_bot(_text(value))
    return _text(value).strip()


def _rules(value: Any) -> str:
    """Return a preset's name, or a rules file's full path, which works from any folder."""
    source = _text(value).strip()
    if source == "-":
        raise GolfError("give a preset or a rules file, not standard input")
    if find_preset(source):
        return source
    source = os.path.expanduser(source)
    load_rules(source)
    return os.path.abspath(source)


def _switch(value: Any) -> bool:
    if (word := str(value).strip().lower()) not in _SWITCH:
        raise GolfError(f"give on or off, not {quoted(str(value))}")
    return _SWITCH[word]


def check_pace(value: Any) -> float:
    """Return a pace in seconds, where `off` is 0, or raise `GolfError`."""
    try:
        seconds = 0.0 if str(value).lower() in ("off", "false") else float(str(value))
    except ValueError:
        seconds = -1
    if not 0 <= seconds <= LONGEST_PACE:
        raise GolfError(f"give a pace of 0 to {LONGEST_PACE} seconds, not {quoted(str(value))}")
    return seconds


class Setting(NamedTuple):
    about: str
    default: str
    check: Callable[[Any], Any]
    """Returns the value in its stored form, or raises `GolfError`."""


SETTINGS = {
    "name": Setting("your name at the table", "none", _name),
    "claim": Setting("whose record has the games played with no name", "none", _name),
    "against": Setting("your opponent", "basic", _opponent),
    "rules": Setting("a preset or a rules file", "six-card", _rules),
    "holes": Setting("the length of a game that has no target", "as the rules say", _holes),
    "tutor": Setting("a warning before a bad move", "off", _switch),
    "spoken": Setting("whole words and no grids, for a screen reader", "off", _switch),
    "pace": Setting("seconds before each bot's turn", "0.6", check_pace),
}
_OTHER_NAMES = {"opponent": "against"}


def settings_path() -> Path:
    return home() / "settings.yaml"


def setting_named(typed: str) -> str:
    """Return the key that a person means, or raise `GolfError`."""
    key = _key(typed)
    if key not in SETTINGS:
        raise GolfError(f"{quoted(typed)} is not a setting; give {listed(SETTINGS, 'or')}")
    return key


class _Entry(NamedTuple):
    """One line of the file. A comment has no key, and a line that is not YAML has no value."""

    number: int
    text: str
    key: str = ""
    value: Any = None


def read_settings(warn: Warn, keys: Collection[str] = SETTINGS) -> dict[str, Any]:
    """Return the stored values of these keys. A bad line is reported and skipped."""
    try:
        entries = [entry for entry in _entries() if entry.key]
    except GolfError as error:
        warn(f"{error}\nthe settings are ignored until then")
        return {}
    values, lines = {}, dict[str, int]()
    for number, text, written, value in entries:
        try:
            if value is None:
                raise GolfError(f"{quoted(text)} cannot be read; {_fix_for(text)}")
            if (key := setting_named(written)) in lines:
                raise GolfError(f"{key} is set in line {lines[key]} already; remove one")
            if key in keys:
                values[key], lines[key] = SETTINGS[key].check(value), number
        except GolfError as error:
            warn(f"{settings_path()}: line {number}: {error}\nthat line is ignored until then")
    return values


def change_setting(key: str, typed: str | None) -> None:
    """Store a value, or with `None` remove it. All other lines are kept, even bad ones."""
    lines = [entry.text for entry in _entries() if _key(entry.key) != key]
    if typed is not None:
        lines.append(_written(key, SETTINGS[key].check(typed)))
    make_folder_for(settings_path())
    write_atomically(settings_path(), "".join(f"{line}\n" for line in lines))


def _key(written: str) -> str:
    return _OTHER_NAMES.get(plain_key(written), plain_key(written))


def _written(key: str, value: Any) -> str:
    return f"{key}: {json.dumps(value, ensure_ascii=False)}"


def _fix_for(text: str) -> str:
    if found := _NO_SPACE.match(text):
        return f"write {quoted(f'{found[1]}: {found[2]}')}, with a colon and a space"
    return "write 'setting: value', and put quotes round a value with a colon or a bracket in it"


def _entries() -> list[_Entry]:
    """Read each line on its own, so that a mistake in one does not spoil the others."""
    path = settings_path()
    lines = read_small_text(path).split("\n") if os.path.exists(path) else []
    entries = [entry for at, line in enumerate(lines, 1) for entry in _read_line(at, line.strip())]
    unread = [entry.text for entry in entries if entry.key and entry.value is None]
    if unread and not any(map(_NO_SPACE.match, unread)):
        with suppress(GolfError):  # it may be good YAML in which a value runs over several lines
            whole = read_yaml_map(path)
            return [entry for entry in entries if entry.text.startswith("#")] + [
                _Entry(whole.lines[key], _written(key, value), key, value)
                for key, value in whole.data.items()
            ]
    return entries


def _read_line(number: int, text: str) -> list[_Entry]:
    straight = _CURLY_QUOTES.sub(lambda found: _written(found[1], found[2]), text)
    with suppress(GolfError):
        read = parse_yaml_value(straight, "")
        if not read:
            return [_Entry(number, text)] if text.startswith("#") else []
        if isinstance(read, dict) and len(read) == 1:
            return [_Entry(number, text, *read.popitem())]
    return [_Entry(number, text, re.split("[ :=]", text)[0] or text)]
