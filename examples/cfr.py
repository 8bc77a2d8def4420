"""Solves tiny.yaml with OpenSpiel's CFR+. It needs the openspiel extra.

python examples/cfr.py
"""

from pathlib import Path

import pyspiel

import golfcli.rl.openspiel  # noqa: F401

game = pyspiel.load_game("golfcli", {"rules": str(Path(__file__).with_name("tiny.yaml"))})
solver = pyspiel.CFRPlusSolver(game)
for iteration in range(1, 101):
    solver.evaluate_and_update_policy()
    if iteration in (1, 10, 100):
        exploitability = pyspiel.exploitability(game, solver.average_policy())
        print(f"after {iteration} iterations: {exploitability:.4f} points a hole")
