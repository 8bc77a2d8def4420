"""OpenSpiel's information-set search as a bot. It needs the openspiel extra.

golfcli match py:examples/ismcts.py:bot basic --rules four-card --holes 1 --deals 10
"""

import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from golfcli.rl.openspiel import OpenSpielBot

game = pyspiel.load_game("golfcli", {"rules": "four-card"})
search = ISMCTSBot(game, RandomRolloutEvaluator(), uct_c=15, max_simulations=200)
bot = OpenSpielBot(search)
