"""Declaring subcommands and their arguments, and parsing a command line with `argparse`.

A subcommand is declared above the function that does its work:

    @command("a summary", "A description.", "an example", flag("--csv", "print rows of cells"))
    def run(options): ...
"""

from __future__ import annotations

import argparse
from functools import partial

from lookup._console.progress import terminal_width
from lookup._wording import printable

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from typing import Any, NoReturn

EXIT_STATUSES = "Exit status: 0 done, 1 bad input or table, 2 bad usage, 130 interrupted."
# This goes before each word that follows `--`. No word of a command line can hold it.
NOT_A_FLAG = "\0"


class Argument:
    """A flag or a positional argument. Its settings are those of `add_argument`."""

    def __init__(self, name: str, **settings: Any) -> None:
        self.name = name
        self.settings = settings


def flag(name: str, meaning: str) -> Argument:
    """A flag that takes no value."""
    return Argument(name, action="store_true", help=meaning)


def value(name: str, metavar: str, meaning: str, **settings: object) -> Argument:
    """A positional argument, or a flag that takes a value."""
    return Argument(name, metavar=metavar, help=meaning, **settings)


def values(name: str, metavar: str, meaning: str) -> Argument:
    """A flag that adds to a list each time, so that a first value is not dropped in silence."""
    return value(name, metavar, meaning, action="append", default=[])


class Command:
    """A subcommand: its help, its arguments, and the function that does its work."""

    def __init__(
        self,
        summary: str,
        description: str,
        example: str,
        arguments: Sequence[Argument],
        run: Callable[..., None],
    ) -> None:
        self.summary = summary
        self.description = description or summary
        self.example = example
        self.arguments = arguments
        self.run = run


def command(
    summary: str, description: str, example: str, *arguments: Argument
) -> Callable[[Callable[..., None]], Command]:
    """A decorator that makes a `Command` of a function. An empty description means the summary."""
    return partial(Command, summary, description, example, arguments)


def parse(
    program: str,
    description: str,
    version: str,
    commands: Mapping[str, Command],
    words: Sequence[str] | None,
) -> argparse.Namespace:
    """The options of a command line, with the chosen command's function as `run`.

    They also hold its `parser`, whose `error` reports bad usage.
    """
    parser = _Parser(prog=program, description=description, epilog=EXIT_STATUSES)
    parser.add_argument("--version", action="version", version=f"{program} {version}")

    group = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, declared in commands.items():
        subparser = group.add_parser(name, help=declared.summary, description=declared.description)
        subparser.epilog = f"example: {subparser.prog} {declared.example}"
        for argument in declared.arguments:
            subparser.add_argument(argument.name, **argument.settings)
        subparser.set_defaults(run=declared.run, parser=subparser)

    return parser.parse_args(words)


def is_given(options: argparse.Namespace, name: str) -> bool:
    """Whether a flag has any value but its default."""
    return bool(getattr(options, name) != options.parser.get_default(name))


def one_at_most(options: argparse.Namespace, *names: str) -> None:
    """Report bad usage if two of these flags are given."""
    given = [name for name in names if is_given(options, name)]
    if len(given) > 1:
        options.parser.error(f"--{given[0]} cannot go with --{given[1]}")


class _Parser(argparse.ArgumentParser):
    """A parser that lets a subcommand's flags stand between its other arguments."""

    def __init__(self, **options: Any) -> None:
        # Without a width, `argparse` would import `shutil` to find one.
        formatter = partial(argparse.HelpFormatter, width=terminal_width() - 2)
        # An abbreviation that works today would break when a flag is added.
        super().__init__(allow_abbrev=False, formatter_class=formatter, **options)
        # Every argument that has no type of its own goes through this function.
        self.register("type", None, _unmarked)
        self._is_mixing = False

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        # Mixed parsing cannot handle subcommands, and some Pythons make it call this method again.
        if self._subparsers or self._is_mixing:
            return super().parse_known_args(args, namespace)

        self._is_mixing = True
        try:
            options, unknown = self.parse_known_intermixed_args(_marked(args), namespace)
        finally:
            self._is_mixing = False
        return options, [_unmarked(word) for word in unknown if word != "--"]

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def _marked(words: list[str]) -> list[str]:
    """Mark the words after `--`, since most Pythons forget it in mixed parsing."""
    if "--" not in words:
        return words
    start = words.index("--") + 1
    marked = [NOT_A_FLAG + word for word in words[start:]]
    return words[:start] + marked


def _unmarked(word: str) -> str:
    return word.removeprefix(NOT_A_FLAG)
