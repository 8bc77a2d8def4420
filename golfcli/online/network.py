"""Keeps the host connected to each guest, and carries the transcript's messages between them."""

import time
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Literal, TypeAlias

from pydantic import ValidationError
from twisted.internet import defer, task

from golfcli.files.problems import first_problem
from golfcli.game.deal import digest
from golfcli.game.errors import GolfError
from golfcli.online import wormholes
from golfcli.online.invitation import Invitation, server_name
from golfcli.online.messages import (
    FRAME,
    HOST,
    LARGEST_FRAME,
    PROTOCOL_VERSION,
    Frame,
    Hello,
    Join,
    Post,
    Presence,
    Signal,
    Stop,
    encode,
)
from golfcli.online.transcript import FaultError, Transcript
from golfcli.online.wormholes import (
    Channel,
    ConnectionLostError,
    NobodyCameError,
    UnreachableError,
    WrongCodeError,
)

Event: TypeAlias = Literal[
    "joined",
    "left",
    "dropped",
    "returned",
    "stopped",
    "absent",
    "wrong code",
    "seat taken",
    "older",
    "newer",
    "no server",
]
Notify: TypeAlias = Callable[[Event, int], None]
"""Is told, in the network's thread, what has happened and to which machine."""

PING_SECONDS = 2
SILENCE_SECONDS = 10
RETRY_SECONDS = 0.5
FIRST_JOIN_SECONDS = 30
MOST_SIGNALS_A_SECOND = 50


class _Link:
    """A channel to one machine, and how many of each machine's messages that one has."""

    def __init__(self, channel: Channel, machine: int) -> None:
        self.channel, self.machine = channel, machine
        self.have: list[int] = []
        self._second, self._signals = 0, 0

    def send(self, frame: Frame) -> None:
        self.channel.send(encode(frame))

    async def receive(self) -> Frame:
        data = await self.channel.receive(SILENCE_SECONDS)
        if len(data) > LARGEST_FRAME:
            raise FaultError(self.machine, "sent a message that is over the size limit")
        try:
            frame = FRAME.validate_json(data)
        except ValidationError as error:
            problem = str(first_problem(error))[:200]
            raise FaultError(self.machine, f"sent an invalid message ({problem})") from None
        if not isinstance(frame, Post):  # the transcript limits those
            second = int(time.monotonic())
            self._signals = self._signals + 1 if second == self._second else 1
            self._second = second
            if self._signals > MOST_SIGNALS_A_SECOND:
                raise FaultError(self.machine, "sent messages too fast")
        return frame


class Network:
    """What the host's and a guest's connections have in common. Use it in a `with` block."""

    def __init__(
        self, transcript: Transcript, invitations: Sequence[Invitation], notify: Notify
    ) -> None:
        self._transcript, self._invitations, self._notify = transcript, invitations, notify
        self._links: dict[int, _Link] = {}
        self._waiting: set[Channel] = set()
        self._pings = task.LoopingCall(self._broadcast, Signal(type="ping"))
        self._closed = False

    def __enter__(self) -> None:
        self._transcript.on_send = lambda: wormholes.reactor.callFromThread(self._send_news)
        wormholes.in_network_thread(self._start)

    def __exit__(self, *_: object) -> None:
        wormholes.in_network_thread(self._close)

    async def _keep_connected(self, invitation: Invitation) -> None:
        raise NotImplementedError

    def _start(self) -> None:
        self._pings.start(PING_SECONDS)
        for invitation in self._invitations:
            self._spawn(self._keep_connected(invitation))

    def _close(self) -> defer.Deferred[Any]:
        self._closed = True
        self._pings.stop()
        self._send_news()
        self._broadcast(Signal(type="bye"))
        channels = [*self._waiting, *(link.channel for link in self._links.values())]
        return defer.DeferredList([defer.ensureDeferred(each.close()) for each in channels])

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Start a task. If it fails, the game's thread raises its error."""

        async def run() -> None:
            try:
                await work
            except Exception as error:
                self._transcript.fail(error)

        defer.ensureDeferred(run())

    def _broadcast(self, frame: Frame) -> None:
        for link in self._links.values():
            link.send(frame)

    def _hello(self) -> Hello:
        commitment = digest(self._transcript.journal.header.seed)
        return Hello(
            machine=self._transcript.me, commitment=commitment, have=self._transcript.counts()
        )

    def _is_same_game(self, hello: Hello) -> bool:
        """Return whether the sender has the seed that its machine joined with, if it has joined."""
        join = self._transcript.first(hello.machine, Join)
        return join is None or join.commitment == hello.commitment

    def _send_news(self) -> None:
        """Send each linked machine the messages that it does not have yet."""
        me = self._transcript.me
        for link in self._links.values():
            for machine, messages in enumerate(self._transcript.messages):
                if machine != link.machine and me in (HOST, machine):
                    for message in messages[link.have[machine] :]:
                        link.send(Post(machine=machine, message=message))
                        link.have[machine] += 1

    async def _serve(self, link: _Link, hello: Hello) -> None:
        """Pass messages both ways until the link ends."""
        link.have = list(hello.have)
        self._links[link.machine] = link
        self._send_news()
        ending: Event | None = None
        try:
            while (frame := await link.receive()) != Signal(type="bye"):
                self._handle(link, frame)
            ending = "left"
        except ConnectionLostError:
            ending = "dropped"
        except FaultError as fault:
            self._transcript.fail(fault)
            self._transcript.stop()
            self._send_news()
        if self._links.get(link.machine) is link:
            del self._links[link.machine]
            if ending and not self._closed:
                self._announce(ending, link.machine)
        self._spawn(link.channel.close())

    def _handle(self, link: _Link, frame: Frame) -> None:
        me, from_host = self._transcript.me, link.machine == HOST
        if isinstance(frame, Post):
            if frame.machine == me or not (from_host or frame.machine == link.machine):
                raise FaultError(link.machine, "sent a message in another machine's name")
            first_stop = isinstance(frame.message, Stop) and self._transcript.stopped_by is None
            first_message = not self._transcript.messages[frame.machine]
            self._transcript.add(frame)
            self._send_news()
            if first_message and frame.machine != HOST:
                self._notify("joined", frame.machine)
            if first_stop:
                self._notify("stopped", frame.machine)
        elif isinstance(frame, Presence) and from_host:
            self._notify("returned" if frame.connected else "dropped", frame.machine)
        elif frame.type != "ping":
            raise FaultError(link.machine, f"sent a '{frame.type}' message out of turn")

    def _announce(self, event: Event, machine: int) -> None:
        self._notify(event, machine)


class HostNetwork(Network):
    """Always waits at each invitation, so that a guest who was cut off can come back at once."""

    async def _keep_connected(self, invitation: Invitation) -> None:
        machine, server_is_up = invitation.machine, True
        while not self._closed:
            try:
                channel = await wormholes.meet(invitation, 20, self._waiting)
            except NobodyCameError:
                server_is_up = True
            except WrongCodeError:
                self._notify("wrong code", machine)
                await wormholes.sleep(RETRY_SECONDS)
            except UnreachableError as error:
                if not any(self._transcript.counts()[1:]):
                    raise _cannot_reach(invitation, error, "check its URL") from None
                if server_is_up and machine == 1:
                    self._notify("no server", HOST)
                server_is_up = False
                await wormholes.sleep(4 * RETRY_SECONDS)
            else:
                server_is_up = True
                self._spawn(self._admit(_Link(channel, machine)))

    async def _admit(self, link: _Link) -> None:
        hello = await self._greet(link)
        if hello is None or self._closed:
            await link.channel.close()
            return
        if old := self._links.pop(link.machine, None):
            self._announce("dropped", link.machine)
            self._spawn(old.channel.close())
        link.send(self._hello())
        if self._transcript.messages[link.machine]:
            self._announce("returned", link.machine)
        await self._serve(link, hello)

    async def _greet(self, link: _Link) -> Hello | None:
        """Return a guest's hello, or `None` if it is to be turned away."""
        if mismatch := _version_mismatch(link.channel):
            self._notify(mismatch, link.machine)
            return None
        try:
            hello = await link.receive()
        except (ConnectionLostError, FaultError):
            return None
        if not isinstance(hello, Hello) or hello.machine != link.machine:
            return None
        if not self._is_same_game(hello):
            link.send(Signal(type="taken"))
            self._notify("seat taken", link.machine)
            return None
        return hello

    def _announce(self, event: Event, machine: int) -> None:
        self._notify(event, machine)
        self._broadcast(Presence(machine=machine, connected=event == "returned"))


class GuestNetwork(Network):
    """Connects to the host. Once the guest has joined, it keeps trying for as long as it takes."""

    async def _keep_connected(self, invitation: Invitation) -> None:
        give_up_at = time.monotonic() + FIRST_JOIN_SECONDS
        missed = False
        while not self._closed:
            joined = bool(self._transcript.messages[HOST])
            try:
                link = _Link(await wormholes.meet(invitation, 5, self._waiting), HOST)
                hello = await self._greet(link)
            except (
                NobodyCameError,
                ConnectionLostError,
                UnreachableError,
                WrongCodeError,
            ) as error:
                if not joined:
                    _refuse_first_join(invitation, error, time.monotonic() > give_up_at)
                if not (missed or self._closed):
                    self._notify("absent", HOST)
                await wormholes.sleep(RETRY_SECONDS)
            else:
                if missed and joined:
                    self._notify("returned", HOST)
                await self._serve(link, hello)
            missed = True

    async def _greet(self, link: _Link) -> Hello:
        try:
            if mismatch := _version_mismatch(link.channel):
                who = "the host should" if mismatch == "older" else "you should"
                raise GolfError(
                    f"the host's golfcli speaks {'an' if mismatch == 'older' else 'a'} {mismatch} "
                    f"version of the online protocol; {who} upgrade golfcli"
                )
            link.send(self._hello())
            hello = await link.receive()
            if hello == Signal(type="taken"):
                raise GolfError(
                    "someone has already joined with this invitation; if that was you, join again "
                    "from the same machine and account, or else ask the host for a new game"
                )
            if not isinstance(hello, Hello) or hello.machine != HOST:
                raise ConnectionLostError  # another guest who was given the same invitation
            if not self._is_same_game(hello):
                raise GolfError(
                    "this invitation now leads to a different game; ask the host for a new one"
                )
        except Exception:
            await link.channel.close()
            raise
        return hello


def _version_mismatch(channel: Channel) -> Literal["older", "newer"] | None:
    """Return whether the other side's protocol is older or newer, or `None` if it is neither."""
    theirs = channel.their_version
    if theirs == PROTOCOL_VERSION:
        return None
    return "older" if isinstance(theirs, int) and theirs < PROTOCOL_VERSION else "newer"


def _refuse_first_join(invitation: Invitation, error: Exception, out_of_time: bool) -> None:
    if isinstance(error, WrongCodeError):
        raise GolfError(
            "the invitation's code is wrong; copy it again, or ask the host to resend it"
        )
    if isinstance(error, UnreachableError):
        advice = "check that the host is running, and that you are on the same network or VPN"
        raise _cannot_reach(invitation, error, advice)
    if out_of_time:
        raise GolfError("no host answers to this invitation; copy it again, or ask for a new one")


def _cannot_reach(invitation: Invitation, error: UnreachableError, advice: str) -> GolfError:
    return GolfError(f"cannot reach {server_name(invitation.server)} ({error}); {advice}")
