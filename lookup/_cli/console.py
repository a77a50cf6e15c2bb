"""Where a subcommand's results, notes and progress go."""

from __future__ import annotations

import os
import sys
import time

from lookup import ENGINE
from lookup._console.progress import ProgressLine
from lookup._notes import listeners
from lookup._render.data import to_json
from lookup._render.style import style_of
from lookup._wording import printable

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable

NOTES_REMEMBERED = 200
LONG_WORK = 2.0  # These are seconds of the processor's, so that waiting for input does not count.
SLOW_ENGINE = (
    "this is slow because the native engine is not installed; run `pip install --force-reinstall "
    "--no-cache-dir` on a wheel of handrank, or on its source with a C compiler at hand; or set "
    "HANDRANK_ENGINE=python to hide this note"
)


class Console(ProgressLine):
    """A line of progress that makes way for results and notes.

    Until its `with` block ends, it shows the library's notes too.
    """

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self.style = style_of(sys.stdout)
        self._as_json = as_json
        self._recent_notes: list[str] = []
        self._start = time.process_time()

        # A subcommand that the native engine would not speed up turns this off.
        engine_was_chosen = bool(os.environ.get("HANDRANK_ENGINE", "").strip())
        self.warns_if_slow = ENGINE == "python" and not engine_was_chosen

        listeners.append(self.note)

    def __exit__(self, *details: object) -> None:
        listeners.remove(self.note)
        self._warn_if_slow()
        self.clear()

    def __call__(self, text: str) -> None:
        self._warn_if_slow()
        super().__call__(text)

    def show(self, result: object, lines: Iterable[str] = ()) -> None:
        """Print a result: as JSON if that was asked for, or else as the lines or its own text."""
        self.clear()
        if self._as_json:
            print(to_json(result))
        else:
            print("\n".join(lines) or result)

    def note(self, text: str) -> None:
        """Print a note on standard error, unless it repeats a recent one."""
        if not sys.stderr or text in self._recent_notes:
            return
        self._recent_notes = [*self._recent_notes[-NOTES_REMEMBERED:], text]
        self.clear()
        print(f"handrank: note: {printable(text)}", file=sys.stderr)

    def expect_rows(self) -> None:
        """Rows will be printed as they come, so no progress may land among them on a terminal."""
        if sys.stdout.isatty():
            self.shows_progress = False

    def _warn_if_slow(self) -> None:
        if self.warns_if_slow and time.process_time() - self._start > LONG_WORK:
            self.warns_if_slow = False
            self.note(SLOW_ENGINE)
