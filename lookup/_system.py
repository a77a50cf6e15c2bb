"""Files and pipes: writing a file whole, and making Windows act as other systems do."""

from __future__ import annotations

import errno
import os
import time

from lookup._errors import InputError
from lookup._wording import printable, word_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import TypeVar

    Outcome = TypeVar("Outcome")

WINDOWS = os.name == "nt"
LONGEST_WAIT = 2.0  # seconds
PAUSE = 0.02


def with_true_cause(error: OSError) -> OSError:
    """Windows says "Permission denied" of a folder, and "Invalid argument" of a name with a `*`."""
    path = error.filename
    if not (WINDOWS and isinstance(path, str | os.PathLike)):
        return error
    if isinstance(error, PermissionError) and os.path.isdir(path):
        return OSError(errno.EISDIR, os.strerror(errno.EISDIR), path)
    if error.errno == errno.EINVAL and set('*?"<>|') & set(os.fspath(path)):
        return OSError(errno.ENOENT, os.strerror(errno.ENOENT), path)
    return error


def retry_while_locked(action: Callable[[], Outcome], path: str | os.PathLike[str]) -> Outcome:
    """Windows will not replace a file while it is read, or read it while it is replaced."""
    deadline = time.monotonic() + LONGEST_WAIT
    while True:
        try:
            return action()
        except PermissionError as error:
            if not (WINDOWS and os.path.isfile(path)):
                raise
            if time.monotonic() > deadline:
                cause = "another program has it open, or it is protected"
                raise PermissionError(error.errno, cause, os.fspath(path)) from None
        time.sleep(PAUSE)


def expanded(patterns: Iterable[str]) -> list[str]:
    """Windows' shells leave `*` and `?` to the program. No name of a file there has either."""
    if not WINDOWS:
        return list(patterns)
    from glob import glob

    paths = []
    for pattern in patterns:
        is_pattern = set("*?") & set(pattern) and not os.path.lexists(pattern)
        paths += (is_pattern and sorted(glob(pattern.replace("[", "[[]")))) or [pattern]
    return paths


def expanded_to_one(pattern: str) -> str:
    first, *others = expanded([pattern])
    if others:
        found = printable(word_list([first, others[0]], "and"))
        raise InputError(f"{printable(pattern)}: expected one file, but {found} both match")
    return first


def write_atomically(
    target: str | os.PathLike[str], data: bytes, makes_folder: bool = False
) -> None:
    """A reader sees the old bytes or the new, whatever happens."""
    import shutil
    from pathlib import Path

    path = Path(target)
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(data)
            return
        if makes_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        path = Path(os.path.realpath(path))
        # Not `tempfile`: its files are private to their owner, and a table is for every user.
        temporary = path.with_name(f".{path.name[:100]}.{os.urandom(8).hex()}.tmp")
        try:
            with temporary.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if path.exists() and os.name != "nt":
                shutil.copymode(path, temporary)
            retry_while_locked(lambda: temporary.replace(path), path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise with_true_cause(OSError(error.errno, error.strerror, str(target))) from None
