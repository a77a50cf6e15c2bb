"""Running a program so that a failure gives one line and an exit status, and no traceback."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys

from lookup._errors import InputError, TableError
from lookup._system import WINDOWS, with_true_cause
from lookup._wording import printable

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable

DONE = 0
FAILED = 1
# A shell gives these statuses to a program that SIGINT or SIGPIPE has ended.
INTERRUPTED = 130
CLOSED_PIPE = 141

LINE_BUFFERED = 1
NAMES_OF_STANDARD_OUTPUT = ("<stdout>", 1)  # Once it is reopened, its name is its descriptor.


def run_guarded(program: str, run: Callable[[], None]) -> int:
    """Call `run`, and return the exit status. `program` is the name that starts any error."""
    _prepare_output()
    try:
        _run_and_flush(run)
    except KeyboardInterrupt:
        return INTERRUPTED
    except (InputError, TableError) as error:
        problem = str(error)
    except MemoryError:
        problem = "out of memory"
    except OSError as error:
        is_closed_pipe = _is_closed_pipe(error)
        if error.filename is None:
            _discard_output()
        if is_closed_pipe:
            return CLOSED_PIPE
        problem = _system_problem(error)
    else:
        return DONE

    if sys.stderr:
        print(f"{program}: error: {problem}", file=sys.stderr)
    return FAILED


def _prepare_output() -> None:
    """Make sure that standard output takes any text, and loses none in silence."""
    if not isinstance(sys.stdout, io.TextIOWrapper):
        return
    if isinstance(sys.stdout.buffer, io.FileIO):
        # Unbuffered text takes a short write for a whole one. A buffer writes on, or fails.
        descriptor = sys.stdout.fileno()
        encoding = sys.stdout.encoding
        sys.stdout = open(descriptor, "w", LINE_BUFFERED, encoding, closefd=False)  # noqa: SIM115
    sys.stdout.reconfigure(errors="backslashreplace")


def _run_and_flush(run: Callable[[], None]) -> None:
    if sys.stdout is None:
        raise InputError("standard output is closed")
    try:
        run()
    finally:
        sys.stdout.flush()


def _is_closed_pipe(error: OSError) -> bool:
    if isinstance(error, BrokenPipeError):
        return True
    # Windows says "Invalid argument" of a write to a pipe that has no reader.
    if WINDOWS and error.errno == errno.EINVAL and error.filename is None:
        mode = os.fstat(sys.stdout.fileno()).st_mode
        return stat.S_ISFIFO(mode)
    return False


def _discard_output() -> None:
    """Python flushes standard output once more as it exits, and would report a failure again."""
    is_real_output = getattr(sys.stdout, "name", None) in NAMES_OF_STANDARD_OUTPUT
    if sys.__stdout__ and is_real_output:
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, sys.__stdout__.fileno())


def _system_problem(error: OSError) -> str:
    cause = with_true_cause(error).strerror or str(error)
    if error.filename is None:
        return cause
    return f"{printable(str(error.filename))}: {cause}"
