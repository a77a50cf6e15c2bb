"""Builds, checks and exports the tables that `lookup` reads.

build(*what, out)         tables from shipped names, rules, or TOML or Python files of rules
encode(what)              the bytes of one such table, with no file
check(*what, folder)      whether tables are there, whole, and made from those rules
entries(table)            what a table holds: a row for each strength, best first
export(table, language)   one file of C, JavaScript, TypeScript or Python that ranks by a table
Rules, Cards, Dice        any small game of your own, from one function
DiceRules, CardRules      one that is shaped like 421 or poker, and has their functions too
"""

from tablegen._building import build, encode
from tablegen._checking import Check, Problem, check
from tablegen._entries import Entry, entries
from tablegen._export import export
from tablegen._rules.any_game import Cards, Dice, Rules
from tablegen._rules.user_games import CardRules, DiceRules

__all__ = [
    "CardRules",
    "Cards",
    "Check",
    "Dice",
    "DiceRules",
    "Entry",
    "Problem",
    "Rules",
    "build",
    "check",
    "encode",
    "entries",
    "export",
]
