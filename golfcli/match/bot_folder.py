"""Finds the bots in a folder of entries. It reads the files, and runs none of them.

An entry that cannot run is still an entry. Its `problem` goes in the report.
"""

import ast
import os
import shlex
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from golfcli.bots.registry import BUILTINS
from golfcli.bots.spec import BotSpec, parse_bot
from golfcli.game.errors import GolfError, Warn
from golfcli.game.text import LONGEST_NAME, clean_name, listed, nearest, printable

_USUAL_NAMES = ("bot", "choose")
_PROGRAM_STARTS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # and Mach-O
_LIBRARY_FOLDERS = ("venv", "node_modules", "site-packages")
_DEEPEST_FOLDER = 3  # an unpacked archive adds a level or two

_INTERPRETERS = {".js": "node", ".mjs": "node", ".rb": "ruby", ".pl": "perl", ".sh": "sh"}
# By suffix, what to do with a file that looks like someone's work but is no program.
_FIXES = {
    **{
        suffix: f"begin it with the line #!/usr/bin/env {program}, and run chmod +x on it"
        for suffix, program in _INTERPRETERS.items()
    },
    **dict.fromkeys(
        (".c", ".cpp", ".cs", ".go", ".jar", ".java", ".kt", ".rs", ".ts"),
        "hand in a folder with a built program or a #! script named bot",
    ),
    **dict.fromkeys((".zip", ".tar", ".tgz", ".7z", ".rar"), "unpack it"),
    ".ipynb": "save the notebook as a .py file",
}


def is_folder(text: str) -> bool:
    return text.lower() not in BUILTINS and os.path.isdir(text)


def entries_named(texts: Iterable[str], warn: Warn) -> list[BotSpec]:
    """Return the bots that a tournament's arguments name: folders, `.py` files and single bots."""
    bots, called_bot, helpers_in = [], [], cache(_helpers_in)
    for text in texts:
        if is_folder(text):
            found = _bots_in_folder(Path(text), warn)
        elif text.endswith(".py") and os.path.isfile(text):
            found = _entries([Path(text)], helpers_in(Path(text).parent), warn)
        else:
            bots.append(parse_bot(text))
            continue
        called_bot += [bot for bot in found if bot.name == "bot"]
        bots += found
    if len(called_bot) < 2:
        return bots
    # `class/*/bot.py` names its entries as `class` does.
    return [
        _named(bot, Path(bot.files[0]).absolute().parent.name) if bot in called_bot else bot
        for bot in bots
    ]


def _bots_in_folder(folder: Path, warn: Warn) -> list[BotSpec]:
    """Return an entry for each file of code and each subfolder, in name order."""
    bots = _entries(_visible(folder), _helpers_in(folder), warn)
    if not bots:
        raise GolfError(f"{folder} holds no bots; put a .py file, a program or a folder in it")
    return bots


def _entries(paths: list[Path], helpers: set[str], warn: Warn) -> list[BotSpec]:
    code = {path: _code_in(path) for path in paths}
    # In a class of folders, even an empty one is somebody's entry.
    has_folders = any(path.is_dir() and code[path] and path.name not in helpers for path in paths)
    bots = []
    for path in paths:
        if not (code[path] or (has_folders and path.is_dir())):
            warn(f"{path} is left out: it holds no code that could be a bot")
            continue
        bot = _one_students_bot(path, code[path]) if path.is_dir() else _bot_in_file(path)
        if (bot.problem or path.is_dir()) and (path.stem in helpers or path.match("test_*.py")):
            warn(f"{path} is left out: it is taken for another entry's helper or test")
        else:
            bots.append(bot)
    return bots


def _one_students_bot(folder: Path, files: list[Path]) -> BotSpec:
    """Return one student's entry: the file named `bot`, or else the only bot that there is."""
    bots = {file: _bot_in_file(file) for file in sorted(files, key=lambda file: len(file.parts))}
    usual = [file for file in bots if file.stem.lower() == "bot"]
    runnable = [file for file, bot in bots.items() if not bot.problem]
    # A bot.py is never passed over, but a Bot.java may have a script that starts it.
    meant = [file for file in usual if file in runnable or file.suffix == ".py"]
    if not files:
        bot = _program(folder, "the folder holds no code near its top; put a bot.py in it")
    elif not meant and len(runnable) > 1:
        names = listed(file.relative_to(folder) for file in runnable[:3])
        bot = _program(folder, f"{names} could each be the bot; name the right one bot.py or bot")
    else:
        bot = bots[next(iter(meant or runnable or usual or bots))]
    return _named(bot, folder.name)


def _bot_in_file(path: Path) -> BotSpec:
    module = _parsed(path)
    if path.suffix == ".py" and (name := _object_name(module) if module else "choose"):
        return parse_bot(f"py:{path}:{name}")  # if it does not parse, starting it will say why
    if _starts_as_a_program(path) and os.access(path, os.X_OK):
        return _program(path)
    if module:
        return parse_bot(f"py:{path}:choose")._replace(problem=_no_bot_in(path, module))
    if _starts_as_a_program(path):
        return _program(path, f"{path.name} is not executable; run chmod +x on it")
    return _program(path, f"{path.name} is not a program; {_FIXES[path.suffix.lower()]}")


def _program(path: Path, problem: str | None = None) -> BotSpec:
    bot = parse_bot(f"exec:{shlex.quote(os.path.join(os.curdir, path))}")
    return _named(bot._replace(problem=problem), path.stem) if problem else bot


def _named(bot: BotSpec, name: str) -> BotSpec:
    return bot._replace(name=clean_name(printable(name).strip()[:LONGEST_NAME] or bot.name))


def _no_bot_in(path: Path, module: ast.Module) -> str:
    functions = [item.name for item in module.body if isinstance(item, ast.FunctionDef)]
    if meant := nearest("choose", functions):
        return f"{path.name} defines {meant} but no choose; rename it to choose"
    return f"{path.name} has no function choose(view) and no subclass of golfcli.Bot; add one"


# Looking at files.


def _visible(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.iterdir())
        if not path.name.startswith((".", "_")) and path.name not in _LIBRARY_FOLDERS
    ]


def _code_in(path: Path, depth: int = _DEEPEST_FOLDER) -> list[Path]:
    """Return the files at or below a path that could be meant as a bot."""
    with suppress(OSError):
        if path.is_dir() and depth:
            inside = (inner for inner in _visible(path) if not inner.match("test_*.py"))
            return [file for inner in inside for file in _code_in(inner, depth - 1)]
        is_source = path.suffix == ".py" or path.suffix.lower() in _FIXES
        if path.is_file() and (is_source or _starts_as_a_program(path)):
            return [path]
    return []


def _starts_as_a_program(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as stream:
        return stream.read(4).startswith(_PROGRAM_STARTS)
    return False


def _parsed(path: Path) -> ast.Module | None:
    with suppress(OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        if path.suffix == ".py" and path.is_file():
            return ast.parse(path.read_bytes())
    return None


def _helpers_in(folder: Path) -> set[str]:
    """Return the names of the modules that a folder's own files import."""
    return {name for path in folder.glob("*.py") for name in _imports(path) if name != path.stem}


def _imports(path: Path) -> set[str]:
    """Return the top-level names of the modules that a file imports."""
    modules = []
    for node in ast.walk(_parsed(path) or ast.Pass()):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules.append(node.module or "")
    return {module.partition(".")[0] for module in modules}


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
