"""Small changes to plain JSON."""

import json

_STRANGERS = (None, True, 1.0, "1", [], {})
_OTHER_WORDS = {"draw": "take", "flip": "peek", "out": "limit", "finished": "unfinished"}


def paths(value, path=()):
    """The way to everything inside a value."""
    inner = enumerate(value) if isinstance(value, list) else ()
    for key, item in value.items() if isinstance(value, dict) else inner:
        yield (*path, key)
        yield from paths(item, (*path, key))


def with_value(plain, path, *new):
    """A copy with one value replaced, or with none given, removed."""
    copy = parent = json.loads(json.dumps(plain))
    for key in path[:-1]:
        parent = parent[key]
    if new:
        (parent[path[-1]],) = new
    else:
        del parent[path[-1]]
    return copy


def value_at(plain, path):
    return value_at(plain[path[0]], path[1:]) if path else plain


def mutations(plain):
    """Each value removed, changed to its neighbours, and changed to one of another type."""
    for number, path in enumerate(paths(plain)):
        old = value_at(plain, path)
        yield path, with_value(plain, path)
        for new in (*_neighbours(old), _STRANGERS[number % len(_STRANGERS)]):
            if repr(new) != repr(old):
                yield path, with_value(plain, path, new)


def _neighbours(value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1, 0, 10**6]
    if isinstance(value, str):
        return [
            _OTHER_WORDS.get(value, "knock"),
            "7" if value.isdecimal() else "7H",
            "0" + value[1:],
        ]
    return [value[::-1], value + value[-1:]] if isinstance(value, list) else [1]
