"""The plain Python engine. `protocol.Engine` says what it does."""

from zlib import crc32 as crc32

from lookup._engine.python.camel import CamelRanker as CamelRanker
from lookup._engine.python.dice import DiceRanker as DiceRanker
from lookup._engine.python.ranker import Ranker as Ranker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._engine.protocol import Function
    from lookup._engine.python.loops import *  # noqa: F403
else:

    def __getattr__(name):
        """A first answer needs none of the loops."""
        from importlib import import_module

        return globals().setdefault(name, getattr(import_module(f"{__name__}.loops"), name))


def shared(function: "Function") -> "Function":
    return function


def largest(strengths: memoryview) -> int:
    return max(strengths, default=0)
