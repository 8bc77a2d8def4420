import json
from unittest.mock import Mock

import pytest

from golfcli.scorecard import scorecard


def rows(shown):
    """The last scorecard that was shown."""
    lines = [line.split() for line in shown.splitlines() if line.startswith(("Ann  ", "Bob  "))]
    return {name: list(map(int, scores)) for name, *scores in lines}


def test_layouts_and_scores_add_up_to_a_winner(run):
    hands = "7 A K / Q 3 5\n12\n−5\nq j k / Q J K\n"
    shown = run("scorecard", "Ann", "Bob", "--holes", 2, stdin=hands).stdout
    assert "Columns 17, 4, 5: 26 points." in shown
    assert rows(shown) == {"Ann": [26, -5, 21], "Bob": [12, 0, 12]}
    assert "Bob wins with 12." in shown


def test_a_slip_is_corrected_even_after_the_end(run):
    lines = "Ann, Bob\n5\nundo\n6\n7\nfix 1 bob 3\n"
    shown = run("scorecard", "--holes", 1, stdin=lines).stdout
    assert rows(shown) == {"Ann": [6, 6], "Bob": [3, 3]}
    assert shown.index("Ann wins") < shown.index("Bob wins")


def test_the_closers_penalty_is_worked_out_and_follows_a_correction(run):
    shown = run("scorecard", "Ann", "Bob", "--rules", "cabo", stdin="9\n4\nann\n").stdout
    assert rows(shown) == {"Ann": [14, 14], "Bob": [0, 0]}
    corrected = run("scorecard", "--resume", stdin="closer 1 Bob\n").stdout
    assert rows(corrected) == {"Ann": [9, 9], "Bob": [0, 0]}


@pytest.mark.parametrize("line", ["7 A K", "7 A X / Q 3 5", "fix 3 Ann 1", "fix 1 Cy 2", "9" * 30])
def test_a_mistake_changes_nothing(run, tmp_path, line):
    path = tmp_path / "card.json"
    run("scorecard", "Ann", "Bob", "--save", path, stdin="5\n")
    before = path.read_bytes()
    shown = run("scorecard", "--resume", path, stdin=line).stdout
    assert shown.count("Hole 1, Bob> ") == 2
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 3}, "a newer golfcli"),
        ({"version": "1"}, "version: it should be a whole number"),
        ({"format": "golf-log"}, "not a scorecard"),
        ({"holes": [{"hands": [1, "x"], "closed_by": None}]}, "hole 1: Bob's hand"),
    ],
)
def test_a_damaged_file_is_placed(run, tmp_path, change, words):
    path = tmp_path / "card.json"
    run("scorecard", "Ann", "Bob", "--save", path)
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    assert words in run("scorecard", "--resume", path, code=2).stderr


@pytest.mark.parametrize("line", ["3, 5, 8", "3,5,8", "3; 5; 8", "1+2, 5, 8,", "3\uff0c5\u30018"])
@pytest.mark.parametrize(("rules", "first"), [("cabo", 0), ("cambio", 3), ("skyjo", 3)])
def test_commas_separate_scores(run, line, rules, first):
    done = run("scorecard", "Ann", "Bob", "Cy", "--rules", rules, stdin=f"{line}\nAnn\n")
    assert rows(done.stdout) == {"Ann": [first, first], "Bob": [5, 5]}
    assert not done.stderr


@pytest.mark.parametrize("name", ["", "Ann "])
def test_piped_cards_are_kept_with_or_without_a_name(run, name):
    rules = ["--rules", "skyjo", "--set", "rows=1"]
    done = run("scorecard", "Ann", "Bob", *rules, stdin=f"{name}-2 -1 -1 -2\n5\nAnn\n")
    assert "Columns -2, -1, -1, -2: -6 points." in done.stdout
    assert rows(done.stdout) == {"Ann": [-6, -6], "Bob": [5, 5]}
    assert not done.stderr


@pytest.mark.parametrize(
    ("lines", "dropped", "why"),
    [
        ("3, 5", "3, 5", "that is 2 scores, but the hole needs 3"),
        ("Eve 4", "Eve 4", "nobody is called 'Eve'"),
        ("Bob 4\nBob 5\nCy 6", "Bob 5", "did not answer the question: Replace it?"),
        ("Bob 4\nBob 5\nscores", "Bob 5", "did not answer the question: Replace it?"),
        ("1, 2, 3\nAnn\nadd Di\n200", "add Di", "the game ends at 101"),
    ],
)
def test_a_piped_line_that_is_dropped_is_named(run, lines, dropped, why):
    done = run("scorecard", "Ann", "Bob", "Cy", "--rules", "cabo", stdin=lines)
    [warning] = done.stderr.splitlines()
    assert f"dropped the line '{dropped}'" in warning
    assert why in warning


def test_piped_names_that_are_dropped_are_named(run):
    assert "dropped the line 'Ann, ann'" in run("scorecard", stdin="Ann, ann\n").stderr


def test_a_long_game_scores_and_prints_each_hole_about_once(run, monkeypatch):
    score_hole = Mock(wraps=scorecard.score_hole)
    monkeypatch.setattr(scorecard, "score_hole", score_hole)
    shown = run("scorecard", "Ann", "Bob", "--holes", 40, stdin="1\n2\n" * 40).stdout
    assert score_hole.call_count == 40
    assert "Hole 19: Ann 1, Bob 2. Type scorecard for every hole." in shown
    assert "Hole 18: Ann" not in shown
    assert shown.count("Hole  19  20") == 1
    assert "Ann wins with 40." in shown


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("{", "```json\n{", "line 1, column 1: this is not JSON but a comment or a chat's ```"),
        ('  "version"', '  // ours\n  "version"', "line 3, column 3: this is not JSON but a comm"),
        ("]\n}", "],\n}", "line 7, column 4: this is not JSON ("),
        ('"flip"', '"Flip"', "; write 'flip'"),
    ],
)
def test_a_slip_in_an_edited_file_is_named(run, tmp_path, old, new, words):
    path = tmp_path / "card.json"
    run("scorecard", "Ann", "Bob", "--save", path)
    path.write_text(path.read_text().replace(old, new, 1))
    assert words in run("scorecard", "--resume", path, code=2).stderr
