"""What both commands share: progress on a terminal, and one line and a status for a failure."""

from __future__ import annotations

import argparse
import errno
import io
import os
import stat
import sys
import time
from functools import partial

from lookup._errors import InputError, TableError
from lookup._system import WINDOWS, with_true_cause
from lookup._wording import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable
    from typing import Any, NoReturn, Self

    Argument = tuple[str, dict[str, Any]]
    Adder = Callable[[Callable[..., None]], Any]

FAILED, INTERRUPTED, CLOSED_PIPE = 1, 130, 141
INTERVAL, BAR = 0.1, 20  # of progress, in seconds and characters
# It goes before each word that follows `--`. No word of a command line can hold it.
NOT_A_FLAG = "\0"


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        layout = partial(argparse.HelpFormatter, width=_columns() - 2)
        super().__init__(allow_abbrev=False, formatter_class=layout, **options)
        self.register("type", None, _unmarked)
        self._mixing = False

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Let a subcommand's flags stand between its other arguments."""
        if self._subparsers or self._mixing:
            return super().parse_known_args(args, namespace)
        self._mixing = True
        try:
            options, unknown = self.parse_known_intermixed_args(_marked(args), namespace)
        finally:
            self._mixing = False
        return options, [_unmarked(word) for word in unknown if word != "--"]

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def _marked(words: list[str]) -> list[str]:
    """Most Pythons forget a `--` while they mix flags with other arguments, so mark its words."""
    if "--" not in words:
        return words
    start = words.index("--") + 1
    return words[:start] + [NOT_A_FLAG + word for word in words[start:]]


def _unmarked(word: str) -> str:
    return word.removeprefix(NOT_A_FLAG)


def command(summary: str, description: str, example: str, *arguments: Argument) -> Adder:
    """Turns the function that runs a subcommand into one that adds it to the others."""

    def add(run: object, commands: Any, name: str) -> None:
        parser = commands.add_parser(name, help=summary, description=description or summary)
        parser.epilog = f"example: {parser.prog} {example}"
        for own, settings in arguments:
            parser.add_argument(own, **settings)
        parser.set_defaults(run=run, parser=parser)

    return lambda run: partial(add, run)


def value(name: str, metavar: str, meaning: str, **settings: Any) -> Argument:
    return name, {"metavar": metavar, "help": meaning, **settings}


def values(name: str, metavar: str, meaning: str) -> Argument:
    """Given twice, the flag adds more: the first lot must not be dropped in silence."""
    return value(name, metavar, meaning, action="append", default=[])


def flag(name: str, meaning: str) -> Argument:
    return name, {"action": "store_true", "help": meaning}


def parse(
    program: str, description: str, version: str, commands: dict[str, Any], words: Any
) -> Namespace:
    """`commands` are what `command` makes, by name."""
    epilog = "Exit status: 0 done, 1 bad input or table, 2 bad usage, 130 interrupted."
    parser = Parser(prog=program, description=description, epilog=epilog)
    parser.add_argument("--version", action="version", version=f"{program} {version}")
    group = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, add in commands.items():
        add(group, name)
    return parser.parse_args(words)


def one_at_most(options: Namespace, *flags: str) -> None:
    given = [name for name in flags if getattr(options, name) != options.parser.get_default(name)]
    if given[1:]:
        options.parser.error(f"--{given[0]} cannot go with --{given[1]}")


def run_guarded(program: str, run: Callable[[], None]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(sys.stdout.buffer, io.FileIO):
            # Unbuffered text takes a short write for a whole one. A buffer writes on, or fails.
            sys.stdout = open(sys.stdout.fileno(), "w", 1, sys.stdout.encoding, closefd=False)  # noqa: SIM115
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if sys.stdout is None:
            raise InputError("standard output is closed")
        try:
            run()
        finally:
            sys.stdout.flush()
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except (InputError, TableError) as error:
        problem = str(error)
    except MemoryError:
        problem = "out of memory"
    except OSError as error:
        name = "" if error.filename is None else f"{printable(str(error.filename))}: "
        problem = f"{name}{with_true_cause(error).strerror or error}"
        # Windows says "Invalid argument" of a write that has no reader.
        is_write = WINDOWS and error.errno == errno.EINVAL and not name
        is_closed = is_write and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
        # Python flushes once more as it exits, and would complain again.
        if not name and sys.__stdout__ and getattr(sys.stdout, "name", None) in ("<stdout>", 1):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())
        if is_closed or isinstance(error, BrokenPipeError):
            return CLOSED_PIPE
    if sys.stderr:
        print(f"{program}: error: {problem}", file=sys.stderr)
    return FAILED


class ProgressLine:
    def __init__(self, delay: float = 0.5) -> None:
        self.shown = sys.stderr is not None and sys.stderr.isatty()
        self._due, self._width = time.monotonic() + delay, 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.clear()

    def __call__(self, text: str) -> None:
        if self.shown and time.monotonic() >= self._due:
            self._due = time.monotonic() + INTERVAL
            # A line that wrapped could not be overwritten, so keep only its end.
            line = printable(text)[1 - _columns() :]
            print(f"\r{line:<{self._width}}", end="", file=sys.stderr, flush=True)
            self._width = len(line)

    def bar(self, name: str) -> Callable[[float], None]:
        """It takes the share of the work that is done."""
        return lambda done: self(f"{name}: [{'#' * int(done * BAR):<{BAR}}] {done:.0%}")

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)
            self._width = 0


def _columns() -> int:
    """`shutil` would say, but costs a tenth of a short command."""
    try:
        return int(os.environ.get("COLUMNS") or os.get_terminal_size(2).columns) or 80
    except (OSError, ValueError):
        return 80
