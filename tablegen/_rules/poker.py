"""How poker hands rank.

A *ranking* has a judge that takes the same arguments as a user's, but returns None for a hand that
does not qualify. A card's *height* is its place in the ranking's deck. A low ace is below all.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from lookup._cards import RANKS
from tablegen._rules.verdicts import Ranks, Verdict

ACE = RANKS.index("A")
LOW_ACE = -1
LOWEST_FOUR = frozenset(range(4))  # With an ace, these heights make the lowest straight.

CATEGORIES = (  # The highest comes first.
    "straight flush",
    "four of a kind",
    "full house",
    "flush",
    "straight",
    "three of a kind",
    "two pair",
    "pair",
    "high card",
)
SETS = {  # The key has the sizes of the groups of one rank. The weakest comes first.
    (): "high card",
    (2,): "pair",
    (2, 2): "two pair",
    (3,): "three of a kind",
    (3, 2): "full house",
    (4,): "four of a kind",
    (5,): "five of a kind",
}


def set_in(ranks: Iterable[object]) -> str:
    """Return the category that equal ranks make, with no regard to straights and flushes."""
    group_sizes = [size for _, size in Counter(ranks).most_common() if size > 1]
    return SETS[tuple(group_sizes)]


def categories_in_play(straights: bool, flushes: bool) -> tuple[str, ...]:
    counts = {"straight": straights, "flush": flushes, "straight flush": straights and flushes}
    return tuple(category for category in CATEGORIES if counts.get(category, True))


@dataclass(frozen=True)
class FiveCards:
    """A ranking of five cards. In a shorter hand, a missing card is below any other."""

    ranks: str = RANKS
    categories: tuple[str, ...] = CATEGORIES
    ace: Literal["high", "low", "both"] = "both"  # "both" is high, and also low in a straight.
    wins: Literal["high", "low"] = "high"
    straights: bool = True
    flushes: bool = True
    qualifier: str | None = None  # If set, only five different ranks up to this one qualify.
    # The builder then tries each wild card as every card, though a flush holds no rank twice.
    # `categories` must include five of a kind.
    wild: bool = False

    def judge(self, ranks: Ranks, suited: bool) -> Verdict | None:
        height_of = self._heights(ranks)
        heights = [height_of[rank] for rank in self.in_order(ranks)]
        if not self._qualifies(heights):
            return None

        category = self._category(heights, suited)
        key = (-self.categories.index(category), *heights)
        if self.wins == "low":
            key = tuple(-part for part in key)
        return category, key

    def in_order(self, ranks: Ranks) -> Ranks:
        """Return the ranks as they break ties: larger groups first, and then higher cards."""
        height_of = self._heights(ranks)

        def significance(rank: int) -> tuple[int, int]:
            return ranks.count(rank), height_of[rank]

        return tuple(sorted(ranks, key=significance, reverse=True))

    def _qualifies(self, heights: list[int]) -> bool:
        if not self.qualifier:
            return True
        highest_allowed = self._height(RANKS.index(self.qualifier))
        return len(set(heights)) == 5 and max(heights) <= highest_allowed

    def _category(self, heights: list[int], suited: bool) -> str:
        five_in_a_row = len(set(heights)) == 5 and max(heights) - min(heights) == 4
        straight = self.straights and five_in_a_row
        flush = self.flushes and suited and len(heights) == 5

        if straight and flush:
            return "straight flush"
        if flush:
            return "flush"
        if straight:
            return "straight"
        return set_in(heights)

    def _heights(self, ranks: Ranks) -> dict[int, int]:
        """Return the height of each rank in this hand, where an ace may start a straight."""
        height_of = {rank: self._height(rank) for rank in ranks}
        if ACE in ranks and self.straights and self.ace == "both":
            # In a deck of five ranks, the ace already follows the lowest four, and stays high.
            follows_them = height_of[ACE] <= len(LOWEST_FOUR)
            if LOWEST_FOUR.issubset(height_of.values()) and not follows_them:
                height_of[ACE] = LOW_ACE
        return height_of

    def _height(self, rank: int) -> int:
        """Neighbours in the deck are neighbours in a straight, whatever ranks it leaves out."""
        if rank == ACE and self.ace == "low":
            return LOW_ACE
        return self.ranks.index(RANKS[rank])


@dataclass(frozen=True)
class Badugi:
    """A ranking of one to four cards of different suits. More cards win, and then lower ones."""

    ranks: str = RANKS
    categories: tuple[str, ...] = ("badugi", "three cards", "two cards", "one card")
    wins: Literal["low"] = "low"
    flushes: bool = False

    def judge(self, ranks: Ranks, suited: bool) -> Verdict | None:
        if len(set(ranks)) < len(ranks):
            return None
        category = self.categories[-len(ranks)]
        lowness = [-self._height(rank) for rank in self.in_order(ranks)]
        return category, (len(ranks), *lowness)

    def in_order(self, ranks: Ranks) -> Ranks:
        """Return the ranks as they break ties, highest first."""
        return tuple(sorted(ranks, key=self._height, reverse=True))

    def _height(self, rank: int) -> int:
        return LOW_ACE if rank == ACE else rank


Ranking = FiveCards | Badugi
