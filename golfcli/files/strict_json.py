"""JSON without Python's leniencies: no repeated key, no NaN, and limits on depth and size."""

import json
import math
import re
from typing import Any, NoReturn

import jiter

from golfcli.game.errors import GolfError
from golfcli.game.text import quoted

DEEPEST = 64
LARGEST_INTEGER = 2**53 - 1
TOO_DEEP = f"it is nested over the limit of {DEEPEST} levels; flatten it"
TOO_LARGE = "a number is over the limit of 2^53 - 1; write it as text"

_LONG_TEXT = 1024 * 1024
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_DEPTH_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_LONG_INTEGER = re.compile(rb"(?<![\d.eE+-])-?(\d{16,}+)(?![.eE])")
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


class _LeniencyError(Exception):
    """Something that Python's parser would have let pass. It does not say where."""


def parse_json(text: str, first_line: int = 1) -> Any:
    if len(text) > _LONG_TEXT:
        _check_limits_unparsed(text)
    try:
        return jiter.from_json(text.encode(), allow_inf_nan=False, catch_duplicate_keys=True)
    except ValueError as error:
        found = re.search(r"at line (\d+) column \d+$", str(error))
        return _parse_slowly(text, first_line, refused_line=int(found[1]) if found else 1)


def _parse_slowly(text: str, first_line: int, refused_line: int) -> Any:
    """Python's parser words a fault better, and takes the lone surrogates that `meta` may hold."""
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise GolfError(f"{place}: the JSON is cut short; get a whole copy") from None
        problem = error.msg.removesuffix(" at").lower()
        raise GolfError(f"{place}: this is not JSON ({problem}); mend it there") from None
    except _LeniencyError as error:
        raise GolfError(f"line {first_line + refused_line - 1}: {error}") from None
    except RecursionError:
        raise GolfError(TOO_DEEP) from None
    except ValueError:  # Python refuses to convert thousands of digits
        raise GolfError(TOO_LARGE) from None


def check_limits(value: Any, depth: int) -> None:
    """Hold free-form JSON, found at this level of nesting, to the limits of a log."""
    level = [value]
    while level:
        inner: list[Any] = []
        for item in level:
            if isinstance(item, dict | list):
                if depth > DEEPEST:
                    raise ValueError(TOO_DEEP)
                inner += item.values() if isinstance(item, dict) else item
            elif _is_too_large(item):
                raise ValueError(TOO_LARGE)
        level, depth = inner, depth + 1


def _check_limits_unparsed(text: str) -> None:
    """Parsing a long text can take seconds and gigabytes, so a limit is looked for first."""
    import numpy as np

    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    characters = np.frombuffer(unescaped, np.uint8)
    in_strings = np.bitwise_xor.accumulate(characters == ord('"'))
    bare = characters[~in_strings].tobytes()
    steps = np.frombuffer(bare.translate(_DEPTH_STEPS, _NOT_BRACKETS), np.int8)
    if steps.cumsum(dtype=np.int32).max(initial=0) > DEEPEST:
        raise GolfError(TOO_DEEP)
    first_long = bare.translate(_DIGITS_AS_ZEROS).find(b"0" * 16)
    for found in _LONG_INTEGER.finditer(bare, first_long - 1) if first_long >= 0 else ():
        if int(found[1][:17]) > LARGEST_INTEGER:
            raise GolfError(TOO_LARGE)


def _is_too_large(item: object) -> bool:
    if isinstance(item, float):
        return not math.isfinite(item)
    return isinstance(item, int) and abs(item) > LARGEST_INTEGER


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise _LeniencyError(
                    f"the key {quoted(key)} stands twice in one object; remove one"
                )
            seen.add(key)
    return members


def _refuse_constant(name: str) -> NoReturn:
    raise _LeniencyError(f"{name} is not a JSON number; write a number or null")


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=_refuse_constant)
