"""What an export holds, in any language: a table's arrays, its sizes, and how hands are written.

An *id* is the number that an export takes for a card or a die.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lookup._cards import (
    EVERY_CHOICE,
    FIRST_JOKER,
    ONE_PROBE,
    PRIMES,
    RANKS,
    SUIT_SYMBOLS,
    SUITS,
    PerfectHash,
)
from lookup._errors import InputError
from lookup._tables.camel import CamelTable
from lookup._tables.cards import CardTable
from lookup._tables.dice import DiceTable
from lookup._tables.file import Table
from lookup._tables.outcomes import OutcomeTable, Value
from lookup._tables.places import FAMILIES
from lookup._wording import printable, word_list

Arrays = dict[str, Sequence[int]]

CARD_IDS = "A card is 4 * rank + suit, with ranks from 0 (two) to 12 (ace), and suits cdhs from 0."
BLANK = r"[ \t\r\n]"
BLANKS_OR_COMMAS = r"[ \t\r\n,]*"


class Notation(NamedTuple):
    """The text that `parse` takes. The patterns mean the same to Python and to JavaScript."""

    example: str
    hand_pattern: str
    word_pattern: str  # A word is one card or one die.
    ids: dict[str, int]  # This has each word in upper case.


@dataclass(frozen=True, kw_only=True)
class Contents:
    """All that a writer needs to know of a table.

    The items of `arrays` have at most 16 bits. `tags` choose the parts of a template:

    cards, dice, camel   how a hand is written
    many_faces           a die may have two digits
    one_deck             no card may be repeated
    hashed               the table has a perfect hash, and categories
    outcomes             it is of a game that `Rules` declared, and has fields
    one_probe            one look-up ranks a hand, with no need to try each choice of cards
    points, shared       the game has those
    suits                suits matter, so the table has columns

    A hashed table has the arrays "primes", "pilots" and "categories". "primes" is indexed by id,
    and has 0 for an id that the game lacks. "categories" holds places in `category_names`.
    """

    name: str
    tags: set[str]
    usage: str  # These sentences tell a reader of the export what `evaluate` takes.
    fewest_ids: int
    most_ids: int
    notation: Notation
    arrays: Arrays
    numbers: dict[str, int]  # These fill the placeholders of the same names.
    category_names: Sequence[str] = ()
    outcomes: Sequence[dict[str, Value]] = ()  # Each has its strength, and then its fields.
    blocks: Sequence[Sequence[int]] = ()  # These go by the size of the hand.


def contents_of(file: Table) -> Contents:
    name = file.fact("name")
    family = FAMILIES.get(file.fact("kind"))
    if family is None:
        raise _cannot_export(name)
    return READERS[family](file)


def _cannot_export(name: str) -> InputError:
    served = "dice, Camel Cards, and card games that take the best of any cards, with none wild"
    return InputError(f"{printable(name)} cannot be exported: exports serve {served}", token=name)


def _hash_numbers(perfect_hash: PerfectHash) -> dict[str, int]:
    return {"mix": perfect_hash.mix, "shift": perfect_hash.shift, "slots": perfect_hash.size}


def _dice_contents(file: Table) -> Contents:
    table = DiceTable(file)
    # The file starts these two sections at strength 1, and an export starts them at 0.
    arrays: Arrays = {
        "primes": table.by_face,
        "strengths": table.strengths,
        "categories": [0, *file.section("categories", 1)],
    }
    if "points" in file.sections:
        arrays["points"] = [0, *file.section("points", 2)]
    arrays["pilots"] = table.hash.pilots

    tags = {"dice", "hashed", *arrays.keys() & {"points"}}
    if table.faces > 9:
        tags.add("many_faces")
    return Contents(
        name=file.fact("name"),
        tags=tags,
        usage=f"It takes {table.dice} faces, each from 1 to {table.faces}, in any order.",
        fewest_ids=table.dice,
        most_ids=table.dice,
        notation=_dice_notation(table.dice, table.dice, table.faces),
        category_names=table.names,
        arrays=arrays,
        numbers=_hash_numbers(table.hash) | {"top": table.top, "faces": table.faces},
    )


def _dice_notation(fewest: int, most: int, faces: int) -> Notation:
    # The highest face comes first, so that the pattern tries 12 before 1.
    ids = {str(face): face for face in range(faces, 0, -1)}
    die = "(?:" + "|".join(ids) + ")"
    separator = f"(?:{BLANK}*[,-]{BLANK}*|{BLANK}+)"
    repeated = f"{{{fewest - 1},{most - 1}}}"

    later_dice = f"(?:{separator}{die}){repeated}"
    if faces < 10:
        # Faces of one digit may also be run together, as in 421.
        later_dice = f"(?:{later_dice}|{die}{repeated})"

    return Notation(
        example="-".join(str(index % faces + 1) for index in range(most)),
        hand_pattern=f"{BLANK}*{die}{later_dice}{BLANK}*",
        word_pattern=die,
        ids=ids,
    )


def _camel_contents(file: Table) -> Contents:
    plain = CamelTable(file, jokers=False)
    with_jokers = CamelTable(file, jokers=True)
    scale = len(RANKS) ** 5  # A strength is the hand's type, followed by a digit for each card.
    card = _rank_pattern(RANKS)
    notation = Notation(
        example="32T3K",
        hand_pattern=f"{BLANK}*{card}{{5}}{BLANK}*",
        word_pattern=card,
        ids={letter: rank for rank, letter in enumerate(RANKS)},
    )
    return Contents(
        name=file.fact("name"),
        tags={"camel", "hashed"},
        usage=f"It takes five cards in the order written, each its place in {RANKS}, from 0 to 12.",
        fewest_ids=5,
        most_ids=5,
        notation=notation,
        category_names=plain.names,
        arrays={
            "primes": PRIMES,
            "categories": range(len(plain.names)),
            "types": [*plain.types, *with_jokers.types],
            "digits": [*plain.digits, *with_jokers.digits],
            "pilots": plain.hash.pilots,
        },
        numbers=_hash_numbers(plain.hash) | {"top": len(plain.names) * scale - 1, "scale": scale},
    )


def _poker_contents(file: Table) -> Contents:
    table = CardTable(file)
    high = table.high
    if table.choice not in (ONE_PROBE, EVERY_CHOICE) or high.wild_prime:
        raise _cannot_export(file.fact("name"))

    fewest = table.total_sizes[0]
    most = table.total_sizes[-1]
    file.require(high.one_probe or high.flush_size <= fewest, "its sizes are malformed")

    # Of the table's text, only letters that we know to be ranks reach the source.
    ranks = "".join(letter for letter in RANKS if letter in high.ranks)
    primes = [0] * FIRST_JOKER
    for card in range(FIRST_JOKER):
        if RANKS[card // 4] in ranks:
            primes[card] = PRIMES[card // 4]

    arrays: Arrays = {
        "primes": primes,
        "strengths": high.strengths,
        "flushes": high.flushes,
        "categories": high.indexes,
    }
    if high.points:
        arrays["points"] = high.points
    arrays["pilots"] = high.hash.pilots

    sizes = f"{fewest} to {most}" if most > fewest else str(fewest)
    usage = f"It takes {sizes} different cards of the ranks {ranks}. {CARD_IDS}"
    tags = {"cards", "one_deck", "hashed", *arrays.keys() & {"points"}}
    if high.one_probe:
        tags.add("one_probe")
    if table.low:
        usage += " It ranks the high half of the pot only."

    return Contents(
        name=file.fact("name"),
        tags=tags,
        usage=usage,
        fewest_ids=fewest,
        most_ids=most,
        notation=_poker_notation(ranks),
        category_names=high.categories,
        arrays=arrays,
        numbers=_hash_numbers(high.hash) | {"top": high.top, "flush_size": high.flush_size},
    )


def _outcome_contents(file: Table) -> Contents:
    table = OutcomeTable(file)
    dealing = table.dealing
    if dealing.faces:
        tags = {"outcomes", "dice"}
        notation = _dice_notation(1, dealing.sizes[-1] + dealing.shared, dealing.faces)
        pieces = f"faces from 1 to {dealing.faces}"
    else:
        tags = {"outcomes", "cards"}
        notation = _poker_notation(dealing.ranks, dealing.suits)
        pieces = f"cards of the ranks {dealing.ranks} and the suits {dealing.suits}"
    if dealing.copies == 1:
        tags.add("one_deck")
    if dealing.has_suits:
        tags.add("suits")
    if dealing.faces > 9:
        tags.add("many_faces")

    usage = f"It takes a hand of {word_list(dealing.sizes)} {pieces}"
    if dealing.shared:
        tags.add("shared")
        usage += f", and apart from it {dealing.shared} shared"
    usage += ". It gives 0 for no legal play. describe takes the same, and gives the fields too."
    if not dealing.faces:
        usage += f" {CARD_IDS}"

    # Here a code counts from 1, so that 0 is an id that the game lacks.
    last_id = max(dealing.id_by_code.values())
    codes = [(code + 1) % 256 for code in dealing.code_by_id[: last_id + 1]]
    arrays: Arrays = {"codes": codes, "rows": table.rows, "cells": table.cells}
    if dealing.has_suits:
        arrays["columns"] = table.columns
    outcomes = range(1, len(table.strengths))
    sizes = range(dealing.sizes[-1] + 1)
    return Contents(
        name=table.name,
        tags=tags,
        usage=usage,
        fewest_ids=1,
        most_ids=dealing.sizes[-1] + dealing.shared,
        notation=notation,
        arrays=arrays,
        numbers={
            "faces": dealing.faces,
            "copies": dealing.copies,
            "longest": dealing.sizes[-1],
            "shared": dealing.shared,
            "shared_rows": dealing.multisets(dealing.shared),
        },
        outcomes=[{"strength": table.strengths[n], **table.fields_of(n)} for n in outcomes],
        blocks=[table.blocks[n].as_list() if n in table.blocks else [0] * 4 for n in sizes],
    )


def _poker_notation(ranks: str, suits: str = SUITS) -> Notation:
    ids = {}
    for letter in ranks:
        spellings = ["T", "10"] if letter == "T" else [letter]
        for spelling in spellings:
            for suit in map(SUITS.index, suits):
                for mark in (SUITS[suit].upper(), SUIT_SYMBOLS[suit]):
                    ids[spelling + mark] = 4 * RANKS.index(letter) + suit

    rank = _rank_pattern(ranks)
    if "T" in ranks:
        rank = f"10|{rank}"
    symbols = "".join(SUIT_SYMBOLS[SUITS.index(suit)] for suit in suits)
    escaped_symbols = symbols.encode("unicode_escape").decode()  # An export is all ASCII.
    card = f"(?:{rank})[{suits}{suits.upper()}{escaped_symbols}]"

    return Notation(
        example=f"{ranks[-1]}{suits[-1]} {ranks[0]}{suits[0]}",
        hand_pattern=f"(?:{BLANKS_OR_COMMAS}{card})*{BLANKS_OR_COMMAS}",
        word_pattern=card,
        ids=ids,
    )


def _rank_pattern(ranks: str) -> str:
    """Return a pattern for any one of the ranks, in either case."""
    lower_case = "".join(letter.lower() for letter in ranks if letter.isalpha())
    return f"[{ranks}{lower_case}]"


# A family of tables needs a reader here, and parts for its tags in each language's template.
READERS: dict[str, Callable[[Table], Contents]] = {
    "dice": _dice_contents,
    "camel": _camel_contents,
    "poker": _poker_contents,
    "outcomes": _outcome_contents,
}
