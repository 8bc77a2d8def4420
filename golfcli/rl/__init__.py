"""Golf for reinforcement learning: PettingZoo and Gymnasium environments, and a fast batch."""

from importlib.util import find_spec

for _package in ("pettingzoo", "gymnasium"):
    if find_spec(_package) is None:
        raise ModuleNotFoundError(
            f"golfcli.rl needs {_package}, which comes with the rl extra; "
            'in a clone of golfcli, run: pip install ".[rl]"',
            name=_package,
        )

import gymnasium  # noqa: E402

from golfcli.rl.batch import Batch  # noqa: E402
from golfcli.rl.encoding import Encoding, PolicyBot  # noqa: E402
from golfcli.rl.environment import GolfEnv  # noqa: E402

__all__ = ["Batch", "Encoding", "GolfEnv", "PolicyBot"]

gymnasium.register("golfcli/Golf-v0", "golfcli.rl.single_agent:SingleAgentEnv")
