"""What an engine does. `python/` and `c/` both implement this, and give the same answers.

Callers pass only what they have checked, except to `evaluate`, `describe`, the loops over rows, and
the readers, which take users' input. A reader may leave any of it to the parser, by returning None
or by stopping short, and those in Python leave all of it.
"""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, SupportsIndex, TypeVar


class PerfectHash(Protocol):
    mix: int
    shift: int
    size: int
    pilots: Sequence[int]

    def slot(self, key: int, /) -> int: ...


Cards = str | Iterable[str | SupportsIndex]
Roll = str | SupportsIndex | Iterable[str | SupportsIndex]
Arrays = tuple[PerfectHash, Sequence[int], Sequence[int]]  # hash, strengths, flushes
# The hash; then types, primes and digits.
CamelArrays = tuple[PerfectHash, Sequence[int], Sequence[int], Sequence[int]]
# The permutations of suits, four bytes each, that leave a question as it is; and the boards, by
# number, from a start up to a stop. One board then stands for all that they turn it into.
Boards = tuple[bytes, int, int]
Matchups = tuple[PerfectHash, Sequence[int], Sequence[int]]  # the preflop table's wins and ties

Function = TypeVar("Function")

NOBODY = -1
MAX_ROLES, RANK_PAIRS = 32, 91  # sizes in `Classes`


class WeightedHands(NamedTuple):
    hands: Sequence[int]  # 64-bit masks, in order, so that no result depends on the spelling
    weights: Sequence[float]  # doubles, each above 0
    lightest: float
    heaviest: float


class Request(NamedTuple):
    """An equity question. Sets of cards are masks."""

    players: tuple[int | WeightedHands, ...]  # known cards, which the deck completes, or a range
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


class Results(NamedTuple):
    """All that the engine needs to make results without running Python.

    A hand or a showdown gets some of its fields. For the others, it gets a `_source`, and the
    bytes of some 64-bit words as `_known`:

        a hand        | its cards | the board |
        a showdown    | the board | and for each player: cards | strength | strength of the low |

    A player who folded has zeros.
    """

    hand: type
    showdown: type
    equity: type
    describer: object  # the source of hands
    referee: object  # and of showdowns
    categories: tuple[str, ...]  # by strength
    # The winners and the shares, by    | the low's winners:10 | the high's:10 | players:4 |
    splits: Mapping[int, tuple[object, object]]
    no_errors: tuple[tuple[float, ...], ...]  # by the number of players


class Ranker(Protocol):
    """One poker game's tables, and the calls that rank one deal by them."""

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

    def load_results(self, results: Results, /) -> None:
        """Until then, `describe` passes every call to its fallback."""

    def describe(self, cards: Cards, board: Cards = ()) -> Any: ...

    def showdown(self, hands: object, board: Cards, /) -> Any:
        """A reader, of hands that are all of one size or None."""

    def equity(self, shortest_board: int, /, *arguments: object) -> Any:
        """A reader of the arguments of `poker.equity`. It counts whole hands on such a board."""

    def read_players(
        self, players: object, board: Cards, dead: Cards, ranges: dict[str, Any], most: int, /
    ) -> tuple[tuple[Any, ...], int, int] | None:
        """Each player's value in `ranges`, or mask of up to `most` cards; the board; the deck."""

    def rank(self, hand: int, board: int, low: bool, /) -> int:
        """The strength of two masks; 0 where there is no low."""

    def load_classes(self, classes: Classes, /) -> None: ...

    def classify_masks(self, hand: int, board: int, /) -> int:
        """Gives    | a bit for each draw:8 | the index of the made hand:8 |"""

    def classify(self, cards: Cards, board: Cards, /) -> int | None:
        """The same, as a reader."""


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
    """Each `ranker` is one that this engine made, and that is loaded."""

    @property
    def Ranker(self) -> Callable[..., Ranker]:  # noqa: N802
        """Makes an empty ranker from a fallback, the value for `__reduce__`, and a second fallback.

        `evaluate` passes the first every call before `load`, and any that is unusual or wrong.
        The second serves `describe`.
        """

    @property
    def DiceRanker(self) -> Callable[..., DiceRanker]: ...  # noqa: N802

    @property
    def CamelRanker(self) -> Callable[..., CamelRanker]: ...  # noqa: N802

    def shared(self, function: Function, /) -> Function:
        """The same function. With no GIL, threads that call it stop contending for its count."""

    def largest(self, strengths: memoryview, /) -> int: ...

    def crc32(self, data: memoryview, /) -> int:
        """As in zlib, which takes longer to import than a table takes to load."""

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

    def rank_rows(
        self, ranker: Any, hands: memoryview, boards: memoryview | None, out: memoryview, /
    ) -> int:
        """Rank rows of integers; a single board serves all. Returns the first bad row, or -1."""

    def deal_rows(self, ranker: Any, deck: int, cards: int, seed: int, out: memoryview, /) -> None:
        """Fill rows of bytes with different ids."""

    def share_pots(
        self, ranker: Any, hands: memoryview, boards: memoryview, out: memoryview, /
    ) -> int:
        """From bytes by deal, player and card, to shares. Returns the first bad deal, or -1."""

    def enumerate_deals(
        self, ranker: Any, request: Request, by_class: bool, random: int, start: int, stop: int, /
    ) -> Totals:
        """Totals over the deals numbered from `start` up to `stop`.

        Deals are numbered by each range's hand, clashes included; then by the cards that
        complete each other hand; then by the board. With `by_class`, all the boards of a
        deal share one number, and are counted by class; so are the hands of the player `random`.
        """

    def sample_deals(
        self,
        ranker: Any,
        request: Request,
        seed: int,
        clusters: int,
        size: int,
        keeps_hands: bool,
        attempts: int,
        /,
    ) -> tuple[Totals, int]:
        """Totals over random deals, and about how many of `attempts` they took.

        The deals of a cluster share their ranges' hands, and go on through one deck while it
        lasts. With `keeps_hands`, only the board is drawn anew from that deck. `squares` are of
        a cluster's summed shares.
        """

    def sweep_ranges(self, ranker: Any, request: Request, boards: Boards, /) -> Sequence[float]:
        """Weights of deals. For two ranges: those that each wins, and those that they tie.

        For three: those that each wins alone, those that each does not lose, and those all tie.
        """

    def sum_matchups(
        self, request: Request, table: Matchups, by_hand: tuple[Any, Any] = ..., /
    ) -> Sequence[float]:
        """As `sweep_ranges` for two. It adds to `by_hand` what `sweep_hands` would."""

    def sweep_hands(
        self, ranker: Any, vectors: Vectors, boards: Boards, bins: int, met: Any, out: Any, /
    ) -> None:
        """Adds to `met` the weight that each hand meets; and to `out` 2 a win and 1 a tie.

        Given `bins`, it counts each board instead, in that many 32-bit items of `out` for each
        hand. A hand's result is right only when summed with those that the symmetries turn it into.
        """

    def weigh_potential(
        self, ranker: Any, hand: int, board: int, deck: int, opposing: Sequence[float], /
    ) -> tuple[Sequence[Sequence[float]], float]:
        """The weight ahead, tied and behind now, then on the river; and the mean square share."""

    def scan_deals(
        self,
        ranker: Any,
        chunk: str,
        start: int,
        line: int,
        size: int,
        shapes: set[str] | None,
        pending: bytes,
        /,
    ) -> tuple[bytes, bytes, int, int]:
        """A reader of ordinary ASCII lines, after the one numbered `line`.

        It takes a line only if, with an x for each card, it is one of `shapes`; with None, line
        breaks mean nothing. Returns `pending` and the ids, the 64-bit line number of each whole
        deal, where it stopped, and how many lines it took.
        """

    def count_winners(
        self, ranker: Any, ids: bytes, held: int, shared: int, /
    ) -> tuple[int, int, int]:
        """Wins of each player, and draws, in deals of two hands and then a board."""

    def scan_bids(
        self, chunk: str, start: int, ranks: bytes, separators: bytes, longest_bid: int, /
    ) -> tuple[bytes, bytes, int, int]:
        """As `scan_deals`: the lines' ranks, their 64-bit bids, where it stopped, how many."""

    def sum_winnings(
        self, hands: Sequence[int], bids: Sequence[int], table: CamelArrays, /
    ) -> tuple[int, int, int]:
        """The total of hands of five ranks each, in three parts worth 1, 2^32 and 2^64."""
