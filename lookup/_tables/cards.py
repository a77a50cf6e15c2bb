"""The checked tables of a card game."""

from __future__ import annotations

from lookup import _cards
from lookup._cards import PRIMES, RANK_MASKS, RANKS
from lookup._engine import SEPARATOR_BYTES, engine
from lookup._tables.file import Table
from lookup._tables.shipped import is_usable_name, open_shipped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

CHOICES = {"two-and-three": _cards.TWO_AND_THREE, "different-suits": _cards.DIFFERENT_SUITS}
MAX_STRENGTH, MAX_POINTS = (1 << 14) - 1, 0xFFFF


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
            self.indexes, tops = b"", table.numbers("category_tops", len(self.categories))
            table.require(tops[-1] <= MAX_STRENGTH and len(tops) <= 256, "a strength is too high")
            table.require(tops[0] and tops == sorted(set(tops)), "its categories are out of order")
            for index, top in enumerate(tops):
                self.indexes = self.indexes.ljust(top + 1, bytes([index]))
            self.plays = self.flush_size = 5
            self._best_ranks = table.section("telling", 1, 3 * len(self.indexes) - 3)
        self.top = len(self.indexes) - 1
        table.require(self.top <= MAX_STRENGTH, "a strength is too high")
        self.points: Sequence[int] = ()  # by strength from 0, if the game has any
        if "points" in table.sections:
            self.points = (0, *table.section("points", 2, len(self.indexes) - 1))
        self.lowball, self.one_probe = table.fact("wins") == "low", bool(table.number("one_probe"))
        self.wild_prime, self.hash = table.number("wild_prime"), table.perfect_hash()
        self.strengths = table.section("strengths", 2, self.hash.size)
        wild_counts = _cards.MAX_CARDS + 1 if self.wild_prime else 1
        self.flushes = table.section("flushes", 2, wild_counts * RANK_MASKS)

        highest = max(engine.largest(self.strengths), engine.largest(self.flushes))
        table.require(highest < len(self.indexes), "a strength is too high")
        table.require(table.fact("wins") in ("high", "low"), "bad fact 'wins'")
        table.require(self.ranks and not self.ranks.strip(RANKS), "its deck is malformed")
        table.require(self.wild_prime < 128, "its wild prime is too large")

    def category(self, strength: int) -> str:
        return self.categories[self.indexes[strength]]

    def best_ranks(self, strength: int) -> tuple[list[int], bool]:
        """The ranks of a strength, most significant first, and whether they make a flush."""
        digits = self._best_ranks[3 * strength - 3 : 3 * strength].hex().rstrip("f")
        ranks = [int(rank, 16) for rank in digits[1:]]
        self.file.require(ranks and max(ranks) < len(RANKS), "a strength has no cards")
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
        known = named == "any" if high.by_judge else named in (*CHOICES, "any-five")
        table.require(known, "its choice of cards is unknown")
        self.choice = CHOICES.get(
            named, _cards.ONE_PROBE if high.one_probe else _cards.EVERY_CHOICE
        )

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

    def load(self, ranker: engine.Ranker, deck: _cards.Deck, sizes: bytes) -> None:
        """Give a ranker these tables. Its `load` says what `sizes` holds."""
        high = self.high
        primes = bytearray(_cards.FIRST_JOKER + deck.jokers)
        for card in deck.ids:
            primes[card] = high.wild_prime if card in deck.wild else PRIMES[card // 4]
        has_every_size = high.one_probe or high.by_judge
        ranker.load(
            high=high,
            low=self.low,
            choice=self.choice,
            flush_size=high.flush_size,
            longest_entry=self.total_sizes[-1] if has_every_size else high.plays,
            primes=bytes(primes),
            wild=deck.wild_mask,
            sizes=sizes,
            spellings=deck.spellings,
            separators=SEPARATOR_BYTES,
        )

    def allows(self, held: int, shared: int) -> bool:
        fits = held in self.hand_sizes and shared in self.board_sizes
        return fits and held + shared in self.total_sizes
