"""From a seed to the cards."""

import json
from collections import Counter
from dataclasses import replace
from hashlib import sha256

import pytest
from scipy.special import chdtrc

from golfcli.game.deal import Deal, clean_cut, clean_seed, daily_deal, match_deal, new_seed
from golfcli.game.errors import GolfError
from golfcli.game.hole import Hole
from golfcli.game.presets import PRESETS
from tests.support import FIXTURES

LINES = (FIXTURES / "conformance" / "deals.jsonl").read_text(encoding="utf-8").splitlines()


def hashed(*lines):
    return sha256("\n".join(lines).encode()).hexdigest()


@pytest.mark.parametrize("case", [json.loads(line) for line in LINES])
def test_each_conformance_deal(case):
    deal = Deal(case["seed"], case["cut"])
    totals = (0,) * case["players"]
    hole = Hole(PRESETS[case["rules"]], case["hole"], case["first"], totals, deal.shuffle)
    view = hole.open_view()
    assert (deal.commitment, deal.key) == (case["commitment"], case["key"])
    assert (list(hole.deck), list(hole.stock)) == (case["deck"], case["stock"])
    assert (list(map(list, view.grids)), view.discards) == (case["layouts"], (case["discard"],))


def test_a_reshuffle_sorts_by_its_own_tickets():
    key, pile = hashed("golf-key-1", "Zoë", "cut"), list("abcdefghijkl")
    tickets = {card: hashed(key, "12", "3", str(at)) for at, card in enumerate(pile, 1)}
    assert Deal("Zoë", "cut").shuffle(12, 3, pile) == sorted(pile, key=tickets.get)


def test_seeds_derived_from_others():
    key = hashed("golf-key-1", "42", "")
    assert Deal("42").bot_seed(2) == hashed("golf-bot-1", key, "2")[:32]
    assert match_deal("m", 7) == (hashed("golf-match-1", "m", "7")[:32], "")
    assert daily_deal("2027-01-01") == ("daily-2027-01-01", "")


def test_a_generated_seed_is_32_fresh_hex_digits():
    seeds = {new_seed() for _ in range(3)}
    assert [len(bytes.fromhex(seed)) for seed in seeds] == [16] * 3


def test_typed_text_is_composed_and_stripped_of_plain_spaces_only():
    assert clean_seed("  Zoe\u0308 042\u00a0 ") == "Zoë 042\u00a0"
    assert (clean_seed("é" * 256), clean_seed("x"), clean_cut("  ")) == ("é" * 256, "x", "")


@pytest.mark.parametrize("typed", ["", " ", "x" * 257, "a\nb", "a\t", "\x7f", "\ud800"])
def test_a_seed_that_is_empty_too_long_or_unprintable_is_refused(typed):
    with pytest.raises(GolfError, match="the seed"):
        clean_seed(typed)


def test_numbered_packs_go_into_the_shuffle_in_rising_order_each_with_its_jokers():
    rules = replace(PRESETS["cabo"], numbered={"10": 1, "-1": 1, "2": 2}, jokers=1, decks=2)
    assert rules.deck(2) == ("-1", "2", "2", "10", "JK") * 2


def chi_squared(counts, cells):
    expected = sum(counts.values()) / cells
    seen = [*counts.values(), *[0] * (cells - len(counts))]
    return sum((count - expected) ** 2 / expected for count in seen)


def test_every_card_is_as_likely_in_every_place():
    shuffles = (Deal(f"uniform-{n}").shuffle(1, 0, range(52)) for n in range(2600))
    counts = Counter(place for deck in shuffles for place in enumerate(deck))
    # Each row and column of the table has a fixed sum, which scales the statistic by 52/51.
    assert 0.001 < chdtrc(51 * 51, chi_squared(counts, 52 * 52) * 51 / 52) < 0.999


def test_every_order_is_as_likely_over_the_holes_and_rounds_of_one_seed():
    deal = Deal("uniform")
    orders = (deal.shuffle(hole, round_, "abcde") for hole in range(1, 601) for round_ in range(10))
    assert 0.001 < chdtrc(119, chi_squared(Counter(map(tuple, orders)), 120)) < 0.999
