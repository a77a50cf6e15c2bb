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

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    HandText = str | Sequence[str]

CARDS = 5
LETTERS = RANKS + RANKS.lower()
NOT_A_RANK = 255
# The rank that each byte of text stands for, in either case. `find` gives -1 for any other byte.
RANK_BYTES = bytes([RANKS.encode().find(byte) & NOT_A_RANK for byte in bytes(range(256)).upper()])
_tables_by_jokers: dict[bool, CamelTable] = {}


def read_hand(hand: HandText) -> bytes:
    """Its cards may be run together, stand apart, or be the items of a list."""
    hand = plain(hand)
    if isinstance(hand, list | tuple) and all(isinstance(card, str) for card in hand):
        hand = " ".join(hand)
    if not isinstance(hand, str):
        raise wrong_type("a hand such as '32T3K'", hand)
    words = split_words(hand)
    if len(words) == 1 or all(len(word) == 1 for word in words):
        return read_ranks("".join(words))
    return read_ranks(hand)  # Its gaps make it no hand, which the error will say.


def read_ranks(word: str) -> bytes:
    stray = word[:100].strip(LETTERS)
    if stray:
        raise bad_token(word, f"is not a hand: {quote(stray[0])} is not one of the cards {RANKS}")
    if len(word) != CARDS:
        count = plural(len(word), "card")
        raise bad_token(word, f"is not a hand: expected {CARDS} cards, found {count}")
    return word.encode().translate(RANK_BYTES)


def load(jokers: bool) -> CamelTable:
    if jokers not in (False, True):
        raise wrong_type("True or False for jokers", jokers)
    if jokers not in _tables_by_jokers:
        table = open_shipped("camel")
        plain, wild = CamelTable(table, jokers=False), CamelTable(table, jokers=True)
        ranker.load(plain=plain, with_jokers=wild, rank_by_byte=RANK_BYTES)
        _tables_by_jokers.update({False: plain, True: wild})
    return _tables_by_jokers[jokers]


def evaluate(hand: HandText, *, jokers: bool = False) -> int:
    """Return the strength of a hand of five cards. The higher wins, and only that order is
    promised.

    With `jokers`, each J is a joker, as in part 2. A bad hand raises InputError.

    >>> camel.evaluate("KK677") > camel.evaluate("KTJJT")
    True
    """
    return load(jokers).strength(read_hand(hand))


def category_of(given: object) -> str:
    """A strength holds its hand as digits, so that hand can be rebuilt and checked."""
    strength = read_strength(given, CAMEL_TYPES * len(RANKS) ** CARDS - 1)
    digits = [strength // len(RANKS) ** power % len(RANKS) for power in reversed(range(CARDS))]
    for jokers in (False, True):
        table = load(jokers)
        hand = bytes([bytes(table.digits).index(digit) for digit in digits])
        if table.strength(hand) == strength:
            return table.category(hand)
    raise InputError(f"{strength} is not the strength of any hand", token=str(strength))


def _the_ranker() -> object:
    """Pickles name this function, and this module."""
    return ranker


ranker = engine.CamelRanker(pickled_as=(_the_ranker, ()), evaluate=evaluate)
