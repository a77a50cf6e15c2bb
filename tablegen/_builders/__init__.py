"""From rules to the bytes of tables. Each builder offers a `Recipe`.

A table that rests on a judge is made in three steps, which any kind of table can share:

judging.ask_about         calls the judge on every hand, and checks each answer
numbering.number_keys     sorts the keys, and numbers them as strengths
tablegen._packing.pack    hashes and encodes the entries, and reads each one back
"""

from tablegen._builders.recipe import Recipe, Report

__all__ = ["Recipe", "Report"]
