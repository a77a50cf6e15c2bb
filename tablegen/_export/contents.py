"""What an export holds, in any language: numbers, arrays, names, spellings and a description."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lookup._cards import EVERY_CHOICE, FIRST_JOKER, ONE_PROBE, PRIMES, RANKS, SUIT_SYMBOLS, SUITS
from lookup._errors import InputError, printable
from lookup._tables import CamelTable, CardTable, DiceTable, PerfectHash, Table
from lookup._tables.places import FAMILIES
from tablegen._entries import open_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._tables.places import Given

SERVED = "exports serve dice, Camel Cards, and card games that take the best of any cards"
BLANK = r"[ \t\r\n]"


@dataclass(frozen=True)
class Spelling:
    """The text that `parse` takes. The patterns mean the same to Python and to JavaScript."""

    example: str
    whole: str  # a pattern for all of it
    word: str  # and for one card or die
    ids: dict[str, int]  # by word, in upper case


@dataclass
class Contents:
    about: str
    hash: PerfectHash
    numbers: dict[str, int]
    # Of 16 bits at most. `primes` is by id, 0 for none. `categories`, which are indexes into
    # `names`, and any `points`, are by strength divided by the number `scale`.
    arrays: dict[str, Sequence[int]]
    names: Sequence[str]
    spelling: Spelling
    name: str = ""
    family: str = ""  # "poker", "dice" or "camel"

    def quoted(self, escape: Callable[[str], str]) -> str:
        """The names, as a list's items. All but letters, digits, spaces and dashes is escaped."""
        names = (re.sub("[^A-Za-z0-9 -]", lambda char: escape(char[0]), own) for own in self.names)
        return ",\n".join(f'    "{name}"' for name in names)


def read_contents(given: Given) -> Contents:
    table = open_table(given)
    readers = {"dice": _dice, "camel": _camel, "poker": _cards}
    if (family := FAMILIES.get(table.fact("kind"), "")) not in readers:
        raise _refusal(table.fact("name"))
    own = readers[family](table)
    own.name, own.family, own.arrays["pilots"] = table.fact("name"), family, own.hash.pilots
    own.numbers |= {"mix": own.hash.mix, "shift": own.hash.shift, "slots": own.hash.size}
    own.numbers["top"] = len(own.arrays["categories"]) * own.numbers.setdefault("scale", 1) - 1
    own.about = (
        f"The table {own.name} of handrank. evaluate gives a strength, and the higher wins. "
        f"{own.about} parse gives those ids for text such as {own.spelling.example}, and category "
        f"names a strength.{' points gives what it is worth.' * ('points' in own.arrays)}"
    )
    return own


def wrapped(text: str, indent: str) -> str:
    return textwrap.fill(text, 100, initial_indent=indent, subsequent_indent=indent)


def _refusal(name: str) -> InputError:
    return InputError(f"{printable(name)} cannot be exported: {SERVED}, with none wild", token=name)


def _dice(file: Table) -> Contents:
    table = DiceTable(file)
    about = f"It takes {table.dice} faces, each from 1 to {table.faces}, in any order."
    strengths = range(1, table.top + 1)
    arrays: dict[str, Sequence[int]] = {
        "primes": [0, *table.primes],
        "strengths": table.strengths,
        "categories": [0, *(table.names.index(table.category(each)) for each in strengths)],
    }
    if file.has("points"):
        arrays["points"] = [0, *file.section("points", 2)]
    ids = {str(face): face for face in range(table.faces, 0, -1)}
    die, more = f"(?:{'|'.join(ids)})", f"{{{table.dice - 1}}}"
    apart = f"(?:(?:{BLANK}*[,-]{BLANK}*|{BLANK}+){die}){more}"
    rest = f"(?:{apart}|{die}{more})" if table.faces < 10 else apart
    example = "-".join(str(at % table.faces + 1) for at in range(table.dice))
    spelling = Spelling(example, f"{BLANK}*{die}{rest}{BLANK}*", die, ids)
    numbers = {"fewest": table.dice, "most": table.dice, "faces": table.faces}
    return Contents(about, table.hash, numbers, arrays, table.names, spelling)


def _camel(file: Table) -> Contents:
    plain, wild = CamelTable(file, jokers=False), CamelTable(file, jokers=True)
    arrays: dict[str, Sequence[int]] = {
        "primes": PRIMES,
        "types": [*plain.types, *wild.types],
        "digits": [*plain.digits, *wild.digits],
        "categories": range(len(plain.names)),
    }
    about = f"It takes five cards in the order written, each its place in {RANKS}, from 0 to 12."
    card, ids = f"[{RANKS}{RANKS[8:].lower()}]", {rank: at for at, rank in enumerate(RANKS)}
    spelling = Spelling("32T3K", f"{BLANK}*{card}{{5}}{BLANK}*", card, ids)
    numbers = {"fewest": 5, "most": 5, "scale": len(RANKS) ** 5}
    return Contents(about, plain.hash, numbers, arrays, plain.names, spelling)


def _cards(file: Table) -> Contents:
    table = CardTable(file)
    high, fewest, most = table.high, table.total_sizes[0], table.total_sizes[-1]
    if table.choice not in (ONE_PROBE, EVERY_CHOICE) or high.wild_prime:
        raise _refusal(file.fact("name"))
    file.require(high.one_probe or high.flush_size <= fewest, "its sizes are malformed")
    ranks = "".join(rank for rank in RANKS if rank in high.ranks)
    arrays: dict[str, Sequence[int]] = {
        "primes": [PRIMES[card // 4] * (RANKS[card // 4] in ranks) for card in range(FIRST_JOKER)],
        "strengths": high.strengths,
        "flushes": high.flushes,
        "categories": high.indexes,
    }
    if high.points:
        arrays["points"] = high.points
    about = (
        f"It takes {fewest}{f' to {most}' * (most > fewest)} different cards of the ranks {ranks}. "
        "A card is 4 * rank + suit, with ranks from 0 (two) to 12 (ace), and suits cdhs from 0."
    )
    about += " It ranks the high half of the pot only." * bool(table.low)
    numbers = {"fewest": fewest, "most": most, "flush_size": high.flush_size}
    numbers["one_probe"] = int(high.one_probe)
    return Contents(about, high.hash, numbers, arrays, high.categories, _card_spelling(ranks))


def _card_spelling(ranks: str) -> Spelling:
    ids = {
        spelt + letter: 4 * RANKS.index(rank) + suit
        for rank in ranks
        for spelt in dict.fromkeys((rank, rank.replace("T", "10")))
        for suit, letters in enumerate(zip(SUITS.upper(), SUIT_SYMBOLS, strict=True))
        for letter in letters
    }
    letters, symbols = ranks + ranks.lower().lstrip("23456789"), ascii(SUIT_SYMBOLS).strip("'")
    card = f"(?:{'10|' * ('T' in ranks)}[{letters}])[{SUITS}{SUITS.upper()}{symbols}]"
    gaps = r"[ \t\r\n,]*"
    return Spelling(f"{ranks[-1]}s {ranks[-1]}d", f"(?:{gaps}{card})*{gaps}", card, ids)
