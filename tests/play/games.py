"""Games to type in: a bot decides them first, so a test knows every move and the whole log."""

from dataclasses import replace

from golfcli.game.presets import PRESETS
from tests.support import bot_log, typed


def scripted(preset="six-card", holes=2, seed="42", people=(1,)):
    """The options for `play`, the people's lines, and the log that should come of them."""
    log = bot_log(replace(PRESETS[preset], holes=holes), seed=seed)
    options = ["--rules", preset, "--holes", str(holes), "--seed", seed]
    for seat, name in enumerate(("Ann", "Bob"), 1):
        options += ["--seat", name if seat in people else "bot:basic"]
    return options, typed(log, *people).splitlines(keepends=True), log
