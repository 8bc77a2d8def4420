"""Every machine's messages in one game, shared between the game's thread and the network's."""

import hmac
import threading
import time
from collections.abc import Callable
from hashlib import sha256
from typing import TypeVar

from golfcli.game.deal import digest
from golfcli.game.errors import GolfError
from golfcli.game.rules import MOST_PLAYERS
from golfcli.online.encryption import is_signed, sign
from golfcli.online.journal import Journal
from golfcli.online.messages import (
    HOST,
    Done,
    Event,
    Hello,
    Join,
    MeetingError,
    Message,
    Moved,
    Post,
    SealedShare,
    Share,
    Stop,
    encode,
)

_Kind = TypeVar("_Kind", bound=Message)

# An honest machine soon has to wait for this one, so it is never more than a few messages ahead.
MOST_UNREAD = 200
SECONDS_BETWEEN_CHECKS = 0.1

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
        self.journal, self.header, self.me = journal, journal.header, journal.header.machine
        self.posts: list[list[Post]] = [[] for _ in range(MOST_PLAYERS)]
        for post in journal.posts:
            post.number = len(self.posts[post.machine])  # version 1 had no numbers
            self.posts[post.machine].append(post)
        self.on_send: Callable[[], None] = lambda: None
        self.while_waiting: Callable[[int | None, float], None] = lambda machine, seconds: None
        self.stopped_by = next((p.machine for p in journal.posts if type(p.message) is Stop), None)
        self.journaled_moves = sum(isinstance(post.message, Moved) for post in journal.posts)
        self.in_step: set[int] = set()
        """The machines that have compared their journal with this one, and sent what it lacked."""
        self._journaled = [len(posts) for posts in self.posts]
        self._given_back = 0
        self._read = [0] * MOST_PLAYERS
        self._error: Exception | None = None
        self._changed = threading.Condition()

    def first(self, machine: int, *kinds: type[_Kind]) -> _Kind | None:
        """Return a machine's first message of these kinds, whether or not the game has read it."""
        messages = (post.message for post in self.posts[machine])
        return next((message for message in messages if isinstance(message, kinds)), None)

    def has_unread_move(self) -> bool:
        """Return whether this machine has made a move that the game has yet to come to."""
        return any(type(it.message) is Moved for it in self.posts[self.me][self._read[self.me] :])

    def peek(self, machine: int) -> Message | None:
        """Return the machine's next unread message, if it has arrived."""
        posts, at = self.posts[machine], self._read[machine]
        return posts[at].message if at < len(posts) else None

    def send(self, message: Message) -> None:
        """Send a message to everyone, unless the journal shows that it was sent before."""
        with self._changed:
            earlier = self.peek(self.me)
            if isinstance(earlier, Stop):
                raise self._error or StoppedError
            if earlier is None:
                self._append_own(message)
            elif earlier != message:
                raise GolfError(
                    f"{self.journal.path}: this journal does not match its game; start a new game"
                )
            self._read[self.me] += 1
        self.on_send()

    def receive(self, machine: int, *kinds: type[_Kind]) -> _Kind:
        """Wait for the machine's next message, which must be of one of these kinds."""
        self.wait_for(machine, lambda: self.peek(machine))
        message = self.peek(machine)
        if message is None or isinstance(message, Stop):
            raise self._error or StoppedError
        if isinstance(message, kinds):
            self._read[machine] += 1
            return message
        if isinstance(message, Share | SealedShare):
            raise FaultError(machine, UNSHOWN_CARD)
        raise FaultError(machine, f"sent a '{message.type}' message out of turn")

    def wait_for(self, machine: int | None, ready: Callable[[], object]) -> None:
        """Wait until something is ready or the game is stopped. An error of the network ends it."""
        started = time.monotonic()
        while not self.wait_until(
            lambda: ready() or self.stopped_by is not None or self._error, SECONDS_BETWEEN_CHECKS
        ):
            self.while_waiting(machine, time.monotonic() - started)
        if self._error and not ready():
            raise self._error

    def wait_until(self, condition: Callable[[], object], seconds: float) -> bool:
        with self._changed:
            return bool(self._changed.wait_for(condition, seconds))

    def raise_if_stopped(self) -> None:
        if self.stopped_by is not None:
            raise self._error or StoppedError

    def hello(self, token: bytes) -> Hello:
        """Return this machine's introduction, for the connection with this token."""
        header, have = self.header, [len(posts) for posts in self.posts]
        identity, proof = sign(header.secret, token + bytes([self.me]))
        return Hello(
            machine=self.me,
            identity=identity,
            proof=proof,
            game=header.game,
            commitment=digest(header.seed),
            have=have,
            hashes=[self._hash(machine, count) for machine, count in enumerate(have)],
        )

    def recognise(self, machine: int, hello: Hello, token: bytes) -> None:
        """Raise `MeetingError` unless this is the machine that took the seat, or it is free."""
        header = self.header
        is_taken = bool(self.posts[machine]) or header.game > 1
        known = header.identities.get(machine, hello.identity) if is_taken else hello.identity
        join = self.first(machine, Join) if hello.game == header.game else None
        if (
            (hello.machine, hello.identity) != (machine, known)
            or not is_signed(known, hello.proof, token + bytes([machine]))
            or (join and join.commitment != hello.commitment)
        ):
            raise MeetingError("stranger")
        if header.identities.get(machine) != known:
            with self._changed:
                header.identities[machine] = known
                self.journal.write()

    def compare(self, hello: Hello) -> None:
        """Raise `MeetingError` unless the two journals agree as far as both of them go."""
        ahead = hello.game - self.header.game
        if ahead == 0:
            held = enumerate(zip(hello.have, hello.hashes, strict=True))
            agree = all(
                count > len(self.posts[machine]) or self._hash(machine, count) == theirs
                for machine, (count, theirs) in held
            )
        elif ahead == 1:
            agree = self.first(self.me, Done) is not None
        else:
            agree = ahead == -1 and not self.posts[hello.machine]
        if not agree:
            raise MeetingError("differs")

    def add(self, post: Post) -> Event | None:
        """Take in a message from the network, and return what people should be told of it."""
        machine, message = post.machine, post.message
        if machine == self.me and post.seal != self._seal(post.number, message):
            if isinstance(message, Share | SealedShare):
                return None  # this machine works those out again
            raise MeetingError("behind")
        with self._changed:
            held, was_stopped = self.posts[machine], self.stopped_by is not None
            if post.number != len(held):
                if [it.message for it in held[post.number : post.number + 1]] != [message]:
                    raise MeetingError("differs")
                return None
            self._given_back += machine == self.me
            unread = len(held) - max(self._read[machine], self._journaled[machine])
            if unread >= MOST_UNREAD * (1 + self._given_back):
                raise FaultError(machine, "sent far more messages than the game calls for")
            self._append(post)
        if machine == self.me:
            return "caught up" if isinstance(message, Moved) else None
        if isinstance(message, Stop):
            self.stop()  # at once, because the game's thread may be waiting for a person
            return None if was_stopped else "stopped"
        return "joined" if post.number == 0 and machine != HOST else None

    def mark_in_step(self, machine: int) -> None:
        with self._changed:
            self.in_step.add(machine)
            self._changed.notify_all()

    def hear_done(self, machine: int) -> None:
        """Note that a machine has finished, since it has gone on to the next game."""
        if not self.first(machine, Done):
            self.add(Post(machine=machine, number=len(self.posts[machine]), message=Done()))

    def stop(self) -> None:
        """End the game for good, and reveal this machine's seed."""
        with self._changed:
            if self.first(self.me, Stop) is None:
                self._append_own(Stop(seed=self.header.seed))
        self.on_send()

    def fail(self, error: Exception) -> None:
        """Have the game's thread raise this error when it next has to wait."""
        with self._changed:
            self._error = self._error or error
            self._changed.notify_all()

    def _hash(self, machine: int, count: int) -> str:
        return sha256(
            b"".join(encode(it.message) for it in self.posts[machine][:count])
        ).hexdigest()

    def _seal(self, number: int, message: Message) -> str:
        key = self.header.seed.encode()
        return hmac.digest(key, b"%d %s" % (number, encode(message)), "sha256").hex()

    def _append_own(self, message: Message) -> None:
        number = len(self.posts[self.me])
        seal = self._seal(number, message)
        self._append(Post(machine=self.me, number=number, message=message, seal=seal))

    def _append(self, post: Post) -> None:
        self.journal.append(post)
        self.posts[post.machine].append(post)
        if isinstance(post.message, Stop) and self.stopped_by is None:
            self.stopped_by = post.machine
        self._changed.notify_all()
