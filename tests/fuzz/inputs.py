"""Strategies that spoil good input a little, since wholly random input gets nowhere."""

from click.testing import CliRunner
from hypothesis import strategies as st

from golfcli.cli import exits
from tests.logs.mutations import paths, value_at, with_value

_SPLINTERS = st.binary(max_size=3) | st.sampled_from(
    [
        text.encode()
        for text in (*"{}[]:,\"'\n\t &*!?#|>-019\x1b²", "null", "<<", "1e999", "9" * 5000)
    ]
)
_SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(-2, 12)
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(["JK", "AS", "7", "draw", "flip", "finished", "basic@1", "rows", "remove"])
)
_VALUES = _SCALARS | st.lists(_SCALARS, max_size=3) | st.dictionaries(st.text(max_size=2), _SCALARS)


@st.composite
def damaged(draw, content):
    """Bytes with a few stretches replaced."""
    content = content if isinstance(content, bytes) else content.encode()
    chance = draw(st.randoms(use_true_random=True))
    for splinter in draw(st.lists(_SPLINTERS, min_size=1, max_size=3)):
        at = chance.randrange(len(content) + 1)
        content = content[:at] + splinter + content[at + chance.choice((0, 1, 2, 9)) :]
    return content


@st.composite
def altered(draw, plain):
    """Plain JSON with a value or two removed, made up, or copied from elsewhere in it."""
    chance = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 2))):
        places = list(paths(plain))
        depth = chance.choice(sorted({len(path) for path in places}))
        path, other = chance.choices([path for path in places if len(path) == depth], k=2)
        new = chance.choice([(), (draw(_VALUES),), (value_at(plain, other),)])
        plain = with_value(plain, path, *new)
    return plain


def phrases(*words):
    """Lines that are mostly made of these words."""
    stray = st.text(max_size=3) | st.sampled_from(["²", "٣", "9" * 5000, ",", "\x1b[2J"])
    word = st.one_of(stray, *(st.sampled_from(words).map(str) for _ in range(4) if words))
    return st.builds(str.join, st.sampled_from([" ", " ", "", ","]), st.lists(word, max_size=7))


def survives(command, args, stdin=None):
    """Run it, check that it neither crashed nor let an escape through, and give its exit code."""
    result = CliRunner().invoke(command, args, input=stdin, color=True)
    assert result.exit_code in (exits.OK, exits.CHECK_FAILED, exits.BAD_INPUT), result.stderr
    assert "Traceback" not in result.stderr
    assert "\x1b" not in result.output
    assert len(result.stderr) < 2000
    return result.exit_code
