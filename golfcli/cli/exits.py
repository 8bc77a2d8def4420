"""The exit codes that scripts rely on, and the code for each kind of failure."""

import errno
import io
import os
import shutil
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

OK = 0
CHECK_FAILED = 1
BAD_INPUT = 2
UNDECIDED = 3
BOT_FAULT = 4
BUG = 70
INTERRUPTED = 130
STDOUT_CLOSED = 141


@contextmanager
def exit_codes() -> Iterator[None]:
    """Exit with the right code for an exception. Click would exit 1 for all of them."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except click.exceptions.Exit:
        raise
    except click.ClickException as error:
        error.show(shown := io.StringIO())
        _print_error(shown.getvalue().removesuffix("\n"))
        sys.exit(error.exit_code)
    except (KeyboardInterrupt, click.Abort):
        sys.exit(INTERRUPTED)
    except Exception as error:
        sys.exit(_report(error))


@contextmanager
def warnings_as_messages() -> Iterator[None]:
    """Print a warning about the user's rules once, as a plain message."""
    from golfcli.game.errors import RulesWarning

    show_usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any) -> None:
        if category is RulesWarning:
            complain(f"warning: {message}")
        else:
            show_usual(message, category, *place)

    with warnings.catch_warnings(action="default", category=RulesWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def complain(message: str) -> None:
    """Print an error or a warning on standard error."""
    from golfcli.game.text import printable

    lines = map(printable, message.split("\n"))
    _print_error("golfcli: " + "\n".join(lines))


def echo_err(line: str) -> None:
    click.echo(line, err=True)


def stderr_is_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def _print_error(text: str) -> None:
    """Print on standard error, wrapped if that is a terminal. A script gets whole lines."""
    if stderr_is_terminal():
        from golfcli.display.layout import wrapped_message

        text = wrapped_message(text, shutil.get_terminal_size().columns)
    echo_err(text)


def _is_closed_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None  # with a file name, it is the name that is invalid
    return isinstance(error, BrokenPipeError)


def _report(error: Exception) -> int:
    """Print what went wrong, and return the exit code."""
    from golfcli.game.errors import GolfError

    if _is_closed_pipe(error):
        _abandon_stdout()
        return STDOUT_CLOSED
    if isinstance(error, GolfError):
        complain(str(error))
        return error.exit_code
    if isinstance(error, OSError):
        complain(f"{error.filename or 'input or output failed'}: {error.strerror or error}")
        _abandon_stdout()
        return BAD_INPUT
    complain(f"this is a bug in golfcli, please report it: {type(error).__name__}: {error}")
    if os.environ.get("GOLFCLI_DEBUG"):
        import traceback

        traceback.print_exception(error)
    else:
        complain("run it again with GOLFCLI_DEBUG=1 for the details")
    return BUG


def _abandon_stdout() -> None:
    """Discard further output, or Python would fail again when it flushes stdout at exit."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())
