"""The tables of each game, and the calls that rank one hand by them."""

from __future__ import annotations

from itertools import combinations, product

from lookup import _cards
from lookup._cards import CARD_BITS, RANK_MASKS, RIVER, SUIT_SHIFTS, PerfectHash, bits_of, ids_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar

    from lookup._engine.protocol import Arrays, CamelArrays, Cards, Roll

    Value = TypeVar("Value")

Choice = tuple[int, int, int]  # its kind, the size of a flush, and the most cards that have entries
RANK_MASK = RANK_MASKS - 1
AS_GOOD_AS_THE_BOARD = 9  # a standing, beside the categories


def shared(function: Value) -> Value:
    """The same function. With no GIL, threads that call it stop contending for its count."""
    return function


def largest(strengths: memoryview) -> int:
    return max(strengths, default=0)


class Lookup:
    """Ranks masks of cards that are already checked, in each way that a game may choose them."""

    def __init__(self, arrays: Arrays, choice: Choice, primes: bytes, wild: int) -> None:
        self.hash, self.strengths, self.flushes = arrays
        self.choice, self.flush_size, self.longest_entry = choice
        self.primes, self.wild = dict(zip(CARD_BITS, primes, strict=False)), wild

    def product(self, cards: int) -> int:
        product = 1
        while cards:
            product *= self.primes[cards & -cards]
            cards &= cards - 1
        return product

    def probe(self, product: int) -> int:
        return self.strengths[self.hash.slot(product)]

    def rank(self, hand: int, board: int) -> int:
        cards = hand | board
        if self.choice == _cards.ONE_PROBE:
            return max(self.probe(self.product(cards)), self._best_flush(cards))
        if self.choice == _cards.TWO_AND_THREE:
            twos, threes = _choices(hand, 2), _choices(board, 3)
            products = product(set(map(self.product, twos)), set(map(self.product, threes)))
            suited = (two + three for three in threes if _is_suited(three) for two in twos)
            return max([*(self.probe(a * b) for a, b in products), *map(self._best_flush, suited)])
        if self.choice == _cards.DIFFERENT_SUITS:
            suits = ([0, *bits_of(cards & RANK_MASK << shift)] for shift in SUIT_SHIFTS)
            return max(self.probe(self.product(sum(one))) for one in product(*suits) if any(one))
        longest_suit = max((cards >> shift & RANK_MASK).bit_count() for shift in SUIT_SHIFTS)
        is_plain = longest_suit < self.flush_size and not cards & self.wild
        if is_plain and cards.bit_count() <= self.longest_entry:
            return self.probe(self.product(cards))
        return max(map(self._as_it_is, _choices(cards, self.flush_size)))

    def _best_flush(self, cards: int) -> int:
        """A suit too short for a flush has strength 0."""
        flushes, row = self.flushes, (cards & self.wild).bit_count() * RANK_MASKS
        cards &= ~self.wild
        return max([flushes[row + (cards >> shift & RANK_MASK)] for shift in SUIT_SHIFTS])

    def _as_it_is(self, cards: int) -> int:
        """Even where a flush harms it."""
        naturals, row = cards & ~self.wild, (cards & self.wild).bit_count() * RANK_MASKS
        if not _is_suited(naturals):
            return self.probe(self.product(cards))
        return self.flushes[row + sum(naturals >> shift & RANK_MASK for shift in SUIT_SHIFTS)]


def _choices(cards: int, count: int) -> list[int]:
    return list(map(sum, combinations(bits_of(cards), count)))


def _is_suited(cards: int) -> bool:
    return any(cards & RANK_MASK << shift == cards for shift in SUIT_SHIFTS)


class _RankerBase:
    """A public method passes its fallback every call that is unusual or wrong, or comes before
    `load`. In this engine, it may pass any other too."""

    def __init__(self, reduced: Any, *fallbacks: Callable[..., Any]) -> None:
        self._reduced, self._fallbacks = reduced, fallbacks

    def __reduce__(self) -> Any:
        return self._reduced


class _RankerOfIds(_RankerBase):
    def addresses(self) -> tuple[int, int] | None:
        """Of a C function that does as `evaluate`, and of its first argument. Python has none.

        It also takes 64-bit ids, and how many are in hand and on the board. A fault gives 0.
        """
        return None


class DiceRanker(_RankerOfIds):
    def load(
        self, hash: PerfectHash, strengths: Sequence[int], primes: Sequence[int], dice: int
    ) -> None:
        """`primes` has one for each face. Both arrays are of 16 bits."""

    def evaluate(self, roll: Roll) -> int:
        """The strength of a roll, from 1. Higher wins."""
        return int(self._fallbacks[0](roll))


class CamelRanker(_RankerBase):
    def load(self, plain: CamelArrays, jokers: CamelArrays, ranks: bytes) -> None:
        """`ranks` gives the rank that each byte of text stands for."""

    def evaluate(self, hand: str | Sequence[str], *, jokers: bool = False) -> int:
        """A hand's strength. Higher wins; only the order is promised."""
        return int(self._fallbacks[0](hand, jokers=jokers))


class Ranker(_RankerOfIds):
    _sizes = b""
    _classes: Any = None

    def __init__(self, reduced: Any, *fallbacks: Callable[..., Any]) -> None:
        super().__init__(reduced, *fallbacks)
        vars(self).update(zip(("describe", "showdown", "equity"), fallbacks[1:], strict=False))

    def load(self, halves: Any, choice: Choice, cards: Any, sizes: bytes, text: Any) -> None:
        """`cards` is the primes by id, 0 for a card that the deck lacks; and a mask of wild cards.

        Bit n of `sizes[m]` allows m cards in hand with n on the board. `text` has the id that two
        letters stand for, and a mark for each byte to skip.
        """
        self.lookups = [Lookup(half, choice, *cards) for half in halves if half]
        self.high, primes, spellings = self.lookups[0], cards[0], text[0]
        self.deck_ids = {card for card, prime in enumerate(primes) if prime}
        self._bits: dict[object, int] = {card: CARD_BITS[card] for card in self.deck_ids}
        self._bits |= {
            text: CARD_BITS[at] for text, at in spellings.items() if at < _cards.FIRST_JOKER
        }
        self._sizes = sizes

    def evaluate(self, cards: Cards, board: Cards = ()) -> int:
        """The strength of the best hand in the cards and the board. Higher wins."""
        masks = self._masks(cards, board)
        return self.high.rank(*masks) if masks else int(self._fallbacks[0](cards, board))

    def _masks(self, cards: Any, board: Any) -> tuple[int, int] | None:
        held = cards.split() if type(cards) is str else cards
        shown = board.split() if type(board) is str else board
        if {type(held), type(shown)} <= {list, tuple} and len(held) < len(self._sizes):
            bits = [
                type(card) in (int, str) and self._bits.get(card, 0) for card in (*held, *shown)
            ]
            if self._sizes[len(held)] >> len(shown) & 1 and len(set(bits) - {0}) == len(bits):
                return sum(bits[: len(held)]), sum(bits[len(held) :])
        return None

    def rank(self, hand: int, board: int, low: bool) -> int:
        """The strength of two masks; 0 where there is no low."""
        return self.lookups[low].rank(hand, board)

    def rank_next(self, hand: int, board: int, deck: int, low: bool) -> tuple[int, ...]:
        """By id, the strength once that card joins the board; 0 if the deck lacks it."""
        bits = CARD_BITS[: max(_cards.FIRST_JOKER, max(self.deck_ids) + 1)]
        return tuple([self.rank(hand, board | bit, low) if bit & deck else 0 for bit in bits])

    def _leave_to_parser(self, *arguments: object, **keywords: object) -> Any:
        return None

    # Readers. They take the cards that the public functions take; `card_ids` gives bytes.
    read_result = card_ids = _leave_to_parser
    # From (players, board, dead, most): each player's mask of up to `most` cards, or 0 if it is
    # left to the parser; the board; and the deck.
    read_players = _leave_to_parser
    # `prepare_results` in `poker/_showdown.py` shows what this takes.
    load_results = _leave_to_parser

    def load_classes(self, *classes: Any) -> None:
        """The table of draws, as in docs/tables.md; and categories by strength, up to 65,535."""
        self._classes = classes

    def classify(self, cards: Cards, shared: Cards) -> Any:
        """| a bit for each draw:8 | the index of the made hand:8 |; or None, as from a reader."""
        hand, board = (self._classes and self._masks(cards, shared)) or (0, 0)
        if hand.bit_count() != 2:
            return None
        by, categories, roles, made_by, rows, by_ranks, nuts, by_suit = self._classes
        strength, shown = self.high.rank(hand, board), board.bit_count()
        plays_board = shown == RIVER and strength == self.high.rank(0, board)
        standing = AS_GOOD_AS_THE_BOARD if plays_board else categories[strength]
        low, high = (card // 4 for card in ids_of(hand))
        roles = roles[by.slot(self.high.product(board)) * len(_cards.RANKS) :]
        situation = (2 * standing + (high == low)) * _cards.MAX_ROLES + roles[high]
        made = made_by[situation * _cards.MAX_ROLES + roles[low]]
        if shown == RIVER:
            return made & 0xFF
        draws = ranks = 0
        for shift in SUIT_SHIFTS:
            held, on_board = hand >> shift & RANK_MASK, board >> shift & RANK_MASK
            counts = ((shown - 3) * (RIVER + 1) + on_board.bit_count()) * 3 + held.bit_count()
            draws |= by_suit[2 * counts + (held >> nuts[on_board] & 1)]
            ranks |= on_board
        draws |= by_ranks[rows[ranks] * _cards.RANK_PAIRS + high * (high + 1) // 2 + low]
        return made & (draws << 8 | 0xFF)
