import json

import pytest

from golfcli import Game
from golfcli.coach.advice_text import position_lines
from golfcli.display.style import Style
from tests.coach.games import anns_game
from tests.support import FAULTY, V1


@pytest.fixture
def folder(home):
    """Ann plays at random, and later like the expert. The files' names are in the other order."""
    anns_game(home / "games" / "b.json", "random", started="2026-01-05T10:00:00+00:00")
    anns_game(home / "games" / "a.json", "master", started="2026-02-07T10:00:00+00:00")
    return home / "games"


def test_a_folder_adds_up_to_its_games_in_the_order_of_play(run, folder):
    (ann,) = json.loads(run("review", folder, "--json").stdout)["players"]
    alone = json.loads(run("review", folder / "b.json", "--json").stdout)
    lost = alone["players"][0]["lost"]
    assert [game["lost"] for game in ann["games"]] == [lost, pytest.approx(0, abs=0.05)]
    assert ann["lost_per_hole"] == pytest.approx(lost / 2, abs=0.05)
    marked = [made for made in alone["decisions"] if made["mark"] and made["seat"] == 1]
    for kind in ann["kinds"]:
        losses = [made["loss"] for made in marked if made["kind"] == kind["kind"]]
        assert (kind["mistakes"], kind["lost"]) == (
            len(losses),
            pytest.approx(sum(losses), abs=0.01),
        )
    assert sum(kind["mistakes"] for kind in ann["kinds"]) == len(marked) > 0
    assert ann["kinds"] == sorted(ann["kinds"], key=lambda kind: -kind["lost"])


def test_saved_games_files_and_lines_read_alike_on_any_number_of_cores(run, folder, tmp_path):
    shown = run("review", "--worst", 0, "--jobs", 2).stdout
    assert "Ann, six-card: 2 games, 2 holes" in shown
    assert shown.index("2026-01-05") < shown.index("2026-02-07")
    files = sorted(folder.iterdir())
    assert run("review", *files, "--worst", 0, "--jobs", 1).stdout == shown
    (tmp_path / "all.jsonl").write_text("\n".join(file.read_text() for file in files))
    assert run("review", tmp_path / "all.jsonl", "--worst", 0, "--jobs", 1).stdout == shown


def test_a_bad_file_is_skipped_in_a_folder_but_is_an_error_if_named(run, folder):
    (folder / "broken.json").write_text("{")
    (folder / "false.json").write_bytes(sorted(FAULTY.glob("*.json"))[0].read_bytes())
    done = run("review", folder, "--jobs", 2)
    assert "2 games" in done.stdout
    assert done.stderr.count("golfcli: skipped") == 2
    run("review", folder / "a.json", folder / "broken.json", code=2)
    run("review", folder / "a.json", folder / "false.json", "--jobs", 2, code=1)
    assert "no scored hole played by 'Bob'" in run("review", "--player", "Bob", code=2).stderr


def test_rollouts_check_the_worst_marks(run, folder):
    args = ("review", folder / "b.json", "--seat", 1, "--worst", 1, "--rollouts", 40, "--jobs", 1)
    decisions = json.loads(run(*args, "--json").stdout)["decisions"]
    (checked,) = (made for made in decisions if "rollouts" in made)
    assert checked["loss"] == max(made["loss"] for made in decisions) > 5
    assert 0 < checked["rollouts"]["loss_low"] <= checked["rollouts"]["loss_high"]
    assert "Rollouts agree" in run(*args).stdout


def test_names_are_whole_and_each_mark_has_its_position(run, tmp_path):
    path = anns_game(tmp_path / "game.json", name="Annabel Smith-Jones")
    shown = run("review", path).stdout
    assert "..." not in shown + run("review", V1 / "logs" / "four-card.json").stdout
    for made in json.loads(run("review", path, "--seat", 1, "--json").stdout)["decisions"]:
        assert not made["mark"] or made["position"] in shown


@pytest.mark.parametrize("what", ["b.json", "."])
def test_a_spoken_review_has_no_grid_and_no_bare_sign(run, folder, what):
    shown = run("review", folder / what, "--spoken", "--jobs", 1).stdout
    said = "".join(line for line in shown.splitlines() if not line.startswith("For the working"))
    assert "Better was" in said
    assert not any(sign in said for sign in ("|", "#", "[", " -", " +"))


def test_a_name_too_long_for_its_grid_is_given_in_full():
    names = ["Bartholomew Featherstonehaugh", "Ann", "Bob", "Cy"]
    shown = "\n".join(position_lines(Game(players=names, seed="1").view(), names, Style(width=46)))
    assert names[0] in shown
