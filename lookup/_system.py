"""Files and pipes: writing a file whole, and making Windows act as other systems do."""

from __future__ import annotations

import errno
import os
import time

from lookup._errors import InputError
from lookup._wording import printable, word_list

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from pathlib import Path
    from typing import TypeVar

    Outcome = TypeVar("Outcome")

WINDOWS = os.name == "nt"
LONGEST_WAIT = 2.0  # Seconds to wait for a locked file.
PAUSE = 0.02  # Seconds between tries.
ILLEGAL_IN_NAMES = '*?"<>|'  # On Windows.
LONGEST_NAME_KEPT = 100  # A temporary file's name adds to its target's, and must still be legal.


def with_true_cause(error: OSError) -> OSError:
    """The error that other systems would give, in place of a misleading one of Windows.

    Windows says "Permission denied" of a folder, and "Invalid argument" of a name with a `*`.
    """
    path = error.filename
    if not (WINDOWS and isinstance(path, str | os.PathLike)):
        return error
    if isinstance(error, PermissionError) and os.path.isdir(path):
        return OSError(errno.EISDIR, os.strerror(errno.EISDIR), path)
    if error.errno == errno.EINVAL and set(ILLEGAL_IN_NAMES) & set(os.fspath(path)):
        return OSError(errno.ENOENT, os.strerror(errno.ENOENT), path)
    return error


def retry_while_locked(action: Callable[[], Outcome], path: str | os.PathLike[str]) -> Outcome:
    """Do something to a file, trying again for a while if another program has locked it.

    Windows will not replace a file while it is read, or read it while it is replaced.
    """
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
    """The paths that some arguments stand for. Windows' shells leave `*` and `?` to the program."""
    if not WINDOWS:
        return list(patterns)
    paths = []
    for pattern in patterns:
        # A pattern that matches nothing stays, so that opening it gives the usual error.
        paths += _matches(pattern) or [pattern]
    return paths


def _matches(pattern: str) -> list[str]:
    from glob import glob

    has_wildcard = "*" in pattern or "?" in pattern
    if not has_wildcard or os.path.lexists(pattern):
        return []
    # A bracket is an ordinary character on Windows, so it is escaped for `glob`.
    return sorted(glob(pattern.replace("[", "[[]")))


def expanded_to_one(pattern: str) -> str:
    """The path that an argument stands for, where there may be only one."""
    paths = expanded([pattern])
    if len(paths) > 1:
        both = printable(word_list(paths[:2], "and"))
        raise InputError(f"{printable(pattern)}: expected one file, but {both} both match")
    return paths[0]


def write_atomically(
    target: str | os.PathLike[str], data: bytes, makes_folder: bool = False
) -> None:
    """Write a file so that a reader sees the old bytes or the new, whatever happens."""
    from pathlib import Path

    path = Path(target)
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe must not be replaced.
            return
        if makes_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        # A link stays a link, and the file that it points to is replaced.
        _replace_file(Path(os.path.realpath(path)), data)
    except OSError as error:
        # The error should name the user's file, and not the temporary one.
        renamed = OSError(error.errno, error.strerror, str(target))
        raise with_true_cause(renamed) from None


def _replace_file(path: Path, data: bytes) -> None:
    """Write a temporary file beside the path, and move it into place once it is on the disk."""
    import shutil

    # `tempfile` would make a file that is private to its owner, but a table is for every user.
    unique = os.urandom(8).hex()
    temporary = path.with_name(f".{path.name[:LONGEST_NAME_KEPT]}.{unique}.tmp")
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
