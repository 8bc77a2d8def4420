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


def test_a_stored_game_goes_on_from_its_journals(machines, tmp_path):
    """Each machine works out its keys, shuffle and shares again, so this pins those too."""
    for name, role in (("Ann", "host"), ("Bob", "guest")):
        shutil.copytree(STORED / role / "journals", tmp_path / name / "home" / "journals")
        shutil.copy(STORED / role / "game.json", tmp_path / name)
    ann = machines.resume_host("--listen", "127.0.0.1:0")
    log = finished_log(ann, machines.join("Bob", *ann.invitations()))

    for machine, role in enumerate(("host", "guest")):
        save = read_log(STORED / role / "game.json")
        assert log.deal.shares[machine] == save.deal.shares[machine]
        assert len(log.holes[0].moves) > len(save.holes[0].moves) == 12
        for saved, played in zip(save.holes[0].moves, log.holes[0].moves, strict=False):
            assert saved in (played, played | {"card": "??"})


def test_a_review_of_a_stored_save_says_why_it_is_empty(run):
    shown = run("review", STORED / "guest" / "game.json").output
    assert shown == "The game is unfinished, with 0 holes scored. Only scored holes are reviewed.\n"


@pytest.mark.parametrize(
    "answer", [Share(card=(1, 0, 9), share=Secrets("any").public_key), Seed(seed="0" * 32)]
)
def test_a_power_cut_cannot_lose_a_move_that_was_answered(tmp_path, monkeypatch, answer):
    """A cheat could otherwise see the card that it drew, and then take the discard instead."""
    journal = Journal(tmp_path / "journal", Header(machine=0, seed="0" * 32), [])
    journal.write()
    on_disk = [journal.path.stat().st_size]
    monkeypatch.setattr(os, "fsync", lambda handle: on_disk.append(os.fstat(handle).st_size))
    draw = Post(machine=1, message=Moved(move="draw"))
    journal.append(draw)
    journal.append(Post(machine=0, message=answer))

    os.truncate(journal.path, on_disk[-1])
    assert draw in Journal.read(journal.path).posts
