"""Notes: what a user should hear about a reading that is legal, but may surprise."""

from __future__ import annotations

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable

MOST_NOTES = 1000

# While a command runs, it adds itself here to show the notes, and so needs no `logging`.
listeners: list[Callable[[str], None]] = []
_printed: set[str] = set()


def note(text: str) -> None:
    """Give a note to the running command, or else to the `lookup` logger."""
    if listeners:
        listeners[-1](text)
        return
    import logging

    logger = logging.getLogger("lookup")
    if not logger.hasHandlers():
        # The note then goes to standard error, which a call in a loop must not flood.
        if text in _printed or len(_printed) >= MOST_NOTES:
            return
        _printed.add(text)
    logger.warning("%s", text)
