"""The plain Python engine. It is also the specification of the native one."""

from zlib import crc32 as crc32  # the native one spares a first answer this import

from lookup._engine.python.camel import CamelRanker as CamelRanker
from lookup._engine.python.dice import DiceRanker as DiceRanker
from lookup._engine.python.ranker import Ranker as Ranker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    from lookup._engine.python.loops import *  # noqa: F403

    Function = TypeVar("Function")
else:

    def __getattr__(name):
        """A first answer needs none of the loops."""
        from importlib import import_module

        return globals().setdefault(name, getattr(import_module(f"{__name__}.loops"), name))


def shared(function: "Function") -> "Function":
    """The same function. With no GIL, threads that call it stop contending for its count."""
    return function


def largest(strengths: memoryview) -> int:
    return max(strengths, default=0)
