"""Hands and bids as people write them, and the table that ranks them.

Once read, a hand is five bytes: indexes into RANKS.
"""

from __future__ import annotations

from lookup._arguments import read_strength, wrong_type
from lookup._cards import RANKS
from lookup._engine import engine
from lookup._errors import InputError
from lookup._inputs import plain, split_words
from lookup._tables.camel import CAMEL_TYPES, CamelTable
from lookup._tables.shipped import open_shipped
from lookup._wording import bad_token, plural, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    HandText = str | Sequence[str]

CARDS = 5
LETTERS = RANKS + RANKS.lower()
RANK_BYTES = bytes([RANKS.encode().find(byte) % 256 for byte in bytes(range(256)).upper()])
_loaded: dict[bool, CamelTable] = {}


def read_hand(hand: HandText) -> bytes:
    hand = plain(hand)
    if isinstance(hand, list | tuple) and all(isinstance(card, str) for card in hand):
        hand = " ".join(hand)
    if not isinstance(hand, str):
        raise wrong_type("a hand such as '32T3K'", hand)
    words = split_words(hand)
    one_by_one = all(len(word) == 1 for word in words)
    return read_ranks("".join(words) if len(words) == 1 or one_by_one else hand)


def read_ranks(word: str) -> bytes:
    if stray := word[:100].strip(LETTERS):
        problem = f"{quote(stray[0])} is not one of the cards {RANKS}"
    elif len(word) != CARDS:
        problem = f"expected {CARDS} cards, found {plural(len(word), 'card')}"
    else:
        return word.encode().translate(RANK_BYTES)
    raise bad_token(word, f"is not a hand: {problem}")


def load(jokers: bool) -> CamelTable:
    if jokers not in (False, True):
        raise wrong_type("True or False for jokers", jokers)
    if jokers not in _loaded:
        table = open_shipped("camel")
        plain, wild = CamelTable(table, jokers=False), CamelTable(table, jokers=True)
        ranker.load(plain.arrays, wild.arrays, RANK_BYTES)
        _loaded.update({False: plain, True: wild})
    return _loaded[jokers]


def evaluate(hand: HandText, *, jokers: bool = False) -> int:
    """The ranker hands over its first call, and any that is unusual or wrong."""
    return load(jokers).strength(read_hand(hand))


def category_of(given: object) -> str:
    """A strength holds its hand as digits, so a number that no hand has is known for one."""
    strength = read_strength(given, CAMEL_TYPES * len(RANKS) ** CARDS - 1)
    places = [strength // len(RANKS) ** power % len(RANKS) for power in reversed(range(CARDS))]
    for table in (load(False), load(True)):
        if table.strength(hand := bytes(map(bytes(table.digits).index, places))) == strength:
            return table.category(hand)
    raise InputError(f"{strength} is not the strength of any hand", token=str(strength))


def _the_ranker() -> object:
    """Pickles name this function, and this module."""
    return ranker


ranker = engine.CamelRanker((_the_ranker, ()), evaluate)
