"""The rules sheet as a web page that prints on one side of A4 or US Letter."""

from golfcli.game.rules import Rules
from golfcli.pages.render import render
from golfcli.rulesets.wording import blank_card, sections, title

_USUAL_POINTS = 10.5
_USUAL_LENGTH = 1500
"""The most characters that leave room for the longest scorecard, at the usual size of type."""


def sheet_html(rules: Rules) -> str:
    parts = sections(rules)
    length = sum(len(sentence) for part in parts for sentence in part.sentences)
    # Text covers an area that goes with the square of its size.
    points = _USUAL_POINTS * min(1, _USUAL_LENGTH / length) ** 0.5
    return render(
        "sheet.html", title=title(rules.name), sections=parts, card=blank_card(rules), points=points
    ).rstrip()
