"""Rank poker hands, Camel Cards and rolls of 421 from precomputed tables.

The games are the modules `lookup.poker`, `lookup.camel` and `lookup.dice`.
Every name that starts with an underscore is private.
"""

from lookup._engine import ENGINE
from lookup._errors import InputError, TableError

__all__ = ["ENGINE", "InputError", "TableError", "camel", "dice", "poker"]
__version__ = "3.0.0"
