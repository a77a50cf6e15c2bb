"""The checked table of Camel Cards. A hand is five bytes, each an index into RANKS."""

from lookup._cards import PRIMES, RANKS, product_of
from lookup._tables.file import Table

CAMEL_TYPES = 7
RANK_LETTERS = RANKS.encode().ljust(256)


class CamelTable:
    """One part of the puzzle. The file holds both: without jokers, and with them."""

    def __init__(self, file: Table, jokers: bool) -> None:
        prefix = "joker_" if jokers else ""
        self.hash = file.perfect_hash()
        self.names = file.category_names()
        self.types = file.section(prefix + "types", 1, self.hash.size)  # By slot.
        self.digits = file.section(prefix + "digits", 1, len(RANKS))  # Each rank's place in a tie.
        self.primes = bytes(PRIMES)
        self._joker = file.fact("joker") if jokers else None
        self._joker_becomes = file.section("joker_becomes", 1, self.hash.size)  # A rank, by slot.

        file.require(max(*self.digits, *self._joker_becomes) < len(RANKS), "a value is too high")
        file.require(max(self.types) < len(self.names), "a value is too high")
        file.require(len(self.names) == CAMEL_TYPES, "it has the wrong number of categories")

    def strength(self, hand: bytes) -> int:
        """A number in base 13, whose digits are the hand's type and then its cards."""
        strength = self.types[self._slot(hand)]
        for rank in hand:
            strength = strength * len(RANKS) + self.digits[rank]
        return strength

    def category(self, hand: bytes) -> str:
        return self.names[self.types[self._slot(hand)]]

    def plays_as(self, hand: bytes) -> str:
        if self._joker is None:
            return spelt(hand)
        return spelt(hand).replace(self._joker, RANKS[self._joker_becomes[self._slot(hand)]])

    def _slot(self, hand: bytes) -> int:
        return self.hash.slot(product_of(hand))


def spelt(hand: bytes) -> str:
    """Ranks as text."""
    return hand.translate(RANK_LETTERS).decode()
