"""The host's own mailbox server and transit relay. They share a port, so a firewall needs one."""

import time
from typing import Any

from twisted.internet import task
from twisted.internet.error import CannotListenError
from twisted.internet.protocol import Factory, Protocol
from wormhole_mailbox_server.database import create_channel_db
from wormhole_mailbox_server.server import make_server
from wormhole_mailbox_server.web import make_web_server
from wormhole_transit_relay.transit_server import Transit, TransitConnection
from wormhole_transit_relay.usage import create_usage_tracker

from golfcli.game.errors import GolfError
from golfcli.online.invitation import Address
from golfcli.online.wormholes import reactor

_PRUNING_SECONDS = 600
_MOST_DATABASE_PAGES = 16_384  # 64 MiB
_LIMITS = {"maxMessagePayloadSize": 65_536, "maxConnections": 200}


class _Door(Protocol):
    """Hands a connection to one of the two. A relay's client starts with `please relay`."""

    def __init__(self, mailbox: Any, relay: Any) -> None:
        self._mailbox, self._relay = mailbox, relay

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        transport: Any = self.transport
        transport.setTcpNoDelay(True)
        server = self._relay if data.startswith(b"p") else self._mailbox
        transport.protocol = server.buildProtocol(transport.getPeer())
        transport.protocol.makeConnection(transport)
        transport.protocol.dataReceived(data)


def start_server(address: Address) -> Address:
    """Start both in the network's thread, and return where they listen. They store nothing."""
    database = create_channel_db(":memory:")
    database.execute(f"PRAGMA max_page_count = {_MOST_DATABASE_PAGES}")
    server = make_server(database, allow_list=False)
    mailbox = make_web_server(server, log_requests=False, websocket_protocol_options=_LIMITS)
    relay: Any = Factory.forProtocol(TransitConnection)
    relay.transit = Transit(create_usage_tracker(None, None, None), reactor.seconds)
    relay.log_requests = False
    door: Any = Factory.forProtocol(lambda: _Door(mailbox, relay))
    try:
        port = reactor.listenTCP(address.port, door, interface=address.host)
    except CannotListenError as error:
        why = getattr(error.socketError, "strerror", None) or error.socketError
        raise GolfError(
            f"cannot listen on {address}: {why}; give another --listen ADDRESS:PORT"
        ) from None
    task.LoopingCall(
        lambda: server.prune_all_apps(time.time(), time.time() - _PRUNING_SECONDS)
    ).start(_PRUNING_SECONDS)
    return address._replace(port=port.getHost().port)
