import json
import re
from dataclasses import replace

import pytest

from golfcli.coach.advice import analyse
from golfcli.coach.rollout_check import Rollouts
from golfcli.game.errors import GolfError
from golfcli.game.hole import View
from golfcli.game.presets import PRESETS
from tests.support import VALID, bot_log, move, saved, stored

GIFT = "A 8 ? / ? ? ? | 8 J ? / ? ? ?; pile 6; held 5"
LAST = "K 5 Q / K 5 ? | A 2 3 / 4 6 7; pile 9; held 10; closed 2"


def moves(run, *args):
    return json.loads(run("analyse", *args, "--json").stdout)["moves"]


def test_the_command_gives_what_the_function_does_best_first(run):
    listed = moves(run, GIFT)
    advice = analyse(View.parse(GIFT))
    assert [(m["move"], m["slot"], m["reason"]) for m in listed] == [
        (move.kind, move.slot, reason) for move, _, reason in advice
    ]
    losses = [m["loss"] for m in listed]
    assert (len(losses), losses[0], losses) == (7, 0, sorted(losses))
    assert f"swap 2 loses {losses[-1]:.1f} points: very bad." in run("analyse", GIFT).stdout


def test_rollouts_give_intervals_that_depend_on_the_seed_and_not_on_the_jobs(run):
    one = moves(run, GIFT, "--rollouts", 8, "--jobs", 1)
    assert one == moves(run, GIFT, "--rollouts", 8, "--jobs", 2)
    assert one != moves(run, GIFT, "--rollouts", 8, "--jobs", 1, "--seed", "other")
    assert (one[0]["loss_low"], one[0]["loss"], one[0]["loss_high"]) == (0, 0, 0)
    assert all(m["loss_low"] < m["loss"] < m["loss_high"] for m in one[1:])


def test_the_last_turn_needs_no_interval(run):
    plain, rolled = moves(run, LAST), moves(run, LAST, "--rollouts", 5)
    assert [(m["loss_low"], m["loss"], m["loss_high"]) for m in rolled] == [
        (m["loss"],) * 3 for m in plain
    ]
    assert "the losses are exact" in run("analyse", LAST).stdout


def test_intervals_cover_a_loss_that_is_known():
    # The third player has closed, so the second still moves. Nothing on the pile can help them.
    text = "K 5 Q / K 5 ? | A 2 3 / A 2 3 | 4 6 7 / 4 6 7; pile 9; held 8; closed 3"
    view = View.parse(text.replace("A 2 3 / A 2 3", "A K 3 / A K (3)"))
    mean = (4 * 71 - (5 + 10 + 5 + 2 + 6 + 34 + 9 + 8)) / 33
    true_loss = 18 - (10 + mean - 20 * 3 / 33)
    found = [
        Rollouts(12, str(seed)).compare(view, move("discard"), move("swap 6")) for seed in range(20)
    ]
    assert sum(low <= true_loss <= high for _, low, high in found) >= 17


@pytest.mark.parametrize("preset", ["six-card", "cambio"])
def test_a_reviewed_mistake_reads_the_same_by_its_position_or_its_place_in_the_log(
    run, tmp_path, preset
):
    log = bot_log(replace(PRESETS[preset], holes=2, turn_limit=6), ("basic", "random"))
    path, rules = saved(tmp_path / "game.json", log), ("--rules", preset)
    decisions = json.loads(run("review", path, "--json").stdout)["decisions"]
    for made in [made for made in decisions if made["mark"] and made["hole"] == 2][:3]:
        by_place = moves(run, path, "--hole", 2, "--move", made["move"])
        changes = ("--set", "holes=2", "--set", "turn_limit=6")
        assert by_place == moves(run, made["position"], *rules, *changes)
        (played,) = (m for m in by_place if made["played"].items() <= m.items())
        assert (round(played["loss"], 3), played["reason"]) == (made["loss"], made["reason"])
    assert any(made["mark"] and made["hole"] == 2 for made in decisions)


def test_a_position_may_start_with_a_minus(run):
    skyjo = "-2 5 ? ? / ? ? ? ? / ? ? ? ? | 3 4 ? ? / ? ? ? ? / ? ? ? ?; pile 7; held -1"
    assert len(moves(run, skyjo, "--rules", "skyjo")) == 13
    spoken = run("analyse", skyjo, "--rules", "skyjo", "--spoken").stdout
    assert "minus one" in spoken
    assert not any(sign in spoken for sign in ("-1", "-2", "|", "+"))


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["K K K / K K ? | ? ? ? / ? ? ?; pile 3"], "5 kings"),
        ([GIFT.replace("held 5", "viewer 2")], "no move to make"),
        ([VALID / "unfinished.json"], "--move N"),
        ([VALID / "unfinished.json", "--move", 999], "has no move 999"),
        ([VALID / "unfinished.json", "--move", 1, "--hole", 99], "has no hole 99"),
        ([VALID / "unfinished.json", "--move", 1, "--rules", "cabo"], "its own rules"),
        ([GIFT, "--rollouts", 1], "--rollouts"),
    ],
)
def test_a_mistake_is_named(run, args, words):
    assert words in run("analyse", *args, code=2).stderr


def test_a_hole_in_play_gives_no_card_away(run):
    hole = len(stored("unfinished")["holes"])
    refused = run("analyse", VALID / "unfinished.json", "--hole", hole, "--move", 1, code=2)
    assert "still in play" in refused.stderr


def test_only_the_seat_to_move_can_be_advised():
    with pytest.raises(GolfError, match="no move to make"):
        analyse(View.parse(GIFT)._replace(legal=()))
    with pytest.raises(GolfError, match="takes a View"):
        analyse(GIFT)


def test_rollouts_that_cannot_tell_two_moves_apart_give_no_mark(run):
    shown = " ".join(run("analyse", GIFT, "--rollouts", 4, "--jobs", 1).stdout.split())
    verdicts = re.findall(r"interval (\S+) to \S+\): ([a-z ]+)\.", shown)
    assert verdicts
    assert all((float(low) <= 0) == ("too few" in words) for low, words in verdicts)


def test_no_reason_is_printed_twice(run):
    shown = " ".join(run("analyse", LAST).stdout.split())
    assert max(shown.count(advice.reason) for advice in analyse(View.parse(LAST))) == 1


def test_the_working_for_one_move_and_the_chance_to_win(run):
    last = "8 7 6 / 4 A ? | 7 5 2 / 10 K 5; pile 8; held K; closed 2; hole 9; totals 40 42"
    shown = " ".join(run("analyse", last, "--why", "swap 1").stdout.split())
    assert "swap 1 loses winning chances, from 100% down to 67%" in shown
    assert "After swap 6: - You put the king in place of your unseen card in slot 6." in shown
    assert [each["chance"] for each in moves(run, last)[:2]] == [
        1,
        pytest.approx(26 / 39, abs=1e-6),
    ]
    assert "chance" not in moves(run, GIFT)[0]
    assert "must swap it in or discard it" in run("analyse", last, "--why", "draw", code=2).stderr


@pytest.mark.parametrize(
    "typed",
    [
        "A 8 x / x x x vs 8 J x / x x x, discard 6, drew 5.",
        "a, 8, X, x, x, x, 8, j, x, x, x, x, pile: 6 and I drew 5",
        "“A 8 ? / ? ? ? VS. 8 J ? / ? ? ?; top 6; holding 5”",
    ],
)
def test_a_position_may_be_typed_as_people_do_and_without_quotes(run, typed):
    expected = run("analyse", GIFT, "--json").stdout
    assert run("analyze", *typed.split(), "--json").stdout == expected


@pytest.mark.parametrize("preset", PRESETS)
def test_a_refusal_shows_an_example_that_works_under_those_rules(run, preset):
    refusal = " ".join(run("analyse", "A 8", "--rules", preset, code=2).stderr.split())
    assert View.parse(refusal.partition(f"a position in {preset}: ")[2], preset).legal


@pytest.mark.parametrize(
    ("args", "fix"),
    [
        (["A", "8", "?", "/", "?", "?", "?"], "| or vs between them"),
        (["missing.json"], "--move N"),
    ],
)
def test_a_slip_in_typing_a_position_is_named(run, args, fix):
    assert fix in run("analyse", *args, code=2).stderr


def test_a_forgotten_pile_is_pointed_out(run):
    assert "nothing to take" in run("analyse", GIFT.partition(";")[0]).stdout
