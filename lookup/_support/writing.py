"""Writes a file so that a reader sees the old bytes or the new, whatever happens."""

import os
import secrets
from pathlib import Path

from lookup._support.windows import retry_while_locked, with_true_cause


def write_atomically(path: Path, data: bytes) -> None:
    # Not `tempfile`: its files are private to their owner, and a table is for every user.
    temporary = path.with_name(f".{path.name}.{secrets.token_hex(8)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            retry_while_locked(lambda: temporary.replace(path), path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise with_true_cause(OSError(error.errno, error.strerror, str(path))) from None
