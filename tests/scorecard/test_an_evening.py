"""Players who come and go, rematches, the result, and the file that holds it all."""

import json
import re
import shutil
from dataclasses import replace
from datetime import date

import pytest
from wcwidth import strip_sequences, wcswidth

from golfcli.game.cards import grid_text
from golfcli.game.presets import PRESETS
from golfcli.scorecard.card_file import card_text, read_card_file
from golfcli.scorecard.scorecard import Scorecard
from tests.play.terminal import screen, terminal_running
from tests.support import FIXTURES, bot_log, saved

STORED = FIXTURES / "v2" / "scorecard.json"


@pytest.fixture
def keep(run, tmp_path, monkeypatch):
    """Types lines into a new card, and returns the card as it was saved and what was shown."""
    monkeypatch.chdir(tmp_path)

    def keep(options, lines):
        stdin = lines.replace("; ", "\n")
        shown = run("scorecard", *options.split(), "--save=card.json", "--force", stdin=stdin)
        return read_card_file("card.json"), shown.stdout

    return keep


def version():
    with open("card.json") as file:
        return json.load(file)["version"]


@pytest.mark.parametrize(("answer", "start"), [("highest", 20), ("average", 15), ("7", 7)])
def test_a_late_arrival_starts_on_what_the_table_chooses(keep, answer, start):
    card, shown = keep("Ann Bob --holes 2", f"10 20; add Cy; {answer}; 30 30 1")
    assert (card.totals, card.winners) == ([40, 50, start + 1], [3])
    assert f"Cy joined at hole 2, starting on {start}." in shown


def test_an_arrival_in_the_middle_of_a_hole_may_or_may_not_have_played_it(keep):
    assert keep("Ann Bob", "1 2; 3; add Cy; yes; 0; 4; 5")[0].totals == [4, 6, 5]
    assert keep("Ann Bob", "1 2; 3; add Cy; no; 0; 4; 5")[0].totals == [4, 6, 0]
    assert keep("Ann Bob", "1 2; add Cy; 0; start Cy 9; 1 1 1")[0].totals == [2, 3, 10]


def test_someone_who_left_keeps_their_scores_but_cannot_win(keep, run):
    card, shown = keep("Ann Bob Cy --holes 2", "1 10 20; remove Ann; 5 5")
    assert (card.totals, card.winners) == ([1, 15, 25], [2])
    assert "Ann left after hole 1." in shown
    [listed] = json.loads(run("history", "--json").stdout)["scorecards"]
    assert (listed["players"], listed["totals"], listed["winners"]) == (
        ["Bob", "Cy"],
        [15, 25],
        [1],
    )


def test_someone_may_come_back(keep):
    card, _ = keep("Ann Bob Cy", "1 10 20; remove Ann; 5 5; add ann; highest; 1 1 1")
    assert (card.names, card.totals) == (("Ann", "Bob", "Cy"), [26, 16, 26])


def test_the_start_goes_round_the_table_as_it_now_is(keep):
    _, shown = keep("Ann Bob Cy", "1 1 1; 1 1 1; 1 1 1; add Di; 0; 1 1 1 1; remove Cy; 1 1 1")
    starters = [line.split()[0] for line in shown.splitlines() if " starts hole" in line]
    assert starters == ["Bob", "Cy", "Ann", "Bob", "Di"]


def test_closers_and_resets_stay_with_their_players_when_seats_move(keep):
    # Bob doubles 10 to 20, which drops to 5. The second time that he lands on 20, it stays.
    rules = "--rules skyjo --set total_resets={20:5} --set reset_once=true"
    card, _ = keep(f"Ann Bob {rules}", "3 10; Bob; add Cy after Ann; 0; 1 20 15; Ann")
    assert dict(zip(card.names, card.totals, strict=True)) == {"Ann": 4, "Cy": 5, "Bob": 20}


def test_a_hand_that_scores_zero(keep):
    assert keep("Ann Bob --set zero_hand=26", "7AK/Q35; 26")[0].totals == [0, 0]


def test_a_set_bonus_is_itemised(keep):
    card, shown = keep("Ann Bob --rules play-nine", "4488/4488; 9990/99912")
    assert card.totals == [-20, -3]
    assert "Bob -15: bonus for matched columns" in shown


@pytest.mark.parametrize(
    ("options", "lines", "refusal"),
    [
        ("Ann Bob", "remove Bob", "for 2 to 10 players, not 1"),
        ("Ann Bob", "add bob", "already playing"),
        ("Ann Bob", "rename Ann to bob", "different name"),
        ("A B C D E --rules cabo", "add Flo", "for 2 to 5 players, not 6"),
        ("Ann Bob --rules skyjo", "1 2; Ann; add Cy; 100", "ends at 100"),
        ("Ann Bob --holes 1", "1; add Cy; no", "no hole left"),
    ],
)
def test_a_table_that_cannot_be_is_refused(keep, options, lines, refusal):
    card, shown = keep(options, lines)
    assert refusal in shown
    assert list(card.names) == options.split(" --")[0].split()


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("1", 1),
        ("Cy 1", 2),
        ("Cy 1; 2 3; rename Cy Di", 1),
        ("add Di; remove Ann; 1 2 3", 1),
        ("1 2 3; add Di; 0", 2),
        ("1 2 3; remove Cy", 2),
        ("1 2 3; add Di; 0; undo", 1),
    ],
)
def test_version_1_is_written_whenever_it_is_enough(keep, lines, expected):
    keep("Ann Bob Cy", lines)
    assert version() == expected


@pytest.mark.parametrize("path", [FIXTURES / "v1" / "scorecard.json", STORED])
def test_a_stored_card_is_written_back_unchanged(path):
    assert card_text(read_card_file(path)) == path.read_text()


def test_a_stored_version_2_card_goes_on(run, tmp_path):
    path = shutil.copy(STORED, tmp_path)
    run("scorecard", "--resume", path, stdin="1\n2\n")
    card = read_card_file(path)
    # North has 26 + 5 + 1, and East 12 + 6 + 2. South left on 3. West joined on 26, then 7 and 4.
    assert (card.names, card.totals) == (("North", "East", "South", "West"), [32, 20, 3, 37])


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("12, 3, null", "12, 3, 4", "hole 1: West has a hand but was not at the table"),
        ("12, 3, null", "null, 3, null", "hole 1: East's hand is missing"),
        ('"first_hole": 2, "last_hole": null', '"first_hole": 2, "last_hole": 1', "West's visits"),
    ],
)
def test_damage_to_version_2_is_placed(run, tmp_path, old, new, words):
    (tmp_path / "bad.json").write_text(STORED.read_text().replace(old, new))
    assert words in run("scorecard", "--resume", tmp_path / "bad.json", code=2).stderr


@pytest.mark.parametrize("preset", PRESETS)
def test_a_played_game_scores_the_same_on_the_card(keep, preset):
    rules = PRESETS[preset]
    log = bot_log(replace(rules, holes=2, turn_limit=15), ["random", "random", "random"])
    lines = []
    for result in log.to_json()["holes"]:
        lines += [grid_text(layout, rules.columns) for layout in result["result"]["layouts"]]
        lines += [str(result["result"]["closed_by"] or "nobody")] * Scorecard(
            rules, ()
        ).needs_closer
    card, shown = keep(f"Ann Bob Cy --rules {preset} --holes 2", "; ".join(lines))
    assert (card.totals, card.winners) == (log.totals, log.winners)
    assert "Keep it" not in shown


def test_a_rematch_is_a_new_card_for_those_still_there(keep, run):
    card, shown = keep("Ann Bob Cy --holes 2", "1 2 3; remove Cy; 4 5; rematch; 9 8")
    assert card.totals == [5, 7, 3]
    assert "Keeping score at six-card for Ann and Bob." in shown
    saved = json.loads(run("history", "--json").stdout)["scorecards"]
    assert sorted(each["totals"] for each in saved) == [[5, 7], [9, 8]]


def test_the_page_has_the_winner_the_card_and_a_chart(keep, tmp_path):
    keep("<b>Ann Bob --holes 2 --html out.html", "10 20; add Cy; highest; 0 20 20")
    page = (tmp_path / "out.html").read_text()
    assert "<h1>&lt;b&gt;Ann wins with 10.</h1>" in page
    assert "<b>" not in page
    assert '<td class="sum">40</td>' in page
    # On an axis from 0 to 40, Cy's line starts half way along, at 20.
    assert 'seat-3" points="50.0,50.0 100.0,0.0"' in page


def test_every_page_follows_a_correction(keep, tmp_path):
    keep("Ann Bob --holes 1", "1 2; page a.html; page b.html; fix Ann 9")
    for name in ("a.html", "b.html"):
        page = (tmp_path / name).read_text()
        assert "<h1>Bob wins with 2.</h1>" in page
        assert f'<time datetime="{date.today()}">' in page


def test_at_a_terminal_a_page_follows_each_step_until_it_is_moved(tmp_path):
    page = tmp_path / "out.html"
    with terminal_running(
        ["-m", "golfcli", "scorecard", "Ann", "Bob", "--holes=1"], 80
    ) as terminal:
        screen(terminal)
        for line, winner in [("1 2", ""), (f"page {page}", "Ann"), ("fix Ann 9", "Bob")]:
            screen(terminal, line)
            assert not winner or f"<h1>{winner} wins" in page.read_text()
        page.unlink()
        screen(terminal, "undo")
    assert not page.exists()


def test_a_page_replaces_nothing_but_itself(keep, run, tmp_path):
    (tmp_path / "mine.html").write_text("mine")
    card, shown = keep("Ann Bob", "page; 1 2; page mine.html; page card.json; page a\0b; page")
    assert card.totals == [1, 2]
    assert "mine.html already exists" in " ".join(shown.split())
    assert (tmp_path / "mine.html").read_text() == "mine"
    [page] = tmp_path.glob("golf-*.html")
    assert "Ann leads with 1 after 1 hole." in page.read_text()
    run("scorecard", "--resume", "card.json", "--html", "card.json", "--force", code=2)
    run("scorecard", "--resume", "card.json", "--html", "mine.html", code=2)
    assert read_card_file("card.json") == card


@pytest.mark.parametrize("columns", [46, 120])
def test_it_fits_the_terminal(columns):
    names = ["李小龍", "W" * 64, "Ann"]
    args = ["-m", "golfcli", "scorecard", *names, "--rules=skyjo", "--holes=2", "--save=/dev/null"]
    lines = ["help", "rules", "1", "20 -2", "hole", "ann", "add Cy", "h", "999", "y", "1 2 3", "Cy"]
    with terminal_running(args, columns) as terminal:
        shown = screen(terminal) + "> "
        for line in lines:
            shown += screen(terminal, line) + "> "
    assert "Ann wins" in shown
    assert [row for row in strip_sequences(shown).splitlines() if wcswidth(row) > columns] == []


def test_scores_may_be_typed_as_they_are_said(keep):
    card, shown = keep("Ann Andy Cy", "Ann got 6 and Cy has 7AK/Q35; totals; and 4; Cy twelve")
    assert card.totals == [6, 4, 26]
    assert "Hole 1 so far: Ann 6, Cy 7 A K / Q 3 5 (26 points)." in shown
    assert "'twelve' is not a score or a card; type the points" in shown


@pytest.mark.parametrize("fix", ["fix Bob 1 12", "fix bob hole 1 12", "fix 1 Bob 12"])
def test_a_correction_may_name_the_hole_after_the_player(keep, fix):
    assert keep("Ann Bob", f"1 2; 3 4; {fix}")[0].totals == [4, 16]


def test_a_correction_that_can_be_cards_names_no_hole(keep):
    card, _ = keep("Ann Bob --rules cabo", "5; 6; Ann; 5; 6; Ann; fix Bob 1 12")
    assert (card.hand(1, 2), card.hand(2, 2)) == (6, ("1", "12", None, None))


@pytest.mark.parametrize("fix", ["fix closer 1 Bob", "fix hole 1 closer Bob"])
def test_fix_corrects_the_closer_too(keep, fix):
    assert keep("Ann Bob --rules skyjo", f"17 8; Ann; {fix}")[0].totals == [17, 8]


@pytest.mark.parametrize("line", ["Micheal 14", "14 micheal", "Micheal 7AK/Q35", "fix Micheal 3"])
def test_a_mistyped_name_gets_a_suggestion_and_no_score(keep, line):
    card, shown = keep("Ann Michael", f"10 20; {line}")
    assert "did you mean Michael?" in shown
    assert card.totals == [10, 20]


def test_each_of_ten_players_has_a_marker_that_needs_no_colour(keep, tmp_path):
    keep("Al Bo Cy Di Ed Flo Gus Hal Ivy Jo --holes 1", "1 2 3 4 5 6 7 8 9 10; page out.html")
    page = (tmp_path / "out.html").read_text()
    markers = re.findall(r'class="marker seat-(\d+)" d="(.*?)"', page)
    assert markers[:10] == markers[10:]  # on the chart, and in its key
    assert len({(int(seat) > 5, shape) for seat, shape in markers}) == 10  # 6 to 10 are hollow


def test_before_the_first_hole_people_come_and_go_without_a_trace(keep):
    card, shown = keep("Ann Bob", "add Cy; remove Ann; 1 2")
    assert (card.names, card.totals) == (("Bob", "Cy"), [1, 2])
    assert "Ann is off the card." in shown
    assert "joined at" not in shown


def test_an_arrival_is_not_listed_before_their_first_hole(keep):
    assert "joined at" not in keep("Ann Bob", "1 2; 3; add Cy; no; 0; scores")[1]


def test_a_closer_who_has_left_does_not_start(keep):
    assert keep("Ann Bob Cy --rules skyjo", "1, 2, 3; Ann")[0].starter == 1
    assert keep("Ann Bob Cy --rules skyjo", "1, 2, 3; Ann; remove Ann")[0].starter is None


def test_a_card_holds_thirty_names(keep, run, tmp_path):
    visits = (f"add P{number}; 0; 1 1 1; remove P{number}" for number in range(3, 31))
    card, shown = keep("Ann Bob --holes 40", f"1 1; {'; '.join(visits)}; add Zed")
    assert len(card.names) == 30
    assert "A card holds 30 names at most" in shown
    stored = json.loads(card_text(card))
    stored["players"].append(stored["players"][-1])
    path = saved(tmp_path / "more.json", stored)
    assert "it has 31 players" in run("scorecard", "--resume", path, code=2).stderr


def test_a_resumed_card_opens_with_its_scores_and_a_new_page(keep, run, tmp_path):
    keep("Ann Bob", "1 2; page")
    assert "Bob starts hole 2." in run("scorecard", "--resume", stdin="page").stdout
    pages = {page.stem for page in tmp_path.glob("*.html")}
    assert pages == {f"golf-{date.today()}", f"golf-{date.today()}-2"}
