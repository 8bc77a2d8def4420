"""Invitations, and the addresses that go into them."""

import base64
import ipaddress
import re
import secrets
import socket
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from wormhole import ipaddrs
from wormhole.cli.public_relay import RENDEZVOUS_RELAY, TRANSIT_RELAY

from golfcli.game.errors import GolfError
from golfcli.game.text import quoted
from golfcli.logs.challenge_code import pasted_code

PUBLIC_SERVER: str = RENDEZVOUS_RELAY
PUBLIC_TRANSIT: str = TRANSIT_RELAY

# A chat that wraps a word may put a hyphen anywhere in it.
_INVITATION = re.compile("golf-([a-z2-7-]{1,600}?)-((?:-?[0-9]){5}-?[1-9])-((?:-?[a-z0-9]){12})")
_SERVER_URL = re.compile(r"wss?://([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?(/[\w./~-]*)?", re.A | re.I)
_IPV4_URL = re.compile(r"ws://([\d.]+):(\d+)/v1")
_LISTEN = re.compile(r"(?:\[([0-9a-f:.]{2,45})\]|([\w.-]{0,253}))(?::(\d{1,5}))?", re.A | re.I)
_SECRET_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily misread
_NOWHERE = ("203.0.113.1", 9)  # an address that is kept for examples


class Invitation(NamedTuple):
    """Where a guest meets the host, and the secret by which they know each other.

    `number` names a mailbox on the server, and its last digit is the guest's machine.
    """

    server: str
    number: str
    secret: str

    @classmethod
    def new(cls, server: str, machine: int) -> "Invitation":
        # The secret has 59 bits, because it is used again after every dropped connection.
        secret = "".join(secrets.choice(_SECRET_LETTERS) for _ in range(12))
        return cls(server, f"{10_000 + secrets.randbelow(90_000)}{machine}", secret)

    @classmethod
    def parse(cls, typed: str) -> "Invitation":
        """Read an invitation, whatever a chat has put in it or around it."""
        found = _INVITATION.search(pasted_code(typed))
        packed, *rest = [part.replace("-", "") for part in found.groups()] if found else [""]
        if (server := _unpack_server(packed)) is None:
            raise GolfError(
                f"{quoted(typed)} is not an invitation; "
                "copy the whole word that golfcli host printed, which starts with golf-"
            )
        return cls(server, *rest)

    @property
    def machine(self) -> int:
        return int(self.number[-1])

    def wormhole_code(self, mailbox: int) -> str:
        """Return the magic-wormhole code for one of this invitation's mailboxes."""
        return f"{self.number}{mailbox:02}-{self.secret}"

    def __str__(self) -> str:
        return f"golf-{_pack_server(self.server)}-{self.number}-{self.secret}"


class Address(NamedTuple):
    """Where the host's own mailbox server listens. Port 0 asks for a free port."""

    host: str
    port: int

    @classmethod
    def parse(cls, typed: str) -> "Address":
        """Read `ADDRESS:PORT`. The address defaults to this machine's, and the port to 0."""
        found = _LISTEN.fullmatch(typed.strip())
        if found is None or int(found[3] or 0) > 65535 or (found[2] or "").isdigit():
            raise GolfError(
                f"{quoted(typed)} is not an address and a port; write it like 192.168.1.5:4000"
            )
        return cls(found[1] or found[2] or own_addresses()[0], int(found[3] or 0))

    @property
    def url(self) -> str:
        """The URL for guests. "Every interface" is no address that they could connect to."""
        host = own_addresses()[0] if self.host in ("0.0.0.0", "::") else self.host
        return f"ws://{Address(host, self.port)}/v1"

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def own_addresses() -> list[str]:
    """Return this machine's IPv4 addresses. The one that its default route uses comes first."""
    found: list[str] = ipaddrs.find_addresses()
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)  # this only looks the route up, and sends nothing
        found.insert(0, probe.getsockname()[0])
    usable = [text for text in dict.fromkeys(found) if not text.startswith(("127.", "169.254."))]
    if not usable:
        raise GolfError(
            "this machine has no network address; connect it to a network, "
            "or give one with --listen ADDRESS:PORT"
        )
    return usable


def clean_server_url(typed: str) -> str:
    """Return the URL of a mailbox server, or raise `GolfError`."""
    if not _is_server_url(typed.strip()):
        raise GolfError(
            f"{quoted(typed)} is not the URL of a mailbox server; "
            "write it like ws://example.org:4000/v1"
        )
    return typed.strip()


def clean_transit(typed: str) -> str:
    """Return a transit relay as magic-wormhole writes it, or raise `GolfError`."""
    found = _LISTEN.fullmatch(address := typed.strip().removeprefix("tcp:"))
    if not (found and (found[1] or found[2]) and 0 < int(found[3] or 0) <= 65535):
        raise GolfError(f"{quoted(typed)} is not a transit relay; write it like example.org:4001")
    return f"tcp:{address}"


def server_name(url: str) -> str:
    """Return the host and port of a server, as messages name it."""
    return urlsplit(url).netloc


def _is_server_url(url: str) -> bool:
    try:
        return len(url) <= 300 and bool(_SERVER_URL.fullmatch(url)) and urlsplit(url).port != 0
    except ValueError:
        return False


def _pack_server(url: str) -> str:
    """Write a URL in letters and digits. The usual kinds get a short form."""
    if url == PUBLIC_SERVER:
        return "public"
    packed = url.encode()
    if found := _IPV4_URL.fullmatch(url):
        with suppress(ValueError):
            packed = ipaddress.IPv4Address(found[1]).packed + int(found[2]).to_bytes(2)
    return base64.b32encode(packed).decode().rstrip("=").lower()


def _unpack_server(text: str) -> str | None:
    if text == "public":
        return PUBLIC_SERVER
    try:
        packed = base64.b32decode(text.upper() + "=" * (-len(text) % 8))
        if len(packed) != 6 or packed.lower().startswith(b"ws://"):
            url = packed.decode()
        else:
            url = f"ws://{ipaddress.IPv4Address(packed[:4])}:{int.from_bytes(packed[4:])}/v1"
    except ValueError:
        return None
    return url if _is_server_url(url) else None
