"""Finding one's way through a game on the replay page, by keyboard and on a phone."""

import json
from dataclasses import replace

import pytest

from golfcli.coach.review import review_game
from golfcli.game.cards import card_name
from golfcli.game.game import GameState
from golfcli.game.presets import PRESETS
from golfcli.logs.models import Log, Player
from golfcli.logs.writer import build_log
from tests.logs.test_joint import HONEST, as_seat_2_saved_it
from tests.pages.logs import game
from tests.support import play, stacked_hole, stored

# Whether each card is on the screen with nothing on top of it.
IN_SIGHT = """(cards) => cards.length > 0 && cards.every((card) => {
  const { left, top, width, height } = card.getBoundingClientRect();
  return [0.25, 0.75].every((down) =>
    card.contains(document.elementFromPoint(left + width / 3, top + height * down)));
})"""
CENTRE = """(node) => {
  const { left, top, width, height } = node.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}"""


def in_sight(page, selector):
    return page.eval_on_selector_all(selector, IN_SIGHT)


def go_to(page, hole, move, view=""):
    page.evaluate("followAddress", f"#hole={hole}&move={move}&view={view}")


def slots(page, selector):
    return page.eval_on_selector_all(
        f".seat .card{selector}",
        "cards => cards.map((card) => [+card.closest('.seat').id.slice(5), +card.dataset.slot])",
    )


def stacked_game(rules, *grids, then, moves):
    """The unfinished log of one hole between Ann and Bob, with these cards and moves."""
    deck = stacked_hole(rules, *grids, then=then).deck
    state = GameState(rules, 2, lambda *_: deck)
    play(state.hole_in_play(), moves)
    players = [Player(name=name, bot=None) for name in ("Ann", "Bob")]
    return build_log(state, players, None).to_json()


def test_after_choosing_a_view_the_keys_step_and_never_show_another_view(page_of):
    page = page_of(game("cambio", ("basic",) * 3, holes=1))
    for key, place in [("ArrowRight", "move 1 "), ("End", "the end"), ("Home", "the deal")]:
        page.focus("#view")
        page.select_option("#view", label="Player 1's view")
        page.keyboard.press(key)
        assert place in page.inner_text("#place")
        assert page.input_value("#view") == "1"
    page.press("#view", "ArrowDown")
    assert page.input_value("#view") == "2"


def test_on_a_phone_the_mover_and_the_card_in_hand_stay_in_sight(phone):
    log = game("six-card", ("basic",) * 7, holes=1)
    page = phone(log)
    go_to(page, 1, 14)  # past the opening, for one round of the table and back to its top
    moves = log["holes"][0]["moves"][14:34]
    assert {move["seat"] for move in moves} == set(range(1, 8))
    for move in moves:
        page.touchscreen.tap(**page.eval_on_selector("#next-move", CENTRE))
        assert in_sight(page, f"#seat-{move['seat']} .card, #held .card"), move


def test_a_swipe_steps_and_a_scroll_does_not(phone):
    page = phone(game("six-card", holes=1))
    touch = page.context.new_cdp_session(page)
    for across, down, place in [
        (-90, 5, "move 1 "),
        (-90, 0, "move 2 "),
        (90, 0, "move 1 "),
        (-20, 0, "move 1 "),
        (-60, -80, "move 1 "),
    ]:
        for kind, points in [
            ("touchStart", [{"x": 180, "y": 400}]),
            ("touchMove", [{"x": 180 + across, "y": 400 + down}]),
            ("touchEnd", []),
        ]:
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        assert place in page.inner_text("#place")


def test_on_a_phone_all_eighteen_holes_are_in_sight_and_lead_to_their_deals(phone):
    log = game("four-card", holes=18)
    page = phone(log)
    page.set_viewport_size({"width": 320, "height": 640})
    page.eval_on_selector("#scorecard", "card => card.scrollIntoView()")
    assert page.locator("#scorecard a").all_inner_texts() == [str(hole) for hole in range(1, 19)]
    assert in_sight(page, "#scorecard a")
    totals = page.locator("#scorecard table:last-of-type td:last-child").all_inner_texts()
    assert totals == [str(total) for total in log["totals"]]
    page.tap("#scorecard a[aria-label='Hole 17']")
    assert page.inner_text("#place") == "Hole 17, the deal"
    assert in_sight(page, "#seat-1 .card")
    page.select_option("#hole", label="Hole 12 of 18")
    assert page.inner_text("#place") == "Hole 12, the deal"


def test_the_last_step_and_no_other_says_who_won(page_of):
    log = game("six-card", ("random", "basic"), holes=2)
    page = page_of(log)
    go_to(page, 1, 999)
    assert "wins" not in page.inner_text(".caption")
    page.keyboard.press("End")
    assert page.inner_text(".caption").strip().endswith(f"Player 2 wins with {log['totals'][1]}.")
    assert page.locator(".winner h3").all_inner_texts() == ["Player 2"]
    page.keyboard.press("ArrowLeft")
    assert page.locator(".seat.winner").count() == 0


def test_a_reload_keeps_the_move_and_the_view(page_of):
    page = page_of(game("cambio", holes=2))
    for key in ["Shift+ArrowRight", "ArrowRight", "ArrowRight", "v", "v"]:
        page.keyboard.press(key)
    page.click("#verdict")
    before = page.inner_text("#replay")
    page.reload()
    assert page.inner_text("#place").startswith("Hole 2, move 2 of")
    assert (page.inner_text("#replay"), page.input_value("#view")) == (before, "2")


@pytest.mark.parametrize("address", ["#hole=99&move=1", "#hole=1&move=-5&view=11&before", "#%"])
def test_a_wrong_address_opens_at_the_deal_and_adds_no_view(page_of, address):
    page = page_of(stored("unfinished"))
    page.evaluate("address => { location.hash = address; }", address)
    page.reload()
    assert (page.inner_text("#place"), page.input_value("#view")) == ("Hole 1, the deal", "0")


def test_captions_say_which_cards_a_power_looked_at_and_exchanged(page_of):
    rules = replace(PRESETS["cambio"], powers={"K": "look-exchange"})
    moves = "peek 3, peek 4, peek 3, peek 4, draw, discard, look 2 1, pick 3, exchange 2 1"
    log = stacked_game(rules, "AS 2S 9S 4S", "5H 6H 7H 8H", then="KS 3C", moves=moves)
    page = page_of(log, "--reveal")
    five, nine = card_name("5H"), card_name("9S")

    def caption(move, view):
        go_to(page, 1, move, view)
        return page.inner_text("#says")

    assert "Its power lets Ann look at any one card, then exchange one of theirs" in caption(6, 1)
    assert caption(7, 1) == f"Ann looked at the {five} in Bob's slot 1."
    assert page.locator(".label").all_inner_texts() == ["looked at"]
    assert caption(7, 2) == "Ann looked at Bob's slot 1."
    assert caption(8, 1) == f"Ann picked their own slot 3 (the {nine})."
    exchanged = f"Ann exchanged their own slot 3 (the {nine}) for Bob's slot 1 (the {five})."
    assert caption(9, 1) == exchanged
    assert caption(9, 2) == "Ann exchanged their own slot 3 for Bob's slot 1."
    assert slots(page, ":has(.label)") == [[1, 3], [2, 1]]


def test_shows_counts_only_the_face_up_cards(page_of):
    grids = ("9S 3S 4S 9H QS 5S", "AH 6H 7H 8H KH JH")
    page = page_of(stacked_game(PRESETS["six-card"], *grids, then="", moves="flip 1"), "--reveal")
    page.keyboard.press("ArrowRight")
    assert page.locator(".points").all_text_contents() == ["Shows 9", ""]
    assert page.locator(".holds").all_text_contents() == ["Holds 22", "Holds 32"]
    page.keyboard.press("v")
    assert page.locator(".holds").all_text_contents() == ["", ""]


def test_the_worst_and_the_previous_mark_are_shown_with_the_cards_in_question(run, tmp_path, phone):
    page = phone(game("six-card", ("random", "random"), holes=1), "--coach")
    review = json.loads(run("review", tmp_path / "game.json", "--json").stdout)
    marked = [decision for decision in review["decisions"] if decision["mark"]]
    worst = sorted(marked, key=lambda decision: -decision["loss"])

    def assert_at(decision):
        assert page.inner_text("#place").startswith(f"Hole 1, move {decision['move']} of")

    for decision in worst[:3]:
        page.tap("#worst-mark")
        assert_at(decision)
        for name, move in (("played", decision["played"]), ("better", decision["best"])):
            assert in_sight(page, f".table .{name}")
            if "slot" in move:
                assert slots(page, f".{name}") == [[decision["seat"], move["slot"]]]
        assert decision["reason"] in page.inner_text("#mark")
        assert page.locator(".seat .face.face-down").count() == 0, "the mover saw none of these"
        if decision["played"]["move"] in ("swap", "discard"):
            assert page.locator("#held .face").count() == 1
    page.tap("#next-move")
    assert_at(worst[2])
    assert page.locator(".table .played").count() == 0
    page.get_by_text("See why").tap()
    assert page.locator(".table .played").count() == 1

    page.keyboard.press("End")
    for decision in marked[:-3:-1]:
        page.tap("#previous-mark")
        assert_at(decision)
    assert page.locator("#marks b").all_inner_texts() == [decision["mark"] for decision in worst]
    assert page.locator("#grades dt").all_inner_texts() == ["very bad", "bad", "doubtful"]
    assert all("point" in meaning for meaning in page.locator("#grades dd").all_inner_texts())


def test_the_cards_that_a_reason_mentions_are_outlined(page_of):
    log = game("six-card", ("random", "random"), holes=1)
    made = next(d for d in review_game(Log.model_validate(log)).decisions if d.mark and d.cards)
    page = page_of(log, "--coach")
    page.click(f"#marks button:text('move {made.number} of')")
    assert {tuple(spot) for spot in slots(page, ".mentioned")} == set(made.cards)


def test_a_finding_links_to_its_move(page_of):
    log = game("six-card", holes=2)
    log["holes"][0]["result"]["scores"][0] += 1
    log["holes"][1]["moves"][6]["card"] = log["holes"][1]["deck"][-1]
    page = page_of(log, code=1)
    for link, place in [("hole 2, move 7", "Hole 2, move 7 of"), ("hole 1:", "Hole 1, the end")]:
        page.click(f"#findings a:has-text('{link}')")
        assert page.inner_text("#place").startswith(place)
        assert link in page.inner_text("#finding")
        assert in_sight(page, "#seat-1 .card")
    page.keyboard.press("End")
    assert page.inner_text("#result") == ""


def test_a_grid_of_one_row_is_drawn_as_one_row(phone):
    page = phone(game("four-card", holes=1, rows=1, columns=4))
    tops = page.eval_on_selector_all(
        "#seat-1 .card", "cards => cards.map((card) => card.offsetTop)"
    )
    assert (len(tops), len(set(tops))) == (4, 1)


@pytest.mark.parametrize(("preset", "players"), [("six-card", 7), ("skyjo", 3), ("cambio", 2)])
def test_on_a_phone_on_its_side_the_mover_the_piles_and_the_buttons_are_in_sight(
    phone, preset, players
):
    log = game(preset, ("basic",) * players, holes=1)
    page = phone(log)
    moves = dict(enumerate(log["holes"][0]["moves"][:40], 1))
    for width, height in [(568, 320), (844, 340)]:
        page.set_viewport_size({"width": width, "height": height})
        for seat, number in {move["seat"]: number for number, move in moves.items()}.items():
            go_to(page, 1, number)
            assert in_sight(page, f"#seat-{seat} .card, .piles .card, #next-move"), (width, seat)


def test_no_name_is_cut_short_on_a_phone(phone):
    log = game("six-card", ("basic",) * 3, holes=9)
    for player, name in zip(log["players"], ["Alexander", "Alexandra", "W" * 64], strict=True):
        player["name"] = name
    page = phone(log)
    overflows = page.eval_on_selector_all(
        ".seat h3, #scorecard tbody th",
        "names => names.map((name) => name.scrollWidth > name.clientWidth)",
    )
    assert overflows == [False] * 6


def test_the_audit_link_takes_the_focus_with_it(page_of):
    page = page_of(game("six-card", holes=1))
    page.press("#verdict", "Enter")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.textContent") == "The rules of this game"


def test_a_seats_view_lights_what_a_move_touched_and_adds_up_no_unseen_card(page_of):
    moves = "flip 1, flip 2, flip 1, flip 2, draw, swap 3"
    grids = ("AS 2S 3S 4S 5S 6S", "AH 2H 3H 4H 5H 6H")
    page = page_of(stacked_game(PRESETS["six-card"], *grids, then="KD QD", moves=moves), "--seat=1")
    assert page.inner_text("#view :checked") == "Ann's view"
    for move, lit in [(4, ["Slot 2"]), (5, ["In hand"]), (6, ["Slot 3", "Top discard"])]:
        go_to(page, 1, move)
        cards = page.locator(".felt .just-played").all()
        assert [card.get_attribute("aria-label").partition(":")[0] for card in cards] == lit
    assert page.locator(".holds").all_text_contents() == ["", ""]


def test_the_discard_pile_opens_and_follows_the_game(page_of):
    moves = "flip 1, flip 2, flip 1, flip 2, draw, swap 3, draw, swap 1, take"
    grids = ("AS 2S 3S 4S 5S 6S", "AH 2H 3H 4H 5H 6H")
    page = page_of(stacked_game(PRESETS["six-card"], *grids, then="KD QD JD", moves=moves))
    go_to(page, 1, 8)
    page.click("#discards")
    for key, pile in [("", "AH 3S KD"), ("ArrowRight", "3S KD"), ("Home", "KD")]:
        if key:
            page.keyboard.press(key)
        cards = page.locator("#pile .card:visible").all()
        assert [card.get_attribute("data-card") for card in cards] == pile.split()
    page.keyboard.press("p")
    assert not page.is_visible("#pile")


def test_cards_that_an_online_save_does_not_know_are_drawn_as_backs(page_of):
    page = page_of(as_seat_2_saved_it(json.loads(HONEST.read_text("utf-8"))), "--reveal")
    go_to(page, 1, 5)
    assert page.inner_text("#says").endswith("drew a card.")
    assert [page.locator(f"{at} .back").count() for at in (".seat", "#held")] == [8, 1]
