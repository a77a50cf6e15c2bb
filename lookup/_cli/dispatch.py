"""Finding the subcommand that a command line names, and running it."""

from __future__ import annotations

import sys

from lookup import ENGINE, __version__
from lookup._console.arguments import Command, parse
from lookup._console.failures import run_guarded

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

DESCRIPTION = "Rank poker hands, Camel Cards and rolls of 421 from precomputed tables."
# Each is a module of `commands`. The help lists them in this order.
COMMANDS = (
    "rank",
    "poker",
    "showdown",
    "equity",
    "range",
    "chances",
    "keep",
    "camel",
    "dice",
    "reroll",
)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run `handrank`, and return its exit status."""
    words = sys.argv[1:] if arguments is None else arguments
    return run_guarded("handrank", lambda: _run(words))


def _run(words: Sequence[str]) -> None:
    # The slow imports are here, where Ctrl-C is already handled.
    from lookup._cli.console import Console

    # Only the help, and an error in a command's name, need all the commands.
    starts_with_command = len(words) > 0 and words[0] in COMMANDS
    names = [words[0]] if starts_with_command else COMMANDS
    commands = {name: _import_command(name) for name in names}

    version = f"{__version__} ({ENGINE} engine)"
    options = parse("handrank", DESCRIPTION, version, commands, words)
    options.command_line = words
    with Console(as_json=options.json) as console:
        options.run(options, console)


def _import_command(name: str) -> Command:
    module = __import__(f"lookup._cli.commands.{name}", fromlist=["run"])
    command: Command = module.run
    return command
