"""The table of each kind of game, checked as it is opened."""

from __future__ import annotations

from lookup import _cards
from lookup._engine import engine
from lookup._errors import InputError, listed, quote, wrong_type
from lookup._tables import Table, is_usable_name, open_shipped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

CHOICES = {
    "any-five": _cards.EVERY_CHOICE,
    "any": _cards.EVERY_CHOICE,
    "two-and-three": _cards.TWO_AND_THREE,
    "different-suits": _cards.DIFFERENT_SUITS,
}
MAX_STRENGTH = (1 << 14) - 1


class StrengthTable:
    """The strength of every hand, and what is known of each strength."""

    def __init__(self, table: Table) -> None:
        self.file, self.ranks, self.categories = table, table.fact("ranks"), table.category_names()
        self.by_judge = table.fact("kind") == "cards"  # whose reasons are unknown
        # `indexes` are into `categories`, by strength from 0; `plays` is the most cards that do.
        if self.by_judge:
            self.indexes = bytes(1) + table.section("categories", 1)
            self.plays, self.flush_size = table.number("cards"), table.number("flush_size")
            table.require(1 <= self.plays <= self.flush_size <= 5, "its sizes are malformed")
            table.require(max(self.indexes) < len(self.categories), "a category is unknown")
        else:
            self.indexes = _indexes_from_tops(table, len(self.categories))
            self.plays = self.flush_size = 5
            self._best_ranks = table.section("telling", 1, 3 * len(self.indexes) - 3)
        self.top = len(self.indexes) - 1
        table.require(self.top <= MAX_STRENGTH, "a strength is too high")
        self.points: Sequence[int] = ()  # by strength from 0, if the game has any
        if table.has("points"):
            self.points = (0, *table.section("points", 2, len(self.indexes) - 1))
        self.lowball, self.one_probe = table.fact("wins") == "low", bool(table.number("one_probe"))
        self.wild_prime, self.hash = table.number("wild_prime"), table.perfect_hash()
        self.strengths = table.section("strengths", 2, self.hash.size)
        wild_counts = _cards.MAX_CARDS + 1 if self.wild_prime else 1
        self.flushes = table.section("flushes", 2, wild_counts * _cards.RANK_MASKS)
        self.arrays = self.hash, self.strengths, self.flushes
        highest = max(engine.largest(self.strengths), engine.largest(self.flushes))
        table.require(highest < len(self.indexes), "a strength is too high")
        table.require(table.fact("wins") in ("high", "low"), "bad fact 'wins'")
        table.require(self.ranks and not self.ranks.strip(_cards.RANKS), "its deck is malformed")
        table.require(self.wild_prime < 128, "its wild prime is too large")

    def category(self, strength: int) -> str:
        return self.categories[self.indexes[strength]]

    def best_ranks(self, strength: int) -> tuple[list[int], bool]:
        """The ranks of a strength, most significant first, and whether they make a flush."""
        digits = self._best_ranks[3 * strength - 3 : 3 * strength].hex().rstrip("f")
        ranks = [int(rank, 16) for rank in digits[1:]]
        self.file.require(ranks and max(ranks) < len(_cards.RANKS), "a strength has no cards")
        return ranks, digits[0] == "1"


class CardTable:
    """A game as its table declares it: what ranks each half of the pot, and the sizes of hands."""

    def __init__(self, table: Table) -> None:
        links = {half: table.facts[half] for half in ("high", "low") if half in table.facts}
        table.require(all(map(is_usable_name, links.values())), "bad fact 'high' or 'low'")
        halves = {half: StrengthTable(open_shipped(name)) for half, name in links.items()}
        self.high = high = halves.get("high") or StrengthTable(table)
        self.low = halves.get("low")
        jokers = table.number("jokers") if "jokers" in table.facts else 0
        self.wild_cards = wild, _ = table.facts.get("wild", ""), jokers  # its own ranks, and jokers
        fits = jokers <= _cards.MAX_JOKERS and not wild.strip(high.ranks)
        table.require(fits and (high.wild_prime or not (wild or jokers)), "its deck is malformed")
        named = table.fact("choice")
        known = named in CHOICES and high.by_judge == (named == "any")
        table.require(known, "its choice of cards is unknown")
        probed = CHOICES[named] == _cards.EVERY_CHOICE and high.one_probe
        self.choice = _cards.ONE_PROBE if probed else CHOICES[named]

        bounds, numbers = table.numbers("sizes", 6), table.numbers("deals")
        self.hand_sizes, self.board_sizes, self.total_sizes = (
            range(bounds[start], bounds[start + 1] + 1) for start in (0, 2, 4)
        )
        # What a file may hold in hand and on the board, the usual sizes first.
        self.deal_sizes = deals = tuple(zip(numbers[::2], numbers[1::2], strict=False))
        sound = deals and all(held and self.allows(held, shown) for held, shown in deals)
        fewest = 1 if self.choice in (_cards.ONE_PROBE, _cards.DIFFERENT_SUITS) else high.plays
        most = _cards.MAX_CARDS * (2 if self.choice == _cards.TWO_AND_THREE else 1)
        fits = fewest <= bounds[4] <= bounds[5] <= most and len(numbers) % 2 == 0
        if self.choice == _cards.TWO_AND_THREE:
            fits &= bounds[0] >= 2 and bounds[2] >= 3
        table.require(
            sound and max(bounds[:4]) <= _cards.MAX_CARDS and fits, "its sizes are malformed"
        )
        # The most cards whose product has an entry.
        self.longest_entry = bounds[5] if high.one_probe or high.by_judge else high.plays

    def allows(self, held: int, shared: int) -> bool:
        fits = held in self.hand_sizes and shared in self.board_sizes
        return fits and held + shared in self.total_sizes


def _indexes_from_tops(table: Table, categories: int) -> bytes:
    tops = table.numbers("category_tops", categories)
    table.require(tops[-1] <= MAX_STRENGTH and categories <= 256, "a strength is too high")
    table.require(tops[0] > 0 and tops == sorted(set(tops)), "its categories are out of order")
    indexes = b""
    for index, top in enumerate(tops):
        indexes = indexes.ljust(top + 1, bytes([index]))
    return indexes


MAX_DICE, MAX_FACES = 8, 12


class DiceTable:
    def __init__(self, table: Table) -> None:
        self.file, self.hash, self.names = table, table.perfect_hash(), table.category_names()
        if table.fact("kind") == "rolls":
            self.dice, self.primes = table.number("dice"), table.section("primes", 2)
            self.strengths = table.section("strengths", 2, self.hash.size)
        else:  # releases 1.0 and 1.1 wrote games of 421 in the narrower kind `dice`
            from array import array

            self.dice, self.primes = 3, memoryview(array("H", _cards.PRIMES[:6]))
            self.strengths = memoryview(array("H", table.section("strengths", 1, self.hash.size)))
        self.faces, self._categories = len(self.primes), table.section("categories", 1)
        self.top = len(self._categories)
        self._points = table.section("points", 2, self.top) if table.has("points") else None
        self.letters = table.facts.get("letters", "")  # another name for each face
        fits = 1 <= self.dice <= MAX_DICE and 2 <= self.faces <= MAX_FACES
        fits &= len(self.letters) in (0, self.faces)
        table.require(fits, "its sizes are malformed")
        in_range = engine.largest(self.strengths) == self.top > 0
        table.require(in_range and max(self._categories) < len(self.names), "a value is too high")

    def strength(self, roll: list[int] | tuple[int, ...]) -> int:
        product = 1
        for face in roll:
            product *= self.primes[face - 1]
        strength = self.strengths[self.hash.slot(product)]
        self.file.require(strength, "a roll has no strength")
        return strength

    def category(self, strength: int) -> str:
        return self.names[self._categories[strength - 1]]

    def points(self, strength: int) -> int | None:
        return self._points[strength - 1] if self._points else None


TYPES = 7
RANK_LETTERS = _cards.RANKS.encode().ljust(256)


class CamelTable:
    def __init__(self, table: Table, jokers: bool) -> None:
        prefix = "joker_" if jokers else ""
        self.hash = table.perfect_hash()
        self.names = table.category_names()
        self.types = table.section(prefix + "types", 1, self.hash.size)
        self.digits = table.section(prefix + "digits", 1, len(_cards.RANKS))
        self.arrays = self.hash, self.types, bytes(_cards.PRIMES), self.digits
        self._joker = table.fact("joker") if jokers else None
        self._becomes = table.section("joker_becomes", 1, self.hash.size)
        in_range = max(*self.digits, *self._becomes) < len(_cards.RANKS)
        table.require(in_range and max(self.types) < len(self.names), "a value is too high")
        table.require(len(self.names) == TYPES, "it has the wrong number of categories")

    def type_of(self, hand: bytes) -> int:
        return self.types[self.hash.slot(_cards.product_of(hand))]

    def strength(self, hand: bytes) -> int:
        """Its type, and then its cards as digits."""
        strength = self.type_of(hand)
        for card in hand:
            strength = strength * len(_cards.RANKS) + self.digits[card]
        return strength

    def category(self, hand: bytes) -> str:
        return self.names[self.type_of(hand)]

    def plays_as(self, hand: bytes) -> str:
        becomes = _cards.RANKS[self._becomes[self.hash.slot(_cards.product_of(hand))]]
        return spelt(hand).replace(self._joker, becomes) if self._joker else spelt(hand)


def spelt(hand: bytes) -> str:
    return hand.translate(RANK_LETTERS).decode()


MAX_POINTS = 0xFFFF


def category_index(names: Sequence[str], given: object) -> int:
    """In any case, and with - or _ for a space, as long as that names only one."""
    if not isinstance(given, str):
        raise wrong_type("a category as text", given)
    if given in names:
        return names.index(given)
    keys = [name.casefold().replace("-", " ").replace("_", " ").split() for name in (*names, given)]
    alike = [name for name, key in zip(names, keys, strict=False) if key == keys[-1]]
    if len(alike) != 1:
        expected = listed(map(quote, alike or names[::-1]))
        raise InputError(f"unknown category {quote(given)}: expected {expected}", token=given)
    return names.index(alike[0])
