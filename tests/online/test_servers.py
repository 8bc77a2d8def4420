"""Meeting at a mailbox server that someone else runs, and what happens when that fails."""

import os
import signal
from itertools import pairwise

import pytest
from twisted.internet import defer, task
from wormhole.errors import ServerError

from golfcli.online import network, wormholes
from golfcli.online.journal import Journal
from golfcli.online.messages import MeetingError
from golfcli.online.transcript import Transcript
from tests.online.machines import SHORTEST_GAME, finished_log, free_port
from tests.support import FIXTURES


def test_a_welcome_is_shown_and_the_game_outlives_the_server(machines):
    server = machines.mailbox("--motd", "Closing\x1b[2J on Friday")
    ann = machines.host(*SHORTEST_GAME, "--relay", server.url, terminal=True, typed="")
    bob = machines.join("Bob", *ann.invitations())
    ann.wait_for("> ")
    server.kill()
    ann.wait_for("Cannot reach 127.0.0.1")
    ann.type("1 2", "Your turn")
    ann.type("draw 1")
    finished_log(ann, bob)
    for machine in (ann, bob):
        assert machine.output.count("server says: 'Closing\\x1b[2J on Friday'") == 1
        assert "dropped" not in machine.output
        assert "Warning" not in machine.output


def test_invitations_outlast_ctrl_c_quit_and_a_server_that_restarts(machines):
    port = free_port()
    server = machines.mailbox(port=port)
    ann = machines.host(*SHORTEST_GAME, "--relay", server.url)
    invitations = ann.invitations()
    os.kill(ann.process.pid, signal.SIGINT)
    assert "golfcli host --resume game.json" in ann.ends_with(130)
    ann = machines.resume_host(terminal=True)
    ann.wait_for("Send your guest")
    ann.type("quit")
    ann.ends_with(0)

    server.kill()
    ann = machines.resume_host()
    ann.wait_for("Cannot reach")
    machines.mailbox(port=port)
    assert ann.invitations() == invitations
    finished_log(ann, machines.join("Bob", *invitations))


def test_a_server_that_says_stop_is_quoted_on_both_sides(machines):
    port = free_port()
    server = machines.mailbox(port=port)
    ann = machines.host("--relay", server.url)
    invitation = ann.invitations()[0]
    server.kill()
    machines.mailbox("--signal-error", "Please stop", port=port)
    ann.wait_for("refuses, and says 'Please stop'")
    assert "refuses, and says 'Please stop'" in machines.join("Bob", invitation).ends_with(2)

    cat = machines.run("Cat", "host", "--relay", server.url)
    assert "golfcli join" not in cat.ends_with(2)
    assert not cat.journals


@pytest.mark.parametrize(
    ("trouble", "pauses"),
    [("refused", [60] * 7), ("unreachable", [0.5, 1, 2, 4, 8, 15, 15])],
)
def test_it_backs_off(monkeypatch, trouble, pauses):
    clock, tried = task.Clock(), []

    async def fail(*_):
        tried.append(clock.seconds())
        raise MeetingError(trouble)

    monkeypatch.setattr(network, "reactor", clock)
    monkeypatch.setattr(wormholes, "meet", fail)
    journal = Journal.read(next((FIXTURES / "v2" / "online" / "guest" / "journals").iterdir()))
    meeting = network.Network(Transcript(journal), lambda *_: None)._keep_meeting(None)
    running = defer.ensureDeferred(meeting)
    clock.pump([0.5] * 900)
    running.addErrback(lambda _: None).cancel()
    assert [later - earlier for earlier, later in pairwise(tried)][:7] == pauses


def find_the_first_mailbox_crowded_once():
    pair = wormholes._Mailbox.pair

    async def crowded(self, *_):
        wormholes._Mailbox.pair = pair
        raise ServerError("crowded")

    wormholes._Mailbox.pair = crowded


def test_two_who_wait_at_different_mailboxes_still_meet(machines):
    finished_log(
        *machines.table(*SHORTEST_GAME, patches={"Bob": find_the_first_mailbox_crowded_once})
    )


def give_up_soon():
    network.FIRST_JOIN_SECONDS = 0.2


def test_a_guest_does_not_wait_for_a_host_who_was_never_there(machines):
    ann = machines.host()
    invitation = ann.invitations()[0].split("-")
    invitation[2] = "000001"
    bob = machines.join("Bob", "-".join(invitation), patch=give_up_soon)
    assert "no host answers to this invitation" in bob.ends_with(2)
