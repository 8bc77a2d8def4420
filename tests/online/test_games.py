"""Whole games between real processes."""

import json
import re
import sys
from types import SimpleNamespace

import pytest

from golfcli.cli import host
from golfcli.logs.audit import audit
from golfcli.logs.receipt import receipt
from golfcli.online import wormholes
from tests.online.machines import SHORTEST_GAME, finished_log

# Whatever is asked, one of these lines is a legal answer in six-card.
ANY_TURN = "".join(f"draw swap {slot}\nflip {slot}\n" for slot in range(1, 7)) * 40


def test_a_game_typed_through_pipes(machines, run):
    typed = "hint\nmemory\n" + ANY_TURN
    ann = machines.host("--holes", 1, typed=typed)
    word = ann.invitations()[0]
    wrapped = (word[:20], f"{word[20:]}?")
    bob = machines.run("Bob", "join", *wrapped, "--name", "Bob", "--spoken", typed=typed)
    at_host, at_guest = ann.ends_with(0), bob.ends_with(0)
    assert "Play again" not in at_host + at_guest
    before_the_deal = " ".join(at_guest.split("Hole 1")[0].split())
    assert "Ann and You" in before_the_deal
    assert "differ from six-card: holes is 1, not 9" in before_the_deal
    assert "Hints and the memory aid are off" in before_the_deal
    assert "Best is" not in at_guest
    assert "Waiting for Ann." in at_guest
    assert "Waiting for Bob." in at_host
    commitment = re.search(r"Commitment: (\w+)", at_guest)[1]
    kept = re.search(r"Receipt: (\w+)", at_guest)[1]
    run("verify", ann.save, "--commitment", commitment, "--receipt", kept)


@pytest.mark.parametrize(("rules", "guests"), [("six-card", 2), ("cambio", 1), ("cambio", 2)])
def test_a_whole_game(machines, rules, guests):
    bot = ("--seat", "bot:basic") if guests == 2 else ()
    log = finished_log(*machines.table("--rules", rules, "--holes", 1, *bot, guests=guests))
    assert log.names == (["Ann", "basic", "Bob", "Cat"] if bot else ["Ann", "Bob"])


@pytest.mark.parametrize("guests", [1, 2])
def test_a_game_with_a_reshuffle(machines, tmp_path, guests):
    numbers = [str(number) for number in range(4 * (guests + 1) + 3)]  # a stock of two cards
    settings = {"name": "small", "columns": 2, "opening_cards": 1, "holes": 1}
    settings |= {"numbered": dict.fromkeys(numbers, 1), "values": dict.fromkeys(numbers, 1)}
    rules = tmp_path / "small.yaml"
    rules.write_text(json.dumps(settings))
    ann, bob, *others = machines.table("--rules", rules, guests=guests)
    assert finished_log(ann, bob, *others).holes[0].reshuffles
    assert "Scoring" in bob.output.split("Hole 1")[0]  # rules that are no preset are read out


def test_a_host_with_only_bots_needs_no_input(machines):
    ann = machines.run(
        "Ann", "host", "--listen", "127.0.0.1:0", "--seat", "bot:basic", "--players", 3,
        "--rules", "skyjo", "--holes", 1, "--set", "turn_limit=2", "--log", "game.json", typed="",
    )  # fmt: skip
    bob = machines.join("Bob", *ann.invitations())
    assert finished_log(ann, bob).people == [2]
    assert "The host runs these bots" in bob.output


def test_the_remembered_names_are_used(machines, tmp_path):
    for name in ("Ann", "Bob"):
        (tmp_path / name / "home").mkdir(parents=True)
        (tmp_path / name / "home" / "settings.yaml").write_text(f"name: {name}by\nholes: 1\n")
    ann = machines.run("Ann", "host", "--listen", "127.0.0.1:0", terminal=True, typed="")
    bob = machines.run("Bob", "join", *ann.invitations(), terminal=True, typed="")
    ann.wait_for("You and Bobby")
    bob.wait_for("(?s)Annby and You.*holes is 1")


def test_a_guest_may_have_the_name_of_the_host(machines):
    ann = machines.host(*SHORTEST_GAME)
    namesake = machines.join("Bob", *ann.invitations(), "--name", "Ann")
    assert finished_log(ann, namesake).names == ["Ann 1", "Ann 2"]


def test_hints_work_if_the_host_allows_them(machines):
    ann = machines.host("--allow-hints", "--holes", 1)
    bob = machines.join("Bob", *ann.invitations(), typed="hint\n")
    assert "The host allows hints and the memory aid" in bob.ends_with(0)
    assert "Best is" in bob.output
    assert bob.log.meta["hints"] == 1
    ann.wait_for("Bob has left")


def test_a_bot_that_crashes_forfeits_on_every_machine(machines, tmp_path):
    (tmp_path / "Ann").mkdir()
    (tmp_path / "Ann" / "broken.py").write_text("def choose(view):\n    raise ValueError\n")
    ann, bob = machines.table("--seat", "bot:py:broken:choose")
    ann.ends_with(4)
    bob.ends_with(4)
    assert receipt(ann.log) == receipt(bob.log)
    assert (bob.log.forfeit.seat, audit(bob.log)) == (2, [])


def test_a_wrong_code_is_refused_and_the_other_guests_stay(machines):
    ann = machines.host("--guests", 2, *SHORTEST_GAME)
    for_bob, for_cat = ann.invitations(2)
    bob = machines.join("Bob", for_bob)
    ann.wait_for("Bob has joined")

    mistyped = machines.join("Cat", for_cat[:-1] + "0")
    assert "the invitation's code is wrong" in mistyped.ends_with(2)
    assert not mistyped.journals
    assert ann.wait_for(r"wrong code.*\n.*\n.*golfcli join (\S+)") == [for_cat]
    assert "already joined with this invitation" in machines.join("Eve", for_bob).ends_with(2)

    assert finished_log(ann, bob, machines.join("Cat", for_cat)).names == ["Ann", "Bob", "Cat"]
    assert "dropped" not in ann.output


def speak_a_newer_version():
    wormholes.PROTOCOL_VERSION += 1


@pytest.mark.parametrize(
    ("newer", "at_host", "at_guest"),
    [("Ann", "the guest should", "you should"), ("Bob", "you should", "the host should")],
)
def test_different_versions_say_who_should_upgrade(machines, newer, at_host, at_guest):
    ann, bob = machines.table(patches={newer: speak_a_newer_version})
    assert f"{at_guest} upgrade golfcli" in bob.ends_with(2)
    ann.wait_for(f"{at_host} upgrade golfcli")


def test_a_host_that_is_gone_cannot_be_joined(machines):
    ann = machines.host()
    invitation = ann.invitations()[0]
    ann.kill()
    assert "cannot reach 127.0.0.1:" in machines.join("Bob", invitation).ends_with(2)


@pytest.mark.parametrize("command", [["host"], ["join", "anything"]])
def test_without_the_extra_they_say_how_to_install_it(run, monkeypatch, command):
    monkeypatch.setitem(sys.modules, "wormhole", None)
    said = run(*command, code=2).output
    assert "golfcli[online]" in said
    assert 'pip install ".[online]"' in said


@pytest.mark.parametrize(
    ("args", "problem"),
    [
        (["--seed", "42"], "new secret seed"),
        (["--relay", "ws://127.0.0.1:1/v1"], "only one of"),
        (["--guests", "9", "--seat", "Ann", "--seat", "Bob"], "no room"),
        (["--memory-aid"], "--allow-hints"),
        (["--resume"], "no unfinished game"),
        (["--transit", "127.0.0.1:1"], "needs no --transit"),
        (["--transit", "127.0.0.1"], "write it like example.org:4001"),
    ],
)
def test_options_that_cannot_work_are_refused(run, args, problem):
    assert problem in run("host", "--listen", "127.0.0.1:0", *args, code=2).output


def test_a_deck_that_is_too_large_to_send_is_refused(run, tmp_path):
    numbers = [str(number) for number in range(84)]
    settings = {"numbered": dict.fromkeys(numbers, 30), "values": dict.fromkeys(numbers, 1)}
    (tmp_path / "large.yaml").write_text(json.dumps(settings | {"decks": 2}))
    said = run("host", "--listen", "127.0.0.1:0", "--rules", tmp_path / "large.yaml", code=2).output
    assert "5040 cards; online it may have 5000" in said


@pytest.mark.parametrize(
    ("args", "problem"),
    [([], "Give the invitation"), (["--resume"], "no unfinished game that you joined")],
)
def test_a_guest_needs_an_invitation_or_a_game_to_go_on_with(run, args, problem):
    assert problem in run("join", *args, code=2).output


@pytest.mark.parametrize(
    ("given", "transit"),
    [
        ({"internet": True}, "tcp:transit.magic-wormhole.io:4001"),
        ({"internet": True, "transit": "tcp:[fd00::5]:1"}, "tcp:[fd00::5]:1"),
        ({"relay": "ws://relay.magic-wormhole.io:4000/v1"}, None),
        ({}, None),
    ],
)
def test_only_internet_chooses_the_public_transit_relay(given, transit):
    unset = {"listen": None, "relay": None, "internet": False, "transit": None}
    assert host._place(SimpleNamespace(**unset | given)).transit == transit
