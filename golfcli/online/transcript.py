"""Every machine's messages so far, shared between the game's thread and the network's."""

import threading
from collections.abc import Callable
from typing import TypeVar

from golfcli.game.errors import GolfError
from golfcli.game.rules import MOST_PLAYERS
from golfcli.online.journal import Journal
from golfcli.online.messages import Message, Moved, Post, SealedShare, Share, Stop

_Kind = TypeVar("_Kind", bound=Message)

# An honest machine soon has to wait for this one, so it is never more than a few messages ahead.
MOST_UNREAD = 200
SECONDS_BEFORE_NOTICE = 1.0
SECONDS_BETWEEN_CHECKS = 0.2

UNSHOWN_CARD = "asked to open a card that the rules do not show, which was refused"


class FaultError(Exception):
    """The game cannot go on. `machine` is the one at fault, or `None` if that is not known yet."""

    def __init__(self, machine: int | None, what: str, seat: int | None = None) -> None:
        super().__init__(what)
        self.machine, self.what, self.seat = machine, what, seat


class StoppedError(Exception):
    """A machine has sent `Stop`."""


class Transcript:
    """Gives the game each machine's messages in order, first from the journal and then live."""

    def __init__(self, journal: Journal) -> None:
        self.me = journal.header.machine
        self.journal = journal
        self.messages: list[list[Message]] = [[] for _ in range(MOST_PLAYERS)]
        for post in journal.posts:
            self.messages[post.machine].append(post.message)
        self.on_send: Callable[[], None] = lambda: None
        self.on_wait: Callable[[int], None] = lambda machine: None
        self.while_waiting: Callable[[], None] = lambda: None
        self.stopped_by = next((p.machine for p in journal.posts if type(p.message) is Stop), None)
        self.journaled_moves = sum(isinstance(post.message, Moved) for post in journal.posts)
        self._journaled = self.counts()
        self._read = [0] * MOST_PLAYERS
        self._error: Exception | None = None
        self._changed = threading.Condition()

    def counts(self) -> list[int]:
        return [len(messages) for messages in self.messages]

    def first(self, machine: int, kind: type[_Kind]) -> _Kind | None:
        """Return a machine's first message of this kind, whether or not the game has read it."""
        return next((sent for sent in self.messages[machine] if isinstance(sent, kind)), None)

    def peek(self, machine: int) -> Message | None:
        """Return the machine's next unread message, if it has arrived."""
        messages, at = self.messages[machine], self._read[machine]
        return messages[at] if at < len(messages) else None

    def send(self, message: Message) -> None:
        """Send a message to everyone, unless the journal shows that it was sent before."""
        with self._changed:
            earlier = self.peek(self.me)
            if isinstance(earlier, Stop):
                raise self._error or StoppedError
            if earlier is None:
                self._append(self.me, message)
            elif earlier != message:
                raise GolfError(
                    f"{self.journal.path}: this journal does not match its game; start a new game"
                )
            self._read[self.me] += 1
        self.on_send()

    def receive(self, machine: int, *kinds: type[_Kind]) -> _Kind:
        """Wait for the machine's next message, which must be of one of these kinds."""

        def ready() -> bool:
            return bool(self.peek(machine) or self._error) or self.stopped_by is not None

        if not self.wait_until(ready, SECONDS_BEFORE_NOTICE):
            self.on_wait(machine)
            while not self.wait_until(ready, SECONDS_BETWEEN_CHECKS):
                self.while_waiting()
        message = self.peek(machine)
        if message is None or isinstance(message, Stop):
            raise self._error or StoppedError
        if isinstance(message, kinds):
            self._read[machine] += 1
            return message
        if isinstance(message, Share | SealedShare):
            raise FaultError(machine, UNSHOWN_CARD)
        raise FaultError(machine, f"sent a '{message.type}' message out of turn")

    def raise_if_stopped(self) -> None:
        if self.stopped_by is not None:
            raise self._error or StoppedError

    def wait_until(self, condition: Callable[[], bool], seconds: float | None = None) -> bool:
        with self._changed:
            return self._changed.wait_for(condition, seconds)

    def add(self, post: Post) -> None:
        """Take in a message from the network."""
        machine = post.machine
        with self._changed:
            caught_up_to = max(self._read[machine], self._journaled[machine])
            if len(self.messages[machine]) - caught_up_to >= MOST_UNREAD:
                raise FaultError(machine, "sent far more messages than the game calls for")
            self._append(machine, post.message)
        if isinstance(post.message, Stop):
            self.stop()  # at once, because the game's thread may be waiting for a person

    def stop(self) -> None:
        """End the game for good, and reveal this machine's seed."""
        with self._changed:
            if self.first(self.me, Stop) is None:
                self._append(self.me, Stop(seed=self.journal.header.seed))
        self.on_send()

    def fail(self, error: Exception) -> None:
        """Have the game's thread raise this error when it next has to wait."""
        with self._changed:
            self._error = self._error or error
            self._changed.notify_all()

    def _append(self, machine: int, message: Message) -> None:
        self.journal.append(Post(machine=machine, message=message))
        self.messages[machine].append(message)
        if isinstance(message, Stop) and self.stopped_by is None:
            self.stopped_by = machine
        self._changed.notify_all()
