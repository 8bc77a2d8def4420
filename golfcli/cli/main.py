"""The `golfcli` command. Each subcommand is imported only when it runs, to start fast."""

import gc
import io
import shutil
import sys
from importlib import import_module
from typing import Any

import click

from golfcli import __version__
from golfcli.cli.exits import STDOUT_CLOSED, exit_codes, warnings_as_messages

# Each name is a module here with a `command`, whose help begins with the same line.
SECTIONS = {
    "Play": {
        "play": "Play Golf against bots or friends.",
        "host": "Invite friends on other machines to a game.",
        "join": "Join a friend's game from another machine.",
        "daily": "Play today's game: the same cards for everyone.",
        "challenge": "Make a code that deals a friend the same cards.",
        "compare": "Compare attempts at one daily game or challenge.",
        "history": "List your saved games and your record.",
        "settings": "See or change your usual name, opponent and rules.",
    },
    "Look back": {
        "replay": "Go through a game, here or in a browser.",
        "review": "Find the moves that cost the most, and the luck.",
        "analyse": "Rank the moves in a position, and say why.",
        "practice": "Try your worst decisions again, as puzzles.",
        "export": "Write games as CSV, for pandas and spreadsheets.",
    },
    "Check a game": {
        "audit": "Check that logs follow the rules and add up.",
        "commit": "Make a secret seed and a commitment to share.",
        "verify": "Check a seed or a log against what you kept.",
        "deal": "Show the cards that a seed deals.",
    },
    "Rules and real cards": {
        "rules": "List the presets, or print any rules as a sheet.",
        "score": "Score a layout, with the working.",
        "scorecard": "Keep score for a table with real cards.",
    },
    "Bots": {
        "match": "Play bots against each other, and gate on the result.",
        "tournament": "Rank many bots, in a round robin or a gauntlet.",
        "report": "Report on a match from its logs.",
        "bot": "Serve or check a bot that speaks the protocol.",
        "schema": "Print the JSON Schema of a file or message.",
    },
}
SUMMARIES = {name: line for section in SECTIONS.values() for name, line in section.items()}


_NARROW = 64


class _HelpFormatter(click.HelpFormatter):
    """Fits help to a narrow window, where a long option gets a line to itself."""

    def write_dl(self, rows: Any, col_max: int = 30, col_spacing: int = 2) -> None:
        super().write_dl(rows, 10 if self.width < _NARROW else col_max, col_spacing)


class _Context(click.Context):
    def make_formatter(self) -> click.HelpFormatter:
        formatter = _HelpFormatter(width=self.terminal_width)
        # Left to itself, Click never goes below 50 columns.
        formatter.width = min(formatter.width, max(shutil.get_terminal_size().columns, 30))
        return formatter


class _Commands(click.Group):
    context_class = _Context

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUMMARIES:
            return None
        command: click.Command = import_module(f"golfcli.cli.{cmd_name}").command
        for each in (command, *getattr(command, "commands", {}).values()):
            each.context_class = _Context
        if sys.platform == "win32":
            from golfcli.cli.windows import with_expanded_paths

            return with_expanded_paths(command)
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        args = ["analyse" if args[0] == "analyze" else args[0], *args[1:]]
        if args[0] not in SUMMARIES and not args[0].startswith("-") and not ctx.resilient_parsing:
            from golfcli.game.text import nearest, quoted

            guess = nearest(args[0].lower(), SUMMARIES)
            advice = f" Did you mean '{guess}'?" if guess else ""
            ctx.fail(f"No such command {quoted(args[0])}.{advice}")
        name, command, rest = super().resolve_command(ctx, args)
        if name and command and not ctx.resilient_parsing:
            from golfcli.cli.settings import remembered_options

            ctx.default_map = {name: remembered_options(command)}
        return name, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, SUMMARIES))
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), line) for name, line in commands.items()])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> Any:
        """Offer the commands without importing them all, as Click would."""
        from click.shell_completion import CompletionItem

        names = [name for name in SUMMARIES if name.startswith(incomplete)]
        commands = [CompletionItem(name, help=SUMMARIES[name]) for name in names]
        return commands + click.Command.shell_complete(self, ctx, incomplete)

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        with exit_codes():
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        with exit_codes(), warnings_as_messages():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="golfcli", message="%(prog)s %(version)s")
def golfcli() -> None:
    """The card game Golf: play it, replay it, audit it, and match bots at it.

    \b
    Example:
      golfcli play
    """


def main() -> None:
    if sys.stdout is None:
        sys.exit(STDOUT_CLOSED)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name must never stop a game
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    # Matches and audits make millions of small tuples and hardly any cycles to collect.
    gc.set_threshold(50_000)
    golfcli(prog_name="golfcli", windows_expand_args=False)
