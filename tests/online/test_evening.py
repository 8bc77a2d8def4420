"""At a terminal: what works while one waits, talking, and playing again."""

import re

import pytest

from golfcli.display.console import Console
from golfcli.logs.reader import read_log
from golfcli.logs.receipt import receipt
from golfcli.online import network
from golfcli.online.invitation import Invitation
from golfcli.online.journal import Header, Journal
from golfcli.online.messages import HOST, Said, encode
from golfcli.online.notices import Notices
from golfcli.online.transcript import Transcript
from golfcli.online.wormholes import Channel
from tests.online.machines import SHORTEST_GAME, finished_log

AT_A_TERMINAL = {"terminal": True}
TYPING = {"terminal": True, "typed": ""}


def test_while_waiting_one_can_look_and_talk_and_nothing_is_played_unasked(machines):
    ann = machines.host("--rules", "four-card", "--holes", 1, **TYPING)
    ann.wait_for("Send your guest")
    ann.type("table", "you can type say TEXT or quit")
    ann.type("say anyone?", "Nobody is connected")
    bob = machines.join("Bob", *ann.invitations(), **TYPING)
    bob.wait_for("Waiting for Ann")
    ann.wait_for("> ")

    assert "Your turn" not in bob.type("table", "[Ss]tock")
    bob.type("scorecard", "Total")
    bob.type("rules", "Scoring")
    bob.type("hint", "you can type table, scorecard, rules")
    bob.type("Say  Good LUCK {Ann}", "You say")
    ann.wait_for("Bob says: Good LUCK {Ann}\n> ")
    ann.type("say thanks", "You say")
    bob.wait_for("Ann says: thanks")
    bob.type("say \x1b[2J", "unprintable character U\\+001B")
    bob.type("say " + "a" * 201, "give 1 to 200")
    bob.type("\n".join(f"say {number}" for number in range(2, 7)), "That was not sent")
    assert ann.wait_for(r"Bob says: (\d)", 4) == ["2", "3", "4", "5"]

    bob.wait_for("Waiting for Ann")
    ann.type("1 2")
    bob.wait_for("\n\a?> ")
    bob.type("1 2", "Waiting for Ann")
    bob.type("k", "It is not your turn")
    ann.wait_for("Your turn")
    ann.type("draw 1")
    bob.wait_for("You typed 'k' ahead.*\n\a?> ")
    assert "knock" not in [move["move"] for move in bob.log.holes[0].moves]
    bob.type("")
    ann.wait_for("Bob knocked")
    bob.type(" Quit ")
    assert "golfcli join --resume game.json" in bob.ends_with(0)


def test_a_guest_is_not_told_to_check_on_a_host_who_has_left(tmp_path, capsys):
    header = Header(machine=1, seed="0" * 32, invitations=[str(Invitation.new("ws://a:1/v1", 1))])
    notices = Notices(Console(), Transcript(Journal(tmp_path / "journal", header, [])))

    def told(*events):
        for event in events:
            notices.tell(event, HOST, "refused")
        return capsys.readouterr().out

    assert "Cannot reach" not in told("left", "unreachable")
    assert "is back" in told("returned")
    assert "Cannot reach" in told("dropped", "unreachable")


def test_the_bell_rings_only_after_a_wait(machines):
    ann = machines.host(*SHORTEST_GAME, **TYPING)
    ann.wait_for("Waiting for guest 1")
    machines.join("Bob", *ann.invitations())
    ann.wait_for("\a> ")
    assert "\a" not in ann.type("help", "> ")


def test_one_can_talk_between_holes(machines):
    ann = machines.host(*SHORTEST_GAME, "--holes", 2, **AT_A_TERMINAL)
    bob = machines.join("Bob", *ann.invitations())
    ann.wait_for("Press Enter for the next hole.\n\a?> ")
    ann.type("say close one")
    bob.wait_for("Ann says: close one")
    assert "Hole 2" not in ann.output


def talk_without_pause():
    send = Channel.send

    def chatter(self, data):
        for number in range(100 * (b'"keys"' in data)):
            send(self, encode(Said(machine=1, text=str(number))))
        send(self, data)

    Channel.send = chatter


def test_what_a_changed_golfcli_says_is_limited_too(machines):
    ann, bob, cat = machines.table(*SHORTEST_GAME, guests=2, patches={"Bob": talk_without_pause})
    finished_log(ann, bob, cat)
    assert ann.output.count("Bob says") == cat.output.count("Bob says") == 10


@pytest.mark.parametrize("text", ["", "a" * 201, "\x1b[2J", "two\nlines", "\u202eevil"])
def test_what_arrives_must_be_a_short_line_of_text(text):
    with pytest.raises(ValueError, match="text"):
        Said(machine=1, text=text)


def test_a_rate_allows_so_many_in_any_span(monkeypatch):
    rate, allowed = network._Rate(2, 10), []
    for now in (0, 1, 9, 10, 10, 11):
        monkeypatch.setattr(network.time, "monotonic", lambda now=now: now)
        allowed.append(rate.allows())
    assert allowed == [True, True, False, True, False, True]


def logs_of(machine):
    return [read_log(machine.folder / path) for path in re.findall("Log: (.*)", machine.output)]


def test_three_machines_play_again_and_keep_count(machines):
    ann = machines.host(*SHORTEST_GAME, "--guests", 2, "--seat", "bot:basic", **AT_A_TERMINAL)
    invited = zip(("Bob", "Cat"), ann.invitations(2), strict=True)
    bob, cat = (machines.join(name, word, **AT_A_TERMINAL) for name, word in invited)
    for machine in (ann, bob, cat):
        machine.wait_for("Play again")
    cat.type("say one more?", "You say")
    bob.wait_for("Cat says: one more")
    cat.type("perhaps", "Play again")
    cat.type("y")
    ann.wait_for("Cat wants to play again")
    ann.type("Yes")
    bob.wait_for("Ann wants to play again")

    # A kill at the question, or after the answer, loses nothing.
    bob.kill()
    cat.kill()
    bob, cat = (machines.run(name, "join", "--resume", **AT_A_TERMINAL) for name in ("Bob", "Cat"))
    bob.wait_for("Play again")
    bob.type("y")
    for machine, games in (ann, 2), (bob, 2), (cat, 1):
        machine.wait_for("Play again", games)
    bob.type("n")

    for machine in (ann, cat):
        assert "there is no rematch" in machine.ends_with(0)
    assert "no rematch" not in bob.ends_with(0)
    first, second = logs_of(ann)
    assert list(map(receipt, logs_of(bob))) == [receipt(first), receipt(second)]
    assert list(map(receipt, logs_of(cat))) == [receipt(second)]
    assert len({share.seed for log in (first, second) for share in log.deal.shares}) == 6
    wins = [(first.winners + second.winners).count(seat) for seat in (1, 2, 3, 4)]
    for machine in (ann, bob, cat):
        said = machine.wait_for(r"evening: Ann (\d), basic (\d), Bob (\d) and Cat (\d)", 2)
        assert list(map(int, said[-1])) == wins
        assert not machine.journals
    assert ann.output.count("golfcli join") == 2
    assert ann.output.count("has joined") == 2
    # Each is told once. Cat, who came back after saying yes, is told in the rematch.
    assert [it.output.count("To talk to the others") for it in (ann, bob, cat)] == [1, 1, 1]


def test_one_who_said_yes_is_not_left_waiting(machines):
    ann = machines.host(*SHORTEST_GAME, **AT_A_TERMINAL)
    bob = machines.join("Bob", *ann.invitations(), **AT_A_TERMINAL)
    ann.wait_for("Play again")
    ann.type("y")
    bob.wait_for("(?s)(?=.*Ann wants to play again).*Play again")
    bob.type("quit")
    finished_log(ann, bob)
    assert "there is no rematch" in ann.output
