"""A progress line on standard error, for the commands. It shows only on a terminal."""

import shutil
import sys
import time
from collections.abc import Callable
from typing import Self

from lookup._errors import printable

INTERVAL = 0.1
BAR = 20


class Progress:
    def __init__(self, delay: float = 0.5) -> None:
        self.shown = sys.stderr is not None and sys.stderr.isatty()
        self._due = time.monotonic() + delay
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.clear()

    def __call__(self, text: str) -> None:
        if self.shown and time.monotonic() >= self._due:
            self._due = time.monotonic() + INTERVAL
            # A line that wrapped could not be overwritten, so keep only its end.
            line = printable(text)[1 - shutil.get_terminal_size().columns :]
            print(f"\r{line:<{self._width}}", end="", file=sys.stderr, flush=True)
            self._width = len(line)

    def bar(self, name: str) -> Callable[[float], None]:
        """It takes the share of the work that is done."""
        return lambda done: self(f"{name}: [{'#' * int(done * BAR):<{BAR}}] {done:.0%}")

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)
            self._width = 0
