"""The Camel Cards table, as seen with or without jokers."""

from lookup._cards import PRIMES, RANKS, product_of
from lookup._engine import engine
from lookup._errors import wrong_type
from lookup._tables.places import open_shipped
from lookup.camel._notation import RANK_BYTES, read_hand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._tables import Table
    from lookup.camel._notation import HandText

# As in `results.Category`, which is too slow to import here.
CATEGORY_NAMES = (
    *("high card", "pair", "two pair", "three of a kind", "full house", "four of a kind"),
    "five of a kind",
)


class CamelTable:
    def __init__(self, table: "Table", jokers: bool) -> None:
        prefix = "joker_" if jokers else ""
        self.hash = table.perfect_hash()
        self.names = table.fact("categories").split(",")
        self.types = table.section(prefix + "types", 1, self.hash.size)
        self.digits = table.section(prefix + "digits", 1, len(RANKS))
        self.arrays = self.hash, self.types, bytes(PRIMES), self.digits
        self._joker = table.fact("joker") if jokers else None
        self._becomes = table.section("joker_becomes", 1, self.hash.size)
        in_range = max(*self.digits, *self._becomes) < len(RANKS)
        table.require(in_range and max(self.types) < len(self.names), "a value is too high")
        table.require(set(self.names) <= set(CATEGORY_NAMES), "a category is unknown")
        table.require(len(self.names) <= len(CATEGORY_NAMES), "it has too many categories")

    def type_of(self, hand: bytes) -> int:
        return self.types[self.hash.slot(product_of(hand))]

    def category(self, hand: bytes) -> str:
        return self.names[self.type_of(hand)]

    def strength(self, hand: bytes) -> int:
        """The type, then the cards as base-13 digits."""
        strength = self.type_of(hand)
        for card in hand:
            strength = strength * len(RANKS) + self.digits[card]
        return strength

    def plays_as(self, hand: bytes) -> str:
        becomes = RANKS[self._becomes[self.hash.slot(product_of(hand))]]
        return spelt(hand).replace(self._joker, becomes) if self._joker else spelt(hand)


def spelt(hand: bytes) -> str:
    return "".join(RANKS[card] for card in hand)


_loaded: dict[bool, CamelTable] = {}


def load(jokers: bool) -> CamelTable:
    if jokers not in (False, True):
        raise wrong_type("True or False for jokers", jokers)
    if jokers not in _loaded:
        table = open_shipped("camel")
        plain, wild = CamelTable(table, jokers=False), CamelTable(table, jokers=True)
        ranker.load(plain.arrays, wild.arrays, RANK_BYTES)
        _loaded.update({False: plain, True: wild})
    return _loaded[jokers]


def evaluate(hand: "HandText", *, jokers: bool = False) -> int:
    """The ranker hands over its first call, and any that is unusual or wrong."""
    return load(jokers).strength(read_hand(hand))


def _the_ranker() -> object:
    """Pickles name this function, and this module."""
    return ranker


ranker = engine.CamelRanker(evaluate, (_the_ranker, ()))
