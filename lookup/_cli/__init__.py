"""The `handrank` program. A subcommand reads its arguments, calls a game and prints the result.

dispatch     finding the subcommand and running it
commands     a module for each subcommand
flags        the flags that several subcommands take, and the game that they name
console      output, notes and progress
inputs       files, standard input, and arguments that stand in for them
quoting      refusing cards that the shell may have split
stakes       bets, pots and players who folded
range_files  ranges given as @FILE
"""

from lookup._cli.dispatch import main

__all__ = ["main"]
