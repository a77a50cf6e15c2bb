"""The hot loops exist twice, in `c/` and in `python/`. This is the one place that chooses."""

import os

TYPE_CHECKING = False

_wanted = os.environ.get("HANDRANK_ENGINE", "").strip().lower()
ENGINE = "python" if _wanted == "python" else "native"

if TYPE_CHECKING or ENGINE == "python":
    from lookup._engine import python as engine
else:
    try:
        from lookup._engine import _native as engine
    except ImportError:
        from lookup._engine import python as engine

        ENGINE = "python"

if _wanted not in ("", ENGINE):
    import warnings

    warnings.warn(
        f"HANDRANK_ENGINE is {_wanted!r}, but that engine is not available; using {ENGINE!r}",
        RuntimeWarning,
        stacklevel=2,
    )

__all__ = ["ENGINE", "engine"]
