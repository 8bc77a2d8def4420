"""`deal`, `commit` and `verify`."""

import json
import stat
from hashlib import sha256

import pytest

from golfcli import read_log, receipt
from tests.support import FAULTY, FIXTURES, VALID, saved, stored

DEALS = [
    json.loads(line) for line in (FIXTURES / "conformance/deals.jsonl").read_bytes().splitlines()
]
WITH_CUT = VALID / "five-players-with-cut.json"
KEPT = {**stored(WITH_CUT.stem)["deal"], "receipt": receipt(read_log(WITH_CUT))}
OTHER_HASH = "0" * 64


def prose(result):
    return " ".join(result.stdout.split())


@pytest.mark.parametrize("case", DEALS, ids=range(len(DEALS)))
def test_deal_gives_each_conformance_deal(run, case):
    options = [f"--{key}={case[key]}" for key in ("seed", "cut", "rules", "players", "hole")]
    dealt = json.loads(run("deal", *options, "--json").stdout)
    assert list(dealt) == ["hole", "first", "deck", "layouts", "discard", "stock"]
    assert dealt == {key: case[key] for key in dealt}
    assert f"Discard: {case['discard']}" in run("deal", *options).stdout


def test_where_the_winner_starts_deal_must_be_told_who(run):
    options = ["deal", "--seed", 1, "--rules", "cabo", "--hole", 2]
    assert "--first" in run(*options, code=2).stderr
    assert "--first 1 to 2" in run(*options, "--first", 3, code=2).stderr
    assert json.loads(run(*options, "--first", 1, "--json").stdout)["first"] == 1


def test_commit_makes_a_new_seed_each_time_or_takes_one(run):
    first, second = (json.loads(run("commit", "--json").stdout) for _ in range(2))
    assert first["seed"] != second["seed"]
    assert first["commitment"] == sha256(first["seed"].encode()).hexdigest()
    given = json.loads(run("commit", "--seed", " 042 ", "--json").stdout)
    assert given == {"seed": "042", "commitment": sha256(b"042").hexdigest()}


def test_a_saved_seed_is_only_in_its_private_file_and_plays(run, tmp_path):
    seed_file, game = tmp_path / "seed.txt", tmp_path / "game.json"
    shown = run("commit", "--save", seed_file).output
    seed = seed_file.read_text().strip()
    assert seed not in shown
    assert stat.S_IMODE(seed_file.stat().st_mode) == 0o600
    assert "--force" in run("commit", "--save", seed_file, code=2).stderr
    seed_file.write_text(f"{seed}\r\n", encoding="utf-16")
    assert seed not in run("play", "--seed-file", seed_file, "--cut", "x", "--log", game).output
    run("verify", game, "--commitment", sha256(seed.encode()).hexdigest(), "--cut", "x")


def test_a_seed_against_a_commitment_however_the_hash_was_pasted(run):
    commitment = sha256(b"42").hexdigest()
    run("verify", "--seed", "42", "--commitment", f"  {commitment.upper()}\n")
    run("verify", "--seed", "042", "--commitment", commitment, code=1)
    assert "64 hex" in run("verify", "--seed", "42", "--commitment", commitment[1:], code=2).stderr
    run("verify", "--seed", "42", code=2)


@pytest.mark.parametrize(
    ("kept", "claim"),
    [
        ([], "only read from the log"),
        (["commitment", "cut"], "nobody could choose them"),
        (["receipt"], "No move, name, rule or score has changed"),
    ],
)
def test_it_claims_only_what_was_checked(run, kept, claim):
    shown = prose(run("verify", WITH_CUT, *(f"--{key}={KEPT[key]}" for key in kept)))
    assert claim in shown
    assert ("nobody could choose" in shown) == ("cut" in kept)
    assert ("has changed" in shown) == ("receipt" in kept)
    assert "Nothing proves that the seed's holder did not look" in shown


@pytest.mark.parametrize(
    ("path", "given", "failed"),
    [
        (WITH_CUT, {"commitment": KEPT["commitment"]}, "cut"),
        (WITH_CUT, {"commitment": KEPT["commitment"], "cut": "other"}, "cut"),
        (WITH_CUT, {"commitment": OTHER_HASH, "cut": KEPT["cut"]}, "commitment"),
        (WITH_CUT, {"receipt": OTHER_HASH}, "receipt"),
        (WITH_CUT, {"seed": "other"}, "seed"),
        (VALID / "six-card.json", {"cut": "unused"}, "cut"),
        (VALID / "stacked-deck.json", {}, "seed"),
        (FAULTY / "other-seed.json", {}, "audit"),
    ],
)
def test_the_check_that_fails_is_named(run, path, given, failed):
    options = [f"--{key}={value}" for key, value in given.items()]
    verdict = json.loads(run("verify", path, *options, "--json", code=1).stdout)
    assert {check["check"] for check in verdict["checks"] if not check["ok"]} == {failed}
    assert "prove" not in prose(run("verify", path, *options, code=1))


def test_only_the_receipt_shows_a_changed_name(run, tmp_path):
    plain = stored(WITH_CUT.stem)
    plain["players"][0]["name"] = "Someone else"
    path = saved(tmp_path / "game.json", plain)
    run("verify", path, "--commitment", KEPT["commitment"], "--cut", KEPT["cut"])
    run("verify", path, "--receipt", KEPT["receipt"], code=1)


def test_the_lack_of_a_cut_is_confirmed_only_with_a_commitment(run):
    path, commitment = VALID / "six-card.json", stored("six-card")["deal"]["commitment"]
    assert "The log has no cut" in prose(run("verify", path, "--commitment", commitment))
    assert "The log has no cut" not in prose(run("verify", path))
