"""Games against a machine that cheats."""

import pytest

from golfcli.logs.verification import Kept, verify_log
from golfcli.online.journal import Header, Journal
from golfcli.online.messages import Moved, Post
from golfcli.online.transcript import MOST_UNREAD, FaultError, Transcript
from tests.online import cheats
from tests.online.machines import SHORTEST_GAME

REFUSED = "asked to open a card that the rules do not show, which was refused"


def check_verdict(machine, verdict):
    output = machine.ends_with(1)
    assert verdict in output
    assert "not verified and has no winner" in output
    assert "Verified" not in output
    assert "\x1b" not in output
    assert f"kept as evidence:\n  {machine.journals[0]}" in output
    if machine.save.exists():
        assert (machine.log.status, machine.log.winners) == ("unfinished", [])
        assert not verify_log(machine.log, Kept()).ok


@pytest.mark.parametrize(
    ("cheat", "verdict"),
    [
        (cheats.illegal_move, "made the illegal move 'swap 99'"),
        (cheats.stacked_shuffle, "stacked the shuffle in hole 1"),
        (cheats.deck_of_one_card, "stacked the shuffle in hole 1"),
        (cheats.short_deck, "sent the wrong deck in hole 1"),
        (cheats.false_share, "sent a false decryption share in hole 1"),
        (cheats.false_sealed_share, "sent a false decryption share in hole 1"),
        (cheats.other_seed, "revealed a seed that does not match its commitment"),
        (cheats.key_chosen_late, "sent a key that does not match its hash"),
        (cheats.open_a_face_down_card, REFUSED),
        (cheats.open_a_card_in_place_of_a_move, REFUSED),
        (cheats.not_json, "sent an invalid message"),
        (cheats.name_with_an_escape, "sent an invalid message"),
        (cheats.too_large, "sent a message that is over the size limit"),
        (cheats.too_fast, "sent messages too fast"),
        (cheats.in_the_name_of_the_host, "sent a message in another machine's name"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_the_host_names_a_guest_who_cheats(machines, cheat, verdict):
    ann, _ = machines.table(*SHORTEST_GAME, patches={"Bob": cheat})
    check_verdict(ann, f"Bob (seat 2) {verdict}")


@pytest.mark.parametrize(
    ("cheater", "cheat", "verdict"),
    [
        ("Ann", cheats.stacked_shuffle, "Ann (seat 1, the host) stacked the shuffle"),
        ("Ann", cheats.illegal_move, "Ann (seat 1, the host) made the illegal move"),
        ("Bob", cheats.false_share, "Bob (seat 2) sent a false decryption share"),
        ("Cat", cheats.false_sealed_share, "Cat (seat 3) sent a false decryption share"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_both_honest_machines_name_the_cheat(machines, cheater, cheat, verdict):
    for machine in machines.table(*SHORTEST_GAME, guests=2, patches={cheater: cheat}):
        if machine.folder.name != cheater:
            check_verdict(machine, verdict)


def test_a_guest_refuses_to_play_under_another_name(machines):
    _, bob = machines.table(*SHORTEST_GAME, patches={"Ann": cheats.names_swapped})
    check_verdict(bob, "the host) seated 'Bob' under the name 'Ann'")


def test_a_machine_cannot_fill_the_journal(tmp_path):
    transcript = Transcript(Journal(tmp_path / "journal", Header(machine=2, seed="0" * 32), []))
    posts = [
        Post(machine=1, number=at, message=Moved(move="pass")) for at in range(MOST_UNREAD + 1)
    ]
    for post in posts[:-1]:
        transcript.add(post)
    with pytest.raises(FaultError, match="far more messages"):
        transcript.add(posts[-1])
