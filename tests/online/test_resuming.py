"""Kills and dropped connections."""

import os
import signal
import time
from functools import partial

from golfcli.logs.audit import audit
from golfcli.online import network, wormholes
from golfcli.online.journal import Journal
from golfcli.online.messages import Moved
from golfcli.online.transcript import Transcript
from tests.online.machines import SHORTEST_GAME, die_at_message, finished_log

TWO_HOLES = (*SHORTEST_GAME, "--holes", 2)


def moves_in(log):
    return [(move["seat"], move["move"]) for hole in log.holes for move in hole.moves]


def survive_kills(start, points):
    """Start a machine again after each kill. Return it, and the saves that the kills left."""
    saves = []
    for count in points:
        machine = start(patch=partial(die_at_message, count))
        machine.ends_with(0, -signal.SIGKILL)
        if machine.process.exitcode == 0:
            return machine, saves
        if machine.save.exists():
            saves.append(machine.log)
    raise AssertionError("the game never ended")


def check_saves(saves, log):
    """Each save was honest, and the game went on from it."""
    for save in saves:
        assert audit(save) == []
        assert moves_in(save) == moves_in(log)[: len(moves_in(save))]


def test_a_guest_is_killed_all_through_the_game(machines):
    ann = machines.host(*TWO_HOLES)
    start = partial(machines.join, "Bob", *ann.invitations())
    bob, saves = survive_kills(start, [*range(1, 10), *range(10, 500, 6)])
    assert len(saves) > 9
    check_saves(saves, finished_log(ann, bob))
    assert "Bob has dropped out" in ann.output
    assert "Bob is back" in ann.output


def test_the_host_is_killed_all_through_the_game(machines):
    ann = machines.host(*TWO_HOLES, "--seat", "bot:basic", patch=partial(die_at_message, 3))
    bob = machines.join("Bob", *ann.invitations())
    ann.ends_with(-signal.SIGKILL)
    ann, saves = survive_kills(machines.resume_host, [5, 7, *range(10, 500, 17)])
    assert len(saves) > 5
    check_saves(saves, finished_log(ann, bob))
    assert "Ann is back" in bob.output


def die_at(kind, machine):
    """Be killed once the journal has this machine's message of this kind."""
    append = Journal.append

    def watch(self, post):
        if (post.message.type, post.machine) == (kind, machine):
            Journal.append = append
            die_at_message(0)
            Journal.append(self, post)
        append(self, post)

    Journal.append = watch


def test_both_are_killed_during_the_final_check(machines):
    patches = {"Ann": partial(die_at, "seed", 1), "Bob": partial(die_at, "seed", 1)}
    ann, bob = machines.table(*SHORTEST_GAME, patches=patches)
    bob.ends_with(-signal.SIGKILL)
    assert (bob.log.status, bob.log.winners, audit(bob.log)) == ("unfinished", [], [])
    bob = machines.join("Bob", *ann.invitations())
    ann.ends_with(-signal.SIGKILL)
    finished_log(machines.resume_host(), bob)


def test_a_guest_hears_that_another_dropped_and_returned(machines):
    ann, bob, cat = machines.table(
        *SHORTEST_GAME, guests=2, patches={"Cat": partial(die_at, "moved", 2)}
    )
    cat.ends_with(-signal.SIGKILL)
    with open(cat.journals[0], "ab") as journal:
        journal.write(b'{"type":"post","mach')  # as if the kill had come in the middle of a write
    finished_log(ann, bob, machines.join("Cat", ann.invitations(2)[1]))
    assert "Cat has dropped out" in bob.output
    assert "Cat is back" in bob.output


def test_a_peek_is_not_lost_in_a_kill(machines):
    ann, bob = machines.table(*SHORTEST_GAME, patches={"Bob": partial(die_at, "sealed", 0)})
    assert "You peeked" not in bob.ends_with(-signal.SIGKILL)
    bob = machines.join("Bob", *ann.invitations())
    moves = finished_log(ann, bob).holes[0].moves
    peek = next(move for move in moves if move["seat"] == 2)
    assert f"You peeked at [{peek['card']}] in slot {peek['slot']}" in bob.output


def go_silent_at_the_first_move():
    send = Transcript.send

    def freeze(self, message):
        if isinstance(message, Moved):
            os.kill(os.getpid(), signal.SIGSTOP)
        send(self, message)

    Transcript.send = freeze


def notice_silence_soon():
    network.PING_SECONDS, network.SILENCE_SECONDS = 0.1, 1


def test_a_person_who_takes_a_while_has_not_dropped_out(machines):
    ann = machines.host(*SHORTEST_GAME, terminal=True, typed="", patch=notice_silence_soon)
    bob = machines.join("Bob", *ann.invitations(), patch=notice_silence_soon)
    ann.wait_for("> ")
    time.sleep(1.5)
    assert "dropped" not in ann.output + bob.output


def test_a_machine_that_goes_silent_is_reported(machines):
    patches = {"Ann": notice_silence_soon, "Bob": go_silent_at_the_first_move}
    ann, _ = machines.table(*SHORTEST_GAME, patches=patches)
    ann.wait_for("Bob has dropped out")
    assert ann.process.is_alive()


def test_after_quitting_both_go_on_at_a_new_address(machines, run):
    ann = machines.host(*SHORTEST_GAME)
    bob = machines.join("Bob", *ann.invitations(), typed="quit\n")
    assert "golfcli join --resume game.json" in bob.ends_with(0)
    ann.wait_for("Bob has left")
    assert "golfcli join" in run("play", "--resume", bob.save, code=2).output
    ann.kill()
    ann = machines.resume_host("--listen", "127.0.0.1:0")
    finished_log(ann, machines.join("Bob", *ann.invitations()))


def see_through_the_dead_soon():
    wormholes.HANDSHAKE_SECONDS = 1


def test_the_host_is_killed_at_a_relay(machines):
    """The relay still holds the dead host's place in the invitation's first mailbox."""
    ann = machines.host(*SHORTEST_GAME, "--relay", machines.mailbox().url, typed="quit\n")
    bob = machines.join("Bob", *ann.invitations())
    ann.ends_with(0)
    bob.kill()
    ann = machines.resume_host()
    ann.wait_for("Waiting for Bob")
    ann.kill()
    bob = machines.join("Bob", *ann.invitations(), patch=see_through_the_dead_soon)
    finished_log(machines.resume_host(patch=see_through_the_dead_soon), bob)


def cut_the_connection_at_the_third_move():
    send, moves = Transcript.send, []

    def cut():
        for reader in wormholes.reactor.getReaders():
            if hasattr(reader, "abortConnection"):
                reader.abortConnection()

    def cut_and_send(self, message):
        moves.extend([message] * isinstance(message, Moved))
        if isinstance(message, Moved) and len(moves) == 3:
            wormholes.in_network_thread(cut)
        send(self, message)

    Transcript.send = cut_and_send


def test_a_dropped_connection_comes_back_by_itself(machines):
    ann, bob = machines.table(*SHORTEST_GAME, patches={"Bob": cut_the_connection_at_the_third_move})
    finished_log(ann, bob)
    assert "Ann is back" in bob.output
