import json

import pytest

from golfcli import audit, read_log, receipt
from golfcli.logs.reader import log_from_json
from golfcli.logs.replay import restore_game
from golfcli.logs.writer import build_log, log_line, log_text
from tests.support import FAULTY, FIXTURES, VALID, stored

EXPECTED = json.loads((FIXTURES / "conformance" / "expected.json").read_text())


def test_every_case_is_listed():
    assert {path.stem for path in VALID.iterdir()} == set(EXPECTED["valid"])
    assert {path.stem for path in FAULTY.iterdir()} == set(EXPECTED["faulty"])


@pytest.mark.parametrize(("name", "expected"), EXPECTED["valid"].items())
def test_an_honest_log_passes_with_its_receipt(name, expected):
    log = read_log(VALID / f"{name}.json")
    assert audit(log) == []
    assert {"status": log.status, "receipt": receipt(log)} == expected


@pytest.mark.parametrize("name", EXPECTED["valid"])
def test_we_would_have_written_the_same_log(name):
    log = read_log(VALID / f"{name}.json")
    deal = log.deal and log.deal.to_deal()
    ours = build_log(restore_game(log), log.players, deal, forfeit=log.forfeit, meta=log.meta)
    for text in (log_text(ours), log_line(ours)):
        assert json.loads(text) == {"meta": {}} | stored(name)
        assert receipt(log_from_json(json.loads(text))) == EXPECTED["valid"][name]["receipt"]


@pytest.mark.parametrize(("name", "expected"), EXPECTED["faulty"].items())
def test_a_lie_gets_its_first_finding(run, name, expected):
    report = json.loads(run("audit", FAULTY / f"{name}.json", "--json", code=1).stdout)
    assert {key: report["findings"][0][key] for key in expected} == expected


def test_the_sentences_would_settle_an_argument(snapshot):
    found = {name: audit(read_log(FAULTY / f"{name}.json")) for name in EXPECTED["faulty"]}
    assert {name: findings[0].message for name, findings in found.items()} == snapshot
