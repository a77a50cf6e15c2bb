"""A command's input files, and the notes and progress that it shows on standard error."""

import argparse
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Self, cast

from lookup import ENGINE, InputError
from lookup._console.progress import Progress
from lookup._errors import listeners, printable

LONG_WORK = 2.0  # seconds of the processor's, so that waiting for input is none
SLOW_ENGINE = (
    "this is slow because the native engine is not installed; run `pip install --force-reinstall "
    "--no-cache-dir` on a wheel of handrank, or on its source with a C compiler at hand; or set "
    "HANDRANK_ENGINE=python to hide this note"
)


def add_columns(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--columns",
        metavar="NAME,NAME,...",
        help="the header that the file should have had; an unknown name is a column to ignore",
    )


class Console:
    """While it is open, the library's notes are shown, each once."""

    def __init__(self, delay: float = 0.5, uses_engine: bool = True) -> None:
        self.progress = Progress(delay)
        self._last_notes: list[str] = []
        unasked = ENGINE == "python" and not os.environ.get("HANDRANK_ENGINE", "").strip()
        self._is_slowed = uses_engine and unasked

    def __enter__(self) -> Self:
        listeners.append(self.note)
        if self._is_slowed:
            import threading

            self._finished = threading.Event()
            self._watcher = threading.Thread(target=self._watch, daemon=True)
            self._watcher.start()
        return self

    def __exit__(self, *details: object) -> None:
        listeners.remove(self.note)
        if self._is_slowed:
            self._finished.set()
            self._watcher.join()
        self.progress.clear()

    def _watch(self) -> None:
        """A thread, since not all long work reports its progress."""
        start = time.process_time()
        while not self._finished.wait(LONG_WORK / 10):
            if time.process_time() - start > LONG_WORK:
                self.note(SLOW_ENGINE)
                break

    def note(self, text: str) -> None:
        if sys.stderr and text not in self._last_notes:
            self._last_notes = [*self._last_notes[-200:], text]
            self.progress.clear()
            print(f"handrank: note: {printable(text)}", file=sys.stderr)

    @contextmanager
    def reading(self, path: str, *, twice: bool = False) -> Iterator["Input"]:
        with ExitStack() as stack:
            if path != "-":
                file: IO[bytes] = stack.enter_context(open(path, "rb"))
            elif sys.stdin is None:
                raise InputError("standard input is closed")
            else:
                file = cast(IO[bytes], getattr(sys.stdin, "buffer", sys.stdin))
                if sys.stdin.isatty():
                    self.note("reading standard input")
            yield Input(file, self.progress, twice)


class Input:
    """A file that shows how far it has been read, and that can be read again, even as a pipe."""

    def __init__(self, file: IO[bytes], progress: Progress, twice: bool) -> None:
        self.name: str | None = getattr(file, "name", None)
        self.before_reading: Callable[[], object] = bool
        self._file, self._progress, self._lines = file, progress, 0
        self._start = file.tell() if twice and file.seekable() else 0
        self._copy = io.BytesIO() if twice and not file.seekable() else None

    def read(self, size: int) -> bytes:
        self.before_reading()
        piece: bytes = getattr(self._file, "read1", self._file.read)(size)
        if self._copy:
            self._copy.write(piece)
        if self._progress.shown:
            self._lines += piece.count(b"\n")
            self._progress(f"{self.name or 'input'}: {self._lines:,} lines")
        return piece

    def rewind(self) -> None:
        self._file, self._copy, self._lines = self._copy or self._file, None, 0
        self._file.seek(self._start)
