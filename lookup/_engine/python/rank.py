"""Ranking cards that are already checked, for each way that a game may choose them."""

from itertools import combinations

from lookup._cards import (
    DIFFERENT_SUITS,
    ONE_PROBE,
    RANK_MASKS,
    SUIT_SHIFTS,
    TWO_AND_THREE,
    bits_of,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._engine.protocol import Arrays

RANK_MASK = RANK_MASKS - 1


class Lookup:
    def __init__(
        self, arrays: "Arrays", choice: tuple[int, int, int], primes: dict[int, int], wild: int
    ) -> None:
        perfect_hash, self.strengths, self.flushes = arrays
        self.slot = perfect_hash.slot
        self.choice, self.flush_size, self.longest_entry = choice
        self.primes = primes  # by a card's bit
        self.wild = wild

    def product(self, mask: int) -> int:
        product = 1
        while mask:
            card = mask & -mask
            product *= self.primes[card]
            mask ^= card
        return product

    def probe(self, product: int) -> int:
        return self.strengths[self.slot(product)]

    def rank(self, hand: int, board: int) -> int:
        cards = hand | board
        if self.choice == ONE_PROBE:
            return self.one_probe(cards, self.product(cards))
        if self.choice == TWO_AND_THREE:
            return self._two_and_three(hand, board)
        if self.choice == DIFFERENT_SUITS:
            return self._different_suits(cards)
        longest_suit = max((cards >> shift & RANK_MASK).bit_count() for shift in SUIT_SHIFTS)
        is_plain = longest_suit < self.flush_size and not cards & self.wild
        if is_plain and cards.bit_count() <= self.longest_entry:
            return self.probe(self.product(cards))
        choices = combinations(bits_of(cards), self.flush_size)
        return max(self._as_it_is(sum(chosen)) for chosen in choices)

    def one_probe(self, cards: int, product: int) -> int:
        """A suit too short for a flush has strength 0."""
        flushes, plain = self.flushes, self.strengths[self.slot(product)]
        if self.wild or self.flush_size < 4:
            row = (cards & self.wild).bit_count() * RANK_MASKS
            cards &= ~self.wild
            return max(plain, *[flushes[row + (cards >> at & RANK_MASK)] for at in SUIT_SHIFTS])
        flush = (
            flushes[cards & RANK_MASK]
            or flushes[cards >> 16 & RANK_MASK]
            or flushes[cards >> 32 & RANK_MASK]
            or flushes[cards >> 48]
        )
        return flush if flush > plain else plain

    def products(self, cards: int, count: int) -> set[int]:
        return {self.product(sum(chosen)) for chosen in combinations(bits_of(cards), count)}

    def two_and_three_flush(self, held: int, shown: int) -> int:
        """`held` and `shown` are the ranks of one suit."""
        flushes = (
            self.flushes[sum(two + three)]
            for two in combinations(bits_of(held), 2)
            for three in combinations(bits_of(shown), 3)
        )
        return max(flushes, default=0)

    def _two_and_three(self, hand: int, board: int) -> int:
        threes = self.products(board, 3)
        best = max(self.probe(two * three) for two in self.products(hand, 2) for three in threes)
        for shift in SUIT_SHIFTS:
            if (shown := board >> shift & RANK_MASK).bit_count() >= 3:
                best = max(best, self.two_and_three_flush(hand >> shift & RANK_MASK, shown))
        return best

    def _as_it_is(self, cards: int) -> int:
        naturals, row = cards & ~self.wild, (cards & self.wild).bit_count() * RANK_MASKS
        for shift in SUIT_SHIFTS:
            if naturals & RANK_MASK << shift == naturals:
                return self.flushes[row + (naturals >> shift)]
        return self.probe(self.product(cards))

    def _different_suits(self, cards: int) -> int:
        products = [1]
        for shift in SUIT_SHIFTS:
            suit = [self.primes[card] for card in bits_of(cards & RANK_MASK << shift)]
            products += [product * prime for product in products for prime in suit]
        return max(map(self.probe, products[1:]))
