"""No input may get past a parser as anything but a result or a clear refusal.

`make test` tries a few seeded cases, and `make fuzz` many new ones.
"""

import json
from base64 import b32decode
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from golfcli import GolfError, Move
from golfcli.bots.protocol import wire
from golfcli.bots.spec import parse_bot
from golfcli.cli.main import golfcli
from golfcli.game.moves import MOVE_KINDS
from golfcli.game.presets import PRESETS
from golfcli.game.rules import SETTINGS
from golfcli.logs.challenge_code import _sealed, read_code
from golfcli.match.match_file import read_match_file
from golfcli.rulesets.template import rules_template
from tests.fuzz.inputs import altered, damaged, phrases, survives
from tests.support import V1, stored

presets = st.sampled_from(list(PRESETS))
LOGS = [stored("stacked-deck"), stored("forfeit")] + [
    json.loads((V1 / name).read_text()) for name in ("logs/cambio.json", "saved-game.json")
]
MATCH_LINES = (V1 / "match-logs.jsonl").read_text().splitlines()
READERS = st.sampled_from(
    ["audit", "verify", "replay", "replay --spoken", "replay --html -", "challenge", "compare"]
)
CODE = (V1 / "challenge.txt").read_text().strip().removeprefix("golf1-")
CARDS = ("A", "2", "10", "T", "k", "JK", "QH", "J♠", "13", "0", "-", "/", "|", "king", "−2")
SCOREKEEPING = ("fix", "undo", "closer", "add", "start", "remove", "rename", "rematch", "y", "n")
POSITION_WORDS = (
    *("held", "taken", "closed", "phase", "look", "snap", "flip", "over", "knows", "chosen"),
    *("viewer", "reshuffled", "at", "turn", "totals", "1.1", "2.3", "?", ";", ";"),
)


@pytest.fixture
def file(tmp_path):
    def holding(content):
        path = tmp_path / "input"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return str(path)

    return holding


@given(st.sampled_from(LOGS).flatmap(lambda log: damaged(json.dumps(log, indent=1))))
def test_a_logs_bytes(content):
    survives(golfcli, ["audit", "-"], content)


@given(st.sampled_from(LOGS).flatmap(altered), READERS)
def test_a_logs_fields(plain, command):
    survives(golfcli, [*command.split(), "-"], json.dumps(plain))


@given(altered(json.loads(MATCH_LINES[0])))
def test_a_matchs_log(plain):
    survives(golfcli, ["report", "-"], "\n".join([json.dumps(plain), *MATCH_LINES[1:]]))


@given(damaged((V1 / "rules.yaml").read_text()) | damaged(rules_template(PRESETS["cabo"])))
def test_a_rules_files_bytes(content):
    survives(golfcli, ["rules", "-"], content)


@given(presets.flatmap(lambda name: altered(PRESETS[name].to_json())))
def test_a_rules_files_settings(plain):
    survives(golfcli, ["rules", "-"], json.dumps(plain))


@given(
    presets, st.sampled_from([*SETTINGS, "values.K", "powers.7"]), phrases(*CARDS, "[", "{", ":")
)
def test_set(preset, key, value):
    survives(golfcli, ["rules", preset, f"--set={key}={value}"])


@given(damaged((V1 / "match.yaml").read_text()))
def test_a_match_file(file, content):
    with suppress(GolfError):  # only read: a match file may name any program
        assert len(read_match_file(file(content)).bots) >= 2


@given(altered(json.loads((V1 / "scorecard.json").read_text())))
def test_a_saved_scorecard(file, plain):
    survives(golfcli, ["scorecard", "--resume", file(plain)], "3\nNorth\nundo\n")


@given(damaged(b32decode(CODE.upper() + "=" * (-len(CODE) % 8))[:-4]), st.text())
def test_a_challenge_code_even_with_a_good_checksum(payload, text):
    for code in (f"golf1-{_sealed(payload)}", f"golf1-{text}", text):
        with suppress(GolfError):
            assert len(read_code(code).seats) >= 2


@given(presets, phrases(*CARDS))
def test_a_layout(preset, layout):
    survives(golfcli, ["score", "--rules", preset, "--", layout])


@given(phrases(*CARDS, *POSITION_WORDS), st.sampled_from(["six-card", "cambio"]))
def test_a_position(parts, preset):
    grid = "A 8 ? / ? ? ?" if preset == "six-card" else "(A) ? / ? ?"
    survives(golfcli, ["analyse", "--rules", preset, "--", f"{grid} | {grid}; pile 7; {parts}"])


@given(phrases(), phrases())
def test_a_seed_and_a_cut(seed, cut):
    survives(golfcli, ["deal", f"--seed={seed}", f"--cut={cut}"])


@given(presets, st.lists(phrases(*MOVE_KINDS, *"123456dtp", "last", "hint", "memory"), max_size=30))
def test_typed_moves(preset, lines):
    args = ["play", "--seed=1", "--rules", preset, "--seat=A", "--seat=B", "--log=/dev/null"]
    assert survives(golfcli, args, "\n".join(["1", "2", "1", "2", *lines])) == 0


@given(presets, st.lists(phrases(*CARDS, *SCOREKEEPING, "1", "A B", "C", "nobody", "+", ":")))
@example("six-card", ["0 :"])
def test_typed_scores(preset, lines):
    args = ["scorecard", "A B", "C", "--rules", preset, "--holes=2", "--save=/dev/null"]
    assert survives(golfcli, args, "\n".join(["1", *lines])) == 0


@given(st.lists(phrases("hole", "move", "n", "b", "s", "1", "2", "999")))
def test_typed_steps(lines):
    args = ["replay", str(V1 / "logs" / "cambio.json"), "--step"]
    assert survives(golfcli, args, "\n".join(["n", *lines])) == 0


@given(phrases("py:", "exec:", "=", ":", "basic", "'", '"', "a.py"))
def test_a_bots_name(text):
    with suppress(GolfError):
        assert parse_bot(text).label


ANSWER = {"id": 2, "move": "look", "owner": 2, "slot": 1, "features": ["powers"]}


@given(damaged(json.dumps(ANSWER)) | altered(ANSWER).map(json.dumps).map(str.encode))
def test_a_bots_answer(line):
    legal = [Move("look", 1, 2), Move("pass")]
    with suppress(GolfError):
        answer = wire.read_answer(line, 2)
        wire.features_in(answer)
        assert wire.move_in(answer, legal) in legal
