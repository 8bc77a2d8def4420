import json
from dataclasses import replace

import pytest

from golfcli.bots.base import BotFaultError
from golfcli.bots.protocol import wire
from golfcli.bots.registry import builtin_bot
from golfcli.bots.spec import parse_bot
from golfcli.game.deal import Deal
from golfcli.game.errors import GolfError
from golfcli.game.game import GameState
from golfcli.game.moves import Move
from golfcli.game.presets import PRESETS

LEGAL = (Move("swap", 1), Move("swap", 4), Move("discard"), Move("look", 3, owner=2))
SPECIFIED = "hole seat first phase grids face_down discards stock held closed_by totals turns_left"


def answered(line):
    return wire.move_in(wire.read_answer(line.encode(), 1), LEGAL)


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ('{"id": 1, "move": "swap", "slot": 4}', LEGAL[1]),
        ('\ufeff{"slot": 1, "move": "swap", "id": 1, "value": NaN}', LEGAL[0]),
        ('{"id": 1, "move": "discard", "slot": 0, "owner": null}', LEGAL[2]),
        ('{"id": 1, "move": "look", "owner": 2, "slot": 3}', LEGAL[3]),
    ],
)
def test_an_answer_names_a_legal_move_and_other_fields_are_ignored(line, move):
    assert answered(line) == move


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"id": true, "move": "discard"}', "malformed"),
        ('{"id": "1", "move": "discard"}', "malformed"),
        ('{"id": 1}', "malformed"),
        ('{"id": 1, "move": ["discard"]}', "malformed"),
        ('{"id": 1, "move": "swap"}', "malformed"),
        ('{"id": 1, "move": "swap", "slot": true}', "malformed"),
        ('{"id": 1, "move": "swap", "slot": 4.0}', "malformed"),
        ("[1]", "malformed"),
        pytest.param("[" * 100_000, "malformed", id="deep"),
        pytest.param('{"id": 1, "slot": ' + "9" * 5000 + "}", "malformed", id="huge"),
        ('{"id": 1, "move": "swap", "slot": 2}', "illegal"),
        ('{"id": 1, "move": "look", "owner": 3, "slot": 2}', "illegal"),
        ('{"id": 1, "move": "\\ud800"}', "illegal"),
    ],
)
def test_a_bad_answer_is_malformed_or_illegal(line, reason):
    with pytest.raises(BotFaultError) as raised:
        answered(line)
    assert raised.value.reason == reason
    assert str(raised.value).isprintable()


@pytest.mark.parametrize("name", PRESETS)
def test_a_view_crosses_the_protocol_unchanged(name):
    rules, bot = replace(PRESETS[name], holes=1, turn_limit=10), builtin_bot("random")
    bot.start_game(rules, 3, 1, "1")
    hole = GameState(rules, 3, Deal("1").shuffle).hole_in_play()
    extra = {"since", "move_number", *(["chosen"] if rules.features else [])}
    while hole.legal:
        view = hole.view(hole.seat)
        message = json.loads(wire.encode(wire.move_message(7, view)))
        assert message["view"].keys() - {"details"} == {*SPECIFIED.split(), *extra}
        assert wire.view_from(message, rules) == view
        hole.play(bot.choose(view))


@pytest.mark.parametrize(
    ("text", "name", "label"),
    [
        ("Random", "random", "random@1"),
        (" Zoë = random ", "Zoë", "random@1"),
        ("py:bots.mine:Bot", "mine", "py:bots.mine:Bot"),
        ("py:new/mine.py:choose", "mine", "py:new/mine.py:choose"),
        (
            "exec:python3 -u 'a b/greedy.py' --n=2",
            "greedy",
            "exec:python3 -u 'a b/greedy.py' --n=2",
        ),
        ("v2=exec:./bot --depth=3", "v2", "exec:./bot --depth=3"),
        ("exec:./bot " + "x" * 300, "bot", "exec:./bot " + "x" * 245),
        ("exec:jq '.a\n'", "jq", "exec:jq '.a\\n'"),
    ],
)
def test_a_bot_gets_a_name_and_a_label(text, name, label):
    spec = parse_bot(text)
    assert (spec.name, spec.label) == (name, label)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("basik", "did you mean 'basic'"),
        ("mybot.js", "exec:COMMAND"),
        ("py:mine", "py:MODULE:OBJECT"),
        ("exec:", "needs a command"),
        ("exec:jq '", "quotes"),
        ("=basic", "0 characters"),
        ("a\x1b=basic", "U.001B"),
    ],
)
def test_text_that_names_no_bot_is_refused(text, told):
    with pytest.raises(GolfError, match=told):
        parse_bot(text)
