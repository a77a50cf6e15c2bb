"""Builds, checks and exports the tables that `lookup` reads.

build(*what, out)         tables from shipped names, TOML files or rules
check(*what, folder)      whether tables are there, whole, and made from those rules
export(table, language)   one file of C, JavaScript or Python that ranks by a table
DiceRules, CardRules      a game of your own, from one function
"""

from tablegen._building import build
from tablegen._checking import Check, Problem, check
from tablegen._export import export
from tablegen._rules.protocol import CardRules, DiceRules

__all__ = ["CardRules", "Check", "DiceRules", "Problem", "build", "check", "export"]
