"""Turns settings as people type them into the spelling that the model expects."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, get_args, get_origin

from golfcli.files.yaml_file import YamlMap
from golfcli.game.cards import read_card
from golfcli.game.rules import Match, Rules
from golfcli.game.text import plain_minus

_NOTHING = ("", "~", "null", "none", "never", "no", "off", "false")
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d"
_TYPES: dict[str, Any] = {setting.name: setting.type for setting in fields(Rules)}
_PLURALS = {match.removesuffix("s"): match for match in get_args(Match)}


def tidy_setting(file: YamlMap, key: str) -> Any:
    """Return a setting's value in its standard spelling. An entry of `none` becomes `None`."""
    value, shape = file.data[key], get_origin(_TYPES[key])
    if key == "name":
        return unicodedata.normalize("NFC", value).strip() if isinstance(value, str) else value
    if tidy_word(value) in _NOTHING:
        if shape in (Mapping, tuple):
            return {} if shape is Mapping else []
        if _TYPES[key] == int | None:
            return None
    if shape is tuple:
        return _items(value)
    if shape is Mapping and (pairs := _pairs(value)) is not None:
        entries = {card_or_word(entry): tidy_word(item) for entry, item in pairs}
        if len(entries) < len(pairs):
            raise file.error(key, f"{key}: one entry is given twice, in two spellings; remove one")
        return {entry: None if item in _NOTHING else item for entry, item in entries.items()}
    return tidy_word(value)


def tidy_word(value: Any) -> Any:
    """Standardise a word or number, so that `May Flip` becomes `may-flip`."""
    if not isinstance(value, str):
        return value
    text = plain_minus(unicodedata.normalize("NFKC", value)).strip().strip(_CURLY_QUOTES).lower()
    if re.fullmatch(r"-?[0-9]{1,3}(,[0-9]{3})+", text):
        return text.replace(",", "")
    return re.sub(r"(?<=[a-z])[\s_]+(?=[a-z])", "-", text)


def card_or_word(value: Any) -> Any:
    """Standardise a card or a kind of match, so that `Kings` becomes `K` and `row`, `rows`."""
    if not isinstance(value, str):
        return value
    word = tidy_word(value)
    return read_card(word) or read_card(word.removesuffix("s")) or _PLURALS.get(word, word)


def _items(value: Any) -> Any:
    if isinstance(value, str):
        value = [word for word in re.split(r"[,\s]+", value) if word.lower() not in ("", "and")]
    return [card_or_word(item) for item in value] if isinstance(value, list) else value


def _pairs(value: Any) -> list[tuple[str, Any]] | None:
    """Return the entries of `{K: 1}`, of `{K:1}` and `K=1, Q=2`, and of a list of any of those."""
    if isinstance(value, dict):
        return [
            pair
            for entry, item in value.items()
            for pair in (item == "" and _pairs(entry)) or [(entry, item)]
        ]
    if isinstance(value, list):
        parts = [_pairs(item) for item in value]
        return None if None in parts else [pair for part in parts for pair in part or ()]
    split = [re.split("[:=]", entry) for entry in value.strip(", ").split(",")]
    return [(pair[0], pair[1]) for pair in split] if all(len(pair) == 2 for pair in split) else None
