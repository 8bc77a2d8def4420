"""What online play stores must open in every later release. Never rewrite these fixtures."""

import json
import os
import shutil

import pytest

from golfcli.logs.reader import read_log
from golfcli.online.encryption import Secrets
from golfcli.online.invitation import Invitation
from golfcli.online.journal import Header, Journal
from golfcli.online.messages import Moved, Post, Seed, Share
from tests.online.machines import finished_log
from tests.support import FIXTURES

STORED = FIXTURES / "v2" / "online"
INVITATIONS = json.loads((STORED / "invitations.json").read_text())


@pytest.mark.parametrize("word", INVITATIONS)
def test_a_stored_invitation_leads_to_the_same_mailbox(word):
    invitation = Invitation.parse(word)
    found = {"server": invitation.server, "machine": invitation.machine}
    assert found | {"first_code": invitation.wormhole_code(0)} == INVITATIONS[word]
    assert str(invitation) == word


@pytest.mark.parametrize("stored", [STORED, FIXTURES / "v3" / "online"], ids=["1", "2"])
def test_a_stored_game_goes_on_from_its_journals(machines, tmp_path, stored):
    """Each machine works out its keys, shuffle and shares again, so this pins those too."""
    for name, role in (("Ann", "host"), ("Bob", "guest")):
        shutil.copytree(stored / role / "journals", tmp_path / name / "home" / "journals")
        shutil.copy(stored / role / "game.json", tmp_path / name)
    ann = machines.resume_host("--listen", "127.0.0.1:0")
    log = finished_log(ann, machines.join("Bob", *ann.invitations()))

    for machine, role in enumerate(("host", "guest")):
        save = read_log(stored / role / "game.json")
        assert log.deal.shares[machine] == save.deal.shares[machine]
        assert len(log.holes[0].moves) > len(save.holes[0].moves) == 12
        for saved, played in zip(save.holes[0].moves, log.holes[0].moves, strict=False):
            assert saved in (played, played | {"card": "??"})


def restore_the_game_at_a_relay(tmp_path):
    stored = FIXTURES / "v2" / "online-at-a-relay"
    for name, role in (("Ann", "host"), ("Bob", "guest-1"), ("Cat", "guest-2")):
        shutil.copytree(stored / role / "journals", tmp_path / name / "home" / "journals")
        shutil.copy(stored / role / "game.json", tmp_path / name)
    return read_log(stored / "host" / "game.json")


def test_a_stored_game_of_three_machines_goes_on_at_a_relay(machines, tmp_path):
    save = restore_the_game_at_a_relay(tmp_path)
    ann = machines.resume_host("--relay", machines.mailbox().url)
    for_bob, for_cat = ann.invitations(2)

    # Version 1 had no seals, so nobody can be trusted to give a move back.
    path = next((tmp_path / "Bob").glob("home/journals/*"))
    whole = path.read_text()
    path.write_text(whole[: whole.index('{"type":"post","machine":1,"message":{"type":"moved"')])
    assert f"{path} is out of date" in machines.join("Bob", for_bob).ends_with(2)
    path.write_text(whole)
    # A power cut can lose shares, which are worked out again.
    path = next((tmp_path / "Cat").glob("home/journals/*"))
    before, _, lost = path.read_text().rpartition('{"type":"post","machine":2')
    assert lost.startswith(',"message":{"type":"share"')
    path.write_text(before)

    log = finished_log(ann, machines.join("Bob", for_bob), machines.join("Cat", for_cat))
    assert log.deal.shares[0] == save.deal.shares[0]
    assert len(log.holes[0].moves) > len(save.holes[0].moves) > 12


def test_a_stored_game_on_the_internet_gets_the_public_transit_relay():
    stored = next((STORED / "host" / "journals").iterdir()).read_text().splitlines()[0]
    assert Header.model_validate_json(stored).transit is None
    public = json.loads(stored) | {"invitations": ["golf-public-560003-rwazpu926m2t"]}
    assert Header.model_validate_json(json.dumps(public)).transit.endswith("wormhole.io:4001")


def test_each_stored_journal_gets_a_secret_of_its_own_every_time_it_is_read():
    paths = list((FIXTURES / "v2").glob("online*/*/journals/*"))
    assert len({Journal.read(path).header.secret for path in paths * 2}) == len(paths) == 5


def test_a_review_of_a_stored_save_says_why_it_is_empty(run):
    shown = run("review", STORED / "guest" / "game.json").output
    assert shown == "The game is unfinished, with 0 holes scored. Only scored holes are reviewed.\n"


@pytest.mark.parametrize(
    "answer", [Share(card=(1, 0, 9), share=Secrets("any").public_key), Seed(seed="0" * 32)]
)
def test_a_power_cut_cannot_lose_a_move_that_was_answered(tmp_path, monkeypatch, answer):
    """A cheat could otherwise see the card that it drew, and then take the discard instead."""
    journal = Journal(tmp_path / "journal", Header(machine=2, seed="0" * 32), [])
    journal.write()
    on_disk = [journal.path.stat().st_size]
    monkeypatch.setattr(os, "fsync", lambda handle: on_disk.append(os.fstat(handle).st_size))
    draw = Post(machine=1, message=Moved(move="draw"))
    journal.append(draw)
    journal.append(Post(machine=2, message=answer))

    os.truncate(journal.path, on_disk[-1])
    assert draw in Journal.read(journal.path).posts
