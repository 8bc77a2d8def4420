"""The settings file, which remembers a person's usual options."""

import json
import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, NamedTuple

from golfcli.bots.spec import parse_bot
from golfcli.files.reading import read_small_text
from golfcli.files.writing import cannot_write, write_atomically
from golfcli.files.yaml_file import YamlMap, plain_key, read_yaml_map
from golfcli.game.errors import GolfError
from golfcli.game.presets import find_preset
from golfcli.game.text import clean_name, listed, quoted
from golfcli.logs.saves import home
from golfcli.rulesets.lookup import load_rules

LONGEST_PACE = 10

_SWITCH = {"on": True, "yes": True, "true": True, "1": True}
_SWITCH |= {"off": False, "no": False, "false": False, "0": False}


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise GolfError("it must be text; put it in quotes")
    return value


def _name(value: Any) -> str:
    return clean_name(_text(value))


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
    "against": Setting("your opponent", "basic", _opponent),
    "rules": Setting("a preset or a rules file", "six-card", _rules),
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


def read_settings(warn: Callable[[str], None], keys: Collection[str] = SETTINGS) -> dict[str, Any]:
    """Return the stored values of these keys. A bad line is reported and skipped."""
    try:
        stored = _stored()
    except GolfError as error:
        warn(f"{error}\nthe settings are ignored until then")
        return {}
    values = {}
    for written, value in stored.data.items():
        try:
            if (key := setting_named(written)) in keys:
                values[key] = SETTINGS[key].check(value)
        except GolfError as error:
            warn(str(stored.error(written, f"{error}\nthat line is ignored until then")))
    return values


def change_setting(key: str, typed: str | None) -> None:
    """Store a value, or with `None` remove it. Other settings and comment lines are kept."""
    stored = _stored().data.items()
    values = {other: value for other, value in stored if _key(other) != key}
    if typed is not None:
        values[key] = SETTINGS[key].check(typed)
    lines = [line for line in _lines() if line.startswith("#")]
    lines += (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in values.items())
    try:
        home().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(settings_path(), error) from None
    write_atomically(settings_path(), "".join(f"{line}\n" for line in lines))


def _key(written: str) -> str:
    return _OTHER_NAMES.get(plain_key(written), plain_key(written))


def _stored() -> YamlMap:
    if all(line.startswith("#") for line in _lines()):
        return YamlMap(str(settings_path()), {}, {})
    return read_yaml_map(settings_path())


def _lines() -> list[str]:
    """Return the file's lines that are not blank, or none if there is no file."""
    text = read_small_text(settings_path()) if os.path.exists(settings_path()) else ""
    return [line.strip() for line in text.splitlines() if line.strip()]
