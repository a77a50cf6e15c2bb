"""Writes a file so that a reader sees the old bytes or the new, whatever happens."""

import os
import shutil
from pathlib import Path

from lookup._support.windows import retry_while_locked, with_true_cause


def write_atomically(path: Path, data: bytes, makes_folder: bool = False) -> None:
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(data)
            return
        if makes_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise with_true_cause(OSError(error.errno, error.strerror, str(path))) from None


def _replace(path: Path, data: bytes) -> None:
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
