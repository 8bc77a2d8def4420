"""Two machines meet at a mailbox server, and then talk over magic-wormhole's Transit.

magic-wormhole runs on Twisted, whose reactor gets a thread of its own. Except for
`in_network_thread`, everything here must be called in that thread.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import wormhole
from twisted.internet import defer, threads
from twisted.internet import reactor as _reactor
from twisted.logger import globalLogBeginner
from wormhole import errors
from wormhole.transit import TransitReceiver, TransitSender

from golfcli.online.invitation import Invitation
from golfcli.online.messages import PROTOCOL_VERSION, MeetingError, Route, encode

reactor: Any = _reactor  # Twisted installs the real one at import, so it has no static type

HANDSHAKE_SECONDS = 5
CONNECTING_SECONDS = 15
CLOSING_SECONDS = 2
_APP_ID = "golfcli/online"
_MAILBOXES = 100

_Result = TypeVar("_Result")


class Channel:
    """An encrypted connection. `token` is a secret that its two ends share, and no others."""

    def __init__(self, connection: Any, token: bytes) -> None:
        self._connection, self.token = connection, token
        connection.transport.setTcpNoDelay(True)

    def send(self, data: bytes) -> None:
        self._connection.send_record(data)

    async def receive(self, seconds: float) -> bytes | None:
        """Return the next message, or `None` if the connection has closed or gone silent."""
        seconds = seconds if self._connection.transport.connected else 0
        with suppress(Exception):
            data: bytes = await self._connection.receive_record().addTimeout(seconds, reactor)
            return data
        return None

    def close(self) -> None:
        self._connection.close()


async def meet(
    invitation: Invitation, route: Route | None, patience: float, on_welcome: Callable[[str], None]
) -> Channel:
    """Wait for the other side of an invitation. The host gives the `route`, and a guest `None`.

    A mailbox admits two sides, and a process that is killed there goes on counting as one. So an
    invitation has a series of mailboxes, and both sides use the first that is not crowded. As an
    earlier one may come free, only the first is worth waiting at for more than `patience` seconds.
    """
    for number in range(_MAILBOXES):
        mailbox = _Mailbox(invitation.server, invitation.wormhole_code(number))
        try:
            await mailbox.pair(patience if number else None, on_welcome)
            return await mailbox.connect(route)
        except Exception as error:  # magic-wormhole passes on whatever a bad server made it raise
            if not (isinstance(error, errors.ServerError) and str(error) == "crowded"):
                raise _meeting_error(error) from None
        finally:
            await mailbox.close()
    raise MeetingError("unreachable", "every mailbox is in use")


class _Mailbox:
    """One wormhole, which carries six messages: a key, a version and a route from each side."""

    def __init__(self, server: str, code: str) -> None:
        self._waiting: defer.Deferred[bytes] | None = None
        versions = {"protocol": PROTOCOL_VERSION}
        self._wormhole = wormhole.create(
            _APP_ID, server, reactor, versions=versions, on_status_update=self._on_status
        )
        self._wormhole.set_code(code)

    async def pair(self, seconds: float | None, on_welcome: Callable[[str], None]) -> None:
        try:
            welcome = await self._wormhole.get_welcome().addTimeout(CONNECTING_SECONDS, reactor)
        except defer.TimeoutError:
            raise MeetingError("unreachable", "no mailbox server answers") from None
        on_welcome(str(welcome.get("motd", "")))
        waiting = self._waiting = self._wormhole.get_unverified_key()
        await (waiting.addTimeout(seconds, reactor) if seconds else waiting)
        versions = await self._wormhole.get_versions().addTimeout(HANDSHAKE_SECONDS, reactor)
        if (theirs := versions.get("protocol")) != PROTOCOL_VERSION:
            raise MeetingError("older" if theirs < PROTOCOL_VERSION else "newer")

    async def connect(self, route: Route | None) -> Channel:
        """Exchange addresses and connect. The host says first which ways may be tried."""
        is_host, ways = route is not None, route or await self._their_route()
        side = TransitSender if is_host else TransitReceiver
        transit = side(ways.relay, no_listen=not ways.direct, reactor=reactor)
        transit.set_transit_key(self._key("transit-key"))
        hints = await transit.get_connection_hints()
        mine = [(hint["hostname"], hint["port"]) for hint in hints if "port" in hint]
        self._wormhole.send_message(
            encode(Route(relay=ways.relay, direct=ways.direct, addresses=mine))
        )
        try:
            theirs = await self._their_route() if is_host else ways
        except Exception:
            transit.connect().addErrback(lambda _: None).cancel()  # or it would go on listening
            raise
        transit.add_connection_hints(
            {"type": "direct-tcp-v1", "hostname": host, "port": port}
            for host, port in (theirs.addresses if ways.direct else ())
        )
        try:
            connection = await transit.connect().addTimeout(CONNECTING_SECONDS, reactor)
        except Exception:
            raise MeetingError("no route") from None
        return Channel(connection, self._key("token"))

    async def close(self) -> None:
        with suppress(Exception):  # a wormhole that failed raises its error again here
            await self._wormhole.close().addTimeout(CLOSING_SECONDS, reactor)

    async def _their_route(self) -> Route:
        sent = await self._wormhole.get_message().addTimeout(HANDSHAKE_SECONDS, reactor)
        return Route.model_validate_json(sent)

    def _key(self, purpose: str) -> bytes:
        key: bytes = self._wormhole.derive_key(f"{_APP_ID}/{purpose}", 32)
        return key

    def _on_status(self, status: Any) -> None:
        # A wormhole reconnects to its server, but if that was restarted the mailbox is gone.
        # Meeting again in a new one works in both cases.
        if self._waiting and type(status.mailbox_connection).__name__ == "Connecting":
            self._waiting.cancel()


def _meeting_error(error: Exception) -> MeetingError:
    if isinstance(error, errors.WrongPasswordError):
        return MeetingError("wrong code")
    if isinstance(error, errors.ServerConnectionError):
        why = getattr(error.reason, "MESSAGE", "no mailbox server answers")
        return MeetingError("unreachable", why)
    if isinstance(error, errors.ServerError | errors.WelcomeError):
        return MeetingError("refused", str(error))
    return error if isinstance(error, MeetingError) else MeetingError("nobody")


def in_network_thread(function: Callable[[], _Result]) -> _Result:
    """Call a function in the network's thread, and wait for its result."""
    _start_reactor()
    result: _Result = threads.blockingCallFromThread(reactor, function)
    return result


@cache
def _start_reactor() -> None:
    globalLogBeginner.beginLoggingTo([], redirectStandardIO=False)  # or Twisted logs to stderr
    threading.Thread(target=reactor.run, args=(False,), name="network", daemon=True).start()
