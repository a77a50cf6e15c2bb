"""A poker game as its tables declare it: the deck, the sizes of hands, and what it can do."""

from lookup._cards import (
    DIFFERENT_SUITS,
    EVERY_CHOICE,
    MAX_CARDS,
    ONE_PROBE,
    RANK_MASKS,
    RANKS,
    TWO_AND_THREE,
    Deck,
    make_deck,
    mask_of,
)
from lookup._engine import engine, load_ranker
from lookup._errors import InputError, plural
from lookup._support import Frozen
from lookup._tables.places import is_usable_name, open_shipped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._engine.protocol import Arrays, Ranker
    from lookup._tables import Table

CHOICES = {
    "any-five": EVERY_CHOICE,
    "any": EVERY_CHOICE,
    "two-and-three": TWO_AND_THREE,
    "different-suits": DIFFERENT_SUITS,
}
MAX_STRENGTH = (1 << 14) - 1
# As in `results.Category`, which is too slow to import here.
CATEGORY_NAMES = (
    *("high card", "pair", "two pair", "three of a kind", "straight", "flush", "full house"),
    *("four of a kind", "straight flush", "five of a kind"),
    *("one card", "two cards", "three cards", "badugi"),
)


class StrengthTable(Frozen):
    """A table of strengths, and what it says about each."""

    file: "Table"
    ranks: str
    lowball: bool
    one_probe: bool
    wild_prime: int
    categories: tuple[str, ...]
    indexes: bytes  # into `categories`, by strength from 0
    arrays: "Arrays"
    plays: int  # the most cards that make a hand
    flush_size: int
    packed_ranks: memoryview | None  # None if a user's judge ranks, whose reasons are unknown

    def category(self, strength: int) -> str:
        return self.categories[self.indexes[strength]]

    def best_ranks(self, strength: int) -> tuple[list[int], bool]:
        """The ranks of a strength, most significant first, and whether they make a flush."""
        assert self.packed_ranks
        digits = self.packed_ranks[3 * strength - 3 : 3 * strength].hex().rstrip("f")
        ranks = [int(rank, 16) for rank in digits[1:]]
        self.file.require(ranks and max(ranks) < len(RANKS), "a strength has no cards")
        return ranks, digits[0] == "1"


class Spec(Frozen):
    name: str
    deck: Deck
    high: StrengthTable
    low: StrengthTable | None
    ranker: "Ranker"
    choice: int
    hand_sizes: range  # what can be ranked
    board_sizes: range
    total_sizes: range
    deal_sizes: tuple[tuple[int, int], ...]  # what files may hold: in hand, and on the board
    full_board: int  # in equity; 0 where there is none
    full_hands: tuple[int, ...]  # the sizes that go with it, smallest first
    any_board: bool  # there is none to deal, but any of a hand's cards may be shared
    range_size: int  # of the hands in a range; 0 where there are none
    sweeps_ranges: bool  # two cards and a board of five, by one look-up with nothing wild
    classes_boards: bool  # suits matter only for a flush, so boards can be counted by class
    known_ranges: "dict[str, object]"  # a cache of parsed texts

    def allows(self, held: int, shared: int) -> bool:
        sizes = self.hand_sizes, self.board_sizes, self.total_sizes
        return _allows(sizes, held, shared)

    def check_size(self, held: int, shared: int) -> None:
        if self.allows(held, shared):
            return
        if self.choice == TWO_AND_THREE:
            expected = (
                f"{_span(self.hand_sizes)} cards in hand and {_span(self.board_sizes)} on the board"
            )
            found = f"{held} and {shared}"
        else:
            expected = f"{_span(self.total_sizes)} card{'s' * (self.total_sizes[-1] > 1)}"
            aside = f" ({held} in hand, {shared} on the board)" if shared else ""
            found = plural(held + shared, "card") + aside
        problem = f"{self.name} takes {expected}, found {found}"
        if self.name == "holdem" and not self.deck.wild and 0 < held + shared < self.total_sizes[0]:
            problem += "; the game any-size ranks fewer"
        raise InputError(problem)

    def rank(self, hand: list[int], board: list[int], low: bool = False) -> int:
        return self.ranker.rank(mask_of(hand), mask_of(board), low)


def load_spec(name: str, table: "Table", wild: str, jokers: int, ranker: "Ranker") -> Spec:
    """Read a game's tables, and load them into its ranker."""
    flush_rows = MAX_CARDS + 1 if wild or jokers else 1
    high = _strength_table(_linked(table, "high") or table, flush_rows)
    low_table = _linked(table, "low")
    low = _strength_table(low_table, flush_rows) if low_table else None
    deck = make_deck(name, high.ranks, wild, jokers)

    judged = high.packed_ranks is None
    known = table.fact("choice") in CHOICES and judged == (table.fact("choice") == "any")
    table.require(known, "its choice of cards is unknown")
    choice = CHOICES[table.fact("choice")]
    if choice == EVERY_CHOICE and high.one_probe:
        choice = ONE_PROBE

    bounds = table.numbers("sizes", 6)
    sizes = tuple(range(bounds[start], bounds[start + 1] + 1) for start in (0, 2, 4))
    numbers = table.numbers("deals")
    deals = tuple(zip(numbers[::2], numbers[1::2], strict=False))
    sound = deals and all(held and _allows(sizes, held, shown) for held, shown in deals)
    fewest = 1 if choice in (ONE_PROBE, DIFFERENT_SUITS) else high.plays
    most = MAX_CARDS * (2 if choice == TWO_AND_THREE else 1)
    fits_choice = fewest <= bounds[4] <= bounds[5] <= most and len(numbers) % 2 == 0
    if choice == TWO_AND_THREE:
        fits_choice &= bounds[0] >= 2 and bounds[2] >= 3
    table.require(sound and max(bounds[:4]) <= MAX_CARDS and fits_choice, "its sizes are malformed")
    usual_hand, full_board = deals[0]

    allowed = bytearray(MAX_CARDS + 1)
    for held in sizes[0]:
        for shown in sizes[1]:
            allowed[held] |= (held + shown in sizes[2]) << shown
    lows = low.arrays if low else None
    how = choice, high.flush_size, bounds[5] if high.one_probe or judged else high.plays
    load_ranker(ranker, deck, high.arrays, lows, how, bytes(allowed), high.wild_prime)

    plain = choice == ONE_PROBE and not low and not deck.wild and full_board == high.flush_size == 5
    return Spec(
        name=name,
        deck=deck,
        high=high,
        low=low,
        ranker=ranker,
        choice=choice,
        hand_sizes=sizes[0],
        board_sizes=sizes[1],
        total_sizes=sizes[2],
        deal_sizes=deals,
        full_board=full_board,
        full_hands=tuple(sorted(held for held, shown in deals if shown == full_board)),
        known_ranges={"random": 0},
        any_board=judged and not full_board,
        range_size=usual_hand
        if usual_hand == (4 if choice == TWO_AND_THREE else 2) and not jokers
        else 0,
        sweeps_ranges=plain and usual_hand == 2,
        classes_boards=plain or (choice == TWO_AND_THREE and full_board == 5),
    )


def _strength_table(table: "Table", flush_rows: int) -> StrengthTable:
    ranks, categories = table.fact("ranks"), table.category_names()
    if table.fact("kind") == "cards":
        indexes, packed_ranks = bytes(1) + table.section("categories", 1), None
        plays, flush_size = table.number("cards"), table.number("flush_size")
        table.require(1 <= plays <= flush_size <= 5, "its sizes are malformed")
        table.require(max(indexes) < len(categories), "a category is unknown")
    else:
        indexes, plays, flush_size = _indexes_from_tops(table, categories), 5, 5
        packed_ranks = table.section("telling", 1, 3 * len(indexes) - 3)
    perfect_hash = table.perfect_hash()
    strengths = table.section("strengths", 2, perfect_hash.size)
    flushes = table.section("flushes", 2, flush_rows * RANK_MASKS)
    highest = max(engine.largest(strengths), engine.largest(flushes))
    table.require(highest < len(indexes), "a strength is too high")
    table.require(table.fact("wins") in ("high", "low"), "bad fact 'wins'")
    table.require(ranks and not ranks.strip(RANKS), "its deck is malformed")
    table.require(table.number("wild_prime") < 128, "its wild prime is too large")
    return StrengthTable(
        file=table,
        ranks=ranks,
        lowball=table.fact("wins") == "low",
        one_probe=bool(table.number("one_probe")),
        wild_prime=table.number("wild_prime"),
        categories=categories,
        indexes=indexes,
        arrays=(perfect_hash, strengths, flushes),
        plays=plays,
        flush_size=flush_size,
        packed_ranks=packed_ranks,
    )


def _indexes_from_tops(table: "Table", categories: tuple[str, ...]) -> bytes:
    tops = table.numbers("category_tops", len(categories))
    table.require(tops[-1] <= MAX_STRENGTH, "a strength is too high")
    table.require(tops[0] > 0 and tops == sorted(set(tops)), "its categories are out of order")
    known = set(categories) <= set(CATEGORY_NAMES) and len(set(categories)) == len(categories)
    table.require(known, "a category is unknown")
    indexes = b""
    for index, top in enumerate(tops):
        indexes = indexes.ljust(top + 1, bytes([index]))
    return indexes


def _allows(sizes: tuple[range, ...], held: int, shared: int) -> bool:
    return held in sizes[0] and shared in sizes[1] and held + shared in sizes[2]


def _linked(table: "Table", half: str) -> "Table | None":
    if half not in table.facts:
        return None
    table.require(is_usable_name(table.facts[half]), f"bad fact '{half}'")
    return open_shipped(table.facts[half])


def _span(counts: range) -> str:
    return f"{counts.start} to {counts.stop - 1}" if len(counts) > 1 else str(counts.start)
