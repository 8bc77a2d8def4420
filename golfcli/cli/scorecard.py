"""`golfcli scorecard` starts or resumes a scorecard for real cards."""

import os
import time
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from golfcli.cli import options
from golfcli.cli.exits import complain

if TYPE_CHECKING:
    from golfcli.display.console import Console
    from golfcli.scorecard.scorecard import Scorecard


@click.command("scorecard")
@click.argument("words", metavar="[NAME... | FILE]", nargs=-1)
@click.option("--resume", is_flag=True, help="Go on with FILE, or the latest scorecard.")
@options.rules_options()
@options.holes_option
@click.option(
    "--save",
    type=options.OUTPUT_FILE,
    metavar="FILE",
    help="Keep the scorecard here.  [default: a new file in your data folder]",
)
@click.option(
    "--html",
    type=options.OUTPUT_FILE,
    metavar="FILE",
    help="When you stop, write the result as a page to print or send.",
)
@options.spoken_option
@options.force_option
def command(
    words: tuple[str, ...],
    resume: bool,
    rules_name: str | None,
    changes: tuple[str, ...],
    holes: int | None,
    save: str | None,
    html: str | None,
    spoken: bool,
    force: bool,
) -> None:
    """Keep score for a table with real cards.

    Name the players, then type each hand's cards or its points, in any order. Every entry is
    saved. Type help at the prompt for corrections, late arrivals and a rematch.

    \b
    Examples:
      golfcli scorecard Ann Bob Cy --rules family-nine
      golfcli scorecard --resume
      golfcli scorecard --resume friday.json --html friday.html
    """
    from golfcli.display.console import Console
    from golfcli.files.writing import refuse_to_overwrite
    from golfcli.logs.saves import SCORECARDS
    from golfcli.scorecard.card_file import read_card_file
    from golfcli.scorecard.conversation import ask_for_names
    from golfcli.scorecard.names import read_names
    from golfcli.scorecard.scorecard import Scorecard

    if html == "-":
        raise click.UsageError("--html needs a file, since the questions go to standard output.")
    if html and not force:
        refuse_to_overwrite(html)
    console = Console(spoken=spoken)
    if resume:
        if rules_name or changes or holes or save or len(words) > 1:
            raise click.UsageError("--resume takes a FILE at most: it has the players and rules.")
        with SCORECARDS.existing(words[0] if words else SCORECARDS.latest()) as path:
            rematch = _keep(read_card_file(path), console, path, html)
    else:
        if len(words) == 1 and os.path.isfile(words[0]):
            raise click.UsageError("To go on with a saved scorecard, add --resume before its file.")
        rules = options.chosen_rules(rules_name, changes, holes)
        with SCORECARDS.new(save, force=force) as path:
            names = read_names(rules, words) if words else ask_for_names(rules, console)
            rematch = _keep(Scorecard.blank(rules, names), console, path, html) if names else None
    while rematch:
        console.say("")
        with SCORECARDS.new(None) as path:
            rematch = _keep(rematch, console, path, None)


def _keep(
    card: "Scorecard", console: "Console", path: Path, html: str | None
) -> "Scorecard | None":
    """Keep score on one card. Return a blank one if the table wants a rematch."""
    from golfcli.files.writing import SaveFile
    from golfcli.scorecard.conversation import keep_score

    if html and os.path.realpath(html) == os.path.realpath(path):
        raise click.UsageError("--html names the scorecard itself; write the page to another file.")
    pages = _Pages(path, html)
    rematch = None
    if not (html and card.over and console.at_terminal):  # then only the page is wanted
        keeper = keep_score(card, console, SaveFile(path, complain), pages.write)
        card, rematch = keeper.card, keeper.rematch
    if html:
        written = pages.write(card, html)
        console.say("The result is ready to open, print or send:")
        console.say_whole(f"  {written}")
    return rematch


class _Pages:
    """Writes one card's result. It replaces only a page of its own, or the one in `--html`."""

    def __init__(self, card_path: Path, html: str | None) -> None:
        self._card_path = card_path
        self._own = [os.path.abspath(html)] if html else []

    def write(self, card: "Scorecard", name: str) -> str:
        from golfcli.files.writing import refuse_to_replace_input, write_atomically
        from golfcli.game.errors import GolfError
        from golfcli.pages.result import result_html

        path = os.path.abspath(os.path.expanduser(name.strip("\"'") or self._usual_name()))
        refuse_to_replace_input(path, [self._card_path])
        if path not in self._own and os.path.lexists(path):
            raise GolfError(f"the file {path} already exists; type page and another name")
        write_atomically(path, result_html(card))
        self._own.append(path)
        return path

    def _usual_name(self) -> str:
        if self._own:
            return self._own[-1]
        stem = time.strftime("golf-%Y-%m-%d")
        names = (f"{stem}-{number}.html" if number > 1 else f"{stem}.html" for number in count(1))
        return next(name for name in names if not os.path.lexists(name))
