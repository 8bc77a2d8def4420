"""Challenge codes: a deal, its rules and its seats, short enough to send in a chat.

A code is `golf`, its version, `-`, and then in lower-case base 32 a payload and a checksum:

    version 1:            seats LF preset LF changes LF cut LF seed
    version 2:  scores LF seats LF preset LF changes LF cut LF seed

The checksum is the first four bytes of the SHA-256 of the payload, which in version 2 is hashed
after the text `golf2-`. The scores to beat are decimal, with commas between, one for each person.
A challenge without scores is still written as version 1.

A seat is `p` for a person, or a built-in bot's letter and revision, so no other bot can be named.
The preset is empty for six-card, and the changes are empty or a JSON object of settings, in
which `values` has only the entries that differ, with null for one that is gone. A seed of 32 hex
digits is a zero byte and then its 16 bytes; any other is UTF-8.
"""

import binascii
import json
import re
import unicodedata
from base64 import b32decode, b32encode
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from golfcli.files.problems import NEWER
from golfcli.files.strict_json import parse_json
from golfcli.game.deal import Deal
from golfcli.game.errors import GolfError
from golfcli.game.presets import PRESETS
from golfcli.game.rule_checks import check_table
from golfcli.game.rules import SETTINGS, SIX_CARD, Rules
from golfcli.game.text import plain_minus
from golfcli.logs.models import LoggedDeal
from golfcli.rulesets.model import rules_from_json

_VERSIONS = ("1", "2")
_BOTS = {"r": "random", "b": "basic", "e": "expert", "m": "master"}
_SEAT = re.compile(f"p|([{''.join(_BOTS)}])([0-9]{{1,6}})")
_SCORE = re.compile(b"-?[0-9]{1,9}")
_CHECKSUM = 4


class Challenge(NamedTuple):
    rules: Rules
    deal: Deal
    seats: list[str | None]
    """A built-in bot's label, or `None` for a person."""
    to_beat: tuple[int, ...] = ()
    """The challenger's total in each person's seat, or nothing if the game was not finished."""


def write_code(challenge: Challenge) -> str:
    rules, (seed, cut), seats, to_beat = challenge
    preset = min(PRESETS.values(), key=lambda preset: len(_changes(preset, rules)))
    letters = {name: letter for letter, name in _BOTS.items()}
    bots = [label.partition("@") if label else None for label in seats]
    version = "2" if to_beat else "1"
    fields = [
        *([",".join(map(str, to_beat))] if to_beat else []),
        "".join(letters[bot[0]] + bot[2] if bot else "p" for bot in bots),
        "" if preset is SIX_CARD else preset.name,
        _changes(preset, rules),
        cut,
    ]
    packed = b"\0" + bytes.fromhex(seed) if re.fullmatch("[0-9a-f]{32}", seed) else seed.encode()
    return f"golf{version}-" + _sealed(b"\n".join([*map(str.encode, fields), packed]), version)


def pasted_code(typed: str) -> str:
    """Return a code or an invitation without the breaks, spaces and marks that a chat adds."""
    return re.sub("[^a-z0-9-]", "", plain_minus(unicodedata.normalize("NFKC", typed)).lower())


def read_code(typed: str) -> Challenge:
    """Decode a challenge, ignoring the line breaks, spaces and quotation marks around or in it."""
    found = re.search("golf([0-9]{1,9})-(.*)", pasted_code(typed))
    if not found:
        raise GolfError("that is not a challenge code; one starts with golf1- or golf2-")
    version = found[1]
    if version not in _VERSIONS:
        raise GolfError(f"challenge code version {version} is unknown; {NEWER}")
    digits = found[2].replace("-", "")
    try:
        payload = b32decode(digits.upper() + "=" * (-len(digits) % 8))[:-_CHECKSUM]
    except binascii.Error:
        payload = b""
    if _sealed(payload, version) != digits:
        raise GolfError("the challenge code is damaged; copy all of it, and nothing else, again")
    try:
        return _unpack(payload, version)
    except (GolfError, ValueError, KeyError, TypeError, AttributeError):
        raise GolfError(f"the challenge code holds a game that is unknown here; {NEWER}") from None


def _sealed(payload: bytes, version: str = "1") -> str:
    """Return the payload and its checksum in base 32."""
    prefix = b"" if version == "1" else f"golf{version}-".encode()
    checksum = sha256(prefix + payload).digest()[:_CHECKSUM]
    return b32encode(payload + checksum).decode().rstrip("=").lower()


def _changes(preset: Rules, rules: Rules) -> str:
    ours, theirs = ({key: getattr(either, key) for key in SETTINGS} for either in (rules, preset))
    changed = _differing(ours, theirs)
    if "values" in changed:
        changed["values"] = _differing(rules.values, preset.values)
    return json.dumps(changed, separators=(",", ":"), ensure_ascii=False) if changed else ""


def _differing(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, Any]:
    return {key: ours.get(key) for key in {**ours, **theirs} if ours.get(key) != theirs.get(key)}


def _changed(preset: Rules, changes: dict[str, Any]) -> Rules:
    merged = {**preset.values, **changes.get("values", {})}
    values = {card: points for card, points in merged.items() if points is not None}
    return rules_from_json(preset.to_json() | changes | {"values": values})


def _unpack(payload: bytes, version: str) -> Challenge:
    line, payload = payload.split(b"\n", 1) if version == "2" else (None, payload)
    *fields, packed = payload.split(b"\n", 4)
    letters, preset, changes, cut = map(bytes.decode, fields)
    rules = _changed(PRESETS[preset or SIX_CARD.name], parse_json(changes or "{}"))
    seed = packed[1:].hex() if packed.startswith(b"\0") else packed.decode()
    if _SEAT.sub("", letters):
        raise ValueError(letters)
    seats = [
        f"{_BOTS[bot]}@{revision}" if bot else None for bot, revision in _SEAT.findall(letters)
    ]
    check_table(rules, len(seats))
    scores = [] if line is None else line.split(b",")
    if scores and (len(scores) != seats.count(None) or not all(map(_SCORE.fullmatch, scores))):
        raise ValueError(line)
    deal = LoggedDeal.of(Deal(seed, cut)).to_deal()  # the model checks the seed and the cut
    return Challenge(rules, deal, seats, tuple(map(int, scores)))
