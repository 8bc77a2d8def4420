"""Encrypted channels between two machines, and the mailbox server through which they meet.

magic-wormhole runs on Twisted, whose reactor gets a thread of its own. Except for
`in_network_thread`, everything here must be called in that thread.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import wormhole
from twisted.internet import defer, task, threads
from twisted.internet import reactor as _reactor
from twisted.internet.error import CannotListenError
from twisted.logger import globalLogBeginner
from wormhole import errors
from wormhole_mailbox_server.database import create_channel_db
from wormhole_mailbox_server.server import make_server
from wormhole_mailbox_server.web import make_web_server

from golfcli.game.errors import GolfError
from golfcli.online.invitation import Address, Invitation
from golfcli.online.messages import LARGEST_FRAME, PROTOCOL_VERSION

reactor: Any = _reactor  # Twisted installs the real one at import, so it has no static type

_APP_ID = "golfcli/online"
_MAILBOXES = 100
_HANDSHAKE_SECONDS = 5
_CLOSING_SECONDS = 2
_PRUNING_SECONDS = 600
_MOST_DATABASE_PAGES = 131_072  # 512 MiB

_Result = TypeVar("_Result")


class NobodyCameError(Exception):
    """The other side did not come to the mailbox in time."""


class UnreachableError(Exception):
    """The mailbox server cannot be reached, or refuses to serve."""


class WrongCodeError(Exception):
    """The two sides have different secrets."""


class ConnectionLostError(Exception):
    """A channel has closed or gone silent."""


class Channel:
    """One wormhole that has reached the other side."""

    def __init__(self, server: str, code: str) -> None:
        self.their_version: object = None
        self._reading: defer.Deferred[bytes] | None = None
        self._open = False
        self._wormhole = wormhole.create(
            _APP_ID,
            server,
            reactor,
            versions={"protocol": PROTOCOL_VERSION},
            on_status_update=self._on_status,
        )
        self._wormhole.set_code(code)

    async def pair(self, seconds: float) -> None:
        await self._wormhole.get_unverified_key().addTimeout(seconds, reactor)
        versions = await self._wormhole.get_versions().addTimeout(_HANDSHAKE_SECONDS, reactor)
        self.their_version = versions.get("protocol") if isinstance(versions, dict) else None
        self._open = True

    def send(self, data: bytes) -> None:
        if self._open:
            self._wormhole.send_message(data)

    async def receive(self, seconds: float) -> bytes:
        if not self._open:
            raise ConnectionLostError
        reading = self._reading = self._wormhole.get_message().addTimeout(seconds, reactor)
        try:
            data: bytes = await reading
        except Exception:  # magic-wormhole passes on whatever a bad server or peer made it raise
            raise ConnectionLostError from None
        return data

    async def close(self) -> None:
        """Close the channel, once the server has all that was sent."""
        self._stop_reading()
        with suppress(Exception):  # a wormhole that failed raises its error again here
            await self._wormhole.close().addTimeout(_CLOSING_SECONDS, reactor)

    def _on_status(self, status: Any) -> None:
        # A wormhole reconnects to its server, but if that was restarted the mailbox is gone.
        # Meeting again in a new one works in both cases.
        if self._open and type(status.mailbox_connection).__name__ == "Connecting":
            self._stop_reading()

    def _stop_reading(self) -> None:
        self._open = False
        if self._reading is not None:
            self._reading.cancel()


async def meet(invitation: Invitation, seconds: float, opened: set[Channel]) -> Channel:
    """Wait for the other side of an invitation. `opened` holds the channel while it waits.

    A mailbox admits two sides, and a process that is killed there goes on counting as one. So an
    invitation has a series of mailboxes, and both sides use the first that is not crowded.
    """
    for mailbox in range(_MAILBOXES):
        channel = Channel(invitation.server, invitation.wormhole_code(mailbox))
        opened.add(channel)
        try:
            await channel.pair(seconds)
        except Exception as error:
            await channel.close()
            if not (isinstance(error, errors.ServerError) and str(error) == "crowded"):
                raise _meeting_error(error) from None
        else:
            return channel
        finally:
            opened.discard(channel)
    raise UnreachableError("every mailbox is in use")


def _meeting_error(error: Exception) -> Exception:
    if isinstance(error, errors.WrongPasswordError):
        return WrongCodeError()
    if isinstance(error, errors.ServerConnectionError):
        return UnreachableError(getattr(error.reason, "MESSAGE", "no mailbox server answers"))
    if isinstance(error, errors.ServerError | errors.WelcomeError):
        return UnreachableError(f"it says: {str(error)[:200]}")
    return NobodyCameError()


def start_server(address: Address) -> Address:
    """Start a mailbox server that keeps its messages in memory, and return where it listens."""
    database = create_channel_db(":memory:")
    database.execute(f"PRAGMA max_page_count = {_MOST_DATABASE_PAGES}")
    server = make_server(database, allow_list=False)
    limits = {"maxMessagePayloadSize": 4 * LARGEST_FRAME, "maxConnections": 200}
    site = make_web_server(server, log_requests=False, websocket_protocol_options=limits)
    try:
        port = reactor.listenTCP(address.port, site, interface=address.host)
    except CannotListenError as error:
        why = getattr(error.socketError, "strerror", None) or error.socketError
        raise GolfError(
            f"cannot listen on {address}: {why}; give another --listen ADDRESS:PORT"
        ) from None
    task.LoopingCall(
        lambda: server.prune_all_apps(time.time(), time.time() - _PRUNING_SECONDS)
    ).start(_PRUNING_SECONDS)
    return address._replace(port=port.getHost().port)


async def sleep(seconds: float) -> None:
    await task.deferLater(reactor, seconds)


def in_network_thread(function: Callable[[], _Result]) -> _Result:
    """Call a function in the network's thread, and wait for its result."""
    _start_reactor()
    result: _Result = threads.blockingCallFromThread(reactor, function)
    return result


@cache
def _start_reactor() -> None:
    globalLogBeginner.beginLoggingTo([], redirectStandardIO=False)  # or Twisted logs to stderr
    threading.Thread(target=reactor.run, args=(False,), name="network", daemon=True).start()
