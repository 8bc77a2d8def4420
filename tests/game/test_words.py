"""Cards, moves and text, to and from what people and logs write."""

import pytest

from golfcli.display.layout import shortened, width_of
from golfcli.game.cards import card_name, rank_of, read_card, suit_of
from golfcli.game.moves import Event, Move
from golfcli.game.text import counted, listed, nearest, printable, quoted


@pytest.mark.parametrize(
    ("card", "rank", "suit", "name"),
    [
        ("AS", "A", "S", "ace of spades"),
        ("10H", "10", "H", "10 of hearts"),
        ("JD", "J", "D", "jack of diamonds"),
        ("KC", "K", "C", "king of clubs"),
        ("Q", "Q", None, "queen"),
        ("JK", "JK", None, "joker"),
        ("-2", "-2", None, "-2"),
    ],
)
def test_a_cards_rank_suit_and_name(card, rank, suit, name):
    assert (rank_of(card), suit_of(card), card_name(card)) == (rank, suit, name)


def test_cards_as_people_type_them():
    typed = ["th", "T", " q♠ ", "7♥\ufe0f", "2♢", "Joker", "ace", "−2", "99", "-99"]
    cards = ["10H", "10", "QS", "7H", "2D", "JK", "A", "-2", "99", "-99"]
    assert list(map(read_card, typed)) == cards
    assert list(map(read_card, ["", "1S", "JKS", "100", "-100", "07", "??"])) == [None] * 7


@pytest.mark.parametrize(
    ("event", "stored"),
    [
        (Event(1, Move("knock")), {"move": "knock"}),
        (Event(1, Move("swap", 4), "AC"), {"move": "swap", "slot": 4, "card": "AC"}),
        (Event(1, Move("exchange", 3, 2)), {"move": "exchange", "owner": 2, "slot": 3}),
    ],
)
def test_a_move_is_stored_with_only_its_own_fields(event, stored):
    assert event.to_json() == {"seat": 1} | stored
    assert Event.from_json({"seat": 1} | stored) == event


def test_text_that_could_disguise_a_line_is_spelt_out():
    assert printable("Zoë\x1b[2J\u202e") == "Zoë\\x1b[2J\\u202e"
    assert [quoted("a\n"), quoted("x" * 40), quoted("x" * 41)] == [
        "'a\\n'",
        f"'{'x' * 40}'",
        f"'{'x' * 40}...'",
    ]


def test_lists_and_counts():
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert [counted(count, "hole") for count in (0, 1, 2)] == ["0 holes", "1 hole", "2 holes"]


def test_the_nearest_word_must_be_near():
    assert [nearest(word, ["holes", "rows"]) for word in ("hoels", "zebra")] == ["holes", None]


def test_width_is_in_a_terminals_columns():
    texts = ("Ann", "Zoe\u0308", "山田", "🙂", "♥\ufe0f", "👩\u200d👩\u200d👧")
    assert [width_of(text) for text in texts] == [3, 3, 4, 2, 2, 2]
    assert [shortened(text, 6) for text in ("abcdef", "abcdefg", "山田太郎")] == [
        "abcdef",
        "abc...",
        "山...",
    ]
