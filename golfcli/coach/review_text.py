"""A review as lines of text: the losses, the worst of them in position, and skill against luck."""

from collections.abc import Collection, Iterator, Sequence

from golfcli.coach.review import Account, Decision, Review
from golfcli.display.drawing import draw_view
from golfcli.display.layout import padded, width_of, wrapped
from golfcli.display.style import Style
from golfcli.game.text import counted

LEAST_LOSS = 0.05
"""Anything less would be printed as 0.0."""


def review_lines(review: Review, seats: Collection[int], worst: int, style: Style) -> Iterator[str]:
    names = [account.name for account in review.accounts]
    judged = [made for made in review.decisions if made.seat in seats]
    losing = [made for made in judged if made.loss >= LEAST_LOSS]
    yield f"{len(losing)} of {counted(len(judged), 'decision')} lost points."
    for made in losing:
        mark = f" ({made.mark})" if made.mark else ""
        yield from wrapped(f"  {made.loss:4.1f}  {_what(made, names)}{mark}; best: {made.best}")
    for made in sorted(losing, key=lambda made: -made.loss)[:worst]:
        yield ""
        yield from wrapped(style.ink(f"{_what(made, names)}, which lost {made.loss:.1f}", "bold"))
        yield from draw_view(made.view, names, style)
        yield from wrapped(f"Better was {made.best}: {made.reason}.")
    yield ""
    yield from _accounts(review.accounts)


def _what(made: Decision, names: Sequence[str]) -> str:
    return f"Hole {made.hole}, move {made.number}: {names[made.seat - 1]} played {made.move}"


def _accounts(accounts: Sequence[Account]) -> Iterator[str]:
    width = max(width_of(account.name) for account in accounts)
    headings = ("Lost", "Margin", "Skill", "Luck", "Other")
    yield " " * width + "".join(f"{heading:>9}" for heading in headings)
    for account in accounts:
        parts = (account.margin, account.skill, account.luck, account.unexplained)
        figures = f"{account.lost:9.1f}" + "".join(f"{part:+z9.1f}" for part in parts)
        yield padded(account.name, width) + figures
    yield ""
    yield "Margin is points ahead of the others. Skill is the part due to losing less in"
    yield "decisions, luck the part due to the cards, and other what the coach cannot place."
