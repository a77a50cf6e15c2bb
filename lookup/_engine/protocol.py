"""The values that pass between the library and an engine.

`python/` says what an engine does, and `c/` does the same. Callers pass only what they have
checked, except to `evaluate`, `describe`, the loops over rows, and the readers, which take users'
input. A *reader*, such as `read_players`, is a quick way to read cards in their usual spellings. It
may decline, and then the library's parser reads them. The Python engine's readers always decline.

A set of cards is a *mask*, with a bit for each card. A *vector* has a double for each of the 1,326
hands of two cards. The C reads these records by field name, unless a record says otherwise.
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


# Users may write cards, or a roll of dice, in any of these ways.
Cards = str | Iterable[str | SupportsIndex | SupportsInt | CardObject]
Roll = str | SupportsIndex | Iterable[str | SupportsIndex]

# The preflop table's hash comes with its wins and ties.
Arrays = tuple[PerfectHash, Sequence[int], Sequence[int]]


class StrengthArrays(Protocol):
    """What an engine reads of a StrengthTable."""

    hash: PerfectHash
    strengths: memoryview  # by slot
    flushes: memoryview  # by the number of wild cards, and then by the ranks of a suit


class CamelArrays(Protocol):
    """What an engine reads of a CamelTable."""

    hash: PerfectHash
    types: memoryview  # by slot
    primes: bytes  # by rank
    digits: memoryview  # by rank


# This stands for the index of a player where there is no such player.
NOBODY = -1

# `sort_hands` writes this many words for each board: a count, and then room for every hand.
ORDER_SIZE = 1 + 1326

# No weight or bet in an array may be larger, so that their sums stay finite.
HEAVIEST = 1e300

# Sums of weights cannot overflow while each weight is at most two to this power.
LARGEST_POWER = 900

# Bets in an array count as equal if they differ by less than this share, which is 15 digits.
NOISE = 5e-15

# Boards fall into about this many classes, by the number of cards to come. Planning uses these
# to estimate how long a count will take.
BOARD_CLASSES = (1, 25, 300, 2_500, 12_000, 45_000, 180_000, 650_000)

# No job reaches this number of steps or attempts, and it still fits in 64 bits.
NO_LIMIT = 1 << 62

# A suit has at most this many shapes. `Indexing` says what a shape is.
MAX_SHAPES = 128


class WeightedHands(NamedTuple):
    """A range: the hands that a player may hold, and how likely each is."""

    hands: Sequence[int]
    """Masks of 64 bits. They rise, so that no result depends on how the range was written."""

    weights: Sequence[float]
    """A double for each hand, which is above 0."""

    lightest: float
    heaviest: float

    def by_hand(self) -> dict[int, float]:
        """Return the weight of each hand, by its mask."""
        return dict(zip(self.hands, self.weights, strict=True))


class Request(NamedTuple):
    """A question about equity."""

    players: tuple[int | WeightedHands, ...]
    """Each is a range, or a mask of known cards, which the deck completes to a hand."""

    hand_size: int

    board: int
    """The mask of the cards that are on the board already."""

    to_come: int
    """How many more cards the board gets."""

    deck: int
    """The mask of the cards that are neither known nor dead. Ranges hold no others."""

    bystanders: int = 0
    """So many of the last players are dealt their cards, but cannot win."""


class Totals(NamedTuple):
    """Sums over deals, each counted by its weight. A sequence has an item for each player.

    The native engine returns a plain tuple in this order, from `c/binding/records.c`.
    """

    deals: float

    shares: Sequence[float]
    """The player's shares of the pots, in units of which a whole pot has `POT`."""

    squares: Sequence[float]
    """The squares of those shares, which give a sample's error. An exact count has zeros."""

    wins: Sequence[float]
    """The deals in which the player takes the whole pot."""

    ties: Sequence[float]
    """The deals in which the player takes a part of it."""


class Vectors(NamedTuple):
    """A question about every hand of two cards at once. A dead hand has the weight 0."""

    own: Sequence[float]
    """The hands that are asked about. All that matters is whether each weight is above 0."""

    opposing: Sequence[float]
    """The opponent's range."""

    board: int
    """The mask of the cards that are on the board already."""

    deck: int
    """The mask of the cards from which the board is completed."""


class Draw(NamedTuple):
    """A mask of known cards, and how many more they take out of the mask `pool`."""

    known: int
    missing: int
    pool: int


class Indexing(NamedTuple):
    """The tables that number deals, so that those which differ only by suits share an index.

    A suit's *shape* is how many cards it has in each round, as the digits of a number in which a
    round's base is its size plus 1. The suit's *number* says which ranks those cards are.

    The suits of a deal are sorted, highest first, by shape and then by number. Their four shapes
    are the deal's *layout*. Suits of one shape can be swapped, so their numbers form a multiset.

    For speed, `c/binding/indexes.c` reads these fields by position. Change the two together.
    """

    sizes: bytes
    """How many cards each round has."""

    bits: Sequence[int]
    """The bit of each id, or 0 for a byte that is no card. A short deck's ranks leave no gaps."""

    subsets: Sequence[int]
    """For each mask of ranks: 8 times its place among the masks of its size, plus that size."""

    scales: Sequence[int]
    """What a round's place is worth in a suit's number, at `MAX_SHAPES * round + shape so far`."""

    widths: tuple[int, int]
    """The bases of the third and fourth suits' shapes, in an index into `layout_of`."""

    layout_of: Sequence[int]
    """Which layout a deal has, by the shapes of its last three suits."""

    layouts: Sequence[int]
    """Eleven numbers for each layout, starting with its first index.

    The suits then have four, three, two and one *factors*. If `n` suits have a suit's shape, from
    that suit on, its nth factor is what one step in their multiset adds to the index. Its other
    factors are 0.
    """
