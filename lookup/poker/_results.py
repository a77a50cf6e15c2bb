"""What the poker functions return."""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction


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


@dataclass(frozen=True)
class Hand:
    strength: int
    category: Category
    cards: tuple[str, ...]  # the best five, most telling first
    plays_as: tuple[str, ...]  # the same, with wild cards resolved
    low: "Hand | None"
    _title: str = field(repr=False)

    def __str__(self) -> str:
        cards = " ".join(
            card if card == played else f"{card}={played}"
            for card, played in zip(self.cards, self.plays_as, strict=True)
        )
        return f"{self._title} ({cards})" + (f"; {self.low}" if self.low else "")


@dataclass(frozen=True)
class Showdown:
    winners: tuple[int, ...]  # everyone with a share, counted from 0
    hands: tuple[Hand, ...]
    shares: tuple[Fraction, ...]
    reason: str

    def __str__(self) -> str:
        lines = [f"Player {number}: {hand}" for number, hand in enumerate(self.hands, 1)]
        return "\n".join([*lines, self.reason])


@dataclass(frozen=True)
class Tally:
    first: int
    second: int
    draws: int

    def __str__(self) -> str:
        return f"1: {self.first}\n2: {self.second}\nD: {self.draws}"


@dataclass(frozen=True)
class Equity:
    shares: tuple[float, ...]
    wins: tuple[float, ...]  # counts are ints, unless weights enter them
    ties: tuple[float, ...]
    errors: tuple[float, ...]
    deals: float
    exact: bool

    def __str__(self) -> str:
        lines = [
            f"Player {number}: {share:.2%}" + ("" if self.exact else f" +/- {error:.2%}")
            for number, (share, error) in enumerate(zip(self.shares, self.errors, strict=True), 1)
        ]
        return "\n".join([*lines, self._method()])

    def _method(self) -> str:
        if not isinstance(self.deals, int):
            return f"Exact, over deals of total weight {self.deals:,.2f}."
        deals = f"{self.deals:,} deal{'s' * (self.deals != 1)}"
        if self.exact:
            return f"Exact, over {deals}."
        return f"Sampled from {deals}; +/- is one standard error."
