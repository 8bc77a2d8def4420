"""Finds the bots in a folder of entries. It reads the files, and runs none of them."""

import ast
import os
import shlex
from collections.abc import Callable, Iterable
from pathlib import Path

from golfcli.bots.spec import BotSpec, parse_bot
from golfcli.game.errors import GolfError

_USUAL_NAMES = ("bot", "choose")
_PROGRAM_STARTS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # and Mach-O


def bots_in_folder(folder: str, warn: Callable[[str], None]) -> list[BotSpec]:
    """Return a bot for each Python file or program in the folder, in name order."""
    paths = [path for path in Path(folder).iterdir() if not path.name.startswith((".", "_"))]
    bots = bots_in_files(sorted(paths), warn)
    if not bots:
        raise GolfError(f"{folder} holds no bots; put a .py file or a program in it for each")
    return bots


def bots_in_files(paths: Iterable[Path], warn: Callable[[str], None]) -> list[BotSpec]:
    """Return the bot in each file, and warn of each file that holds none."""
    bots = []
    for path in paths:
        if text := path.is_file() and _bot_in(path):
            bots.append(parse_bot(text))
        else:
            warn(f"{path} is left out: it is not a program, nor a .py file with a choose or a Bot")
    return bots


def _bot_in(path: Path) -> str | None:
    """Return the text that names the bot in a file, if there is one."""
    try:
        if path.suffix == ".py" and (name := _object_name(ast.parse(path.read_bytes()))):
            return f"py:{path}:{name}"
        with path.open("rb") as stream:
            is_program = stream.read(4).startswith(_PROGRAM_STARTS) and os.access(path, os.X_OK)
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        # A broken entry is still an entry. It will fail to start, and the report will say why.
        return f"py:{path}:choose" if path.suffix == ".py" else None
    return f"exec:{shlex.quote(os.path.join(os.curdir, path))}" if is_program else None


def _object_name(module: ast.Module) -> str | None:
    """Return `bot` or `choose` if the module defines it, or else its last subclass of `Bot`."""
    defined, bot_classes = set(), ["Bot"]
    for statement in module.body:
        match statement:
            case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
                defined.add(name)
            case ast.AnnAssign(target=ast.Name(id=name)):
                defined.add(name)
            case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
                defined |= {alias.asname or alias.name for alias in aliases}
            case ast.ClassDef(name=name, bases=bases, body=body):
                parents = {ast.unparse(base).rpartition(".")[2] for base in bases}
                methods = {item.name for item in body if isinstance(item, ast.FunctionDef)}
                if parents.intersection(bot_classes) or (parents and "choose" in methods):
                    bot_classes.append(name)
    usual = next((name for name in _USUAL_NAMES if name in defined), None)
    return usual or (bot_classes[-1] if len(bot_classes) > 1 else None)
