"""`golfcli rules` lists the presets, or writes rules as a sheet or a template."""

import click

from golfcli.cli import options
from golfcli.display.console import Console
from golfcli.game.presets import PRESETS
from golfcli.rulesets.sheet import sheet_markdown
from golfcli.rulesets.template import rules_template
from golfcli.rulesets.wording import aliases_of, described

_AFTER_THE_LIST = (
    "",
    "For the whole rules of one: golfcli rules NAME",
    "The names of boxed games, such as Skyjo, Play Nine and Cabo, belong to their publishers.",
)


@click.command("rules")
@click.argument("named", metavar="[RULES]", type=options.RULES, required=False)
@options.rules_options("The same as giving RULES.")
@options.output_option("--html", "Write the sheet as a page to print.")
@options.output_option("--markdown", "Write the sheet as Markdown.")
@options.output_option("--template", "Write a commented rules file to start from.")
@options.json_option
@options.spoken_option
@options.force_option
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
    source, console = rules_name if named is None else named, Console(spoken=spoken)
    files = [path for path in (html, markdown, template) if path is not None]
    if source is None and not changes and not files:
        _list_presets(as_json, console)
        return
    if len(files) + as_json > 1:
        raise click.UsageError("give only one of --html, --markdown, --template and --json")
    rules = options.chosen_rules(source, changes)
    if files:
        from golfcli.pages.sheet import sheet_html

        form = sheet_html if html else sheet_markdown if markdown else rules_template
        options.write_output(files[0], form(rules) + "\n", force)
    elif as_json:
        options.echo_json(rules.to_json())
    else:
        console.say_all(console.style.rules(rules, whole_sheet=True))


def _list_presets(as_json: bool, console: Console) -> None:
    if as_json:
        presets = [{"name": name, "aliases": aliases_of(name)} for name in PRESETS]
        options.echo_json({"presets": presets})
        return
    traits = {name: console.style.words(described(rules)) for name, rules in PRESETS.items()}
    console.say(*console.style.listing(traits, indent=""), *_AFTER_THE_LIST)
