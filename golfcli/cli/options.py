"""Options and arguments that several commands share, so that they read the same everywhere."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce, wraps
from typing import Any, TypeVar, cast

import click

from golfcli.bots.spec import parse_bot
from golfcli.files.reading import UnreadableError, read_small_text
from golfcli.files.writing import refuse_to_overwrite, refuse_to_replace_input, write_atomically
from golfcli.game.deal import clean_cut, clean_seed
from golfcli.game.errors import GolfError
from golfcli.game.presets import PRESETS, find_preset
from golfcli.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from golfcli.game.text import quoted
from golfcli.parallel import all_cores
from golfcli.rulesets.lookup import load_rules

Decorated = TypeVar("Decorated", bound=Callable[..., Any])


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    """Return an option's type. Click's `IntRange` would describe the range as `1<=x<=9`."""

    def parse(typed: str) -> int:
        with suppress(ValueError):
            if least <= (number := int(typed)) and (most is None or number <= most):
                return number
        top = "up" if most is None else f"to {most}"
        raise click.BadParameter(f"give a whole number from {least} {top}, not {quoted(typed)}.")

    return parse


PLAYERS = whole_number(FEWEST_PLAYERS, MOST_PLAYERS)
SEAT = whole_number(1, MOST_PLAYERS)
HOLE = whole_number(1, 999)
OUTPUT_FILE = click.Path(dir_okay=False, readable=False)


class _LogPath(click.Path):
    """A path, `-` for standard input, or `last` for the latest saved game."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return value if value != "last" or (ctx and ctx.resilient_parsing) else self.last()

    def last(self) -> str:
        from golfcli.logs.saves import GAMES

        return str(GAMES.latest())


class _FinishedLogPath(_LogPath):
    def last(self) -> str:
        from golfcli.play.history.save_index import latest_finished

        return str(latest_finished())


LOG_PATH = _LogPath()
FINISHED_LOG_PATH = _FinishedLogPath()


class TakesCards(click.Command):
    """A command whose cards may begin with an empty slot or a minus, which is not an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spaced = [f" {arg}" if re.match(r"-+[\s\d,/|;]", arg) else arg for arg in args]
        return super().parse_args(ctx, spaced)


def all_of(*options: Callable[[Any], Any]) -> Callable[[Decorated], Decorated]:
    """Return one decorator that adds these options, in this order."""
    return lambda command: reduce(lambda under, option: option(under), reversed(options), command)


def cleaned_by(clean: Callable[[str], Any]) -> Callable[[Any, Any, str | None], Any]:
    """Return a Click callback that tidies an option's text, if it was given."""
    return lambda _context, _param, typed: None if typed is None else clean(typed)


def seed_option(about: str, *, required: bool = False) -> Callable[[Decorated], Decorated]:
    return click.option(
        "--seed", metavar="TEXT", required=required, callback=cleaned_by(clean_seed), help=about
    )


def output_option(name: str, about: str) -> Callable[[Decorated], Decorated]:
    return click.option(name, type=OUTPUT_FILE, metavar="FILE", help=about)


def cut_option(about: str) -> Callable[[Decorated], Decorated]:
    return click.option("--cut", metavar="TEXT", callback=cleaned_by(clean_cut), help=about)


class _RulesName(click.types.StringParamType):
    """A preset, or the path of a rules file."""

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> Any:
        from click.shell_completion import CompletionItem

        presets = [CompletionItem(name) for name in PRESETS if name.startswith(incomplete)]
        return presets or [CompletionItem(incomplete, type="file")]


RULES = _RulesName()


def rules_options(
    about: str = "A preset or a YAML rules file.  [default: six-card]",
) -> Callable[[Decorated], Decorated]:
    """Add `--rules` and `--set` as `rules_name` and `changes`, which `chosen_rules` takes."""
    return all_of(
        click.option("--rules", "rules_name", type=RULES, metavar="RULES", help=about),
        click.option(
            "--set",
            "changes",
            metavar="KEY=VALUE",
            multiple=True,
            help="Change one setting, such as holes=18 or values.K=-2. Repeatable.",
        ),
    )


def chosen_rules(rules_name: str | None, changes: Sequence[str], holes: int | None = None) -> Rules:
    """Return the rules that `--rules`, `--set` and `--holes` ask for."""
    rules = load_rules("six-card" if rules_name is None else rules_name)
    return changed_rules(rules, changes, holes)


def changed_rules(rules: Rules, changes: Sequence[str], holes: int | None) -> Rules:
    """Apply `--set` and `--holes` to the rules. With neither, Pydantic is not loaded."""
    if not changes and holes is None:
        return rules
    from golfcli.rulesets.rules_file import with_assignments, with_holes

    if holes is None:
        return with_assignments(rules, changes)
    # One hole suits any settings, so each option is blamed only for its own mistake.
    return with_holes(with_assignments(rules, [*changes, "holes=1"]), holes)


def read_seed_file(path: str) -> str:
    """Return the seed that a `--seed-file` holds."""
    text = read_small_text(path)
    try:
        return clean_seed(text.strip(" \t\r\n"))
    except GolfError as error:
        raise UnreadableError(path, f"{error}; it should hold the seed alone") from None


holes_option = click.option(
    "--holes", type=HOLE, metavar="N", help="How many holes.  [default: as the rules say]"
)
game_option = click.option(
    "--game", type=whole_number(1), metavar="N", help="Which game, in a file of many."
)
jobs_option = click.option(
    "--jobs",
    type=whole_number(1, 1024),
    callback=lambda _context, _param, jobs: jobs or all_cores(),
    metavar="N",
    help="How many processes to use.  [default: one for each core]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
spoken_option = click.option(
    "--spoken/--no-spoken",
    is_flag=True,
    envvar="GOLFCLI_SPOKEN",
    help="Whole words and no grids, for a screen reader. Or set GOLFCLI_SPOKEN=1.",
)
in_process_option = click.option(
    "--in-process",
    is_flag=True,
    help="Run the first py: bot in this process, with no timeouts, to debug or profile it.",
)


def force_option(command: Decorated) -> Decorated:
    """Add `--force`, and refuse to run if an `OUTPUT_FILE` is one of the command's inputs."""

    @wraps(command)
    def guarded(*args: Any, **kwargs: Any) -> Any:

        context = click.get_current_context()
        for param in context.command.params:
            if param.type is OUTPUT_FILE:
                refuse_to_replace_input(context.params.get(param.name or ""), _inputs(context))
        return command(*args, **kwargs)

    force = click.option("--force", is_flag=True, help="Replace a file that already exists.")
    return cast(Decorated, force(guarded))


def _inputs(context: click.Context) -> Iterator[str]:
    """Yield standard input, and the paths, rules files and bots that the command line names."""
    yield "-"
    for param in context.command.params:
        given = context.params.get(param.name or "")
        resumed = context.params.get("resume") and isinstance(param, click.Argument)
        is_path = isinstance(param.type, click.Path) and param.type is not OUTPUT_FILE
        for value in given if isinstance(given, tuple) else [given]:
            if not isinstance(value, str):
                continue
            if (is_path and not resumed) or (param.type is RULES and not find_preset(value)):
                yield value
            elif bot := re.search(r"(?i)\b(py|exec):.*", value):
                with suppress(GolfError):  # it may be a seed or a name that only looks like a bot
                    yield from parse_bot(bot[0]).files


def check_seat(seat: int | None, players: int, source: str) -> None:
    if seat is not None and seat > players:
        raise GolfError(f"{source} has no seat {seat}; give --seat 1 to {players}")


def write_output(path: str, text: str, force: bool, *, private: bool = False) -> None:
    """Write a new file, or with `-` standard output."""
    if path == "-":
        click.echo(text.encode(), nl=False)  # a file's bytes, whatever the terminal's encoding
        return
    if not force:
        refuse_to_overwrite(path)
    write_atomically(path, text, private=private)


def echo_json(value: Any) -> None:
    click.echo(json.dumps(value))
