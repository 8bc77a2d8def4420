"""Real child processes, well and badly behaved."""

import pickle
from dataclasses import replace

import psutil
import pytest

from golfcli.bots.base import BotFaultError, BotStartError, Timeouts
from golfcli.bots.game_loop import play_game
from golfcli.bots.opening import open_bot
from golfcli.bots.protocol import child
from golfcli.bots.registry import builtin_bot
from golfcli.bots.spec import parse_bot
from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.presets import PRESETS
from tests.bots.mocks import all_gone, heard, mock, mock_pids

ONE_HOLE = replace(PRESETS["six-card"], holes=1)
PATIENT, HASTY = Timeouts(30, 30), Timeouts(30, 0.15)


def play(bot, rules=ONE_HOLE):
    game = GameState(rules, 2, Deal("1").shuffle)
    return game, play_game(game, Deal("1"), [builtin_bot("random"), bot])


@pytest.mark.parametrize(
    ("mode", "reason", "told"),
    [
        ("crash", "crash", "exited with code 3"),
        ("half-a-line", "crash", "exited with code 0"),
        ("close-stdout", "crash", "closed its standard output"),
        ("exit-leaving-a-child", "crash", "exited with code 0"),
        ("hang", "timeout", "within 0.15 s"),
        ("hang-with-a-child", "timeout", "within"),
        ("own-group", "timeout", "within"),
        ("late", "timeout", "within"),
        ("drip", "timeout", "within"),
        ("blank-lines", "timeout", "within"),
        ("flood-stderr", "timeout", "within"),
        ("flood-stdout", "malformed", "more than 1 MiB"),
        ("too-long", "malformed", "more than 1 MiB"),
        ("chatter", "malformed", "'thinking...' is not a JSON object"),
        ("not-utf-8", "malformed", "is not a JSON object"),
        ("wrong-id", "malformed", 'lacks "id": 2'),
        ("twice", "malformed", 'lacks "id": 3'),
        ("illegal", "illegal", "it chose 'knock'"),
    ],
)
def test_a_fault_is_named_and_leaves_no_process(tmp_path, mode, reason, told):
    before = set(psutil.Process().children())
    timeouts = HASTY if reason == "timeout" else PATIENT
    with open_bot(parse_bot(mock(tmp_path, mode)), ONE_HOLE, timeouts) as bot:
        game, fault = play(bot)
        assert all_gone(mock_pids(tmp_path))
    assert (fault.reason, game.holes[-1].seat) == (reason, 2)
    assert told in str(fault)
    assert len(str(fault)) < 5000
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize("mode", ["good", "windows", "noisy", "longest", "clingy"])
def test_harmless_habits_are_no_fault(tmp_path, mode):
    with open_bot(parse_bot(mock(tmp_path, mode))) as bot:
        game, fault = play(bot)
    assert fault is None
    assert game.standings.over
    assert all_gone(mock_pids(tmp_path))


def test_a_bot_is_told_its_deadline_and_allowed_a_margin_beyond_it(tmp_path, monkeypatch):
    monkeypatch.setattr(child, "_MARGIN_SECONDS", 100 * child._MARGIN_SECONDS)  # for a busy machine
    with open_bot(parse_bot(mock(tmp_path, "just-late")), timeouts=Timeouts(30, 0.04)) as bot:
        assert play(bot)[1] is None
    assert heard(tmp_path)[0][2]["move_seconds"] == 0.04


def test_a_fault_quotes_the_last_lines_of_stderr_as_text(tmp_path):
    with open_bot(parse_bot(mock(tmp_path, "crash"))) as bot:
        _, fault = play(bot)
    quoted = str(fault).split("\n")[1:]
    assert quoted == [*(f"  | line {number}" for number in range(22, 61)), "  | \\x1b[2Jthe end"]
    assert str(pickle.loads(pickle.dumps(fault))) == str(fault)


def test_the_deadline_covers_writing_to_a_bot_that_does_not_read(tmp_path):
    with open_bot(parse_bot(mock(tmp_path, "deaf")), timeouts=HASTY) as bot:
        bot.end_game([0] * 500_000, [])  # far more than a pipe holds
        _, fault = play(bot)
    assert fault.reason == "timeout"


def test_a_bot_is_started_afresh_after_a_fault(tmp_path):
    with open_bot(parse_bot(mock(tmp_path, "crash-in-game-2"))) as bot:
        faults = [play(bot)[1] for _ in range(3)]
    assert [type(fault) for fault in faults] == [type(None), BotFaultError, type(None)]
    assert [messages[1]["type"] for messages in heard(tmp_path)] == ["hello", "hello"]


@pytest.mark.parametrize(
    ("mode", "timeouts", "told"),
    [("crash-at-hello", PATIENT, "the end"), ("mute", Timeouts(0.2, 30), "within 0.2 s")],
)
def test_a_bot_that_fails_hello_cannot_start(tmp_path, mode, timeouts, told):
    spec = parse_bot(mock(tmp_path, mode))
    with pytest.raises(BotStartError, match=told), open_bot(spec, timeouts=timeouts):
        pass


def test_a_missing_program_cannot_start_and_leaves_no_guard():
    before = set(psutil.Process().children())
    with pytest.raises(BotStartError, match="no such file"), open_bot(parse_bot("exec:./absent")):
        pass
    assert set(psutil.Process().children()) <= before


def test_a_bot_without_the_features_is_refused_before_play(tmp_path):
    spec = parse_bot(mock(tmp_path))
    with pytest.raises(BotStartError, match="powers and snapping"):
        open_bot(spec, PRESETS["cambio"]).__enter__()
    assert [message["type"] for message in heard(tmp_path)[0]] == ["start", "hello"]


def test_a_bot_is_told_each_move_once_and_no_rivals_private_card(tmp_path):
    rules = replace(PRESETS["cabo"], holes=1, turn_limit=8)
    with open_bot(parse_bot(mock(tmp_path, "able"))) as bot:
        game, _ = play(bot, rules)
    messages = heard(tmp_path)[0]
    told = [move for message in messages for move in message.get("view", message).get("since", [])]
    played = [event.to_json() for event in game.holes[0].events]
    for move in played:
        if move["seat"] == 1 and move["move"] in ("draw", "peek", "look"):
            del move["card"]
    assert told == played
    assert messages[-2]["result"] == game.holes[0].result.to_json()
    assert messages[-1]["totals"] == list(game.standings.totals)
