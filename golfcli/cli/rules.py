"""`golfcli rules` lists the presets, or writes rules as a sheet or a template."""

import sys
from collections.abc import Callable

import click

from golfcli.cli.options import (
    OUTPUT_FILE,
    RULES,
    Decorated,
    chosen_rules,
    echo_json,
    force_option,
    json_option,
    rules_options,
    spoken_option,
    write_output,
)
from golfcli.display.style import style_for
from golfcli.game.presets import PRESETS

_AFTER_THE_LIST = (
    "",
    "For the whole rules of one: golfcli rules NAME",
    "The names of boxed games, such as Skyjo, Play Nine and Cabo, belong to their publishers.",
)


def _file_option(name: str, about: str) -> Callable[[Decorated], Decorated]:
    return click.option(name, type=OUTPUT_FILE, metavar="FILE", help=about)


@click.command("rules")
@click.argument("named", metavar="[RULES]", type=RULES, required=False)
@rules_options("The same as giving RULES.")
@_file_option("--html", "Write the sheet as a page to print.")
@_file_option("--markdown", "Write the sheet as Markdown.")
@_file_option("--template", "Write a commented rules file to start from.")
@json_option
@spoken_option
@force_option
def command(
    named: str | None,
    rules_name: str | None,
    changes: tuple[str, ...],
    html: str | None,
    markdown: str | None,
    template: str | None,
    as_json: bool,
    spoken: bool,
    force: bool,
) -> None:
    """List the presets, or print any rules as a sheet.

    RULES is a preset or a YAML rules file. The sheet has the rules in plain words, a worked
    score, tips and a blank scorecard. A FILE of - is standard output.

    \b
    Examples:
      golfcli rules
      golfcli rules cabo --html cabo.html
      golfcli rules family-nine --template ours.yaml
    """
    if named is not None and rules_name is not None:
        raise click.UsageError("name the rules once: as RULES or with --rules")
    source = rules_name if named is None else named
    files = [path for path in (html, markdown, template) if path is not None]
    if source is None and not changes and not files:
        _list_presets(as_json, spoken)
        return
    if len(files) + as_json > 1:
        raise click.UsageError("give only one of --html, --markdown, --template and --json")
    rules = chosen_rules(source, changes)
    if files:
        from golfcli.pages.sheet import sheet_html
        from golfcli.rulesets.sheet import sheet_markdown
        from golfcli.rulesets.template import rules_template

        form = sheet_html if html else sheet_markdown if markdown else rules_template
        write_output(files[0], form(rules) + "\n", force)
    elif as_json:
        echo_json(rules.to_json())
    else:
        style = style_for(sys.stdout, spoken=spoken)
        click.echo("\n".join(style.fit(style.rules(rules, whole_sheet=True))))


def _list_presets(as_json: bool, spoken: bool) -> None:
    from golfcli.rulesets.wording import aliases_of, described

    if as_json:
        presets = [{"name": name, "aliases": aliases_of(name)} for name in PRESETS]
        echo_json({"presets": presets})
        return
    style = style_for(sys.stdout, spoken=spoken)
    traits = {name: style.words(described(rules)) for name, rules in PRESETS.items()}
    lines = style.listing(traits, indent="")
    click.echo("\n".join(style.fit([*lines, *_AFTER_THE_LIST])))
