"""Running golfcli on a real pseudo-terminal."""

import os
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

import pexpect


@contextmanager
def terminal_running(python_args, columns=80, *, newcomer=False, **variables):
    settings = Path(os.environ["GOLFCLI_HOME"], "settings.yaml")
    if not (newcomer or settings.exists()):  # or the first game would ask for a name
        settings.parent.mkdir(exist_ok=True)
        settings.write_text('name: ""\n')
    ignored = ("LC_", "COLUMNS", "LINES")
    env = {key: value for key, value in os.environ.items() if not key.startswith(ignored)}
    terminal = pexpect.spawn(
        sys.executable,
        [str(arg) for arg in python_args],
        env=env | {"TERM": "xterm", "LANG": "C.UTF-8", **variables},
        encoding="utf-8",
        timeout=30,
        dimensions=(24, columns),
        preexec_fn=_heed_ctrl_c,
    )
    terminal.delaybeforesend = None
    try:
        yield terminal
    finally:
        terminal.close(force=True)


def _heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a test run in the background ignores it


def screen(terminal, *lines):
    """Type each line at its prompt, and return what is shown up to the next prompt or the end."""
    for line in lines:
        terminal.sendline(line.strip())
        terminal.expect_exact(["> ", pexpect.EOF])
    if not lines:
        terminal.expect_exact("> ")
    return terminal.before


def exit_code(terminal):
    terminal.expect(pexpect.EOF)
    return terminal.wait()
