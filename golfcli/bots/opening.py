"""Starts a bot: in this process or in one of its own."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from golfcli.bots.base import DEFAULT_TIMEOUTS, Bot, BotFaultError, BotStartError, Timeouts, Trace
from golfcli.bots.registry import builtin_bot
from golfcli.bots.spec import BotSpec
from golfcli.game.rules import Rules


@contextmanager
def open_bot(
    spec: BotSpec,
    rules: Rules | None = None,
    timeouts: Timeouts = DEFAULT_TIMEOUTS,
    trace: Trace | None = None,
) -> Iterator[Bot]:
    """Start a bot, and end its process when the block ends.

    Opening it and `start_game` raise `BotStartError` if it cannot start, or lacks a feature that
    the rules need. `choose` returns a legal move or raises `BotFaultError`.
    """
    if spec.problem:
        raise BotStartError("crash", f"{spec.name} cannot run: {spec.problem}", spec.problem)
    if spec.kind == "builtin":
        yield builtin_bot(spec.target)
        return
    from golfcli.bots.in_process import InProcessBot
    from golfcli.bots.protocol.python_process import PythonProcess
    from golfcli.bots.protocol.remote import RemoteBot, check_features

    with ExitStack() as stack:
        if spec.in_process:
            bot: Bot = InProcessBot(spec.name, spec.target, timeouts.move)
        else:
            fast = spec.kind == "py" and trace is None
            bot = PythonProcess(spec, timeouts) if fast else RemoteBot(spec, timeouts, trace)
            stack.callback(bot.kill)
            bot.start()
        if rules is not None:
            check_features(spec.name, bot.features, rules)
        yield bot
        if isinstance(bot, RemoteBot):
            bot.finish()


def fault_after_game(bot: Bot, last: bool = False) -> BotFaultError | None:
    """Return the fault that an open bot had after its last move of the game, if any.

    The protocol has no answer to `end`, so an `exec:` bot's crash comes to light only at its next
    move. Pass `last` when it will have none, and it is watched for a moment instead.
    """
    check = getattr(bot, "fault_after_game", None)  # built-in bots have no such faults
    return check(last) if check else None
