"""Practice, the tutor and the guided hole."""

import json
import re
import shutil
from collections import Counter
from dataclasses import replace

import pytest

from golfcli.bots.registry import builtin_bot
from golfcli.coach.advice import Analysis, analyse
from golfcli.coach.reasons import Reason
from golfcli.display.console import Console
from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.moves import Move
from golfcli.game.presets import PRESETS
from golfcli.game.rules import SIX_CARD
from golfcli.logs.reader import read_log
from golfcli.play.learning import guide
from tests.coach.games import anns_game
from tests.support import FIXTURES


def worst_first(run, path):
    """Return the move played and the best move of each of Ann's marks, as they are typed."""
    decisions = json.loads(run("review", path, "--seat", 1, "--json").stdout)["decisions"]
    marked = sorted((made for made in decisions if made["mark"]), key=lambda made: -made["loss"])
    return [[f"{Move.from_json(made[key])}\n" for key in ("played", "best")] for made in marked]


@pytest.mark.parametrize(("preset", "holes"), [("six-card", 1), ("cambio", 4)])
def test_a_missed_puzzle_comes_back_until_it_is_solved_twice(run, home, preset, holes):
    path = anns_game(home / "games" / "a.json", rules=PRESETS[preset], holes=holes)
    (wrong, right), (_, second), (_, third), *_ = worst_first(run, path)
    first = run("practice", "--count", 2, stdin=wrong + second).stdout
    assert re.findall("Missed|Right", first) == ["Missed", "Right"]
    assert f"In the game you played {wrong.strip()}. This one will come back." in first
    assert "You solved 1 of 2." in first

    again = run("practice", "--count", 2, stdin=right + third).stdout
    assert again.count("which you missed before") == 1
    assert "You solved 2 of 2.\n1 puzzle will come back." in again

    path.unlink()
    assert "You solved 1 of 1." in run("practice", stdin=right).stdout
    assert "no mistakes left" in run("practice").stdout


def test_two_runs_at_once_keep_each_others_progress(run, home, monkeypatch):
    path = anns_game(home / "games" / "a.json")
    (_, first), (_, second), *_ = worst_first(run, path)
    ask = Console.ask

    def after_another_run(console, *prompt):
        monkeypatch.setattr(Console, "ask", ask)
        run("practice", "--count", 3, stdin="show\n" + second + "show\n")
        return first

    monkeypatch.setattr(Console, "ask", after_another_run)
    assert "You solved 1 of 1." in run("practice", "--count", 1).stdout
    stored = json.loads((home / "practice.json").read_text())
    assert len(stored["learnt"]) == 1
    assert [puzzle["owed"] for puzzle in stored["missed"]] == [2, 1]


def test_practice_asks_again_after_a_slip_and_stops_when_told(run, home):
    anns_game(home / "games" / "a.json")
    shown = run("practice", "--spoken", stdin="banana\n\nknock\nshow\nquit\n").stdout
    assert "'banana' is not a move" in shown
    assert "Best is" in shown
    assert "You solved 0 of 1." in shown
    assert "|" not in shown


def test_practice_says_when_nobody_has_that_name(run, home):
    anns_game(home / "games" / "a.json", holes=1)
    assert "played by 'Nobody' in your" in run("practice", "--player", "Nobody", code=2).stderr
    assert "You solved 0 of 1." in run("practice", "--player", "ann", stdin="show\nquit\n").stdout


@pytest.mark.parametrize(
    ("old", "new"), [('"version": 1', '"version": 2'), (" | ", " | ? "), ('"learnt"', "learnt")]
)
def test_a_damaged_practice_file_is_named_and_kept(run, home, old, new):
    anns_game(home / "games" / "a.json")
    run("practice", stdin="show\n")
    record = home / "practice.json"
    record.write_text(damaged := record.read_text().replace(old, new))
    assert "practice.json" in run("practice", code=2).stderr
    assert record.read_text() == damaged


def test_version_1_of_the_practice_file_opens(run, home):
    home.mkdir()
    shutil.copy(FIXTURES / "practice-1.json", home / "practice.json")
    shown = run("practice", stdin="swap 2\n").stdout
    assert "Ann's six-card, which you missed before" in shown
    assert "Pair your 9" in " ".join(shown.split())
    assert "You solved 1 of 1." in shown


def played(run, tmp_path, lines, *options):
    path = tmp_path / f"{len(list(tmp_path.iterdir()))}.json"
    shown = run("play", "--seed", 10, "--log", path, *options, stdin=lines).stdout
    log = read_log(path)
    moves = [str(Move.from_json(move)) for move in log.holes[0].moves if move["seat"] == 1]
    return shown, moves[2:], log.meta.get("hints")


def test_the_tutor_holds_back_a_bad_move_once_and_counts_a_hint(run, tmp_path):
    # The discard is a queen.
    shown, moves, hints = played(run, tmp_path, "1 2\ntake 3\n", "--tutor")
    assert "Wait. Against draw, take loses" in shown
    assert (moves, hints) == ([], 1)
    assert played(run, tmp_path, "1 2\ntake\ndraw\n", "--tutor")[1:] == (["draw"], 1)
    assert played(run, tmp_path, "1 2\ntake\ntake\n", "--tutor")[1:] == (["take"], 1)
    assert played(run, tmp_path, "1 2\ndraw\n", "--tutor")[1:] == (["draw"], None)
    assert played(run, tmp_path, "1 2\ntake\n")[1:] == (["take"], None)


def the_coachs_moves():
    game, rival = (
        GameState(replace(SIX_CARD, holes=1), 2, Deal(guide.SEED).shuffle),
        builtin_bot("basic"),
    )
    rival.start_game(game.rules, 2, 2, Deal(guide.SEED).bot_seed(2))
    hole, lines = next(iter(game.holes_to_play())), []
    while hole.result is None:
        view = hole.view(hole.seat)
        if hole.seat == 2:
            hole.play(rival.choose(view))
            continue
        move = view.legal[0] if view.phase == "opening" else analyse(view)[0].move
        lines.append(f"{move}\n")
        hole.play(move)
    return lines, hole.result


def test_the_guided_hole_is_short_teaches_each_step_and_leaves_the_game_alone(run, tmp_path, home):
    lines, result = the_coachs_moves()
    assert sum(line in ("draw\n", "take\n") for line in lines) == 4
    assert (result.closed_by, min(result.scores)) == (1, result.scores[0])
    shown, moves, hints = played(run, tmp_path, "".join(["guide\n", *lines, "1 2\ndraw\n"]))
    text = " ".join(shown.partition("> guide")[2].split())
    lessons = (
        "want the lowest score",
        "Turn up any 2",
        "Or draw from the stock",
        "is a match, and scores 0",
        "that you took",
        "You close the hole by",
    )
    assert [text.count(lesson) for lesson in lessons] == [1] * 6
    assert "air your" in text
    assert (moves, hints) == (["draw"], None)
    assert not list(home.rglob("*.json"))


@pytest.mark.parametrize(
    ("preset", "lessons"),
    [("cabo", ["Peek at 2", "Or knock", "adds 5"]), ("skyjo", ["3 rows of 4", "discard all its"])],
)
def test_the_guide_teaches_the_game_that_is_being_played(run, tmp_path, preset, lessons):
    shown = played(run, tmp_path, "guide\n1 2\nquit\n", "--rules", preset)[0]
    guided = " ".join(shown.partition("> guide")[2].split())
    assert all(lesson in guided for lesson in [f"guided hole of {preset}", *lessons])


def test_hint_and_why_take_a_move_and_count_as_hints(run, tmp_path):
    shown, moves, hints = played(run, tmp_path, "1 2\nhint take\nwhy not take?\nwhy\nwhy 9\n")
    text = " ".join(shown.split())
    assert text.count("Against draw, take loses") == 2
    assert text.count("After draw:") == 2
    assert (moves, hints) == ([], 3)


def test_the_tutor_keeps_quiet_when_the_coach_has_no_reason(run, tmp_path, monkeypatch):
    monkeypatch.setattr(Analysis, "reason", lambda *_: Reason("judgement", "No one fact."))
    assert played(run, tmp_path, "1 2\ntake\n", "--tutor")[1:] == (["take"], None)


def test_a_review_names_a_habit_and_practice_drills_it(run, home):
    path = anns_game(home / "games" / "a.json", holes=2)
    decisions = json.loads(run("review", path, "--seat", 1, "--json").stdout)["decisions"]
    lost = Counter()
    for made in decisions:
        lost[made["kind"]] += made["loss"] * bool(made["mark"])
    (worst, _), (second, _) = lost.most_common(2)
    assert f"practice --habit {worst}" in run("review", path).stdout
    shown = run("practice", "--habit", second, "--count", 99).stdout
    assert shown.startswith(f"{sum(made['kind'] == second for made in decisions)} position")
    assert "give points, matches" in run("practice", "--habit", "haste", code=2).stderr


def test_quitting_the_guide_returns_to_the_game_and_a_pipe_is_not_offered_it(run, tmp_path):
    assert played(run, tmp_path, "guide\n1 2\nquit\n1 2\ndraw\n")[1] == ["draw"]
    assert "Type guide" not in played(run, tmp_path, "")[0]


def test_the_answer_to_a_puzzle_explains_the_move_made_in_the_game(run, home):
    home.mkdir()
    stored = (FIXTURES / "practice-1.json").read_text()
    for slot in (3, 6):
        played = f'"played": "swap {slot}"'
        (home / "practice.json").write_text(re.sub('"played": "[^"]*"', played, stored))
        shown = " ".join(run("practice", "--count", 1, stdin="help\nshow\n").stdout.split())
        assert f"Best is swap 2, not swap {slot}." in shown
        assert "not a move" not in shown
