import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golfcli import GolfError
from golfcli.game.deal import Deal
from golfcli.game.rules import SIX_CARD
from golfcli.logs.challenge_code import Challenge, _sealed, read_code, write_code
from tests.strategies import tables
from tests.support import FIXTURES

USUAL = Challenge(SIX_CARD, Deal("0a" * 16), [None, "basic@1"], (41,))
CODE = write_code(USUAL)


@given(tables(), st.sampled_from(["0a" * 16, "0A" * 16, "héron 7", "0"]), st.data())
def test_any_table_comes_back(table, seed, data):
    rules, players = table
    seat = st.sampled_from([None, "random@1", "basic@12", "expert@1"])
    seats = data.draw(st.lists(seat, min_size=players, max_size=players))
    scores = tuple(data.draw(st.integers(-9999, 9999)) for _ in range(seats.count(None)))
    deal = Deal(seed, data.draw(st.sampled_from(["", "é"])))
    challenge = Challenge(rules, deal, seats, data.draw(st.sampled_from([(), scores])))
    assert read_code(write_code(challenge)) == challenge


def test_the_usual_code_fits_on_a_line():
    assert len(CODE) < 60


@pytest.mark.parametrize(
    "sent",
    [
        f"  {CODE}\r\n",
        CODE.upper(),
        f"`{CODE}`.",
        f"Try this: “{CODE}”",
        "\n> ".join(textwrap.wrap(CODE, 9)),
        "\u200b".join(CODE),
        CODE.replace("-", "\u2011"),
        CODE[:20] + "-\n" + CODE[20:],
    ],
)
def test_a_chat_program_does_it_no_harm(sent):
    assert read_code(sent) == USUAL


def test_every_change_of_one_character_is_refused():
    for at, character in enumerate(CODE[1:], 1):  # a letter before a code is only padding
        for new in {"", "a", "7", character * 2} - {character, "--"}:
            with pytest.raises(GolfError):
                read_code(CODE[:at] + new + CODE[at + 1 :])


def test_a_later_version_is_named():
    with pytest.raises(GolfError, match="version 3 is unknown; a newer golfcli"):
        read_code(CODE.replace("golf2", "golf3"))


def test_a_code_with_the_other_version_number_is_damaged():
    with pytest.raises(GolfError, match="damaged"):
        read_code(CODE.replace("golf2", "golf1"))


def test_the_stored_version_2_code_opens():
    stored = (FIXTURES / "v2" / "challenge.txt").read_text()
    assert read_code(stored) == Challenge(SIX_CARD, Deal("7"), [None, "basic@1", None], (41, -3))


@pytest.mark.parametrize("scores", [b"", b"4,5", b"x", b"1" * 10, b"4.5", b"-"])
def test_a_forged_code_needs_one_whole_number_for_each_person(scores):
    assert read_code("golf2-" + _sealed(b"-4\npb1\n\n\n\nseed", "2")).to_beat == (-4,)
    with pytest.raises(GolfError, match="unknown here"):
        read_code("golf2-" + _sealed(scores + b"\npb1\n\n\n\nseed", "2"))


@pytest.mark.parametrize("seats", [b"pexec:true", b"ppy:os:abort", b"px1", b"p"])
def test_a_forged_code_can_seat_only_built_in_bots(seats):
    assert read_code("golf1-" + _sealed(b"pb1\n\n\n\nseed")).seats == USUAL.seats
    with pytest.raises(GolfError, match="unknown here"):
        read_code("golf1-" + _sealed(seats + b"\n\n\n\nseed"))
