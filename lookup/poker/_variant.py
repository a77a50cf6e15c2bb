"""A poker game as its tables declare it: the deck, the sizes of hands, and the rankings."""

from lookup._engine import engine
from lookup._engine.constants import (
    DIFFERENT_SUITS,
    EVERY_FIVE,
    FIRST_JOKER,
    MOST_CARDS,
    ONE_PROBE,
    TWO_AND_THREE,
)
from lookup._errors import InputError, plural
from lookup._reading.words import SEPARATOR_BYTES
from lookup._tables.keys import PRIMES, RANK_MASKS, RANKS, mask_of
from lookup._tables.places import is_usable_name, open_shipped
from lookup.poker._cards import NAMES, Deck

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._engine.python import Ranker
    from lookup._tables.format import Table

CHOICES = {
    "any-five": EVERY_FIVE,
    "two-and-three": TWO_AND_THREE,
    "different-suits": DIFFERENT_SUITS,
}


class Ranking:
    """A table of strengths, and what it says about each."""

    def __init__(self, table: "Table") -> None:
        self.fingerprint = table.fingerprint
        self.ranks = table.fact("ranks")
        self.lowball = table.fact("wins") == "low"
        self.one_probe = bool(table.number("one_probe"))
        self.wild_prime = table.number("wild_prime")
        self.categories = tuple(table.fact("categories").split(","))
        self.tops = table.numbers("category_tops", len(self.categories))
        self._telling = table.section("telling", 1, 3 * self.tops[-1])

        perfect_hash = table.perfect_hash()
        strengths = table.section("strengths", 2, perfect_hash.size)
        flushes = table.section("flushes", 2)
        self.arrays = perfect_hash, strengths, flushes
        highest = max(engine.largest(strengths), engine.largest(flushes))
        table.require(highest <= self.tops[-1], "a strength is too high")
        table.require(self.ranks and not self.ranks.strip(RANKS), "its deck is malformed")

    def category(self, strength: int) -> str:
        return self.categories[sum(strength > top for top in self.tops)]

    def telling(self, strength: int) -> tuple[list[int], bool]:
        """The ranks of a strength, most telling first, and whether they make a flush."""
        digits = self._telling[3 * strength - 3 : 3 * strength].hex().rstrip("f")
        return [int(rank, 16) for rank in digits[1:]], digits[0] == "1"


class Variant:
    """Reads a game's tables, and loads them into its ranker."""

    def __init__(self, name: str, table: "Table", wild: str, jokers: int, ranker: "Ranker") -> None:
        self.name = name
        self.ranker = ranker
        high_table = _linked(table, "high") or table
        low_table = _linked(table, "low")
        self.high = Ranking(high_table)
        self.low = Ranking(low_table) if low_table else None
        self.deck = Deck(name, self.high.ranks, jokers)
        self.wild = {
            card for card in self.deck.ids if card >= FIRST_JOKER or NAMES[card][0] in wild
        }

        table.require(table.fact("choice") in CHOICES, "its choice of cards is unknown")
        self.choice = CHOICES[table.fact("choice")]
        if self.choice == EVERY_FIVE and self.high.one_probe:
            self.choice = ONE_PROBE
        for used in filter(None, (high_table, low_table)):
            used.section("flushes", 2, (MOST_CARDS + 1 if self.wild else 1) * RANK_MASKS)

        bounds = table.numbers("sizes", 6)
        self._hand, self._board, self._total = (
            range(bounds[start], bounds[start + 1] + 1) for start in (0, 2, 4)
        )
        sizes = table.numbers("deals")
        self.deals = list(zip(sizes[::2], sizes[1::2], strict=False))  # in hand, on board
        sound = self.deals and all(held and self.allows(held, shown) for held, shown in self.deals)
        table.require(sound and max(bounds[:4]) <= MOST_CARDS, "its sizes are malformed")
        table.require(self.high.wild_prime < 128, "its wild prime is too large")
        self._load_ranker()

    def allows(self, held: int, shared: int) -> bool:
        return held in self._hand and shared in self._board and held + shared in self._total

    def check_size(self, held: int, shared: int) -> None:
        if self.allows(held, shared):
            return
        if self.choice == TWO_AND_THREE:
            expected = f"{_span(self._hand)} cards in hand and {_span(self._board)} on the board"
            found = f"{held} and {shared}"
        else:
            expected = f"{_span(self._total)} cards"
            aside = f" ({held} in hand, {shared} on the board)" if shared else ""
            found = plural(held + shared, "card") + aside
        raise InputError(f"{self.name} takes {expected}, found {found}")

    def rank(self, hand: list[int], board: list[int], low: bool = False) -> int:
        return self.ranker.rank(mask_of(hand), mask_of(board), low)

    def _load_ranker(self) -> None:
        primes = bytearray(FIRST_JOKER + self.deck.jokers)
        for card in self.deck.ids:
            primes[card] = self.high.wild_prime if card in self.wild else PRIMES[card // 4]
        counts = range(MOST_CARDS + 1)
        sizes = [sum(self.allows(held, shown) << shown for shown in counts) for held in counts]
        self.ranker.load(
            self.high.arrays,
            self.low.arrays if self.low else None,
            self.choice,
            bytes(primes),
            mask_of(self.wild),
            bytes(sizes),
            self.deck.spelling_table(),
            SEPARATOR_BYTES,
        )


def _linked(table: "Table", half: str) -> "Table | None":
    if half not in table.facts:
        return None
    table.require(is_usable_name(table.facts[half]), f"bad fact '{half}'")
    return open_shipped(table.facts[half])


def _span(counts: range) -> str:
    return f"{counts.start} to {counts.stop - 1}" if len(counts) > 1 else str(counts.start)
