"""The `handrank` command. Each module adds one subcommand: it parses, calls and prints."""

import sys
from collections.abc import Sequence

from lookup import ENGINE, __version__
from lookup._console import Parser, run_guarded


def main(arguments: Sequence[str] | None = None) -> int:
    def run() -> int:
        options = _parser().parse_args(arguments)
        options.arguments = sys.argv[1:] if arguments is None else arguments
        options.run(options)
        return 0

    return run_guarded("handrank", run)


def _parser() -> Parser:
    # Imported here, where Ctrl-C is already handled.
    from lookup._cli import camel, dice, equity, poker, rank, reroll, showdown
    from lookup._cli import range as grid

    parser = Parser(
        prog="handrank",
        description="Rank poker hands, Camel Cards and rolls of 421 from precomputed tables.",
        epilog="Exit status: 0 done, 1 bad input or table, 2 bad usage, 130 interrupted.",
    )
    version = f"handrank {__version__} ({ENGINE} engine)"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for module in (rank, poker, showdown, equity, grid, camel, dice, reroll):
        command = commands.add_parser(
            module.__name__.rpartition(".")[2],
            help=module.SUMMARY,
            description=module.DESCRIPTION,
            epilog=f"example: {module.EXAMPLE}",
        )
        module.add_arguments(command)
        command.add_argument("--json", action="store_true", help="print JSON")
        command.set_defaults(run=module.run, parser=command)
    return parser
