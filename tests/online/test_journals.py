"""Journals that are out of date, changed or saved by an editor. Nobody is blamed for those."""

import json
import os
import re
import shutil
import signal
from functools import partial

import pytest

from golfcli.game.errors import GolfError
from golfcli.logs.receipt import receipt
from golfcli.online import game, network, transcript
from golfcli.online.invitation import Invitation
from golfcli.online.journal import Journal
from golfcli.online.messages import Forfeited, MeetingError, Post
from golfcli.online.session import OnlineSession
from golfcli.online.transcript import Transcript
from tests.online.machines import SHORTEST_GAME, die_at_message, finished_log, free_port
from tests.support import FIXTURES

STORED = next((FIXTURES / "v2" / "online" / "guest" / "journals").iterdir())


def kinds_of_moves(log):
    return [move["move"] for move in log.holes[0].moves if move["seat"] == 2]


def test_a_guest_who_is_one_move_behind_catches_up(machines):
    ann = machines.host(*SHORTEST_GAME)
    join = partial(machines.join, "Bob", *ann.invitations())
    bob = join(typed="1 2\nquit\n")
    bob.ends_with(0)
    copy = bob.journals[0].read_bytes()
    join(typed="draw\nquit\n").ends_with(0)
    ann.wait_for("Bob has left", 2)
    bob.journals[0].write_bytes(copy)

    bob = join(typed="take 3\nswap 4\n")
    assert kinds_of_moves(finished_log(ann, bob)) == ["peek", "peek", "draw", "swap"]
    assert bob.output.count("journal was out of date") == 1


def stop_in_the_third_hole():
    transcript.MOST_UNREAD = 20  # so that there is more than that to catch up with
    start_hole = OnlineSession.start_hole

    def start_or_stop(self, hole):
        if hole.number == 3 and not self.setup.resumed_from:
            raise EOFError
        start_hole(self, hole)

    OnlineSession.start_hole = start_or_stop


@pytest.mark.parametrize("name", ["Ann", "Bob"])
def test_a_machine_that_has_only_the_first_line_catches_up(machines, name):
    patches = {name: stop_in_the_third_hole}
    table = machines.table(*SHORTEST_GAME, "--holes", 3, guests=2, patches=patches)
    stopped = table.pop(name == "Bob")
    stopped.ends_with(0)
    before, path = stopped.log, stopped.journals[0]
    path.write_text(path.read_text().splitlines()[0])
    command = "host" if name == "Ann" else "join"
    again = machines.run(name, command, "--resume", patch=stop_in_the_third_hole)
    log = finished_log(again, *table)
    assert [hole.result for hole in log.holes[:2]] == [hole.result for hole in before.holes[:2]]


def test_a_journal_with_only_its_first_line_is_kept_when_the_host_is_away(machines, tmp_path):
    header = Journal.read(STORED).header
    header.invitations = [str(Invitation.new(f"ws://127.0.0.1:{free_port()}/v1", 1))]
    path = tmp_path / "Bob" / "home" / "journals" / STORED.name
    path.parent.mkdir(parents=True)
    Journal(path, header, []).write()
    assert "cannot reach" in machines.run("Bob", "join", "--resume").ends_with(2)
    assert Journal.read(path).header.secret == header.secret


def without_a_line(lines):
    return lines[:-4] + lines[-3:]


def with_a_line_twice(lines):
    return lines[:-3] + lines[-4:]


def with_another_move(lines):
    at = next(at for at, line in enumerate(lines) if '"peek"' in line)
    return [*lines[:at], lines[at].replace('"peek"', '"flip"'), *lines[at + 1 :]]


def test_a_journal_that_was_changed_blames_nobody_and_loses_nothing(machines):
    ann = machines.host(*SHORTEST_GAME)
    bob = machines.join("Bob", *ann.invitations(), typed="1 2\nquit\n")
    bob.ends_with(0)
    path = bob.journals[0]
    good = path.read_text()
    for change in (without_a_line, with_a_line_twice, with_another_move):
        path.write_text("".join(change(good.splitlines(keepends=True))))
        said = machines.run("Bob", "join", "--resume").ends_with(2)
        assert "disagree, so one is out of date or has been changed" in said
    ann.wait_for("The journals of this machine and Bob disagree")
    path.write_text(good)
    finished_log(ann, machines.run("Bob", "join", "--resume", "game.json"))


def test_only_a_machines_own_choices_can_be_given_back_to_it(tmp_path):
    def host():
        header = Journal.read(STORED).header.model_copy(update={"machine": 0})
        return Transcript(Journal(tmp_path / "journal", header, []))

    earlier = host()
    earlier.send(Forfeited(reason="timeout"))
    sent = earlier.posts[0][0]
    forged = sent.model_copy(update={"message": Forfeited(reason="crash")})
    for post in (forged, Post(machine=0, message=sent.message)):
        with pytest.raises(MeetingError, match="behind"):
            host().add(post)
    later = host()
    later.add(sent)
    assert later.posts == earlier.posts


@pytest.mark.parametrize(
    "save",
    [
        lambda text: (text + "\n").encode(),
        lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: (text + '{"type":"post","mach\n\n').encode(),
        lambda text: (text + '{"type":\0\0\0').encode(),
    ],
)
def test_a_journal_reads_the_same_however_it_is_saved(tmp_path, save):
    (tmp_path / "copy").write_bytes(save(STORED.read_text()))
    copy, clean = Journal.read(tmp_path / "copy"), Journal.read(STORED)
    assert (copy.header, copy.posts) == (clean.header, clean.posts)
    assert len(copy.posts) == STORED.read_text().count('"type":"post"')


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"type":"keys"', '"type":"ke', r"line \d is damaged .* delete it and the lines after it"),
        (r"}}\n\Z", "}},", r"line \d+ is damaged"),
        ('"version":1', '"version":3', "line 1 is damaged .*a newer golfcli"),
        ('"golf-p4', '"', "an invitation has been changed"),
        ('"machine":1', '"machine":0', "table is missing"),
    ],
)
def test_a_damaged_journal_is_named_with_its_line(tmp_path, old, new, problem):
    (tmp_path / "copy").write_text(re.sub(old, new, STORED.read_text(), count=1))
    with pytest.raises(GolfError, match=f"copy: .*{problem}"):
        Journal.read(tmp_path / "copy")


def test_a_journal_that_cannot_be_read_is_not_passed_over_in_silence(run, home):
    (home / "journals").mkdir(parents=True)
    (home / "journals" / "host-1.jsonl").write_text("{")
    assert "host-1.jsonl: line 1 is damaged" in run("host", "--resume", code=2).output


def die_as_it_prints_verified():
    OnlineSession.farewell = lambda self, log: os.kill(os.getpid(), signal.SIGKILL)


def leave_soon():
    game.SECONDS_FOR_GOODBYES = 0


def test_a_host_killed_at_the_very_end_does_not_resume_for_ever(machines):
    patches = {"Ann": die_as_it_prints_verified, "Bob": leave_soon}
    ann, bob = machines.table(*SHORTEST_GAME, patches=patches)
    ann.ends_with(-signal.SIGKILL)
    bob.kill()
    lines = ann.journals[0].read_text().splitlines(keepends=True)
    kept = "".join(line for line in lines if '"done"' not in line)
    ann.journals[0].write_text(kept, encoding="utf-8-sig")

    said = machines.run("Ann", "host", "--resume", patch=leave_soon).ends_with(0)
    assert "Verified" in said
    assert "may not have reached Bob" in said
    assert "no unfinished game" in machines.run("Ann", "host", "--resume").ends_with(2)
    finished_log(machines.resume_host(), machines.run("Bob", "join", "--resume", "game.json"))


def die_before_saying_goodbye():
    """Be killed with both machines' goodbyes in the journal, and this one's not yet sent."""
    send = Transcript.send

    def send_or_die(self, message):
        if message.type == "done":
            self.wait_for(1, lambda: self.first(1, type(message)))
            network.Network._send_to = lambda self, link: None
            self.on_send = lambda: os.kill(os.getpid(), signal.SIGKILL)
        send(self, message)

    Transcript.send = send_or_die


def test_a_lost_goodbye_costs_nobody_the_game(machines):
    patches = {"Ann": die_before_saying_goodbye, "Bob": leave_soon}
    ann, bob = machines.table(*SHORTEST_GAME, patches=patches)
    ann.ends_with(-signal.SIGKILL)
    assert "may not have reached Ann" in bob.ends_with(0)
    ann = machines.resume_host()
    assert "Verified" in ann.ends_with(0)
    assert (receipt(ann.log), bob.log.status) == (receipt(bob.log), "finished")
    assert (len(ann.journals), len(bob.journals)) == (0, 1)


def test_only_the_machine_that_first_used_an_invitation_can_come_back(machines):
    """The thief has all that another player could know, down to the seed of a finished game."""
    ann = machines.host(*SHORTEST_GAME)
    bob = machines.join("Bob", *ann.invitations(), patch=partial(die_at_message, 8))
    bob.ends_with(-signal.SIGKILL)
    ann.kill()
    ann = machines.resume_host()
    stolen = shutil.copytree(bob.folder / "home", bob.folder.with_name("Eve") / "home")
    path = next(stolen.glob("journals/*.jsonl"))
    header, *lines = path.read_text().splitlines()
    guessed = json.loads(header) | {"secret": "a guess", "log": None}
    path.write_text("\n".join([json.dumps(guessed), *lines]))

    assert "already joined" in machines.join("Eve", *ann.invitations()).ends_with(2)
    ann.wait_for("Someone else tried the invitation of Bob")
    finished_log(ann, machines.join("Bob", *ann.invitations()))


def test_a_proof_works_only_on_the_connection_that_it_was_made_for(tmp_path):
    guest = Transcript(Journal.read(STORED))
    header = guest.journal.header.model_copy(update={"machine": 0, "identities": {}})
    host = Transcript(Journal(tmp_path / "journal", header, []))
    host.recognise(1, guest.hello(b"token"), b"token")
    with pytest.raises(MeetingError, match="stranger"):
        host.recognise(1, guest.hello(b"token"), b"another")
