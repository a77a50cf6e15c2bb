"""What an export holds, in any language: numbers, arrays and a description."""

import os
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lookup._cards import EVERY_CHOICE, FIRST_JOKER, ONE_PROBE, PRIMES, RANKS
from lookup._errors import InputError, printable, quote
from lookup._tables import PerfectHash, Table, is_usable_name, open_shipped, places, shipped_folder
from lookup._tables.camel import CamelTable
from lookup._tables.cards import CardTable
from lookup._tables.dice import DiceTable
from lookup._tables.places import FAMILIES

SERVED = "exports serve dice, Camel Cards, and card games that take the best of any cards"


@dataclass(frozen=True)
class Contents:
    name: str
    family: str  # "poker", "dice" or "camel"
    about: str
    numbers: dict[str, int]
    arrays: dict[str, Sequence[int]]  # of 16 bits at most; `primes` is by id, 0 for none


def read_contents(name: places.Name) -> Contents:
    table = _open(name)
    family, own = FAMILIES.get(table.fact("kind"), ""), table.fact("name")
    table.require(is_usable_name(own), "bad fact 'name'")
    readers = {"dice": _dice, "camel": _camel, "poker": _cards}
    if family not in readers:
        raise _refusal(own)
    about, found, numbers, arrays = readers[family](table)
    numbers |= {"mix": found.mix, "shift": found.shift, "slots": found.size}
    about = f"The table {own} of handrank. evaluate gives a strength, and the higher wins. {about}"
    return Contents(own, family, about, numbers, {"pilots": found.pilots, **arrays})


def wrapped(text: str, indent: str) -> str:
    return textwrap.fill(text, 100, initial_indent=indent, subsequent_indent=indent)


def number_lines(numbers: Iterable[object], per_line: int = 16) -> str:
    words = list(map(str, numbers))
    return ",\n".join(",".join(words[at : at + per_line]) for at in range(0, len(words), per_line))


def _open(name: places.Name) -> Table:
    if path := places.path_named(name, "the name of a table, or its path"):
        return places.open_path(path)
    name = str(name)
    if name not in places.RESERVED_NAMES and name in places.names_in(places.user_folder()):
        return places.open_own(name)
    if name in places.RESERVED_NAMES or name in places.names_in(shipped_folder()):
        return open_shipped(name)
    hint = "; build it first, and give its table" if os.path.isfile(name) else ""
    problem = f"unknown table {quote(name)}: expected a .tbl file, or a name in `tablegen list`"
    raise InputError(problem + hint, token=name)


def _refusal(name: str) -> InputError:
    return InputError(f"{printable(name)} cannot be exported: {SERVED}, with none wild", token=name)


Parts = tuple[str, PerfectHash, dict[str, int], dict[str, Sequence[int]]]


def _dice(file: Table) -> Parts:
    table = DiceTable(file)
    about = f"It takes {table.dice} faces, each from 1 to {table.faces}, in any order."
    numbers = {"fewest": table.dice, "most": table.dice}
    return about, table.hash, numbers, {"primes": [0, *table.primes], "strengths": table.strengths}


def _camel(file: Table) -> Parts:
    plain, wild = CamelTable(file, jokers=False), CamelTable(file, jokers=True)
    arrays: dict[str, Sequence[int]] = {
        "primes": PRIMES,
        "types": [*plain.types, *wild.types],
        "digits": [*plain.digits, *wild.digits],
    }
    about = f"It takes five cards in the order written, each its place in {RANKS}, from 0 to 12."
    return about, plain.hash, {"fewest": 5, "most": 5}, arrays


def _cards(file: Table) -> Parts:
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
    }
    about = (
        f"It takes {fewest}{f' to {most}' * (most > fewest)} different cards of the ranks {ranks}. "
        "A card is 4 * rank + suit, with ranks from 0 (two) to 12 (ace), and suits cdhs from 0."
    )
    about += " It ranks the high half of the pot only." * bool(table.low)
    numbers = {"fewest": fewest, "most": most, "flush_size": high.flush_size}
    return about, high.hash, {**numbers, "one_probe": int(high.one_probe)}, arrays
