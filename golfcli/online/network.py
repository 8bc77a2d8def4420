"""Keeps the host connected to each guest, and carries the transcript's messages between them."""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Coroutine
from typing import Any, Self, TypeAlias

from pydantic import ValidationError
from twisted.internet import defer, task

from golfcli.files.problems import first_problem
from golfcli.online import wormholes
from golfcli.online.invitation import Invitation
from golfcli.online.messages import (
    FRAME,
    HOST,
    LARGEST_FRAME,
    Done,
    Event,
    Frame,
    Hello,
    MeetingError,
    Post,
    Presence,
    Said,
    Signal,
    Table,
    encode,
)
from golfcli.online.transcript import FaultError, Transcript
from golfcli.online.wormholes import Channel, reactor

Notify: TypeAlias = Callable[[Event, int, str], None]
"""Is told, in the network's thread, what has happened, to which machine, and any text."""

PING_SECONDS = 3
SILENCE_SECONDS = 15
FIRST_JOIN_SECONDS = 30
RETRY_SECONDS = 0.5
LONGEST_RETRY_SECONDS = 15
SECONDS_AFTER_REFUSAL = 60
LONGEST_PATIENCE = 300  # less than a server keeps a crowded mailbox that nobody tries
MOST_SIGNALS_A_SECOND = 50
MOST_REMARKS_IN_TEN_SECONDS = 5

_ENDING_A_GUESTS_WAIT = ("older", "newer", "taken", "stranger", "differs", "behind")


class NoRematchError(Exception):
    """Someone has left for good between two games."""


class _Rate:
    """Allows a number of things in any span of so many seconds."""

    def __init__(self, most: int, seconds: float) -> None:
        self._times: deque[float] = deque([-seconds], maxlen=most)
        self._seconds = seconds

    def allows(self) -> bool:
        now, times = time.monotonic(), self._times
        if len(times) == times.maxlen and now - times[0] < self._seconds:
            return False
        times.append(now)
        return True


class _Link:
    """A channel to one machine."""

    hello: Hello

    def __init__(self, channel: Channel, machine: int) -> None:
        self.channel, self.machine = channel, machine
        self.have: list[int] = []
        """How many of each machine's messages it has. It is empty if it is in another game."""
        self._signals = _Rate(MOST_SIGNALS_A_SECOND, 1)

    def send(self, frame: Frame) -> None:
        self.channel.send(encode(frame))

    async def receive(self) -> Frame | None:
        if (data := await self.channel.receive(SILENCE_SECONDS)) is None:
            return None
        if len(data) > LARGEST_FRAME:
            raise FaultError(self.machine, "sent a message that is over the size limit")
        try:
            frame = FRAME.validate_json(data)
        except ValidationError as error:
            problem = str(first_problem(error))[:200]
            raise FaultError(self.machine, f"sent an invalid message ({problem})") from None
        if not (isinstance(frame, Post | Said) or self._signals.allows()):  # those have own limits
            raise FaultError(self.machine, "sent messages too fast")
        return frame


class Network:
    """This machine's connections, for as many games as are played. Use it in a `with` block.

    The host always waits at each invitation, so that a guest who was cut off can come back at once.
    """

    def __init__(self, transcript: Transcript, notify: Notify) -> None:
        self.has_server = False
        self.parting = Signal(type="bye")
        self._transcript, self._me, self._notify = transcript, transcript.me, notify
        self._links: dict[int, _Link] = {}
        self._meetings: list[defer.Deferred[None]] = []
        self._serving: list[defer.Deferred[None]] = []
        self._pings = task.LoopingCall(self._broadcast, Signal(type="ping"))
        self._own_remarks = _Rate(MOST_REMARKS_IN_TEN_SECONDS, 10)
        # A slow connection can bunch up what was sent slowly enough.
        self._remarks = defaultdict[int, _Rate](lambda: _Rate(2 * MOST_REMARKS_IN_TEN_SECONDS, 10))
        self._error: Exception | None = None
        self._closed = False

    def __enter__(self) -> Self:
        self.begin(self._transcript)
        wormholes.in_network_thread(self._start)
        return self

    def __exit__(self, *_: object) -> None:
        wormholes.in_network_thread(self._close)

    def begin(self, transcript: Transcript) -> None:
        """Go on to another game, over the same connections."""
        transcript.on_send = lambda: reactor.callFromThread(self._send_news)
        wormholes.in_network_thread(lambda: self._change_to(transcript))

    def say(self, text: str) -> str | None:
        """Send a line to the other people, or return why it was not sent."""
        if not self._links:
            return "Nobody is connected to hear that."
        if not self._own_remarks.allows():
            return "That was not sent. Wait a few seconds before you say more."
        reactor.callFromThread(self._broadcast, Said(machine=self._me, text=text))
        return None

    def _start(self) -> None:
        self._pings.start(PING_SECONDS)
        invitations = map(Invitation.parse, self._transcript.header.invitations)
        self._meetings = [self._spawn(self._keep_meeting(each)) for each in invitations]
        reactor.callLater(FIRST_JOIN_SECONDS, self._give_up_if_new)

    def _close(self) -> defer.Deferred[Any]:
        self._closed = True
        self._pings.stop()
        self._send_news()
        self._broadcast(self.parting)  # the others hang up when they have read it
        ended = defer.DeferredList([*self._meetings, *self._serving])
        for meeting in self._meetings if self._me == HOST or not self._links else ():
            meeting.cancel()
        return ended.addTimeout(wormholes.CLOSING_SECONDS, reactor).addErrback(lambda _: None)

    def _change_to(self, transcript: Transcript) -> None:
        transcript.journal.write()  # only now can nothing more be added to the last game's
        self._transcript = transcript
        if self._error:
            transcript.fail(self._error)
        for link in list(self._links.values()):
            link.send(transcript.hello(link.channel.token))
            try:
                self._compare(link)
            except MeetingError as error:
                self._turn_away(link, error)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> defer.Deferred[None]:
        async def run() -> None:
            try:
                await work
            except Exception as error:
                self._fail(error)

        return defer.ensureDeferred(run())

    def _fail(self, error: Exception) -> None:
        """Stop meeting, and have the game's thread raise this error."""
        self._error = self._error or error
        self._transcript.fail(error)

    def _is_new(self) -> bool:
        """Return whether the host has yet to invite, or a guest has yet to join."""
        return self._transcript.header.game == 1 and not self._transcript.posts[HOST]

    def _give_up_if_new(self) -> None:
        if self._is_new():
            self._fail(MeetingError("nobody"))

    async def _keep_meeting(self, invitation: Invitation) -> None:
        is_host = self._me == HOST
        machine = invitation.machine if is_host else HOST
        route = self._transcript.header.route() if is_host else None
        pause, trouble = RETRY_SECONDS, None
        while not (self._closed or self._error):
            started, patience = reactor.seconds(), min(10 * pause, LONGEST_PATIENCE)
            try:
                channel = await wormholes.meet(invitation, route, patience, self._welcomed)
            except MeetingError as error:
                pause = 2 * pause if error.trouble == trouble else RETRY_SECONDS
                pause = min(pause, LONGEST_PATIENCE)
                if error.trouble != "nobody":
                    self._report(error, machine)
                trouble = error.trouble
            else:
                pause, trouble = RETRY_SECONDS, None
                self._serving.append(self._spawn(self._serve(_Link(channel, machine))))
                if is_host:
                    continue
                await self._serving.pop()
            wait = min(pause, LONGEST_RETRY_SECONDS) - (reactor.seconds() - started)
            if not self._closed:
                wait = SECONDS_AFTER_REFUSAL if trouble == "refused" else max(wait, 0)
                await task.deferLater(reactor, wait)

    def _welcomed(self, message: str) -> None:
        self.has_server = True
        self._notify("welcome", HOST, message)

    def _report(self, error: MeetingError, machine: int) -> None:
        if self._is_new() or (self._me != HOST and error.trouble in _ENDING_A_GUESTS_WAIT):
            self._fail(error)
        elif not self._closed:
            self._notify(error.trouble, machine, error.detail)

    async def _serve(self, link: _Link) -> None:
        """Pass messages both ways until the link ends."""
        greeted_in = self._transcript
        link.send(greeted_in.hello(link.channel.token))
        ending: Event | None = "dropped"
        try:
            frame = await link.receive()
            if self._transcript is not greeted_in:  # a rematch has begun meanwhile
                link.send(self._transcript.hello(link.channel.token))
            if isinstance(frame, Hello):
                self._admit(link, frame)
            while self._links.get(link.machine) is link and (frame := await link.receive()):
                if frame.type in ("bye", "end"):
                    ending = None if frame.type == "end" and self._ends_the_evening() else "left"
                    break
                self._handle(link, frame)
        except MeetingError as error:
            self._turn_away(link, error)
        except FaultError as fault:
            if self._links.get(link.machine) is link:  # or it may have been anyone
                self._transcript.fail(fault)
                self._transcript.stop()
                self._send_news()
        self._drop(link, ending)

    def _admit(self, link: _Link, hello: Hello) -> None:
        self._transcript.recognise(link.machine, hello, link.channel.token)
        link.hello = hello
        self._compare(link)
        if old := self._links.get(link.machine):
            self._drop(old, "dropped")
        self._links[link.machine] = link
        if self._transcript.posts[link.machine]:
            self._announce("returned", link.machine)

    def _compare(self, link: _Link) -> None:
        """Check the other machine's journal against this one, and send all that it lacks."""
        transcript, hello = self._transcript, link.hello
        link.have = []
        transcript.compare(hello)
        if hello.game == transcript.header.game:
            link.have = list(hello.have)
            self._send_to(link)
            link.send(Signal(type="in step"))
        elif hello.game > transcript.header.game:
            transcript.hear_done(link.machine)
            self._notify("again", link.machine, "")

    def _turn_away(self, link: _Link, error: MeetingError) -> None:
        link.send(Signal(type="taken" if error.trouble == "stranger" else "differs"))
        self._report(error, link.machine)
        self._drop(link, None)

    def _drop(self, link: _Link, ending: Event | None) -> None:
        if self._links.get(link.machine) is link:
            del self._links[link.machine]
            if ending and not self._closed:
                self._announce(ending, link.machine)
        link.channel.close()

    def _ends_the_evening(self) -> bool:
        """Heed a machine's leaving for good, if this is between two games."""
        transcript = self._transcript
        awaits_rematch = transcript.header.game > 1 and not transcript.first(HOST, Table)
        if is_between := bool(awaits_rematch or transcript.first(self._me, Done)):
            self._fail(NoRematchError())
        return is_between

    def _handle(self, link: _Link, frame: Frame) -> None:
        from_host = link.machine == HOST
        if isinstance(frame, Post):
            if link.have:  # or it is left over from the game before
                self._take(link, frame)
        elif isinstance(frame, Said) and (from_host or frame.machine == link.machine):
            if self._remarks[frame.machine].allows():
                self._notify("said", frame.machine, frame.text)
                self._broadcast(frame, but=link.machine)
        elif isinstance(frame, Presence) and from_host:
            self._notify("returned" if frame.connected else "dropped", frame.machine, "")
        elif isinstance(frame, Hello) and frame.machine == link.machine:
            link.hello = frame
            self._compare(link)
        elif frame.type == "in step":
            self._transcript.mark_in_step(link.machine)
        elif frame.type in ("taken", "differs"):
            raise MeetingError(frame.type)
        elif frame.type != "ping":
            raise FaultError(link.machine, f"sent a '{frame.type}' message out of turn")

    def _take(self, link: _Link, post: Post) -> None:
        if post.machine == self._me:
            is_theirs = post.number < link.hello.have[self._me]  # they give back what was lost here
        else:
            is_theirs = link.machine in (HOST, post.machine)
        if not is_theirs:
            raise FaultError(link.machine, "sent a message in another machine's name")
        link.have[post.machine] = max(link.have[post.machine], post.number + 1)
        if event := self._transcript.add(post):
            self._notify(event, post.machine, "")
        for other in list(self._links.values()):
            if other.have and other.hello.have[post.machine] == post.number + 1:
                try:  # only now has this machine enough to compare
                    self._transcript.compare(other.hello)
                except MeetingError as error:
                    self._turn_away(other, error)
        self._send_news()

    def _send_news(self) -> None:
        for link in self._links.values():
            if link.have:
                self._send_to(link)

    def _send_to(self, link: _Link) -> None:
        """Send the messages that a machine lacks, its own first. Only the host passes any on."""
        others = range(len(link.have)) if self._me == HOST else [self._me]
        for machine in (link.machine, *others):
            for post in self._transcript.posts[machine][link.have[machine] :]:
                link.send(post)
                link.have[machine] += 1

    def _broadcast(self, frame: Frame, but: int | None = None) -> None:
        for link in self._links.values():
            if link.machine != but:
                link.send(frame)

    def _announce(self, event: Event, machine: int) -> None:
        self._notify(event, machine, "")
        self._broadcast(Presence(machine=machine, connected=event == "returned"), but=machine)
