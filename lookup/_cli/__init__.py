"""The `handrank` command. A subcommand parses its arguments, calls a game and prints."""

from __future__ import annotations

import sys

from lookup import ENGINE, __version__
from lookup._console import parse, run_guarded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# Each with its module, which is imported only for it.
COMMANDS = dict.fromkeys(("rank", "poker", "showdown"), "hands")
COMMANDS |= dict.fromkeys(("equity", "range", "chances", "keep"), "odds")
COMMANDS |= dict.fromkeys(("camel", "dice", "reroll"), "small_games")


def main(arguments: Sequence[str] | None = None) -> int:
    return run_guarded("handrank", lambda: _run(sys.argv[1:] if arguments is None else arguments))


def _run(words: Sequence[str]) -> None:
    """The imports are here, where Ctrl-C is already handled."""
    from lookup._cli.shared import Console

    commands = {
        name: getattr(__import__(f"{__name__}.{COMMANDS[name]}", fromlist=["*"]), f"run_{name}")
        for name in (words[:1] if words and words[0] in COMMANDS else COMMANDS)
    }
    description = "Rank poker hands, Camel Cards and rolls of 421 from precomputed tables."
    options = parse("handrank", description, f"{__version__} ({ENGINE} engine)", commands, words)
    options.arguments = words
    with Console(options.json) as console:
        options.run(options, console)
