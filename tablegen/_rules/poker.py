"""How poker hands rank. Which cards a player may choose is a matter for `variants`."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, NamedTuple

from lookup._base.cards import RANKS

Ranks = tuple[int, ...]  # indexes into RANKS

ACE = RANKS.index("A")
CATEGORIES = (  # highest first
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
SHAPES = {
    (5,): "five of a kind",
    (4, 1): "four of a kind",
    (3, 2): "full house",
    (3, 1, 1): "three of a kind",
    (2, 2, 1): "two pair",
    (2, 1, 1, 1): "pair",
    (1, 1, 1, 1, 1): "high card",
}


class Verdict(NamedTuple):
    key: tuple[int, ...]  # the higher key wins
    category: str
    ranks: Ranks  # most significant first
    flush: bool = False


@dataclass(frozen=True)
class FiveCards:
    """A ranking of five cards."""

    ranks: str = RANKS
    categories: tuple[str, ...] = CATEGORIES
    ace: Literal["high", "low", "both"] = "both"  # "both" is high, and also low in a straight
    wins: Literal["high", "low"] = "high"
    straights: bool = True
    flushes: bool = True
    qualifier: str | None = None  # only five different ranks up to this one count
    wild: bool = False  # a wild card stands for any card, but a flush holds no rank twice

    def judge(self, ranks: Ranks, suited: bool) -> Verdict | None:
        height = {rank: self.height(rank) for rank in ranks}
        counts = Counter(ranks)
        category = SHAPES[tuple(sorted(counts.values(), reverse=True))]
        wheel = ACE in ranks and height[ACE] > 4 and {0, 1, 2, 3} <= set(height.values())
        if wheel and self.straights and self.ace == "both":
            height[ACE] = -1
        ordered = tuple(sorted(ranks, key=lambda rank: (counts[rank], height[rank]), reverse=True))
        heights = [height[rank] for rank in ordered]

        straight = self.straights and len(counts) == 5 and heights[0] - heights[4] == 4
        flush = self.flushes and suited
        if straight or flush:
            category = "straight flush" if straight and flush else "flush" if flush else "straight"
        if self.qualifier and (
            len(counts) < 5 or heights[0] > self.height(RANKS.index(self.qualifier))
        ):
            return None
        key = (-self.categories.index(category), *heights)
        if self.wins == "low":
            key = tuple(-part for part in key)
        return Verdict(key, category, ordered, flush)

    def height(self, rank: int) -> int:
        """Neighbours in the deck are neighbours in a straight."""
        return -1 if rank == ACE and self.ace == "low" else self.ranks.index(RANKS[rank])


@dataclass(frozen=True)
class Badugi:
    """A ranking of one to four cards of different suits: most cards, then lowest, ace low."""

    ranks: str = RANKS
    categories: tuple[str, ...] = ("badugi", "three cards", "two cards", "one card")
    wins: Literal["low"] = "low"

    def judge(self, ranks: Ranks, suited: bool) -> Verdict | None:
        if len(set(ranks)) < len(ranks):
            return None
        height = {rank: -1 if rank == ACE else rank for rank in ranks}
        ordered = tuple(sorted(ranks, key=height.__getitem__, reverse=True))
        key = (len(ranks), *(-height[rank] for rank in ordered))
        return Verdict(key, self.categories[-len(ranks)], ordered)


Ranking = FiveCards | Badugi


def categories_in_play(straights: bool, flushes: bool) -> tuple[str, ...]:
    counts = {"straight": straights, "flush": flushes, "straight flush": straights and flushes}
    return tuple(category for category in CATEGORIES if counts.get(category, True))
