"""The checked tables of a card game."""

from __future__ import annotations

from lookup import _cards
from lookup._cards import PRIMES, RANK_MASKS, RANKS
from lookup._engine import SEPARATOR_BYTES, engine
from lookup._tables.file import Table
from lookup._tables.shipped import is_usable_name, open_shipped

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

CHOICES = {"two-and-three": _cards.TWO_AND_THREE, "different-suits": _cards.DIFFERENT_SUITS}
MAX_STRENGTH = (1 << 14) - 1
MAX_POINTS = 0xFFFF
MAX_CATEGORIES = 256
MAX_WILD_PRIME = 127
POKER_HAND = 5  # So many cards play in a shipped ranking, and no more in any other.
TELLING_BYTES = 3  # for each strength


class StrengthTable:
    """The strength of every hand, and what is known of each strength."""

    indexes: bytes  # into `categories`, by strength from 0
    plays: int  # the most cards that play
    flush_size: int

    def __init__(self, table: Table) -> None:
        self.file = table
        self.ranks = table.fact("ranks")
        self.categories = table.category_names()
        # A judge ranked the hands of such a table, for reasons that are not recorded.
        self.by_judge = table.fact("kind") == "cards"
        if self.by_judge:
            self._read_judged_categories(table)
        else:
            self._read_poker_categories(table)
        self.top = len(self.indexes) - 1
        table.require(self.top <= MAX_STRENGTH, "a strength is too high")

        self.points: Sequence[int] = ()  # by strength from 0, if the game has any
        if "points" in table.sections:
            self.points = (0, *table.section("points", 2, self.top))
        self.lowball = table.fact("wins") == "low"
        self.one_probe = bool(table.number("one_probe"))
        self.wild_prime = table.number("wild_prime")

        self.hash = table.perfect_hash()
        self.strengths = table.section("strengths", 2, self.hash.size)
        wild_counts = _cards.MAX_CARDS + 1 if self.wild_prime else 1
        self.flushes = table.section("flushes", 2, wild_counts * RANK_MASKS)

        highest = max(engine.largest(self.strengths), engine.largest(self.flushes))
        table.require(highest <= self.top, "a strength is too high")
        table.require(table.fact("wins") in ("high", "low"), "bad fact 'wins'")
        table.require(self.ranks and not self.ranks.strip(RANKS), "its deck is malformed")
        table.require(self.wild_prime <= MAX_WILD_PRIME, "its wild prime is too large")

    def _read_judged_categories(self, table: Table) -> None:
        """Such a table lists the category of each strength."""
        self.indexes = bytes(1) + table.section("categories", 1)
        self.plays = table.number("cards")
        self.flush_size = table.number("flush_size")
        table.require(1 <= self.plays <= self.flush_size <= POKER_HAND, "its sizes are malformed")
        table.require(max(self.indexes) < len(self.categories), "a category is unknown")

    def _read_poker_categories(self, table: Table) -> None:
        """Such a table lists the top strength of each category."""
        tops = table.numbers("category_tops", len(self.categories))
        fits = tops[-1] <= MAX_STRENGTH and len(tops) <= MAX_CATEGORIES
        table.require(fits, "a strength is too high")
        table.require(tops[0] and tops == sorted(set(tops)), "its categories are out of order")
        self.indexes = b""
        for index, top in enumerate(tops):
            self.indexes = self.indexes.ljust(top + 1, bytes([index]))
        self.plays = POKER_HAND
        self.flush_size = POKER_HAND
        self._telling = table.section("telling", 1, TELLING_BYTES * tops[-1])

    def category(self, strength: int) -> str:
        return self.categories[self.indexes[strength]]

    def best_ranks(self, strength: int) -> tuple[list[int], bool]:
        """The ranks of a strength, most significant first, and whether they make a flush."""
        # An entry is six hexadecimal digits: 1 for a flush, and then the ranks, padded with f.
        start = TELLING_BYTES * (strength - 1)
        digits = self._telling[start : start + TELLING_BYTES].hex().rstrip("f")
        ranks = [int(rank, 16) for rank in digits[1:]]
        self.file.require(ranks and max(ranks) < len(RANKS), "a strength has no cards")
        return ranks, digits[0] == "1"


class CardTable:
    """A game as its table declares it: what ranks each half of the pot, and the sizes of hands."""

    def __init__(self, table: Table) -> None:
        # A game may borrow the strengths of either half from a shipped table.
        links = {half: table.facts[half] for half in ("high", "low") if half in table.facts}
        table.require(all(map(is_usable_name, links.values())), "bad fact 'high' or 'low'")
        self.high = StrengthTable(open_shipped(links["high"]) if "high" in links else table)
        self.low = StrengthTable(open_shipped(links["low"])) if "low" in links else None
        self.wild_cards = self._read_wild_cards(table)
        self.choice = self._read_choice(table)

        min_hand, max_hand, min_board, max_board, min_total, max_total = table.numbers("sizes", 6)
        self.hand_sizes = range(min_hand, max_hand + 1)
        self.board_sizes = range(min_board, max_board + 1)
        self.total_sizes = range(min_total, max_total + 1)

        # What a file may hold in hand and on the board, the usual sizes first.
        numbers = table.numbers("deals")
        table.require(len(numbers) % 2 == 0, "its sizes are malformed")
        starts = range(0, len(numbers), 2)
        self.deal_sizes = tuple([(numbers[start], numbers[start + 1]) for start in starts])
        table.require(self._has_sound_sizes(), "its sizes are malformed")

    def _read_wild_cards(self, table: Table) -> tuple[str, int]:
        """The ranks that are wild in the game itself, and its number of jokers."""
        wild = table.facts.get("wild", "")
        jokers = table.number("jokers") if "jokers" in table.facts else 0
        fits = jokers <= _cards.MAX_JOKERS and not wild.strip(self.high.ranks)
        can_be_ranked = self.high.wild_prime or not (wild or jokers)
        table.require(fits and can_be_ranked, "its deck is malformed")
        return wild, jokers

    def _read_choice(self, table: Table) -> int:
        """How the cards that play are chosen."""
        name = table.fact("choice")
        known_names = ("any",) if self.high.by_judge else (*CHOICES, "any-five")
        table.require(name in known_names, "its choice of cards is unknown")
        if name in CHOICES:
            return CHOICES[name]
        return _cards.ONE_PROBE if self.high.one_probe else _cards.EVERY_CHOICE

    def _has_sound_sizes(self) -> bool:
        """Whether every deal is allowed, and every size that is allowed can be ranked."""
        for held, board_size in self.deal_sizes:
            if not held or not self.allows(held, board_size):
                return False
        if max(self.hand_sizes[-1], self.board_sizes[-1]) > _cards.MAX_CARDS:
            return False

        fewest = self.high.plays
        most = _cards.MAX_CARDS
        if self.choice in (_cards.ONE_PROBE, _cards.DIFFERENT_SUITS):
            fewest = 1
        elif self.choice == _cards.TWO_AND_THREE:
            if self.hand_sizes[0] < 2 or self.board_sizes[0] < 3:
                return False
            most = 2 * _cards.MAX_CARDS
        return fewest <= self.total_sizes[0] and self.total_sizes[-1] <= most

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

    def allows(self, held: int, board_size: int) -> bool:
        fits = held in self.hand_sizes and board_size in self.board_sizes
        return fits and held + board_size in self.total_sizes
