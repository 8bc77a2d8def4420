"""Loads and runs a bot written in Python: a function of the view, or a `Bot`."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from types import ModuleType
from typing import TypeAlias, cast

from golfcli.bots.base import Bot, BotFaultError, BotStartError
from golfcli.game.errors import GolfError
from golfcli.game.hole import View
from golfcli.game.moves import Move, as_move
from golfcli.game.text import quoted

PythonBot: TypeAlias = Bot | type[Bot] | Callable[[View], Move | str]

_OUR_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
_STANDARD_LIBRARY = os.path.dirname(os.__file__)


class _FunctionBot(Bot):
    def __init__(self, function: Callable[[View], Move | str]) -> None:
        self._function = function
        self.features = getattr(function, "features", ())

    def choose(self, view: View) -> Move:
        return cast(Move, self._function(view))  # every game loop takes text too


def as_bot(written: PythonBot) -> Bot:
    """Return a `Bot` for a function, a `Bot` class or an instance of one."""
    if isinstance(written, Bot):
        return written
    if isinstance(written, type):
        if issubclass(written, Bot):
            with authors_code():
                return written()
    elif callable(written):
        return _FunctionBot(written)
    raise BotStartError(
        "crash",
        f"{quoted(repr(written))} is not a bot; give a function of the view, or a golfcli.Bot",
    )


def checked_move(chosen: object, view: View) -> Move:
    """Return the move that a bot chose, perhaps as text, or raise `TypeError` if it is none."""
    try:
        move = as_move(chosen)
    except GolfError:
        raise TypeError(f"the bot chose {chosen!r}; return one of view.legal") from None
    # An equal move may hold NumPy's integers, which JSON cannot carry.
    return view.legal[view.legal.index(move)] if move in view.legal else move


def import_bot(target: str) -> PythonBot:
    """Import `module:object` or `path/file.py:object`, starting from the current folder."""
    source, _, attribute = target.rpartition(":")
    with authors_code():
        module = _import_file(source) if source.endswith(".py") else _import_module(source)
    if not hasattr(module, attribute):
        where = getattr(module, "__file__", None) or source
        raise BotStartError("crash", f"{where} has no {quoted(attribute)}; check the name")
    written: PythonBot = getattr(module, attribute)
    return written


def _import_file(path: str) -> ModuleType:
    """Import exactly this file, and never another module of the same name."""
    file = os.path.abspath(os.path.expanduser(path))
    if not os.path.isfile(file):
        raise BotStartError("crash", f"there is no file {quoted(path, 200)}; check the path")
    _add_to_path(os.path.dirname(file))
    return _load(os.path.basename(file).removesuffix(".py").replace(".", "_"), file)


def _import_module(name: str) -> ModuleType:
    """Import a module from the current folder if it is there, or else an installed one."""
    folder = os.getcwd()
    _add_to_path(folder)
    package, dot, rest = name.partition(".")
    local = PathFinder.find_spec(package, [folder])
    if local and local.origin:
        package = _load(package, local.origin).__name__
    try:
        return import_module(package + dot + rest)
    except ModuleNotFoundError as error:
        if not f"{package}.{rest}.".startswith(f"{error.name}."):
            raise
        problem = f"there is no module {quoted(name)} in {folder} or on the path"
        raise BotStartError("crash", f"{problem}; check the name and the folder") from None


def _add_to_path(folder: str) -> None:
    """Search a folder for imports after the standard library, and before everything else."""
    standard = [
        entry
        for entry in sys.path
        if entry == _STANDARD_LIBRARY or os.path.basename(entry) in ("lib-dynload", "DLLs")
    ]
    sys.path[:] = dict.fromkeys([*standard, folder, *sys.path])


def _load(name: str, file: str) -> ModuleType:
    """Import a file once. It gets another name if its own is taken, as `random` is."""
    while (found := _existing(name)) and found.origin != file:
        name = f"bot_{name}"
    if name not in sys.modules:
        spec = spec_from_file_location(name, file)
        assert spec is not None
        assert spec.loader is not None
        sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _existing(name: str) -> ModuleSpec | None:
    try:
        return find_spec(name)
    except ValueError:  # a module without a spec, such as __main__
        return ModuleSpec(name, None)


@contextmanager
def authors_code() -> Iterator[None]:
    """Treat an exception as the bot's bug: print its traceback and raise `BotFaultError`."""
    try:
        yield
    except BotFaultError:
        raise
    except Exception as error:
        print(authors_traceback(error), file=sys.stderr)
        raise BotFaultError("crash", what_was_raised(error)) from None


_FIXES: dict[type, str] = {
    ModuleNotFoundError: "install it, or put it beside the bot",
    FileNotFoundError: "if the file lies beside the bot, find it from __file__",
    EOFError: "a bot cannot call input(), since nobody types for it",
}


def what_was_raised(error: BaseException) -> str:
    """Say in one line what a bot raised, where in its author's files, and what to do."""
    import traceback

    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    said = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places, said = [*places, (error.filename, error.lineno)], error.msg
    said = re.sub(r" at 0x[0-9a-f]+", "", " ".join(said.split()))[:120]  # an address varies
    raised = f"raised {type(error).__name__}" + (f": {said}" if said else "")
    for file, line in reversed(places):
        if not file.startswith((_OUR_FOLDER, _STANDARD_LIBRARY, "<")) and "-packages" not in file:
            fix = _FIXES.get(type(error), "correct the code there")
            return f"line {line} of {os.path.basename(file)} {raised}; {fix}"
    return f"the bot {raised}"


def authors_traceback(error: BaseException) -> str:
    """Format an exception, leaving out the frames through which golfcli called the bot."""
    import traceback

    report = traceback.TracebackException.from_exception(error)
    ours = (_OUR_FOLDER, "<frozen ", os.path.join(_STANDARD_LIBRARY, "contextlib.py"))
    while report.stack and report.stack[0].filename.startswith(ours):
        del report.stack[0]
    return "".join(report.format()).rstrip()
