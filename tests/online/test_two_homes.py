"""Two homes behind separate NATs, in network namespaces that have no link to anything else."""

import re
import shutil
import sqlite3
import subprocess
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from wormhole_mailbox_server.database import create_channel_db

from golfcli.online import network, wormholes
from golfcli.play.people import People
from tests.online.machines import play_at_random

SERVERS = "198.51.100.1"


class Namespace:
    """Lasts as long as the process that holds it, so nothing is left behind."""

    def __init__(self, stack):
        command = ["unshare", "--net", "sh", "-c", "echo; exec cat"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        holder = stack.enter_context(subprocess.Popen(command, **pipes))
        if not holder.stdout.readline():
            pytest.skip("making a network namespace needs root")
        self.pid, self.path = holder.pid, f"/proc/{holder.pid}/ns/net"

    def run(self, *commands):
        script = " && ".join(["ip link set lo up", *commands])
        subprocess.run(["nsenter", f"--net={self.path}", "sh", "-c", script], check=True)


def up(device, address, gateway=None):
    commands = [f"ip address add {address}/24 dev {device}", f"ip link set {device} up"]
    return commands + [f"ip route add default via {gateway}"] * bool(gateway)


@pytest.fixture
def new_namespace():
    if not all(map(shutil.which, ("unshare", "nsenter", "ip", "iptables"))):
        pytest.skip("needs iproute2 and iptables")
    with ExitStack() as stack:
        yield lambda: Namespace(stack)


@pytest.fixture
def homes(new_namespace):
    """The internet, and for each home its router and its computer. Both homes use 192.168.1."""
    internet, made = new_namespace(), []
    internet.run("ip link add name switch type bridge", *up("switch", SERVERS))
    for number in (11, 12):
        router, computer = new_namespace(), new_namespace()
        internet.run(
            f"ip link add name to{number} type veth peer name wan netns {router.pid}",
            f"ip link set to{number} master switch up",
        )
        router.run(
            f"ip link add name lan type veth peer name eth netns {computer.pid}",
            *up("wan", f"198.51.100.{number}"),
            *up("lan", "192.168.1.1"),
            "echo 1 > /proc/sys/net/ipv4/ip_forward",
            "iptables -t nat -A POSTROUTING -o wan -j MASQUERADE",
        )
        computer.run(*up("eth", f"192.168.1.{number}", "192.168.1.1"))
        made.append((router, computer))
    return internet, *made


def counting_database(path):
    """Make a mailbox server's database, with a table that keeps a row for every message."""
    with closing(create_channel_db(str(path))) as database:
        database.executescript(
            "CREATE TABLE carried (mailbox, phase);"
            "CREATE TRIGGER count AFTER INSERT ON messages BEGIN "
            "INSERT INTO carried VALUES (new.mailbox_id, new.phase); END;"
        )
    return path


def be_quick():
    network.PING_SECONDS, network.SILENCE_SECONDS = 0.2, 2
    wormholes.TransitSender.RELAY_DELAY = wormholes.TransitReceiver.RELAY_DELAY = 0.1


def pause_in_each_game():
    """Wait at the first turn of each game, until the test removes the file that says so."""
    be_quick()
    games = []

    def choose(self, view):
        if view.phase == "turn" and self not in games:
            games.append(self)
            Path("paused").touch()
            print("Paused.", flush=True)
            while Path("paused").exists():
                time.sleep(0.02)
        return play_at_random(self, view)

    People.choose = choose


def test_a_game_and_a_rematch_through_a_dropped_link(homes, machines, tmp_path):
    internet, (_, anns), (bobs_router, bobs) = homes
    database = counting_database(tmp_path / "mailbox.sqlite")
    there = {"address": SERVERS, "namespace": internet.path}
    mailbox = machines.server("mailbox", 4000, "--channel-db", database, **there)
    machines.server("transit", 4001, **there)
    ann = machines.host(
        "--holes", 1, "--relay", mailbox.url, "--transit", f"{SERVERS}:4001",
        terminal=True, namespace=anns.path, patch=be_quick,
    )  # fmt: skip
    bob = machines.join(
        "Bob", *ann.invitations(), terminal=True, namespace=bobs.path, patch=pause_in_each_game
    )

    bob.wait_for("Paused")
    bobs_router.run("ip link set wan down", "ip address flush dev wan")
    (bob.folder / "paused").unlink()  # Bob's move is lost on the way
    ann.wait_for("Bob has dropped out")
    bobs_router.run(*up("wan", "198.51.100.13"))
    for machine in (ann, bob):
        machine.wait_for("Play again")
        machine.type("y")

    bob.wait_for("Paused", 2)
    mailbox.kill()
    (bob.folder / "paused").unlink()
    ann.wait_for("Play again", 2)
    ann.type("n")
    receipts = [re.findall(r"Receipt: (\w+)", machine.ends_with(0)) for machine in (ann, bob)]
    assert receipts[0] == receipts[1]
    assert len(set(receipts[0])) == 2
    assert "Ann is back" in bob.output

    with closing(sqlite3.connect(database)) as counted:
        phases = [phase for (phase,) in counted.execute("SELECT phase FROM carried")]
    meetings = phases.count("version") // 2
    assert meetings >= 2
    assert len(phases) < 8 * meetings  # six for each, and the host's wait for the next


def give_up_soon():
    wormholes.CONNECTING_SECONDS = 2


def test_without_a_transit_relay_both_homes_are_told_what_is_missing(homes, machines):
    internet, (_, anns), (_, bobs) = homes
    there = {"address": SERVERS, "namespace": internet.path}
    mailbox = machines.server("mailbox", 4000, "--channel-db", ":memory:", **there)
    ann = machines.host("--relay", mailbox.url, namespace=anns.path, patch=give_up_soon)
    bob = machines.join("Bob", *ann.invitations(), namespace=bobs.path, patch=give_up_soon)
    assert "give --transit" in bob.ends_with(2)
    ann.wait_for("give --transit")


def test_the_host_offers_the_address_that_its_routes_use(new_namespace, machines):
    computer = new_namespace()
    computer.run(
        "ip link add name bridge100 type veth peer name en0",
        *up("bridge100", "192.168.64.1"),
        "ip link add name en1 type veth peer name en2",
        *up("en1", "10.0.0.7", "10.0.0.1"),
        "ip link set en2 up",
    )
    ann = machines.run("Ann", "host", namespace=computer.path)
    ann.wait_for(r"Listening on 10\.0\.0\.7:\d+\.\n.* give --listen with 192\.168\.64\.1\.")
    ann.invitations()
