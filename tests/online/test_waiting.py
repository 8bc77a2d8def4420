"""Typing at a terminal while the game waits for someone else."""

from tests.online.machines import SHORTEST_GAME
from tests.play.terminal import exit_code, terminal_running


def test_quit_stops_a_host_whose_guest_has_not_come():
    with terminal_running(["-m", "golfcli", "host", "--listen", "127.0.0.1:0"]) as ann:
        ann.expect_exact("Waiting for guest 1.")
        ann.sendline("quit")
        assert exit_code(ann) == 0


def test_a_move_is_kept_for_the_turn_and_quit_works_at_once(machines):
    ann = machines.host(*SHORTEST_GAME, typed="")
    invitation = ann.invitations()[0]
    with terminal_running(["-m", "golfcli", "join", invitation]) as bob:
        ann.ends_with(0)
        bob.expect_exact("Ann has left")
        for line in ("peek 4", "", "peek 3"):
            bob.sendline(line)
        bob.expect_exact("kept for your turn")
        bob.expect_exact("kept for your turn")

        ann = machines.resume_host(typed="peek 1\npeek 2\n")
        for slot in "43":
            bob.expect_exact(f"You typed 'peek {slot}' ahead")
            bob.sendline("")
            bob.expect(r"You peeked at \S+ in slot (\d)")
            assert bob.match[1] == slot
        ann.ends_with(0)
        bob.sendline(" Quit ")
        assert exit_code(bob) == 0
        assert f"golfcli join {invitation}" in bob.before
