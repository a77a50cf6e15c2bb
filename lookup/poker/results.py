"""What the poker functions return."""

from array import array
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from operator import itemgetter
from typing import TYPE_CHECKING

from lookup._engine import engine
from lookup._support.lazy import Lazy, later

if TYPE_CHECKING:
    from lookup._support.hints import Floats

__all__ = [
    "Category",
    "Deal",
    "Equities",
    "Equity",
    "Expectation",
    "Hand",
    "Holding",
    "Pot",
    "Potential",
    "Settlement",
    "Showdown",
    "Tally",
]


class Category(StrEnum):
    HIGH_CARD = "high card"
    PAIR = "pair"
    TWO_PAIR = "two pair"
    THREE_OF_A_KIND = "three of a kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full house"
    FOUR_OF_A_KIND = "four of a kind"
    STRAIGHT_FLUSH = "straight flush"
    FIVE_OF_A_KIND = "five of a kind"
    ONE_CARD = "one card"
    TWO_CARDS = "two cards"
    THREE_CARDS = "three cards"
    BADUGI = "badugi"


@later("cards", "plays_as", "low", "_title")
@dataclass(frozen=True)
class Hand(Lazy):
    strength: int
    category: Category  # a name of a user's own is a plain str
    cards: tuple[str, ...]  # those that play, most significant first
    plays_as: tuple[str, ...]  # the same, with wild cards resolved
    low: "Hand | None"
    _title: str = field(repr=False)

    @property
    def title(self) -> str:
        """Such as "Full house, kings over nines"."""
        return self._title

    def __str__(self) -> str:
        from lookup._render.hands import hand_text

        return hand_text(self)

    def _repr_html_(self) -> str:
        from lookup._render.html import hand_table

        return hand_table(self)


@dataclass(frozen=True)
class Pot:
    amount: Fraction
    players: tuple[int, ...]  # who could win it
    winners: tuple[int, ...]
    payouts: tuple[Fraction, ...]  # for every player, folded or not
    reason: str

    def __str__(self) -> str:
        from lookup._render.hands import pot_text

        return pot_text("Pot", self)


@later("hands", "reason")
@dataclass(frozen=True)
class Showdown(Lazy):
    winners: tuple[int, ...]  # everyone with a share, counted from 0
    hands: tuple[Hand, ...]  # None for a player who folded, or who won before there was a hand
    shares: tuple[Fraction, ...]
    reason: str

    @property
    def payouts(self) -> tuple[Fraction, ...] | None:
        """What each player is paid; None without bets."""
        return None

    @property
    def net(self) -> tuple[Fraction, ...] | None:
        """What each player is paid, less its bet; None without bets."""
        return None

    @property
    def pots(self) -> tuple[Pot, ...] | None:
        """The main pot, and then the side pots; None without bets."""
        return None

    def __str__(self) -> str:
        from lookup._render.hands import verdict_lines

        lines = [f"Player {at}: {hand or 'no hand'}" for at, hand in enumerate(self.hands, 1)]
        return "\n".join([*lines, *verdict_lines(self.reason, self.pots)])

    def _repr_html_(self) -> str:
        from lookup._render.hands import takings, verdict_lines
        from lookup._render.html import showdown_table

        taken = takings(self.shares, self.payouts) if self.pots else list(map(str, self.shares))
        return showdown_table(self.hands, taken, verdict_lines(self.reason, self.pots))


@later("winners", "shares", "pots", "net")
@dataclass(frozen=True)
class Settlement(Showdown):
    """A showdown with bets. Its `reason` is that of the main pot."""

    payouts: tuple[Fraction, ...] = ()
    pots: tuple[Pot, ...] = ()
    net: tuple[Fraction, ...] | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Deal:
    line: int  # where it ends
    hands: tuple[tuple[str, ...], ...]
    board: tuple[str, ...]

    def __str__(self) -> str:
        groups = filter(None, (*self.hands, self.board))
        return f"Line {self.line}: {' | '.join(map(' '.join, groups))}"


@dataclass(frozen=True)
class Tally:
    first: int
    second: int
    draws: int

    def __str__(self) -> str:
        return f"1: {self.first}\n2: {self.second}\nD: {self.draws}"


@later("wins", "ties", "deals")
@dataclass(frozen=True)
class Equity(Lazy):
    shares: tuple[float, ...]
    wins: tuple[float, ...]  # counts are ints, unless weights enter them
    ties: tuple[float, ...]
    errors: tuple[float, ...]
    deals: float
    exact: bool

    @property
    def payouts(self) -> tuple[float, ...] | None:
        """What each player is paid, on average; None without bets or a pot."""
        return None

    @property
    def net(self) -> tuple[float, ...] | None:
        """The same, less its bet; None without bets."""
        return None

    def __str__(self) -> str:
        from lookup._render.odds import method_line, payout_lines, share_text

        players = range(len(self.shares))
        lines = [f"Player {player + 1}: {share_text(self, player)}" for player in players]
        return "\n".join([*lines, method_line(self), *payout_lines(self)])

    def _repr_html_(self) -> str:
        from lookup._render.html import odds_table

        return odds_table(self)


@dataclass(frozen=True)
class Expectation(Equity):
    """Equity with bets. Its `shares` are of all the chips, and its counts are of the main pot."""

    payouts: tuple[float, ...] = ()
    net: tuple[float, ...] | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Equities:
    """Each field has an item for each of `combinations()`. NumPy input gives NumPy arrays."""

    shares: "array[float]"  # NaN for a hand that is outside the range, or has no deal
    met: "array[float]"  # the opposing weight that it can meet; 0 where its share is NaN
    weights: "array[float]"  # its own, or 0 if it is dead

    @property
    def share(self) -> float:
        """That of the whole range, as `equity` gives it."""
        return engine.mean_share(*self._vectors())

    def grid(self) -> "Floats":
        """The share of each class of hands, 13 by 13: aces first, suited above the diagonal."""
        from lookup._support.arrays import import_numpy

        return import_numpy("grid").array(self._cells())  # type: ignore[no-any-return]

    def _cells(self) -> list[list[float]]:
        from lookup._cards.grid import PLACES

        vectors = self._vectors()
        return [
            [engine.mean_share(*[array("d", pick(each)) for each in vectors]) for pick in picks]
            for picks in ([itemgetter(*cell) for cell in row] for row in PLACES)
        ]

    def _vectors(self) -> list["array[float]"]:
        from lookup._support.arrays import as_doubles

        return [as_doubles(each) for each in (self.shares, self.weights, self.met)]

    def _bytes(self) -> tuple[bytes, ...]:
        return self.shares.tobytes(), self.met.tobytes(), self.weights.tobytes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Equities) and self._bytes() == other._bytes()

    def __hash__(self) -> int:
        return hash(self._bytes())

    def __repr__(self) -> str:
        return f"<Equities of {sum(map(bool, self.met)):,} hands, {self.share:.2%} in all>"

    def __str__(self) -> str:
        from lookup._render.grid import share_lines

        return "\n".join([*share_lines(self._cells()), f"Equity: {self.share:.2%}"])

    def _repr_svg_(self) -> str:
        from lookup._render.svg import range_picture

        return range_picture([f"Equity: {self.share:.2%}"], self._cells(), is_equity=True, hits={})


@dataclass(frozen=True)
class Potential:
    now: float  # the share if the cards were shown now
    positive: float  # the chance of coming from behind
    negative: float  # and of falling behind
    share: float  # on the river
    mean_square: float  # of the share on each runout

    def __str__(self) -> str:
        return (
            f"Now {self.now:.2%}, on the river {self.share:.2%}; "
            f"potential +{self.positive:.2%} / -{self.negative:.2%}"
        )


@dataclass(frozen=True)
class Holding:
    made: str
    draws: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.made}; {', '.join(self.draws)}" if self.draws else self.made
