"""Golf for reinforcement learning: PettingZoo and Gymnasium environments, and a fast batch."""

from importlib.util import find_spec


def _require(package: str, extra: str) -> None:
    if find_spec(package) is None:
        raise ModuleNotFoundError(
            f"this needs {package}, which comes with golfcli's {extra} extra; "
            f'in a clone of golfcli, run: pip install ".[{extra}]"',
            name=package,
        )


_require("pettingzoo", "rl")
_require("gymnasium", "rl")

import gymnasium  # noqa: E402

from golfcli.rl.batch import Batch  # noqa: E402
from golfcli.rl.encoding import Encoding, PolicyBot  # noqa: E402
from golfcli.rl.environment import GolfEnv  # noqa: E402

__all__ = ["Batch", "Encoding", "GolfEnv", "PolicyBot"]

gymnasium.register("golfcli/Golf-v0", "golfcli.rl.single_agent:SingleAgentEnv")
