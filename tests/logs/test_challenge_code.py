import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golfcli import GolfError
from golfcli.game.deal import Deal
from golfcli.game.rules import SIX_CARD
from golfcli.logs.challenge_code import Challenge, _sealed, read_code, write_code
from tests.strategies import tables

USUAL = Challenge(SIX_CARD, Deal("0a" * 16), [None, "basic@1"])
CODE = write_code(USUAL)


@given(tables(), st.sampled_from(["0a" * 16, "0A" * 16, "héron 7", "0"]), st.data())
def test_any_table_comes_back(table, seed, data):
    rules, players = table
    seat = st.sampled_from([None, "random@1", "basic@12", "expert@1"])
    seats = data.draw(st.lists(seat, min_size=players, max_size=players))
    challenge = Challenge(rules, Deal(seed, data.draw(st.sampled_from(["", "é"]))), seats)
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
    with pytest.raises(GolfError, match="version 2 is unknown; a newer golfcli"):
        read_code(CODE.replace("golf1", "golf2"))


@pytest.mark.parametrize("seats", [b"pexec:true", b"ppy:os:abort", b"px1", b"p"])
def test_a_forged_code_can_seat_only_built_in_bots(seats):
    assert read_code("golf1-" + _sealed(b"pb1\n\n\n\nseed")).seats == USUAL.seats
    with pytest.raises(GolfError, match="unknown here"):
        read_code("golf1-" + _sealed(seats + b"\n\n\n\nseed"))
