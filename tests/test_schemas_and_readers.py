"""The log and answer schemas accept what their readers accept, and refuse what they refuse.

JSON Schema cannot tell 3.0 from 3, and this validator lets `$` match before a final newline, so the
values here have no whole floats and no newlines.
"""

import json
from functools import cache

from hypothesis import example, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from golfcli.bots.base import BotFaultError
from golfcli.bots.protocol import wire
from golfcli.game.errors import GolfError
from golfcli.game.moves import Move
from golfcli.logs.reader import log_from_json
from golfcli.schemas import schema_text
from tests.logs.mutations import paths, value_at, with_value
from tests.support import VALID

AWKWARD = [
    *(None, True, False, 1.5, [], {}, [1], ["x"], [[]], {"K": 1}, {"x": 1}, {"7": 1}),
    *(-(2**53), -1000, -100, -99, -1, 0, 1, 2, 3, 8, 9, 99, 100, 999, 1000, 2**53 - 1, 2**53),
    *("", " ", "3", "-0", "07", "100", "K", "k", "JK", "AS", "10H", "1S", "??", "draw", "pass"),
    *("swap", "look", "out", "a\x1b", "a\u202e", "é" * 64, "é" * 65, "x" * 257, "f" * 64),
]
# What only the reader checks, since it depends on several fields at once.
BEYOND_A_SCHEMA = ("its rules cannot be played", "add its suit")


@cache
def validator(name):
    return Draft202012Validator(json.loads(schema_text(name)))


def shortened(log):
    """The reader does not replay a game, so a few of its cards and moves are enough."""
    for hole in log["holes"]:
        hole["deck"] = hole["deck"][:2]
        hole["reshuffles"] = [cards[:1] for cards in hole["reshuffles"][:1]]
        hole["moves"] = list({move["move"]: move for move in hole["moves"]}.values())
    return log | {"holes": log["holes"][-1:]}


@cache
def places():
    """One place in some conformance log for each field that any of them has."""
    found = {}
    for file in sorted(VALID.iterdir()):
        log = shortened(json.loads(file.read_text(encoding="utf-8")))
        for path in paths(log):
            kind = value_at(log, path[:4])["move"] if path[2:3] == ("moves",) and path[3:] else ""
            found[kind, *(key for key in path if isinstance(key, str))] = log, path
    return list(found.values())


@st.composite
def changed_logs(draw):
    log, path = draw(st.sampled_from(places()))
    change = draw(st.sampled_from(["replace", "replace", "replace", "remove", "add"]))
    if change == "remove":
        return with_value(log, path)
    if change == "add" and isinstance(path[-1], str):
        path = (*path[:-1], draw(st.sampled_from(["extra", "slot", "owner", "card", "K", "7"])))
    return with_value(log, path, draw(st.sampled_from(AWKWARD)))


@settings(max_examples=max(500, settings.default.max_examples))
@given(changed_logs())
def test_the_log_schema_agrees_with_the_reader(log):
    problem = None
    try:
        log_from_json(log)
    except GolfError as error:
        problem = str(error)
    if problem is None:
        validator("log").validate(log)
    elif not any(words in problem for words in BEYOND_A_SCHEMA):
        assert not validator("log").is_valid(log), problem


# A move of each kind, as docs/protocol.md gives them.
KINDS = {
    **dict.fromkeys(["draw", "take", "discard", "knock", "pass"], ()),
    **dict.fromkeys(["flip", "peek", "swap", "replace", "pick", "claim", "give"], (1,)),
    **dict.fromkeys(["look", "snap", "exchange"], (1, 1)),
}
LEGAL = [
    move
    for kind, fields in KINDS.items()
    for move in {Move(kind, *(slot, owner)[: len(fields)]) for slot in (1, 2) for owner in (1, 2)}
]
NUMBERS = st.sampled_from([1, 2, 1, 2, 0, -1, True, None, "1", 1.5, [1]])
ANSWERS = st.fixed_dictionaries(
    {"id": st.sampled_from([1, 2, 2, 2, 2, 0, True, "2", None])},
    optional={
        "move": st.sampled_from([*KINDS, "juggle", 7, None]),
        "slot": NUMBERS,
        "owner": NUMBERS,
        "name": st.sampled_from(["Ann", 7, None]),
        "features": st.sampled_from([["powers"], ["new"], [], None, "powers", [1]]),
        "extra": NUMBERS,
    },
)


def runner_accepts(answer):
    """Request 1 is the hello, and the later ones ask for moves."""
    line = json.dumps(answer).encode()
    try:
        if answer["id"] == 1:
            wire.features_in(wire.read_answer(line, 1))
        else:
            wire.move_in(wire.read_answer(line, 2), LEGAL)
    except BotFaultError:
        return False
    return True


@settings(max_examples=max(500, settings.default.max_examples))
@given(ANSWERS)
@example({"id": 2, "move": 7})
@example({"id": 2})
@example({"id": 2, "move": "swap"})
@example({"id": 2, "move": "look", "slot": 1})
@example({"id": 2, "move": "discard", "slot": 0, "owner": None})
@example({"id": 1, "features": None})
def test_the_answer_schema_agrees_with_the_runner(answer):
    assert validator("answer").is_valid(answer) == runner_accepts(answer)
