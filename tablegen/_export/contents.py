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
from lookup._tables.places import FAMILIES
from lookup._wording import printable

Arrays = dict[str, Sequence[int]]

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

    The items of `arrays` have at most 16 bits. Every game has the arrays "primes", "pilots" and
    "categories". "primes" is indexed by id, and has 0 for an id that the game lacks. "categories"
    holds places in `category_names`. It is indexed by a strength divided by `scale`, as is the
    array "points" in a game that has points.
    """

    name: str
    family: str
    usage: str  # These sentences tell a reader of the export what `evaluate` takes.
    fewest_ids: int
    most_ids: int
    notation: Notation
    hash: PerfectHash
    category_names: Sequence[str]
    arrays: Arrays
    scale: int = 1
    faces: int = 0  # This is for dice only.
    flush_size: int = 0  # This is for poker only.
    one_probe: bool = False  # In poker, one look-up ranks a hand, with no need to try each choice.


def contents_of(file: Table) -> Contents:
    name = file.fact("name")
    family = FAMILIES.get(file.fact("kind"))
    if family is None:
        raise _cannot_export(name)
    return READERS[family](file)


def _cannot_export(name: str) -> InputError:
    served = "dice, Camel Cards, and card games that take the best of any cards, with none wild"
    return InputError(f"{printable(name)} cannot be exported: exports serve {served}", token=name)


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

    return Contents(
        name=file.fact("name"),
        family="dice",
        usage=f"It takes {table.dice} faces, each from 1 to {table.faces}, in any order.",
        fewest_ids=table.dice,
        most_ids=table.dice,
        notation=_dice_notation(table.dice, table.faces),
        hash=table.hash,
        category_names=table.names,
        arrays=arrays,
        faces=table.faces,
    )


def _dice_notation(dice: int, faces: int) -> Notation:
    # The highest face comes first, so that the pattern tries 12 before 1.
    ids = {str(face): face for face in range(faces, 0, -1)}
    die = "(?:" + "|".join(ids) + ")"
    separator = f"(?:{BLANK}*[,-]{BLANK}*|{BLANK}+)"
    repeated = "{" + str(dice - 1) + "}"

    later_dice = f"(?:{separator}{die}){repeated}"
    if faces < 10:
        # Faces of one digit may also be run together, as in 421.
        later_dice = f"(?:{later_dice}|{die}{repeated})"

    return Notation(
        example="-".join(str(index % faces + 1) for index in range(dice)),
        hand_pattern=f"{BLANK}*{die}{later_dice}{BLANK}*",
        word_pattern=die,
        ids=ids,
    )


def _camel_contents(file: Table) -> Contents:
    plain = CamelTable(file, jokers=False)
    with_jokers = CamelTable(file, jokers=True)
    card = _rank_pattern(RANKS)
    notation = Notation(
        example="32T3K",
        hand_pattern=f"{BLANK}*{card}{{5}}{BLANK}*",
        word_pattern=card,
        ids={letter: rank for rank, letter in enumerate(RANKS)},
    )
    return Contents(
        name=file.fact("name"),
        family="camel",
        usage=f"It takes five cards in the order written, each its place in {RANKS}, from 0 to 12.",
        fewest_ids=5,
        most_ids=5,
        notation=notation,
        hash=plain.hash,
        category_names=plain.names,
        arrays={
            "primes": PRIMES,
            "categories": range(len(plain.names)),
            "types": [*plain.types, *with_jokers.types],
            "digits": [*plain.digits, *with_jokers.digits],
            "pilots": plain.hash.pilots,
        },
        scale=len(RANKS) ** 5,  # A strength is the hand's type, followed by a digit for each card.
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
    usage = (
        f"It takes {sizes} different cards of the ranks {ranks}. "
        "A card is 4 * rank + suit, with ranks from 0 (two) to 12 (ace), and suits cdhs from 0."
    )
    if table.low:
        usage += " It ranks the high half of the pot only."

    return Contents(
        name=file.fact("name"),
        family="poker",
        usage=usage,
        fewest_ids=fewest,
        most_ids=most,
        notation=_poker_notation(ranks),
        hash=high.hash,
        category_names=high.categories,
        arrays=arrays,
        flush_size=high.flush_size,
        one_probe=high.one_probe,
    )


def _poker_notation(ranks: str) -> Notation:
    ids = {}
    for letter in ranks:
        spellings = ["T", "10"] if letter == "T" else [letter]
        for spelling in spellings:
            for suit_marks in (SUITS.upper(), SUIT_SYMBOLS):
                for suit, mark in enumerate(suit_marks):
                    ids[spelling + mark] = 4 * RANKS.index(letter) + suit

    rank = _rank_pattern(ranks)
    if "T" in ranks:
        rank = f"10|{rank}"
    escaped_symbols = SUIT_SYMBOLS.encode("unicode_escape").decode()  # An export is all ASCII.
    card = f"(?:{rank})[{SUITS}{SUITS.upper()}{escaped_symbols}]"

    return Notation(
        example=f"{ranks[-1]}s {ranks[-1]}d",
        hand_pattern=f"(?:{BLANKS_OR_COMMAS}{card})*{BLANKS_OR_COMMAS}",
        word_pattern=card,
        ids=ids,
    )


def _rank_pattern(ranks: str) -> str:
    """Return a pattern for any one of the ranks, in either case."""
    lower_case = "".join(letter.lower() for letter in ranks if letter.isalpha())
    return f"[{ranks}{lower_case}]"


# A family of tables needs a reader here, and a part under its name in each language's template.
READERS: dict[str, Callable[[Table], Contents]] = {
    "dice": _dice_contents,
    "camel": _camel_contents,
    "poker": _poker_contents,
}
