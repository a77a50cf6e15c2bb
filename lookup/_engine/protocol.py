"""The values that pass between the library and an engine.

`python/` says what an engine does, and `c/` does the same. Callers pass only what they have
checked, except to `evaluate`, `describe`, the loops over rows, and the readers, which take users'
input. A reader may leave any of it to the parser, and those in Python leave all of it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, SupportsIndex, SupportsInt

from lookup._cards import PerfectHash


class CardObject(Protocol):
    """Another library's card."""

    @property
    def rank(self) -> object: ...
    @property
    def suit(self) -> object: ...


Cards = str | Iterable[str | SupportsIndex | SupportsInt | CardObject]
Roll = str | SupportsIndex | Iterable[str | SupportsIndex]
Arrays = tuple[PerfectHash, Sequence[int], Sequence[int]]  # strengths and flushes, or wins and ties
# The hash; then types, primes and digits.
CamelArrays = tuple[PerfectHash, Sequence[int], Sequence[int], Sequence[int]]

NOBODY = -1
ORDER_SIZE = 1 + 1326  # for `sort_hands`
HEAVIEST = 1e300  # of the weights or bets in an array, whose sums then stay finite
LARGEST_POWER = 900  # of two, at which sums of weights still cannot overflow
NOISE = 5e-15  # bets in an array that differ by less than this share are equal to 15 digits
BOARD_CLASSES = (1, 25, 300, 2_500, 12_000, 45_000, 180_000, 650_000)  # about, by the cards to come
NO_LIMIT = 1 << 62
MAX_SHAPES = 128  # in `Indexing`


class WeightedHands(NamedTuple):
    hands: Sequence[int]  # 64-bit masks, in order, so that no result depends on the spelling
    weights: Sequence[float]  # doubles, each above 0
    lightest: float
    heaviest: float

    def by_hand(self) -> dict[int, float]:
        return dict(zip(self.hands, self.weights, strict=True))


class Request(NamedTuple):
    """An equity question. Sets of cards are masks."""

    players: tuple[int | WeightedHands, ...]  # known cards, which the deck completes, or a range
    hand_size: int
    board: int
    to_come: int  # on the board
    deck: int  # the cards that are neither known nor dead; ranges hold no others
    bystanders: int = 0  # so many of the last players are dealt their cards, but cannot win


class Totals(NamedTuple):
    """Sums over deals, each counted by its weight. A run has one item a player.

    The native engine gives a plain tuple.
    """

    deals: float
    shares: Sequence[float]  # in units of POT
    squares: Sequence[float]  # of the shares; only a sample has them
    wins: Sequence[float]  # deals in which it takes the whole pot
    ties: Sequence[float]  # and a part


class Vectors(NamedTuple):
    """A question about each of the 1,326 hands. Weights are doubles, 0 for a hand that is dead."""

    own: Sequence[float]  # only whether each is above 0 matters
    opposing: Sequence[float]
    board: int
    deck: int  # from which the board is completed


class Draw(NamedTuple):
    """Some cards, and how many more they take out of a pool."""

    known: int
    missing: int
    pool: int


class Indexing(NamedTuple):
    """How to number deals up to suits.

    A suit's shape is its count in each round, as digits in the bases `size + 1`. Its number says
    which ranks those are. Suits are put in falling order of shape and number; their shapes make
    a layout, and those of one shape a multiset.
    """

    sizes: bytes  # of the rounds
    bits: Sequence[int]  # by any byte; 0 for no card. The deck's ranks lie side by side.
    subsets: Sequence[int]  # by a suit's mask: 8 times its place among its size, plus that size
    scales: Sequence[int]  # by 128 times the round, plus the shape so far
    widths: tuple[int, int]  # the bases of the last two shapes, in an index into `layout_of`
    layout_of: Sequence[int]  # by the last three shapes
    # Eleven numbers each: its first index; then for each suit in order, and each count up to the
    # suits left, the factor of that suit's number as the first of a multiset of so many.
    layouts: Sequence[int]
