"""`golfcli settings` shows or changes the settings, which other commands take as defaults."""

from typing import Any

import click

from golfcli.cli import options
from golfcli.cli.exits import complain

_PARAMETERS = {"rules": "rules_name", "name": "usual_name", "holes": "usual_holes"}


@click.command("settings")
@click.argument("key", required=False)
@click.argument("value", required=False)
@click.option("--unset", is_flag=True, help="Forget KEY, and go back to its default.")
@options.spoken_option
def command(key: str | None, value: str | None, unset: bool, spoken: bool) -> None:
    """See or change your usual name, opponent and rules.

    KEY is name, claim, against, rules, holes, tutor, spoken or pace. Apart from claim, settings
    apply only when you are at a terminal, and an option always wins over them.

    \b
    Examples:
      golfcli settings
      golfcli settings name Ann
      golfcli settings against expert
      golfcli settings --unset against
    """
    from golfcli.display.console import Console
    from golfcli.display.layout import Verbatim
    from golfcli.game.text import printable
    from golfcli.play import settings

    if key and value is None and "=" in key:
        key, _, value = key.partition("=")
    if unset and (key is None or value is not None):
        raise click.UsageError("--unset takes one KEY, and no value.")
    keys = list(settings.SETTINGS) if key is None else [settings.setting_named(key)]
    if unset or value is not None:
        settings.change_setting(keys[0], value)

    console, stored = Console(spoken=spoken), settings.read_settings(complain)
    for name in keys:
        about, default, _ = settings.SETTINGS[name]
        shown = printable(_in_words(stored[name])) if name in stored else f"{default}, by default"
        console.say(f"{name}: {shown} ({about})")
    if key is None:
        console.say("", "To change one, type golfcli settings KEY VALUE. They are kept in:")
        console.say(Verbatim(str(settings.settings_path())))


def remembered_options(command: click.Command) -> dict[str, Any]:
    """Return the settings as this command's `default_map`. A script and a match get none.

    `usual_name` and `usual_holes` are for no option: `table_options.py` decides when they apply.
    """
    params = {str(param.name) for param in command.params}
    if "spoken" not in params or command.name == "settings":
        return {}
    from golfcli.display.console import is_at_terminal

    if not is_at_terminal():
        return {}
    from golfcli.play.settings import read_settings

    keys = ["spoken"]
    if "pace" in params:  # it seats a person
        keys += ["pace", "name", *params.intersection(["against", "tutor"])]
        keys += ["rules", "holes"] if "against" in params else []
    values = {"name": None} | read_settings(complain, keys)
    return {_PARAMETERS.get(key, key): value for key, value in values.items()}


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else str(value) or "none"
