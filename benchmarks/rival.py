"""A learner that was trained only to beat `expert`, as a bot for a match. See docs/figures.md."""

from pathlib import Path

from golfcli.bots.expert.bot import Evaluator, ExpertBot
from golfcli.bots.expert.network import weights_file

FOLDER = Path("rival")

if not weights_file("six-card", 2, FOLDER).exists():  # or it would play by lookahead, unnoticed
    raise FileNotFoundError(f"train it first, with --against-expert --out {FOLDER}")

bot = ExpertBot(Evaluator(FOLDER))
