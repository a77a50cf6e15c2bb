"""One self-contained file of source code, with a table and the checked functions that read it.

A user's text reaches the source only through `Contents.quoted`, so none of it can become code.
"""

import json
import re
import textwrap
from collections.abc import Callable, Sequence
from importlib import import_module
from string import Template
from typing import Any

from lookup import _cards
from lookup._arguments import read_choice
from lookup._cards import PRIMES, RANKS, SUIT_SYMBOLS, SUITS, PerfectHash
from lookup._errors import InputError
from lookup._tables.camel import CamelTable
from lookup._tables.cards import CardTable
from lookup._tables.dice import DiceTable
from lookup._tables.file import Table
from lookup._tables.places import FAMILIES, Given
from lookup._wording import printable
from tablegen._entries import open_table

Arrays = dict[str, Sequence[int]]
# What `evaluate` takes, in words; the hash; and the names, arrays and fields.
Found = tuple[str, PerfectHash, Sequence[str], Arrays, dict[str, Any]]

LANGUAGES = {"c": "c", "js": "javascript", "ts": "javascript", "python": "python"}  # their modules
SERVED = "exports serve dice, Camel Cards, and card games that take the best of any cards"
BLANK, GAPS = r"[ \t\r\n]", r"[ \t\r\n,]*"


def export(table: Given, language: str) -> str:
    """The source, in "c", "js", "ts" or "python", for a table's name, path or bytes."""
    writer = import_module(f"{__name__}.{LANGUAGES[read_choice(LANGUAGES, language, 'language')]}")
    return str(writer.source(Contents(open_table(table)), language))


class Contents:
    """`arrays` are of 16 bits at most. `primes` is by id, 0 for none. `categories`, which are
    indexes into `names`, and any `points`, are by strength divided by `scale`.

    Among the `fields` is the text that `parse` takes: an `example`; patterns for the `whole` of it
    and for one `word`, which mean the same to Python and to JavaScript; and `ids`, by word.
    """

    def __init__(self, table: Table) -> None:
        self.name, self.family = table.fact("name"), FAMILIES.get(table.fact("kind"), "")
        readers = {"dice": _dice, "camel": _camel, "poker": _poker}
        if not (found := readers[self.family](table) if self.family else None):
            problem = f"{printable(self.name)} cannot be exported: {SERVED}, with none wild"
            raise InputError(problem, token=self.name)
        about, by, self.names, self.arrays, own = found
        self.arrays["pilots"] = by.pilots
        self.fields = {"scale": 1, "mix": by.mix, "shift": by.shift, "slots": by.size, **own}
        self.fields["top"] = len(self.arrays["categories"]) * self.fields["scale"] - 1
        self.about = (
            f"The table {self.name} of handrank. evaluate gives a strength, and the higher wins. "
            f"{about} parse gives those ids for text such as {own['example']}, and category "
            f"names a strength.{' points gives what it is worth.' * ('points' in self.arrays)}"
        )

    def filled(self, template: str, **more: object) -> str:
        """A line such as `@dice camel` starts a part that only those games get. `@points` is for
        any game that has them."""
        pieces, tags = re.split("(?m)^@(.+)\n", template)[1:], {"all", self.family, *self.arrays}
        parts = zip(pieces[::2], pieces[1::2], strict=True)
        kept = "".join(text for wanted, text in parts if tags.intersection(wanted.split()))
        return Template(kept).substitute(self.fields | more)

    def quoted(self, escape: Callable[[str], str]) -> str:
        """The names, as a list's items. All but letters, digits, spaces and dashes is escaped."""
        names = (re.sub("[^A-Za-z0-9 -]", lambda char: escape(char[0]), own) for own in self.names)
        return ",\n".join(f'    "{name}"' for name in names)

    def ids(self, indent: str) -> str:
        return wrapped(json.dumps(self.fields["ids"], separators=(", ", ":")), indent)


def wrapped(text: str, indent: str) -> str:
    return textwrap.fill(text, 100, initial_indent=indent, subsequent_indent=indent)


def _dice(file: Table) -> Found:
    table = DiceTable(file)
    about = f"It takes {table.dice} faces, each from 1 to {table.faces}, in any order."
    arrays: Arrays = {"primes": table.by_face, "strengths": table.strengths}
    arrays["categories"] = [0, *file.section("categories", 1)]
    if "points" in file.sections:
        arrays["points"] = [0, *file.section("points", 2)]
    ids = {str(face): face for face in range(table.faces, 0, -1)}
    die, more = f"(?:{'|'.join(ids)})", f"{{{table.dice - 1}}}"
    apart = f"(?:(?:{BLANK}*[,-]{BLANK}*|{BLANK}+){die}){more}"
    rest = f"(?:{apart}|{die}{more})" if table.faces < 10 else apart
    example = "-".join(str(at % table.faces + 1) for at in range(table.dice))
    fields = {"fewest": table.dice, "most": table.dice, "faces": table.faces, "ids": ids}
    fields |= {"example": example, "whole": f"{BLANK}*{die}{rest}{BLANK}*", "word": die}
    return about, table.hash, table.names, arrays, fields


def _camel(file: Table) -> Found:
    plain, wild = CamelTable(file, jokers=False), CamelTable(file, jokers=True)
    about = f"It takes five cards in the order written, each its place in {RANKS}, from 0 to 12."
    arrays: Arrays = {"primes": PRIMES, "categories": range(len(plain.names))}
    arrays |= {"types": [*plain.types, *wild.types], "digits": [*plain.digits, *wild.digits]}
    card, ids = f"[{RANKS}{RANKS[8:].lower()}]", {rank: at for at, rank in enumerate(RANKS)}
    fields = {"fewest": 5, "most": 5, "scale": len(RANKS) ** 5, "ids": ids}
    fields |= {"example": "32T3K", "whole": f"{BLANK}*{card}{{5}}{BLANK}*", "word": card}
    return about, plain.hash, plain.names, arrays, fields


def _poker(file: Table) -> Found | None:
    table = CardTable(file)
    high, fewest, most = table.high, table.total_sizes[0], table.total_sizes[-1]
    if table.choice not in (_cards.ONE_PROBE, _cards.EVERY_CHOICE) or high.wild_prime:
        return None
    file.require(high.one_probe or high.flush_size <= fewest, "its sizes are malformed")
    ranks = "".join(rank for rank in RANKS if rank in high.ranks)
    about = (
        f"It takes {fewest}{f' to {most}' * (most > fewest)} different cards of the ranks {ranks}. "
        "A card is 4 * rank + suit, with ranks from 0 (two) to 12 (ace), and suits cdhs from 0."
        + " It ranks the high half of the pot only."
        * bool(table.low)
    )
    primes = [PRIMES[card // 4] * (RANKS[card // 4] in ranks) for card in range(_cards.FIRST_JOKER)]
    arrays: Arrays = {"primes": primes, "strengths": high.strengths, "flushes": high.flushes}
    arrays |= {"categories": high.indexes} | ({"points": high.points} if high.points else {})
    ids = {
        spelt + letter: 4 * RANKS.index(rank) + suit % 4
        for rank in ranks
        for spelt in (rank, rank.replace("T", "10"))
        for suit, letter in enumerate(SUITS.upper() + SUIT_SYMBOLS)
    }
    letters, symbols = ranks + ranks.lower().lstrip("23456789"), ascii(SUIT_SYMBOLS).strip("'")
    card = f"(?:{'10|' * ('T' in ranks)}[{letters}])[{SUITS}{SUITS.upper()}{symbols}]"
    fields = {"fewest": fewest, "most": most, "flush_size": high.flush_size, "ids": ids}
    fields |= {"example": f"{ranks[-1]}s {ranks[-1]}d", "whole": f"(?:{GAPS}{card})*{GAPS}"}
    fields |= {"one_probe": int(high.one_probe), "word": card}
    return about, high.hash, high.categories, arrays, fields
