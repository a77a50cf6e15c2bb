"""What an engine does. `python/` and `c/` both implement this, and give the same answers.

Callers pass only what they have checked, except to `evaluate`, the loops over rows, and the
readers: the scanners, `read_players` and the `quick` calls. A reader may leave any input to the
parser, and those in Python leave all of it.
"""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, SupportsIndex, TypeVar

from lookup._cards.ranges import Range


class PerfectHash(Protocol):
    mix: int
    shift: int
    size: int
    pilots: Sequence[int]

    def slot(self, key: int, /) -> int: ...


Cards = str | Iterable[str | SupportsIndex]
Roll = str | SupportsIndex | Iterable[str | SupportsIndex]
Arrays = tuple[PerfectHash, Sequence[int], Sequence[int]]  # hash, strengths, flushes
CamelArrays = tuple[
    PerfectHash, Sequence[int], Sequence[int], Sequence[int]
]  # types, primes, digits
# For each of three players, the weight of the deals that it wins alone, and that it does not
# lose; and the weight of those in which all tie.
ThreeWays = tuple[tuple[float, ...], tuple[float, ...], float]
Matchups = tuple[PerfectHash, Sequence[int], Sequence[int]]  # the preflop table's wins and ties

Function = TypeVar("Function")

NOBODY = -1
MAX_ROLES, RANK_PAIRS = 32, 91  # sizes in `Classes`


class Request(NamedTuple):
    """An equity question. Sets of cards are masks."""

    players: tuple[int | Range, ...]  # known cards, which the deck completes, or a range
    hand_size: int
    board: int
    to_come: int  # on the board
    deck: int  # the cards that are neither known nor dead; ranges hold no others


class Totals(NamedTuple):
    """Sums over deals, each counted by its weight. A run has one item a player."""

    deals: float
    shares: Sequence[float]  # in units of POT
    squares: Sequence[float]  # of the shares
    wins: Sequence[float]  # deals in which it takes the whole pot
    ties: Sequence[float]  # and a part


class HandTotals(NamedTuple):
    """For each hand of the first range: the opposing weight, summed over boards, that it..."""

    met: "array[float]"
    beaten: "array[float]"
    tied: "array[float]"


class Vectors(NamedTuple):
    """A question about each of the 1,326 hands. Weights are doubles, 0 for a hand that is dead."""

    own: Sequence[float]  # only whether each is above 0 matters
    opposing: Sequence[float]
    board: int
    deck: int  # from which the board is completed


class Classes(NamedTuple):
    """The table of made hands and draws, as docs/tables.md describes it."""

    hash: PerfectHash
    categories: bytes  # by strength, up to 65,535
    roles: Sequence[int]
    made: Sequence[int]
    rows: Sequence[int]
    by_ranks: Sequence[int]
    nuts: Sequence[int]
    by_suit: Sequence[int]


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


class Form(NamedTuple):
    """How to make a result without running Python: a bare `kind`, with these fields set.

    The field `_pending` is `finish`, and the bytes of the board's mask and the hands'.
    """

    kind: type
    fields: tuple[str, ...]
    finish: Callable[[bytes], object] | None
    values: Sequence[object] | Mapping[int, object]


class Ranker(Protocol):
    """One poker game's tables, and the loops that use them."""

    def load(
        self,
        high: Arrays,
        low: Arrays | None,
        choice: tuple[int, int, int],
        primes: bytes,
        wild: int,
        sizes: bytes,
        spellings: bytearray,
        separators: bytes,
        /,
    ) -> None:
        """`choice` is its kind, the size of a flush, and the most cards that have entries.

        `primes` is by id, 0 for a card that the deck lacks; `wild` is a mask of cards.

        Bit n of `sizes[m]` allows m cards in hand with n on the board. `spellings` says what
        each two bytes of text stand for, and `separators` marks the bytes to skip.
        """

    def evaluate(self, cards: Cards, board: Cards = ()) -> int:
        """The strength of the best hand in the cards and the board. Higher wins."""

    def describe(self, cards: Cards, board: Cards = ()) -> Any:
        """A result of its strength, the form's value for that, and `_pending`."""

    def describe_with(self, fallback: Callable[..., object], form: Form | None, /) -> None:
        """Until it has a form, `describe` passes every call to this fallback."""

    def quick_showdown(self, form: Form, hands: object, board: Cards, /) -> Any:
        """A result of the form's pair for this key, and `_pending`; or None.

        The key is the number of players, plus from bits 4 and 14 the winners of each half.
        """

    def quick_equity(
        self, form: Form, hands: object, board: Cards, dead: Cards, max_to_come: int, /
    ) -> Any:
        """For whole hands in a game like hold'em, a result; or None.

        Its fields are the shares, wins, ties, the form's value for the number of players, the
        number of deals, and True.
        """

    def read_players(
        self, players: object, board: Cards, dead: Cards, ranges: dict[str, Any], most: int, /
    ) -> tuple[tuple[Any, ...], int, int] | None:
        """Each player's value in `ranges`, or mask of up to `most` cards; the board; the deck."""

    def load_classes(self, classes: Classes, /) -> None: ...

    def classify(self, hand: int, board: int, /) -> int:
        """The index of the made hand, plus from bit 8 a bit for each draw."""

    def quick_classify(self, cards: Cards, board: Cards, /) -> int | None:
        """The same, once the classes are loaded; or None."""

    def sweep_hands(
        self,
        vectors: Vectors,
        symmetries: bytes,
        start: int,
        stop: int,
        bins: int,
        met: Any,
        out: Any,
        /,
    ) -> None:
        """As `sweep_ranges`, in any game of two cards and a board of five.

        It adds to `met`, and to `out` the weight beaten twice and the weight tied once. Given
        `bins`, it counts each board instead, in that many 32-bit items of `out` for each hand.
        """

    def weigh_potential(
        self, hand: int, board: int, deck: int, opposing: Sequence[float], /
    ) -> tuple[Sequence[Sequence[float]], float]:
        """The weight ahead, tied and behind now, then on the river; and the mean square share."""

    def deal_rows(self, deck: int, cards: int, seed: int, out: memoryview, /) -> None:
        """Fill rows of bytes with different ids."""

    def share_pots(self, hands: memoryview, boards: memoryview, out: memoryview, /) -> int:
        """From bytes by deal, player and card, to shares. Returns the first bad deal, or -1."""

    def rank(self, hand: int, board: int, low: bool, /) -> int:
        """The strength of two masks; 0 where there is no low."""

    def rank_rows(self, hands: memoryview, boards: memoryview | None, out: memoryview, /) -> int:
        """Rank rows of integers; a single board serves all. Returns the first bad row, or -1."""

    def scan_deals(
        self,
        chunk: str,
        start: int,
        line: int,
        size: int,
        shapes: set[str] | None,
        pending: bytes,
        /,
    ) -> tuple[bytes, bytes, int, int]:
        """Read ordinary ASCII lines, after the one numbered `line`. It may stop at any of them.

        It takes a line only if, with an x for each card, it is one of `shapes`; with None, line
        breaks mean nothing. Returns `pending` and the ids, the 64-bit line number of each whole
        deal, where it stopped, and how many lines it took.
        """

    def count_winners(self, ids: bytes, held: int, shared: int, /) -> tuple[int, int, int]:
        """Wins of each player, and draws, in deals of two hands and then a board."""

    def enumerate_deals(
        self, request: Request, by_class: bool, random: int, start: int, stop: int, /
    ) -> Totals:
        """Totals over the deals numbered from `start` up to `stop`.

        Deals are numbered by each range's hand, clashes included; then by the cards that
        complete each other hand; then by the board. With `by_class`, all the boards of a
        deal share one number, and are counted by class; so are the hands of the player `random`.
        """

    def sample_deals(
        self, request: Request, seed: int, clusters: int, size: int, attempts: int, /
    ) -> tuple[Totals, int]:
        """Totals over random deals, and about how many of `attempts` they took.

        The deals of a cluster share their ranges' hands, and go on through one deck while it
        lasts. If the hands need more cards than the board, they stay as long as the deck does.
        `squares` are of a cluster's summed shares.
        """

    def sweep_three(
        self, request: Request, symmetries: bytes, start: int, stop: int, /
    ) -> ThreeWays:
        """As `sweep_ranges`, for three."""

    def sweep_ranges(
        self, request: Request, symmetries: bytes, start: int, stop: int, out: HandTotals, /
    ) -> None:
        """Add two ranges' results on the boards numbered from `start` up to `stop` to `out`.

        `symmetries` lists permutations of suits, four bytes each, that leave the request as it
        is. One board then stands for its class, and `out` is right only summed over a class.
        """


class CamelRanker(Protocol):
    def load(self, plain: CamelArrays, jokers: CamelArrays, ranks: bytes, /) -> None:
        """`ranks` gives the rank that each byte of text stands for."""

    def evaluate(self, hand: str | Sequence[str], *, jokers: bool = False) -> int:
        """A hand's strength. Higher wins; only the order is promised."""


class DiceRanker(Protocol):
    def load(
        self, hash: PerfectHash, strengths: Sequence[int], primes: Sequence[int], dice: int, /
    ) -> None:
        """`primes` has one for each face. Both arrays are of 16 bits."""

    def evaluate(self, roll: Roll) -> int:
        """The strength of a roll, from 1. Higher wins."""


class Engine(Protocol):
    @property
    def DiceRanker(self) -> Callable[[Callable[..., int], tuple[object, ...]], DiceRanker]:  # noqa: N802
        """As `Ranker`."""

    @property
    def CamelRanker(self) -> Callable[[Callable[..., int], tuple[object, ...]], CamelRanker]:  # noqa: N802
        """As `Ranker`."""

    @property
    def Ranker(self) -> Callable[[Callable[..., int], tuple[object, ...]], Ranker]:  # noqa: N802
        """Makes an empty ranker from its fallback, and the value that `__reduce__` returns.

        `evaluate` passes the fallback every call before `load`, and any that is unusual or wrong.
        """

    def shared(self, function: Function, /) -> Function:
        """The same function. With no GIL, threads that call it stop contending for its count."""

    def largest(self, strengths: memoryview, /) -> int: ...

    def live_hands(
        self, hands: Sequence[int], weights: Sequence[float], deck: int, /
    ) -> tuple[bytes, bytes, float, float]:
        """The hands of the deck that have a weight, their weights, and the least and most."""

    def live_weights(self, weights: Any, deck: int, out: "array[float]", /) -> float:
        """Copy 1,326 doubles, with 0 for dead hands. Returns the most left, or -1 if any is bad."""

    def find_shares(self, met: "array[float]", won: "array[float]", boards: int, /) -> None:
        """Turn the sums of `sweep_hands` into the weight met on each board, and shares or NaN."""

    def index_rows(self, indexing: Indexing, rows: memoryview, out: memoryview, /) -> int:
        """Fill `out` with 64-bit indexes. Returns the first bad row, or -1."""

    def sum_matchups(
        self, request: Request, table: Matchups, boards: int, out: HandTotals, /
    ) -> None:
        """Add two ranges' results to `out`."""

    def scan_bids(
        self, chunk: str, start: int, ranks: bytes, separators: bytes, longest_bid: int, /
    ) -> tuple[bytes, bytes, int, int]:
        """As `scan_deals`: the lines' ranks, their 64-bit bids, where it stopped, how many."""

    def sum_winnings(
        self, hands: Sequence[int], bids: Sequence[int], table: CamelArrays, /
    ) -> tuple[int, int, int]:
        """The total of hands of five ranks each, in three parts worth 1, 2^32 and 2^64."""
