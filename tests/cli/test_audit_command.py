import gzip
import json

from tests.support import FAULTY, V1, VALID, saved, stored

HONEST = json.dumps(stored("six-card"))
DISHONEST = json.dumps(json.loads((FAULTY / "total-shaved.json").read_text()))


def reports(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_it_goes_on_past_a_bad_game_and_unreadable_wins_over_failed(run, tmp_path):
    lines = "\n".join([HONEST, HONEST[:99], DISHONEST, "", HONEST]).encode()
    (tmp_path / "deep" / "er").mkdir(parents=True)
    (tmp_path / "deep" / "er" / "games.JSONL.gz").write_bytes(gzip.compress(lines))
    (tmp_path / "deep" / "notes.txt").write_text("not a log")
    for source, stdin in ((tmp_path / "deep", None), ("-", lines), ("-", gzip.compress(lines))):
        found = reports(run("audit", source, "--json", stdin=stdin, code=2))
        assert [
            (game["game"], [found["kind"] for found in game["findings"]]) for game in found
        ] == [
            (1, []),
            (2, ["unreadable"]),
            (3, ["outcome"]),
            (4, []),
        ]


def test_the_report_says_which_kind_of_honest_game_it_is(run):
    paths = [VALID / f"{name}.json" for name in ("forfeit", "unfinished", "stacked-deck")]
    found = reports(run("audit", *paths, "--json"))
    assert [(game["file"], game["ok"]) for game in found] == [(str(path), True) for path in paths]
    assert [(game["status"], game["seeded"]) for game in found] == [
        ("forfeit", True),
        ("unfinished", True),
        ("finished", False),
    ]
    forfeit, unfinished, stacked = (run("audit", path).stdout.partition(": ")[2] for path in paths)
    assert "forfeited" in forfeit
    assert "unfinished" in unfinished
    assert "no seed" in stacked


def test_a_difference_from_the_preset_is_noted_and_with_rules_is_a_finding(run):
    path = V1 / "logs" / "six-card.json"
    assert "holes is 2, not 9" in run("audit", path).stdout
    run("audit", path, "--rules", "six-card", "--set", "holes=2")
    (game,) = reports(run("audit", path, "--rules", "jokers", "--json", code=1))
    assert [found["kind"] for found in game["findings"]] == ["rules"]


def test_quiet_lists_only_what_does_not_pass(run):
    lines = run("audit", "-", "-q", stdin=f"{HONEST}\n{DISHONEST}\n", code=1).stdout.splitlines()
    assert lines[0].startswith("-, game 2: failed")
    assert lines[-1] == "2 games: 1 passed, 1 failed"


def test_no_game_at_all_exits_2(run, tmp_path):
    assert "no game was found" in run("audit", tmp_path, code=2).stderr
    assert "no game was found" in run("audit", "-", stdin="\n", code=2).stderr
    assert "check the path" in run("audit", tmp_path / "gone.json", code=2).stdout


def test_a_files_name_stays_text(run, tmp_path):
    saved(tmp_path / "a\x1b[2J.json", stored("six-card"))
    assert "a\\x1b[2J.json: passed" in run("audit", tmp_path).stdout
