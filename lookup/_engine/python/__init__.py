"""The plain Python engine. It is also the specification of the native one."""

from zlib import crc32 as crc32  # the native one spares a first answer this import

from lookup._engine.python.ranking import *  # noqa: F403

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._engine.python.deals import *  # noqa: F403
    from lookup._engine.python.draws import *  # noqa: F403
    from lookup._engine.python.indexes import *  # noqa: F403
    from lookup._engine.python.rows import *  # noqa: F403
    from lookup._engine.python.sampling import *  # noqa: F403
    from lookup._engine.python.scanners import *  # noqa: F403
    from lookup._engine.python.showdowns import *  # noqa: F403
    from lookup._engine.python.sweeps import *  # noqa: F403
    from lookup._engine.python.weights import *  # noqa: F403
else:
    LOOPS = (
        "deals",
        "draws",
        "indexes",
        "rows",
        "sampling",
        "scanners",
        "showdowns",
        "sweeps",
        "weights",
    )

    def __getattr__(name):
        """A first answer needs none of the loops."""
        from importlib import import_module

        for module in () if name in LOOPS else LOOPS:
            if hasattr(found := import_module(f"{__name__}.{module}"), name):
                return globals().setdefault(name, getattr(found, name))
        raise AttributeError(name)
