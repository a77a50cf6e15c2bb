"""The same expression on both engines. HANDRANK_ENGINE is the one switch, so the other engine
runs in a process of its own, which is this module as a program.
"""

import atexit
import io
import os
import pickle
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lookup import ENGINE, InputError, camel, dice, poker

# The Python engine has no C for a sanitizer to watch, and would only be slowed by one.
ON_PYTHON = {"HANDRANK_ENGINE": "python", "LD_PRELOAD": "", "PYTHONMALLOC": "default"}
OTHER_ENGINE = ON_PYTHON if ENGINE == "native" else {"HANDRANK_ENGINE": "native"}


class Refusal(NamedTuple):
    kind: type
    message: str
    details: dict


def outcome(code, names):
    try:
        return eval(code, {"poker": poker, "dice": dice, "camel": camel, "io": io, **names})
    except (InputError, TypeError) as error:
        return Refusal(type(error), str(error), vars(error))


@cache
def _worker():
    worker = subprocess.Popen(
        [os.environ.get("HANDRANK_OTHER_PYTHON", sys.executable), "-m", "tests.other_engine"],
        cwd=Path(__file__).resolve().parents[1],
        env=os.environ | OTHER_ENGINE,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    atexit.register(worker.communicate)
    assert pickle.load(worker.stdout) != ENGINE
    return worker


def on_other_engine(code, **names):
    _worker().stdin.write(pickle.dumps((code, names)))
    _worker().stdin.flush()
    return pickle.load(_worker().stdout)


def both(code, **names):
    """The result or the refusal, which must be the same on each engine."""
    found = outcome(code, names)
    assert found == on_other_engine(code, **names), (code, names)
    return found


def both_but_for_rounding(code, **names):
    """For a result with weights, which the engines add up in different orders."""
    import pytest  # the other engine's interpreter may lack it

    found, other = outcome(code, names), on_other_engine(code, **names)
    for name in found._fields:
        ours, theirs = getattr(found, name), getattr(other, name)
        assert ours is theirs or ours == pytest.approx(theirs, rel=1e-10, abs=1e-13, nan_ok=True), (
            name
        )
    return found


if __name__ == "__main__":
    from tests.other_engine import outcome  # so that a refusal pickles under that name

    answer = ENGINE
    while True:
        sys.stdout.buffer.write(pickle.dumps(answer))
        sys.stdout.buffer.flush()
        if not sys.stdin.buffer.peek(1):
            break
        answer = outcome(*pickle.load(sys.stdin.buffer))
