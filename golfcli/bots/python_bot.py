"""A bot as its author writes it in Python: a function of the view, or a `Bot`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TypeAlias

from golfcli.bots.base import Bot, BotFaultError, BotStartError
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.game.text import quoted

PythonBot: TypeAlias = Bot | type[Bot] | Callable[[View], Move]


class _FunctionBot(Bot):
    def __init__(self, function: Callable[[View], Move]) -> None:
        self._function = function
        self.features = getattr(function, "features", ())

    def choose(self, view: View) -> Move:
        return self._function(view)


def as_bot(written: PythonBot) -> Bot:
    if isinstance(written, Bot):
        return written
    if isinstance(written, type):
        if issubclass(written, Bot):
            with authors_code():
                return written()
    elif callable(written):
        return _FunctionBot(written)
    raise BotStartError(
        "crash", f"{quoted(repr(written))} is no bot; give a function of the view, or a golfcli.Bot"
    )


def import_bot(target: str) -> PythonBot:
    """Find `module:object` from the current folder. The module may be the path of a .py file."""
    module_name, _, attribute = target.rpartition(":")
    folder = ""
    if module_name.endswith(".py"):
        folder, module_name = os.path.split(module_name.removesuffix(".py"))
    sys.path.insert(0, os.path.abspath(folder))
    with authors_code():
        try:
            module = import_module(module_name)
        except ModuleNotFoundError as error:
            if not f"{module_name}.".startswith(f"{error.name}."):
                raise
            problem = f"there is no module {quoted(module_name)} in {sys.path[0]} or on the path"
            raise BotStartError("crash", f"{problem}; check the name and the folder") from None
    if not hasattr(module, attribute):
        where = getattr(module, "__file__", None) or module_name
        raise BotStartError("crash", f"{where} has no {quoted(attribute)}; check the name")
    written: PythonBot = getattr(module, attribute)
    return written


@contextmanager
def authors_code() -> Iterator[None]:
    """An exception in here is the bot's bug and not ours, and its author wants the traceback."""
    try:
        yield
    except BotFaultError:
        raise
    except Exception as error:
        import traceback

        traceback.print_exception(error)
        raise BotFaultError("crash", f"the bot raised {type(error).__name__}") from None
