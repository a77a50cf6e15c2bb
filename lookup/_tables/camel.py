"""The checked table of Camel Cards."""

from __future__ import annotations

from lookup._cards import PRIMES, RANKS, product_of
from lookup._tables.file import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    pass

CAMEL_TYPES = 7
RANK_LETTERS = RANKS.encode().ljust(256)


class CamelTable:
    def __init__(self, table: Table, jokers: bool) -> None:
        prefix = "joker_" if jokers else ""
        self.hash, self.names = table.perfect_hash(), table.category_names()
        self.types = table.section(prefix + "types", 1, self.hash.size)
        self.digits = table.section(prefix + "digits", 1, len(RANKS))
        self.arrays = self.hash, self.types, bytes(PRIMES), self.digits
        self._joker = table.fact("joker") if jokers else None
        self._becomes = table.section("joker_becomes", 1, self.hash.size)
        in_range = max(*self.digits, *self._becomes) < len(RANKS)
        table.require(in_range and max(self.types) < len(self.names), "a value is too high")
        table.require(len(self.names) == CAMEL_TYPES, "it has the wrong number of categories")

    def strength(self, hand: bytes) -> int:
        """Its type, and then its cards as digits."""
        strength = self.types[self.hash.slot(product_of(hand))]
        for card in hand:
            strength = strength * len(RANKS) + self.digits[card]
        return strength

    def category(self, hand: bytes) -> str:
        return self.names[self.types[self.hash.slot(product_of(hand))]]

    def plays_as(self, hand: bytes) -> str:
        becomes = RANKS[self._becomes[self.hash.slot(product_of(hand))]]
        return spelt(hand).replace(self._joker, becomes) if self._joker else spelt(hand)


def spelt(hand: bytes) -> str:
    return hand.translate(RANK_LETTERS).decode()
