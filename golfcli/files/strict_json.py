"""JSON without Python's leniencies: no repeated key, no NaN, and limits on depth and size."""

import gc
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

# No game that fits in 64 MiB reaches this. Without it, that much text could parse to gigabytes.
MOST_SEPARATORS = 10_000_000
MOST_FREE_VALUES = 1_000_000

_LONG_TEXT = 1024 * 1024


class _LeniencyError(Exception):
    """Something that Python's parser would have let pass. It does not say where."""


def parse_json(text: str, first_line: int = 1) -> Any:
    """Parse one document, or raise `GolfError` with a line counted from `first_line`."""
    if len(text) > MOST_SEPARATORS and sum(map(text.count, ",[{")) > MOST_SEPARATORS:
        raise GolfError(
            f"line {first_line}: it is over the limit of {MOST_SEPARATORS:,} commas and opening "
            "brackets; is it the right file?"
        )
    pause_collector = len(text) > _LONG_TEXT and gc.isenabled()
    if pause_collector:  # it would scan millions of new lists again and again, and free none
        gc.disable()
    try:
        return jiter.from_json(text.encode(), allow_inf_nan=False, catch_duplicate_keys=True)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise GolfError(TOO_DEEP) from None
        found = re.search(r"at line (\d+) column \d+$", str(error))
        return _parse_slowly(text, first_line, refused_line=int(found[1]) if found else 1)
    finally:
        if pause_collector:
            gc.enable()


def _parse_slowly(text: str, first_line: int, refused_line: int) -> Any:
    """Parse with Python's parser, which has better errors and accepts lone surrogates."""
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise GolfError(_explained(error, first_line)) from None
    except _LeniencyError as error:
        raise GolfError(f"line {first_line + refused_line - 1}: {error}") from None
    except RecursionError:
        raise GolfError(TOO_DEEP) from None
    except ValueError:  # Python refuses to convert thousands of digits
        raise GolfError(TOO_LARGE) from None


def _explained(error: json.JSONDecodeError, first_line: int) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not (before or after):
        return "it is empty; get a whole copy"
    problem = f"this is not JSON ({error.msg.removesuffix(' at').lower()}); fix that line"
    if not after or error.msg.startswith("Unterminated"):
        problem = "the JSON is cut short; get a whole copy"
    elif after.startswith(("```", "#", "//", "/*")):
        problem = "this is not JSON but a comment or a chat's ``` mark; remove it"
    elif before.endswith(",") and after[0] in "]}":  # from Python 3.13, its own message says so
        error = json.JSONDecodeError("", error.doc, len(before) - 1)
        problem = "this is not JSON (a trailing comma); remove the comma"
    return f"line {first_line + error.lineno - 1}, column {error.colno}: {problem}"


def check_limits(value: Any, depth: int) -> None:
    """Raise `ValueError` if free-form JSON, at this level of nesting, is over a log's limits."""
    level, count = [value], 0
    while level:
        inner: list[Any] = []
        for item in level:
            if isinstance(item, dict | list):
                if depth > DEEPEST:
                    raise ValueError(TOO_DEEP)
                count += len(item)
                if count > MOST_FREE_VALUES:
                    raise ValueError(
                        f"it is over the limit of {MOST_FREE_VALUES:,} values; "
                        "keep that data in a file of its own"
                    )
                inner += item.values() if isinstance(item, dict) else item
            elif _is_too_large(item):
                raise ValueError(TOO_LARGE)
        level, depth = inner, depth + 1


def _is_too_large(item: object) -> bool:
    if isinstance(item, float):
        return not math.isfinite(item)
    return isinstance(item, int) and abs(item) > LARGEST_INTEGER


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = {}
    for key, value in pairs:
        if key in members:
            raise _LeniencyError(f"the key {quoted(key)} appears twice in one object; remove one")
        members[key] = value
    return members


def _refuse_constant(name: str) -> NoReturn:
    raise _LeniencyError(f"{name} is not a JSON number; write a number or null")


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=_refuse_constant)
