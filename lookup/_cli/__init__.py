"""The `handrank` command. Each module adds one subcommand: it parses, calls and prints."""

import sys
from collections.abc import Sequence
from importlib import import_module

from lookup import ENGINE, __version__
from lookup._console import Parser, run_guarded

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
    def run() -> int:
        words = sys.argv[1:] if arguments is None else arguments
        options = _parser(words[:1] if words and words[0] in COMMANDS else COMMANDS).parse_args(
            words
        )
        options.arguments = words
        options.run(options)
        return 0

    return run_guarded("handrank", run)


def _parser(names: Sequence[str]) -> Parser:
    """Only these commands are imported; and here, where Ctrl-C is already handled."""
    parser = Parser(
        prog="handrank",
        description="Rank poker hands, Camel Cards and rolls of 421 from precomputed tables.",
        epilog="Exit status: 0 done, 1 bad input or table, 2 bad usage, 130 interrupted.",
    )
    version = f"handrank {__version__} ({ENGINE} engine)"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name in names:
        module = import_module(f"{__name__}.{name}")
        command = commands.add_parser(
            name,
            help=module.SUMMARY,
            description=module.DESCRIPTION,
            epilog=f"example: {module.EXAMPLE}",
        )
        module.add_arguments(command)
        command.add_argument("--json", action="store_true", help="print JSON")
        command.set_defaults(run=module.run, parser=command)
    return parser
