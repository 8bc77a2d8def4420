"""Invitations, and finding this machine's address."""

import re
import shlex
import socket

import pytest
from wormhole import ipaddrs

from golfcli.game.errors import GolfError
from golfcli.online.invitation import (
    PUBLIC_SERVER,
    Address,
    Invitation,
    clean_server_url,
    clean_transit,
)

SERVERS = [
    "ws://192.168.1.5:4000/v1",
    "ws://[fd00::5]:4000/v1",
    "wss://relay.example.org/golf/v1",
    "ws://a",
    PUBLIC_SERVER,
]


@pytest.fixture
def interfaces(monkeypatch):
    """Gives this machine some addresses, and no default route."""

    def no_route(*_):
        raise OSError

    def fake(*addresses):
        monkeypatch.setattr(socket.socket, "connect", no_route)
        monkeypatch.setattr(ipaddrs, "find_addresses", lambda: list(addresses))

    return fake


@pytest.mark.parametrize("server", SERVERS)
def test_an_invitation_is_one_plain_word_that_reads_back(server):
    invitation = Invitation.new(server, 7)
    word = str(invitation)
    assert re.fullmatch("[a-z0-9-]+", word)
    assert shlex.quote(word) == word
    assert Invitation.parse(word) == invitation
    assert invitation.machine == 7


@pytest.mark.parametrize(
    "mangle",
    [
        str.upper,
        str.capitalize,
        " {}.\n".format,
        "`{}`".format,
        "\u201c{}\u201d".format,
        lambda word: word.replace("-", "\u2011"),
        "can you run golfcli join {}?".format,
        "{} --name Bob".format,
        "\u00ad".join,
        lambda word: f"{word[:9]}\r\n> {word[9:30]}\n {word[30:]}",
        lambda word: f"{word[:9]}-\n{word[9:19]}-\n{word[19:30]}-\n{word[30:]}",
    ],
)
def test_it_survives_a_chat_message(mangle):
    invitation = Invitation.new(SERVERS[0], 1)
    assert Invitation.parse(mangle(str(invitation))) == invitation


@pytest.mark.parametrize(
    "word",
    [
        "",
        "7-guitarist-revenge",
        "golf-ycuacbipua",
        "golf-ycuacbipua-482130-k7qm2xw9fhtd",  # machine 0 is the host
        "golf-y-482131-k7qm2xw9fhtd",
        "golf-ycuacbipua-482131-k7qm2xw9fht",
        str(Invitation("file:///etc/passwd", "482131", "k7qm2xw9fhtd")),
        str(Invitation("ws://a:99999/v1", "482131", "k7qm2xw9fhtd")),
        str(Invitation("ws://a\x1b[2J/v1", "482131", "k7qm2xw9fhtd")),
    ],
)
def test_anything_else_is_refused(word):
    with pytest.raises(GolfError, match="is not an invitation"):
        Invitation.parse(word)


def test_a_relay_must_be_a_websocket_url():
    with pytest.raises(GolfError, match="write it like ws://"):
        clean_server_url("http://example.org")


def test_without_a_default_route_any_real_address_will_do(interfaces):
    interfaces("127.0.0.1", "169.254.3.4", "192.168.1.5")
    assert Address.parse("") == ("192.168.1.5", 0)
    assert Address.parse(":4000") == ("192.168.1.5", 4000)
    assert Address.parse("0.0.0.0:4000").url == "ws://192.168.1.5:4000/v1"


def test_a_machine_with_no_network_is_told_so(interfaces):
    interfaces("127.0.0.1", "169.254.3.4")
    with pytest.raises(GolfError, match="no network address"):
        Address.parse("")


def test_an_ipv6_address_keeps_its_brackets():
    assert Address.parse("[::1]:4000").url == "ws://[::1]:4000/v1"


@pytest.mark.parametrize("typed", ["4000", "127.0.0.1:70000", "a b:1", "127.0.0.1:x"])
def test_a_bad_address_is_refused(typed):
    with pytest.raises(GolfError, match="is not an address and a port"):
        Address.parse(typed)


@pytest.mark.parametrize("typed", ["example.org", "example.org:0", "example.org:65536", ":4001"])
def test_a_transit_relay_needs_a_host_and_a_port(typed):
    with pytest.raises(GolfError, match="not a transit relay"):
        clean_transit(typed)
