"""A line of progress on a terminal, which is written over as the work goes on."""

from __future__ import annotations

import os
import sys
import time

from lookup._wording import printable

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Self

INTERVAL = 0.1  # Seconds between updates.
BAR_WIDTH = 20
USUAL_WIDTH = 80
STANDARD_ERROR = 2


class ProgressLine:
    """Call it with some text to show that on standard error, if that is a terminal.

    Nothing is shown for the first `delay` seconds, so that quick work leaves no flicker.
    """

    def __init__(self, delay: float = 0.5) -> None:
        self.shows_progress = sys.stderr is not None and sys.stderr.isatty()
        self._next_update = time.monotonic() + delay
        self._width_shown = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.clear()

    def __call__(self, text: str) -> None:
        if not self.shows_progress or time.monotonic() < self._next_update:
            return
        self._next_update = time.monotonic() + INTERVAL

        # A line that wrapped could not be written over, so only its end is kept.
        room = terminal_width() - 1
        line = printable(text)[-room:]
        self._write_over(line.ljust(self._width_shown))
        self._width_shown = len(line)

    def bar(self, name: str) -> Callable[[float], None]:
        """A function that draws a bar, given the share of the work that is done."""

        def draw(done: float) -> None:
            filled = "#" * int(done * BAR_WIDTH)
            self(f"{name}: [{filled:<{BAR_WIDTH}}] {done:.0%}")

        return draw

    def clear(self) -> None:
        if self._width_shown:
            self._write_over(" " * self._width_shown + "\r")
            self._width_shown = 0

    def _write_over(self, text: str) -> None:
        print(f"\r{text}", end="", file=sys.stderr, flush=True)


def terminal_width() -> int:
    """`shutil` would say this too, but importing it costs a tenth of a short command."""
    try:
        columns = os.environ.get("COLUMNS") or os.get_terminal_size(STANDARD_ERROR).columns
        return int(columns) or USUAL_WIDTH
    except (OSError, ValueError):
        return USUAL_WIDTH
