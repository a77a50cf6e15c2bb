"""Where Windows treats files and pipes otherwise, these make it act as other systems do."""

import errno
import os
import stat
import sys
import time

from lookup._errors import InputError, listed, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import TypeVar

    Result = TypeVar("Result")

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


def is_closed_pipe(error: OSError) -> bool:
    """Windows says "Invalid argument" of a write that has no reader."""
    if not (WINDOWS and error.errno == errno.EINVAL and error.filename is None):
        return isinstance(error, BrokenPipeError)
    return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)


def retry_while_locked(action: "Callable[[], Result]", path: str | os.PathLike[str]) -> "Result":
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


def expanded(patterns: "Iterable[str]") -> list[str]:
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
        found = printable(listed([first, others[0]], "and"))
        raise InputError(f"{printable(pattern)}: expected one file, but {found} both match")
    return first
