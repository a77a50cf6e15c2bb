"""The Camel Cards table, checked, as seen with or without jokers. A hand is five ranks."""

from lookup._cards import PRIMES, RANKS, product_of
from lookup._tables import Table

TYPES = 7
LETTERS = RANKS.encode().ljust(256)


class CamelTable:
    def __init__(self, table: Table, jokers: bool) -> None:
        prefix = "joker_" if jokers else ""
        self.hash = table.perfect_hash()
        self.names = table.category_names()
        self.types = table.section(prefix + "types", 1, self.hash.size)
        self.digits = table.section(prefix + "digits", 1, len(RANKS))
        self.arrays = self.hash, self.types, bytes(PRIMES), self.digits
        self._joker = table.fact("joker") if jokers else None
        self._becomes = table.section("joker_becomes", 1, self.hash.size)
        in_range = max(*self.digits, *self._becomes) < len(RANKS)
        table.require(in_range and max(self.types) < len(self.names), "a value is too high")
        table.require(len(self.names) == TYPES, "it has the wrong number of categories")

    def type_of(self, hand: bytes) -> int:
        return self.types[self.hash.slot(product_of(hand))]

    def category(self, hand: bytes) -> str:
        return self.names[self.type_of(hand)]

    def plays_as(self, hand: bytes) -> str:
        becomes = RANKS[self._becomes[self.hash.slot(product_of(hand))]]
        return spelt(hand).replace(self._joker, becomes) if self._joker else spelt(hand)


def spelt(hand: bytes) -> str:
    return hand.translate(LETTERS).decode()
