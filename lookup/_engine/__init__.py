"""The hot loops exist twice, in `c/` and in `python/`. This is the one place that chooses.

It also offers the two ways to put a ranker's method in the place of a Python function. They are
here because importing one more module would slow a first answer: the time from starting Python to
ranking one hand.
"""

# mypy: implicit-reexport
from __future__ import annotations

import os

from lookup._cards import PLAIN_SEPARATORS

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from lookup._engine.python.ranking import RankerBase

    Function = TypeVar("Function", bound=Callable[..., object])

# By byte: 1 for one that the engine skips between cards, and 0 for any other.
SEPARATOR_BYTES = bytes(map(PLAIN_SEPARATORS.encode().count, range(256)))

_wanted = os.environ.get("HANDRANK_ENGINE", "").strip().lower()
_problem = ""
if TYPE_CHECKING or _wanted == "python":
    from lookup._engine import python as engine
else:
    try:
        from lookup._engine import _native as engine
    except ImportError as error:
        from lookup._engine import python as engine

        # An install may well have no extension. One that will not load deserves a warning.
        if error.name != __name__ and not isinstance(error, ModuleNotFoundError):
            _problem = f"the native engine does not load here ({error})"
ENGINE = "python" if engine.__name__.endswith("python") else "native"
NATIVE = ENGINE == "native"

if not _problem and _wanted not in ("", ENGINE):
    _problem = f"HANDRANK_ENGINE is {_wanted!r}, but that engine is not available"
if _problem:
    import warnings

    warnings.warn(f"{_problem}; using {ENGINE!r}", RuntimeWarning, stacklevel=2)


def stand_in(ranker: RankerBase, function: Function) -> Function:
    """The ranker's method of the same name, with the function's signature and docstring.

    The function should be that method's fallback. Users call the method directly, since a Python
    wrapper would cost as much as the look-up. The Python engine gives the function itself.
    """
    # CPython reads a built-in function's signature from the top of its docstring.
    signature = f"{function.__name__}({_parameters_of(function)})\n--\n\n"
    return ranker.stand_in(function, signature + (function.__doc__ or ""))


def _parameters_of(function: Callable[..., object]) -> str:
    """The parameters as source text. Importing `inspect` would slow a first answer."""
    code = function.__code__
    first = 1 if hasattr(function, "__self__") else 0  # A bound method already has its `self`.
    parameters = ["$self", "/", *code.co_varnames[first : code.co_argcount]]
    for place, default in enumerate(reversed(function.__defaults__ or ()), 1):
        parameters[-place] += f"={default!r}"
    if function.__kwdefaults__:
        parameters.append("*")
        parameters += [f"{name}={default!r}" for name, default in function.__kwdefaults__.items()]
    return ", ".join(parameters)


if TYPE_CHECKING:

    def ranker_first(method: Function) -> Function: ...

else:

    class ranker_first:  # noqa: N801 - it is used as a decorator
        """Decorates a method of a game, so that the game's `_ranker` is tried first.

        `Game.method` is the Python function. `game.method` is its `stand_in`, which is made on
        first use and then kept on the game, as `functools.cached_property` would keep it.
        """

        def __init__(self, method):
            self._method = method

        def __get__(self, game, owner=None):
            if game is None:
                return self._method
            fast_method = stand_in(game._ranker, self._method.__get__(game))
            setattr(game, self._method.__name__, fast_method)
            return fast_method
