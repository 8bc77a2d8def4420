"""A child process that exchanges lines with us under a deadline, and ends when we do."""

import io
import os
import select
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import IO, cast

from golfcli.bots.base import BotFaultError
from golfcli.bots.protocol.wire import LONGEST_LINE

_READ_SIZE = 64 * 1024
_USUAL_ANSWER_SIZE = 256
_STDERR_KEPT = 4096
_STDERR_LINES = 40  # enough for a traceback
_EXIT_CHECK_SECONDS = 0.2
_GRACE_SECONDS = 1.0
_MARGIN_SECONDS = 0.25  # on a busy machine, a child waits for a core before it can read or answer

# The guard leads the child's process group. Its input closes when we die, however we die, and it
# then kills that group, and the child's own if it has made one (as `timeout` does).
_GUARD = 'read child; read never; [ "$child" ] && kill -s KILL -- "-$child"; kill -s KILL 0'


class Child:
    """A running command. Creating one raises `OSError` if the command cannot be run."""

    def __init__(self, command: Sequence[str], on_stderr: Callable[[bytes], None] | None) -> None:
        self._unsent = bytearray()
        self._unread = bytearray()
        self._stderr = b""
        self._on_stderr = on_stderr
        with ExitStack() as cleanup:
            self._guard = _start_guard()
            cleanup.enter_context(self._guard)
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                process_group=self._guard.pid,
            )
            cleanup.pop_all()
        _pipe(self._guard.stdin).write(b"%d\n" % self._process.pid)
        self._input, self._output = _pipe(self._process.stdin), _pipe(self._process.stdout)
        os.set_blocking(self._input.fileno(), False)
        self._readable = select.poll()
        self._readable.register(self._output, select.POLLIN)
        self._drain = threading.Thread(target=self._drain_stderr, daemon=True)
        self._drain.start()

    def send(self, line: bytes) -> None:
        """Write a line without waiting. What does not fit is written by the next `receive`."""
        self._unsent += line + b"\n"
        self._write_some()

    def receive(self, seconds: float) -> bytes:
        """Return the next line that is not blank, or raise `BotFaultError`."""
        deadline = time.monotonic() + seconds + _MARGIN_SECONDS
        wait = min(seconds, _EXIT_CHECK_SECONDS)
        if not self._unread and not self._unsent and self._readable.poll(wait * 1000):
            # Nearly every answer arrives whole and alone, and so needs no buffering.
            received = os.read(self._output.fileno(), _USUAL_ANSWER_SIZE)
            first, newline, rest = received.partition(b"\n")
            if newline and not rest and (first := first.strip()):
                return first
            self._unread += received
        expired = False
        while (line := self._take_line()) is None:
            if expired:
                late = f"it gave no whole answer within {seconds:g} s"
                raise BotFaultError("timeout", f"{late}; answer sooner, and flush each answer")
            # One last look after the deadline: if we were held up, that is not the child's fault.
            left = deadline - time.monotonic()
            expired = left <= 0
            self._exchange(min(max(left, 0), _EXIT_CHECK_SECONDS))
        return line

    def finish(self, seconds: float) -> int | None:
        """Close the child's input and wait for its exit code, which is `None` if it stays."""
        self._write_some()
        self._input.close()
        return self.exit_code(seconds)

    def kill(self) -> None:
        """End the child, and every process that it started in its process group."""
        _kill_group(self._process.pid)  # a group that it made may outlast it
        self._process.kill()
        _kill_group(self._guard.pid)
        self._process.wait()
        self._guard.wait()
        for pipe in (self._input, self._output, _pipe(self._guard.stdin)):
            pipe.close()
        self._drain.join(_GRACE_SECONDS)

    def stderr_tail(self) -> list[str]:
        """Return the last lines of standard error, which are complete once the child is killed."""
        lines = self._stderr.decode(errors="replace").splitlines()
        return [line for line in lines if line.strip()][-_STDERR_LINES:]

    def _take_line(self) -> bytes | None:
        if not self._unread:
            return None
        self._unread = unread = self._unread.lstrip()
        end = unread.find(b"\n")
        line = (unread if end < 0 else unread[:end]).removesuffix(b"\r")
        if len(line) > LONGEST_LINE:
            raise BotFaultError("malformed", "it wrote a line of more than 1 MiB")
        if end < 0:
            return None
        del unread[: end + 1]
        return bytes(line)

    def _exchange(self, seconds: float) -> None:
        """Wait until either pipe is ready, and move what can be moved."""
        pipes = self._readable
        if self._unsent:
            pipes = select.poll()
            pipes.register(self._output, select.POLLIN)
            pipes.register(self._input, select.POLLOUT)
        ready = dict(pipes.poll(seconds * 1000))
        self._write_some()
        if self._output.fileno() in ready:
            received = self._output.read(_READ_SIZE)
            if not received:
                raise self.crash()
            self._unread += received
        elif self._process.poll() is not None and not pipes.poll(0):
            raise self.crash()  # a grandchild still holds the pipe open

    def _write_some(self) -> None:
        if self._unsent:
            try:
                del self._unsent[: self._input.write(self._unsent) or 0]
            except BrokenPipeError:  # what it wrote before it went says what kind of fault this is
                self._unsent.clear()

    def crash(self) -> BotFaultError:
        """Return the fault of a child that has exited or closed its output."""
        code = self.exit_code(_EXIT_CHECK_SECONDS)
        how = "closed its standard output"
        if code is not None:
            how = f"was ended by signal {-code}" if code < 0 else f"exited with code {code}"
        return BotFaultError("crash", f"it {how}", f"it {how}; golfcli bot check shows its output")

    def exit_code(self, seconds: float) -> int | None:
        """Wait this long for the child to exit, and return its code if it does."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self._process.returncode

    def _drain_stderr(self) -> None:
        with io.BufferedReader(cast(io.FileIO, self._process.stderr)) as stream:
            read = stream.readline if self._on_stderr else stream.read1  # whole lines are shown
            while written := read(_READ_SIZE):
                self._stderr = (self._stderr + written)[-_STDERR_KEPT:]
                if self._on_stderr:
                    self._on_stderr(written)


def _start_guard() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        ["/bin/sh", "-c", _GUARD],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        process_group=0,
    )


def _kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
        os.killpg(leader, signal.SIGKILL)


def _pipe(stream: IO[bytes] | None) -> IO[bytes]:
    assert stream is not None
    return stream
