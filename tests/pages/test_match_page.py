"""A tournament's page with a whole class on it, and a match's verdict, in a real browser."""

import pytest

NAMES = [*"abcdefghijk", *(f"Maximiliana Featherstonehaugh-{end}" for end in ("Smith", "Jones"))]
A4_WIDTH = 718  # in CSS pixels, inside margins of 1 cm
SHORT = ("--seed", 1, "--holes", 1, "--jobs", 1, "--set", "turn_limit=3")


@pytest.fixture
def class_page(run, tmp_path):
    bots = [f"{name}={'basic' if at % 2 else 'random'}" for at, name in enumerate(NAMES)]
    run("tournament", *bots, *SHORT, "--deals", 2, "--html", tmp_path / "class.html")
    return tmp_path / "class.html"


def overflows(page):
    return page.eval_on_selector_all(
        ".scroll", "all => all.map(e => e.scrollWidth > e.clientWidth)"
    )


def test_a_phone_keeps_the_names_in_sight_and_paper_holds_every_column(visit, class_page):
    page = visit(class_page)
    page.set_viewport_size({"width": 360, "height": 640})
    assert overflows(page) == [False, True, False]
    crosstable = page.locator(".scroll").nth(1)
    crosstable.evaluate("table => table.scrollLeft = 1000")
    assert crosstable.locator("td.name").first.bounding_box()["x"] >= 0
    assert "±" in crosstable.locator("td").nth(2).inner_text()
    labels = page.locator(".ranking > span")
    assert set(labels.all_inner_texts()) >= set(NAMES)
    assert labels.evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")

    page.set_viewport_size({"width": A4_WIDTH, "height": 1000})
    page.emulate_media(media="print")
    widest = page.evaluate("document.documentElement.scrollWidth")
    page.emulate_media(media="screen")
    assert widest <= A4_WIDTH


def test_an_undecided_gate_looks_like_neither_a_pass_nor_a_failure(run, visit, tmp_path):
    borders = set()
    for gate, code in ((-50, 0), (50, 1), (0, 3)):
        path = tmp_path / f"{code}.html"
        run(
            "match",
            "basic",
            "basic",
            *SHORT,
            "--deals",
            20,
            "--gate",
            gate,
            "--html",
            path,
            code=code,
        )
        verdict = visit(path).locator(".verdict")
        borders.add(verdict.evaluate("e => getComputedStyle(e).borderLeftColor"))
    assert len(borders) == 3
