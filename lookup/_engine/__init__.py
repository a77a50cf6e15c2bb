"""The hot loops exist twice, in `c/` and in `python/`. This is the one place that chooses."""

# mypy: implicit-reexport
import os

from lookup._cards import PLAIN_SEPARATORS

TYPE_CHECKING = False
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

        # An install may well have no extension. One that will not load is news.
        if error.name != __name__ and not isinstance(error, ModuleNotFoundError):
            _problem = f"the native engine does not load here ({error})"
ENGINE = "python" if engine.__name__.endswith("python") else "native"
NATIVE = ENGINE == "native"

if _wanted not in ("", ENGINE):
    _problem = _problem or f"HANDRANK_ENGINE is {_wanted!r}, but that engine is not available"
if _problem:
    import warnings

    warnings.warn(f"{_problem}; using {ENGINE!r}", RuntimeWarning, stacklevel=2)
