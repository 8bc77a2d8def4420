"""`golfcli schema` prints or writes the JSON Schemas."""

from pathlib import Path

import click

from golfcli.cli.options import echo_json, json_option

_ABOUT = {
    "log": "A game log: a .json file, or one line of a .jsonl file.",
    "rules": "A rules file.",
    "match": "A match file.",
    "message": "A line that a bot is sent.",
    "answer": "A line that a bot answers with.",
}


@click.command("schema")
@click.argument(
    "name", metavar="[NAME]", required=False, type=click.Choice(list(_ABOUT), case_sensitive=False)
)
@click.option(
    "--write",
    "folder",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write NAME.schema.json there, for one schema or all. Older copies are replaced.",
)
@json_option
def command(name: str | None, folder: Path | None, as_json: bool) -> None:
    """Print the JSON Schema of a file or message.

    Without a NAME, list them.

    \b
    Example:
      golfcli schema log > log.schema.json
    """
    if name is None and folder is None:
        if as_json:
            echo_json(_ABOUT)
        else:
            click.echo("\n".join(f"{known:<9}{about}" for known, about in _ABOUT.items()))
        return
    from golfcli.schemas import schema_text, write_schema

    for chosen in [name] if name else _ABOUT:
        if folder:
            click.echo(write_schema(chosen, folder))
        else:
            click.echo(schema_text(chosen), nl=False)
