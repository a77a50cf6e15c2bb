"""What an export holds, in any language: numbers, arrays and a description."""

import os
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lookup._cards import FIRST_JOKER, MAX_CARDS, PRIMES, RANK_MASKS, RANKS
from lookup._errors import InputError, printable, quote
from lookup._tables import Table, places

SERVED = "exports serve dice, Camel Cards, and card games that take the best of any cards"


@dataclass(frozen=True)
class Contents:
    name: str
    kind: str  # "cards", "dice" or "camel"
    about: str
    numbers: dict[str, int]
    arrays: dict[str, Sequence[int]]  # of 16 bits at most; `primes` is by id, 0 for none


def read_contents(name: places.Name) -> Contents:
    table = _open(name)
    kind, own = table.fact("kind"), table.fact("name")
    table.require(places.is_usable_name(own), "bad fact 'name'")
    if kind in ("dice", "rolls"):
        about, numbers, arrays = _dice(table, is_421=kind == "dice")
    elif kind == "camel":
        about, numbers, arrays = _camel(table)
    elif kind in ("poker", "cards") and table.fact("choice") in ("any", "any-five"):
        about, numbers, arrays = _cards(table)
    else:
        raise _refusal(own)
    found = _ranking(table).perfect_hash()
    numbers |= {"mix": found.mix, "shift": found.shift, "slots": found.size}
    about = f"The table {own} of handrank. evaluate gives a strength, and the higher wins. {about}"
    family = {"rolls": "dice", "poker": "cards"}.get(kind, kind)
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
    if name in places.RESERVED_NAMES or name in places.names_in(places.shipped_folder()):
        return places.open_shipped(name)
    hint = "; build it first, and give its table" if os.path.isfile(name) else ""
    problem = f"unknown table {quote(name)}: expected a .tbl file, or a name in `tablegen list`"
    raise InputError(problem + hint, token=name)


def _ranking(table: Table) -> Table:
    if "high" not in table.facts:
        return table
    table.require(places.is_usable_name(table.facts["high"]), "bad fact 'high'")
    return places.open_shipped(table.facts["high"])


def _refusal(name: str) -> InputError:
    return InputError(f"{printable(name)} cannot be exported: {SERVED}, with none wild", token=name)


Parts = tuple[str, dict[str, int], dict[str, Sequence[int]]]


def _dice(table: Table, is_421: bool) -> Parts:
    dice, primes = (3, PRIMES[:6]) if is_421 else (table.number("dice"), table.section("primes", 2))
    table.require(1 <= dice <= 8 and len(primes) <= 12, "its sizes are malformed")
    strengths = table.section("strengths", 1 if is_421 else 2, table.perfect_hash().size)
    about = f"It takes {dice} faces, each from 1 to {len(primes)}, in any order."
    return about, {"fewest": dice, "most": dice}, {"primes": [0, *primes], "strengths": strengths}


def _camel(table: Table) -> Parts:
    size = table.perfect_hash().size
    arrays: dict[str, Sequence[int]] = {
        "primes": PRIMES,
        "types": [*table.section("types", 1, size), *table.section("joker_types", 1, size)],
        "digits": [*table.section("digits", 1, 13), *table.section("joker_digits", 1, 13)],
    }
    about = f"It takes five cards in the order written, each its place in {RANKS}, from 0 to 12."
    return about, {"fewest": 5, "most": 5}, arrays


def _cards(table: Table) -> Parts:
    high = _ranking(table)
    if high.number("wild_prime"):
        raise _refusal(table.fact("name"))
    fewest, most = table.numbers("sizes", 6)[4:]
    flush_size = high.number("flush_size") if high.fact("kind") == "cards" else 5
    one_probe = int(bool(high.number("one_probe")))
    sound = 1 <= fewest <= most <= MAX_CARDS and 1 <= flush_size <= (5 if one_probe else fewest)
    table.require(sound, "its sizes are malformed")
    ranks = "".join(rank for rank in RANKS if rank in high.fact("ranks"))
    arrays: dict[str, Sequence[int]] = {
        "primes": [PRIMES[card // 4] * (RANKS[card // 4] in ranks) for card in range(FIRST_JOKER)],
        "strengths": high.section("strengths", 2, high.perfect_hash().size),
        "flushes": high.section("flushes", 2, RANK_MASKS),
    }
    about = (
        f"It takes {fewest}{f' to {most}' * (most > fewest)} different cards of the ranks {ranks}. "
        "A card is 4 * rank + suit, with ranks from 0 (two) to 12 (ace), and suits cdhs from 0."
    )
    about += " It ranks the high half of the pot only." * ("low" in table.facts)
    numbers = {"fewest": fewest, "most": most, "flush_size": flush_size, "one_probe": one_probe}
    return about, numbers, arrays
