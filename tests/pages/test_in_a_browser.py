"""The replay page in Chromium, against what the log says."""

import json

import pytest

from golfcli.game.cards import card_name
from tests.pages.logs import SEED, game
from tests.support import FIXTURES, stored

SHOWN = """() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const text = (selector) => document.querySelector(selector).textContent;
  return {
    place: text("#place"),
    says: text("#says"),
    grids: all(".seat").map((seat) => all(".card", seat).map((card) => card.dataset.card)),
    held: all("#held .card")[0].dataset.card,
    top: all("#discards .card")[0].dataset.card,
    stock: Number(text("#stock .count")),
    points: all(".points").map((node) => node.textContent.replace("−", "-")),
    totals: all(".total").map((node) => node.textContent.replace("−", "-")),
  };
}"""


def positions(hole, *, all_cards):
    """The table of a two-player six-card hole at each step, from the log and not the engine."""
    deck = hole["deck"]
    hands = [deck[0:12:2], deck[1:12:2]][:: 1 if hole["first"] == 1 else -1]
    grids = hands if all_cards else [["??"] * 6, ["??"] * 6]
    pile, held, stock = [deck[12]], "-", 39
    for move in [{"move": "deal"}, *hole["moves"]]:
        kind, card = move["move"], move.get("card")
        if kind == "draw":
            held, stock = card, stock - 1
        elif kind == "take":
            held = pile.pop()
        elif kind in ("flip", "swap"):
            grids[move["seat"] - 1][move["slot"] - 1] = card if kind == "flip" else held
        if kind in ("swap", "discard"):
            pile, held = [*pile, card], "-"
        in_hand = "??" if kind == "draw" and not all_cards and move["seat"] != 1 else held
        yield {"grids": grids, "held": in_hand, "top": ["-", *pile][-1], "stock": stock}


def assert_scored(page, log, number):
    shown, results = page.evaluate(SHOWN), [hole["result"] for hole in log["holes"][:number]]
    totals = map(sum, zip(*(result["scores"] for result in results), strict=True))
    assert shown["place"] == f"Hole {number}, the end"
    assert shown["grids"] == [[card or "-" for card in grid] for grid in results[-1]["layouts"]]
    assert shown["points"] == [f"Scores {score}" for score in results[-1]["scores"]]
    assert shown["totals"] == [f"Game total {total}" for total in totals]


@pytest.mark.parametrize(("holes", "options"), [(2, []), (1, ["--seat", 1])], ids=["all", "seat"])
def test_every_step_shows_what_the_log_says(page_of, holes, options):
    log = game("six-card", holes=holes)
    page = page_of(log, *options)
    for number, hole in enumerate(log["holes"], 1):
        for step, expected in enumerate(positions(hole, all_cards=not options)):
            shown = page.evaluate(SHOWN)
            assert {key: shown[key] for key in expected} == expected
            if step:
                assert shown["place"] == f"Hole {number}, move {step} of {len(hole['moves'])}"
                assert shown["says"].startswith(f"Player {hole['moves'][step - 1]['seat']} ")
            page.keyboard.press("ArrowRight")
        assert_scored(page, log, number)
        page.click("#next-move", force=True)
    assert_scored(page, log, holes)


def test_buttons_and_keys_go_by_move_and_by_hole(page_of):
    page = page_of(game("six-card", holes=3))
    for button, key, place in [
        ("previous-move", "ArrowLeft", "Hole 1, the deal"),
        ("next-hole", "Shift+ArrowRight", "Hole 2, the deal"),
        ("previous-move", "ArrowLeft", "Hole 1, the end"),
        ("next-move", "ArrowRight", "Hole 2, the deal"),
        ("next-hole", "Shift+ArrowRight", "Hole 3, the deal"),
        ("next-hole", "Shift+ArrowRight", "Hole 3, the end"),
        ("previous-hole", "Shift+ArrowLeft", "Hole 3, the deal"),
        ("previous-hole", "Shift+ArrowLeft", "Hole 2, the deal"),
    ]:
        before = page.evaluate("at")
        page.click(f"#{button}", force=True)
        assert page.inner_text("#place") == place
        page.evaluate("show", before)
        page.keyboard.press(key)
        assert page.inner_text("#place") == place
    for key, place in [("End", "Hole 3, the end"), ("Home", "Hole 1, the deal")]:
        page.keyboard.press(key)
        assert page.inner_text("#place") == place
    page.click("#scorecard a[aria-label='Hole 3']")
    page.press("#step", "ArrowRight")
    assert page.inner_text("#place").startswith("Hole 3, move 1 of")


def test_the_view_changes_by_key_and_by_menu_and_every_control_is_reached_by_tab(page_of):
    log = game("four-card", holes=1)
    page, peek = page_of(log), log["holes"][0]["moves"][0]
    page.keyboard.press("ArrowRight")
    known = []
    for _ in range(4):
        shown = page.evaluate(SHOWN)
        seen = sum(card != "??" for grid in shown["grids"] for card in grid)
        known.append(
            (shown["grids"][0][peek["slot"] - 1], seen, card_name(peek["card"]) in shown["says"])
        )
        page.keyboard.press("v")
    assert known == [(peek["card"], 8, True), (peek["card"], 1, True), *[("??", 0, False)] * 2]
    page.select_option("#view", label="Player 2's view")
    assert page.evaluate(SHOWN)["grids"] == [["??"] * 4] * 2

    page.focus("#verdict")
    controls = ["previous-hole", "previous-move", "next-move", "next-hole", "step", "view"]
    for control in controls:
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.id") == control


def test_the_scorecard_chart_and_audit_are_the_logs(run, tmp_path, page_of):
    log = game("six-card", holes=3)
    page = page_of(log)
    by_seat = list(zip(*(hole["result"]["scores"] for hole in log["holes"]), strict=True))
    rows = page.locator("#scorecard tbody tr").all_inner_texts()
    assert [[int(cell) for cell in row.replace("−", "-").split()[2:]] for row in rows] == [
        [*scores, sum(scores)] for scores in by_seat
    ]
    heights = page.eval_on_selector_all(
        "polyline.series", "lines => lines.map((line) => [...line.points].map(({ y }) => y))"
    )
    scale = (heights[0][0] - heights[0][-1]) / log["totals"][0]
    assert scale > 0
    for line, scores in zip(heights, by_seat, strict=True):
        running = [sum(scores[:played]) for played in range(4)]
        assert [(line[0] - y) / scale for y in line] == pytest.approx(running, abs=0.1)
    assert (page.inner_text("#verdict"), page.inner_text("#seed")) == ("Audit passed", SEED)
    kept = [f"--{name}={page.inner_text(f'#{name}')}" for name in ("commitment", "receipt")]
    run("verify", tmp_path / "game.json", *kept)


def test_the_coachs_marks_are_those_of_the_review(run, tmp_path, page_of):
    page = page_of(game("six-card", ("random", "random"), holes=1), "--coach")
    page.select_option("#order", "play")
    review = json.loads(run("review", tmp_path / "game.json", "--json").stdout)
    marked = [decision for decision in review["decisions"] if decision["mark"]]
    assert page.locator("#marks b").all_inner_texts() == [decision["mark"] for decision in marked]
    page.keyboard.press("m")
    assert page.inner_text("#place").startswith(f"Hole 1, move {marked[0]['move']} of")
    assert marked[0]["reason"] in page.inner_text("#mark")


@pytest.mark.parametrize(
    ("preset", "players"),
    [
        ("nine-card", 10),
        ("family-nine", 3),
        ("cabo", 5),
        ("cambio", 4),
        ("skyjo", 8),
        ("ten-card", 3),
    ],
)
def test_other_games_end_as_logged_and_fit_a_phone(page_of, preset, players):
    log = game(preset, ("random",) * players, holes=1, turn_limit=8)
    page = page_of(log)
    page.keyboard.press("End")
    assert_scored(page, log, 1)
    for width in (320, 1200):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_it_is_dark_when_the_system_is(page_of):
    page, brightness = page_of(game("cambio")), []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        brightness.append(max(map(int, colour[4:-1].split(","))) > 128)
    assert brightness == [True, False]


def test_markup_in_a_logs_text_stays_text(page_of):
    names = ["</script><script>throw 1</script>", "\"'><img src=x onerror=alert(1)> {{7*7}} <!--"]
    log = stored("six-card")
    log["rules"]["name"] = "</title><i>ours</i>"
    log["deal"] |= {"seed": "<i>seed</i>", "cut": "<i>cut</i>"}
    log["totals"][0] += 1
    for player, name in zip(log["players"], names, strict=True):
        player["name"] = name
    page = page_of(log, code=1)
    assert page.locator(".seat h3").all_text_contents() == names
    assert page.locator("#scorecard tbody th").all_text_contents() == names
    assert page.title().startswith(" and ".join(names))
    assert page.inner_text("#says") == f"{names[0]} plays first."
    assert f"{names[0]}'s total" in page.inner_text("#findings")
    assert (page.inner_text("#seed"), page.inner_text("#cut")) == ("<i>seed</i>", "<i>cut</i>")
    assert (page.locator("img, i").count(), page.locator("script").count()) == (0, 2)


def test_the_rules_sheet_prints_on_one_side_and_its_scorecard_on_the_other(run, tmp_path, visit):
    longest = [FIXTURES / "v1" / "rules.yaml", "--set", "holes=18"]
    for number, rules in enumerate([["six-card"], ["cabo"], ["cambio"], ["skyjo"], longest]):
        run("rules", *rules, "--html", tmp_path / f"{number}.html")
        page = visit(tmp_path / f"{number}.html")
        for paper in ("A4", "Letter"):
            assert page.pdf(format=paper).count(b"/Type /Page\n") == 2, (rules, paper)
