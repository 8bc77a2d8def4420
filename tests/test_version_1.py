"""What users stored with version 1 opens in every later release. Never rewrite these files."""

import json
import shutil

import pytest

import golfcli
from golfcli.game.presets import PRESETS
from tests.support import FIXTURES, V1

EXPECTED = {
    name: expected | {"path": folder / "logs" / f"{name}.json"}
    for folder in (V1, FIXTURES / "later-presets")
    for name, expected in json.loads((folder / "expected.json").read_text()).items()
}


def test_every_preset_has_a_log():
    assert set(PRESETS) <= set(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_log_keeps_its_receipt_and_its_preset_its_rules(run, name):
    path = EXPECTED[name]["path"]
    run("verify", path, "--receipt", EXPECTED[name]["receipt"])
    log = golfcli.read_log(path)
    assert log.totals == EXPECTED[name]["totals"]
    assert log.rules.differences(PRESETS[name]).keys() <= {"holes"}
    assert EXPECTED[name]["receipt"] in run("replay", path).stdout


def test_a_saved_game_goes_on_with_its_card_in_hand(run, tmp_path):
    path = shutil.copy(V1 / "saved-game.json", tmp_path)
    assert "You hold [7C]" in run("play", "--resume", path, stdin="discard\n").stdout
    assert golfcli.read_log(path).holes[1].moves[-1] == {"seat": 1, "move": "discard", "card": "7C"}


def test_a_scorecard_goes_on_in_the_middle_of_a_hole(run, tmp_path):
    path = shutil.copy(V1 / "scorecard.json", tmp_path)
    shown = run("scorecard", "--resume", path, stdin="3\nSouth\n").stdout.splitlines()
    rows = [line.split() for line in shown if line.startswith(("North  ", "South  "))]
    # North called with 10 against 7, and then held 12, 12, 13, 13.
    assert rows[-2:] == [["North", "15", "0", "15"], ["South", "0", "50", "50"]]


def test_a_challenge_code_sets_the_same_table(run, tmp_path):
    code = (V1 / "challenge.txt").read_text()
    run("play", "--challenge", code, "--log", tmp_path / "game.json")
    log = golfcli.read_log(tmp_path / "game.json")
    assert (log.deal.seed, log.deal.cut) == ("0123456789abcdef" * 2, "héron 7")
    assert [(player.bot or "").partition("@")[0] for player in log.players] == [
        "random",
        "",
        "basic",
    ]
    assert log.rules == golfcli.load_rules("nine-card", ["values.K=-1", "holes=2"])


def test_a_matchs_logs_are_still_a_match(run):
    report = json.loads(run("report", V1 / "match-logs.jsonl", "--json").stdout)
    assert (report["games"], [bot["name"] for bot in report["bots"]]) == (4, ["careful", "random"])


def test_the_public_names_stay():
    released = """Bot Event Finding GolfError Log Move Result Rules View audit builtin_bot
        load_rules rank_of read_log read_logs receipt score_hand serve"""
    assert set(released.split()) <= set(golfcli.__all__)
    assert [getattr(golfcli, name).__name__ for name in golfcli.__all__] == golfcli.__all__
