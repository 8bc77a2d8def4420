"""Golf as a PettingZoo environment, on the engine that referees every other game."""

from importlib.util import find_spec

for _package in ("pettingzoo", "gymnasium"):
    if find_spec(_package) is None:
        raise ModuleNotFoundError(
            f"golfcli.rl needs {_package}, which comes with the rl extra; "
            'in a clone of golfcli, run: pip install ".[rl]"',
            name=_package,
        )

from golfcli.rl.encoding import Encoding  # noqa: E402
from golfcli.rl.environment import GolfEnv  # noqa: E402
from golfcli.rl.policy_bot import PolicyBot  # noqa: E402

__all__ = ["Encoding", "GolfEnv", "PolicyBot"]
