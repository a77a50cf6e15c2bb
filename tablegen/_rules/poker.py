"""How poker hands rank, which cards each game may choose, and hold'em's made hands and draws."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, NamedTuple

from lookup._cards import RANKS
from tablegen._rules import Ranks, Verdict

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
SETS = {  # by the sizes of the groups of one rank, weakest first
    (): "high card",
    (2,): "pair",
    (2, 2): "two pair",
    (3,): "three of a kind",
    (3, 2): "full house",
    (4,): "four of a kind",
    (5,): "five of a kind",
}


def set_in(ranks: Iterable[object]) -> str:
    return SETS[tuple(size for _, size in Counter(ranks).most_common() if size > 1)]


@dataclass(frozen=True)
class FiveCards:
    """A ranking of five cards. Of fewer, a missing card is below any."""

    ranks: str = RANKS
    categories: tuple[str, ...] = CATEGORIES
    ace: Literal["high", "low", "both"] = "both"  # "both" is high, and also low in a straight
    wins: Literal["high", "low"] = "high"
    straights: bool = True
    flushes: bool = True
    qualifier: str | None = None  # only five different ranks up to this one count
    wild: bool = False  # a wild card stands for any card, but a flush holds no rank twice

    def judge(self, ranks: Ranks, suited: bool) -> Verdict | None:
        category, are_different = set_in(ranks), len(set(ranks)) == 5
        heights = list(map(self.heights(ranks).__getitem__, self.in_order(ranks)))
        straight = self.straights and are_different and heights[0] - heights[4] == 4
        flush = self.flushes and suited and len(ranks) == 5
        if straight or flush:
            category = "straight flush" if straight and flush else "flush" if flush else "straight"
        highest = self.height(RANKS.index(self.qualifier)) if self.qualifier else None
        if highest is not None and (not are_different or heights[0] > highest):
            return None
        key = (-self.categories.index(category), *heights)
        if self.wins == "low":
            key = tuple(-part for part in key)
        return category, key

    def in_order(self, ranks: Ranks) -> Ranks:
        """Most significant first."""
        height = self.heights(ranks)
        return tuple(sorted(ranks, key=lambda rank: (-ranks.count(rank), -height[rank])))

    def heights(self, ranks: Ranks) -> dict[int, int]:
        height = {rank: self.height(rank) for rank in ranks}
        wheel = ACE in ranks and height[ACE] > 4 and {0, 1, 2, 3} <= set(height.values())
        if wheel and self.straights and self.ace == "both":
            height[ACE] = -1
        return height

    def height(self, rank: int) -> int:
        """Neighbours in the deck are neighbours in a straight."""
        return -1 if rank == ACE and self.ace == "low" else self.ranks.index(RANKS[rank])


@dataclass(frozen=True)
class Badugi:
    """A ranking of one to four cards of different suits: most cards, then lowest, ace low."""

    ranks: str = RANKS
    categories: tuple[str, ...] = ("badugi", "three cards", "two cards", "one card")
    wins: Literal["low"] = "low"
    flushes: bool = False

    def judge(self, ranks: Ranks, suited: bool) -> Verdict | None:
        if len(set(ranks)) < len(ranks):
            return None
        heights = (-1 if rank == ACE else rank for rank in self.in_order(ranks))
        return self.categories[-len(ranks)], (len(ranks), *(-height for height in heights))

    def in_order(self, ranks: Ranks) -> Ranks:
        return tuple(sorted(ranks, key=lambda rank: -1 if rank == ACE else rank, reverse=True))


Ranking = FiveCards | Badugi
Span = tuple[int, int]  # fewest and most


def categories_in_play(straights: bool, flushes: bool) -> tuple[str, ...]:
    counts = {"straight": straights, "flush": flushes, "straight flush": straights and flushes}
    return tuple(category for category in CATEGORIES if counts.get(category, True))


@dataclass(frozen=True)
class Variant:
    name: str
    ranking: Ranking | str  # its own, or the name of the variant whose table it shares
    low: str | None = None  # the variant whose ranking takes the other half of the pot
    choice: Literal["any-five", "two-and-three", "different-suits"] = "any-five"
    hand: Span = (0, 7)
    board: Span = (0, 7)
    total: Span = (5, 7)
    deals: tuple[tuple[int, int], ...] = ((2, 5), (5, 0))  # in hand, on board


STUD_DEALS = ((7, 0),)
ACE_TO_FIVE = FiveCards(
    categories=categories_in_play(straights=False, flushes=False),
    ace="low",
    wins="low",
    straights=False,
    flushes=False,
)
SHORT_DECK = FiveCards(
    ranks="6789TJQKA",
    categories=("straight flush", "four of a kind", "flush", "full house", *CATEGORIES[4:]),
)

HOLDEM = Variant("holdem", FiveCards())
OMAHA = Variant(
    "omaha",
    "holdem",
    choice="two-and-three",
    hand=(4, 6),
    board=(3, 5),
    total=(7, 11),
    deals=((4, 5), (5, 5), (6, 5)),
)

VARIANTS = (
    HOLDEM,
    OMAHA,
    replace(OMAHA, name="omaha-hi-lo", low="eight-or-better"),
    Variant("stud-hi-lo", "holdem", low="eight-or-better", deals=STUD_DEALS),
    Variant("short-deck", SHORT_DECK),
    Variant("razz", ACE_TO_FIVE, deals=STUD_DEALS),
    Variant("deuce-seven", FiveCards(ace="high", wins="low"), total=(5, 5), deals=((5, 0),)),
    Variant("badugi", Badugi(), choice="different-suits", total=(4, 4), deals=((4, 0),)),
    Variant("any-size", FiveCards(), total=(1, 7), deals=((2, 5), *((n, 0) for n in range(1, 8)))),
    Variant("stud", "holdem", deals=STUD_DEALS),
    Variant("five-card", "holdem", total=(5, 5), deals=((5, 0),)),
    # Tables that serve other games, and are not played under these names:
    Variant("eight-or-better", replace(ACE_TO_FIVE, qualifier="8")),
    Variant("wild", FiveCards(categories=("five of a kind", *CATEGORIES), wild=True)),
)


STRONG = CATEGORIES[: CATEGORIES.index("straight") + 1]
PAIRS = ("top pair", "second pair", "weak pair")
BETWEEN = ("set", "trips", "two pair", "overpair", "pocket pair")
MADE = ("board", *STRONG, *BETWEEN, *PAIRS, "ace high", "nothing")
FLUSH_DRAWS = ("flush draw", "nut flush draw", "backdoor flush draw")
STRAIGHT_DRAWS = ("gutshot", "open-ended", "double gutshot")
DRAWS = (*FLUSH_DRAWS, *STRAIGHT_DRAWS, "overcards")


class Role(NamedTuple):
    """All that matters about a hole card's rank, beside a board."""

    matches: int  # board cards of its rank; 2 for more
    ranks_above: int  # different ones on the board; 2 for more
    under_a_pair: bool  # it matches, but the board has a higher pair
    unmatched_ace: bool
    board_has_four: bool


def role(rank: int, board: Ranks) -> Role:
    above = [other for other in board if other > rank]
    matches = min(board.count(rank), 2)
    return Role(
        matches,
        ranks_above=min(len(set(above)), 2),
        under_a_pair=matches == 1 and len(set(above)) < len(above),
        unmatched_ace=rank == ACE and not matches,
        board_has_four=board.count(board[1]) == 4,
    )


def made(category: str | None, pocket_pair: bool, high: Role, low: Role) -> str:
    """`category` is that of the hand, or None if the board's five cards are as good."""
    if category is None:
        return "board"
    if category in STRONG and not high.board_has_four:
        return category
    if pocket_pair and high.matches:
        return "set"
    if 2 in (high.matches, low.matches):
        return "trips"
    if high.matches and low.matches and not low.under_a_pair:
        return "two pair"
    if pocket_pair:
        return "pocket pair" if high.ranks_above else "overpair"
    if high.matches or low.matches:
        return PAIRS[(high if high.matches else low).ranks_above]
    return "ace high" if high.unmatched_ace else "nothing"


def draws_that_count(category: str | None, has: str) -> Iterator[str]:
    """A draw is no news to a hand that is already as good."""
    if category and CATEGORIES.index(category) > CATEGORIES.index("flush"):
        yield from FLUSH_DRAWS
    if category not in STRONG:
        yield from STRAIGHT_DRAWS
    if has in ("ace high", "nothing"):
        yield "overcards"


def nut_rank(shown: Ranks) -> int:
    """Of one suit, the highest that is not on the board."""
    return max(set(range(ACE + 1)).difference(shown), default=0)


def draws_in_a_suit(board: int, shown: int, held: int, has_nut: bool) -> Iterator[str]:
    """The first three count cards: on the board, and of the suit there and in the hand."""
    if held and shown + held == 4:
        yield from FLUSH_DRAWS[: 1 + has_nut]
    if held and shown + held == board == 3:
        yield "backdoor flush draw"


def draws_by_ranks(hole: Ranks, board: frozenset[int]) -> Iterator[str]:
    together, alone = _straights_with_one_more(board.union(hole)), _straights_with_one_more(board)
    outs = {rank for rank, top in together.items() if top > alone.get(rank, 0)}
    if len(outs) == 1:
        yield "gutshot"
    elif outs:
        is_open = any(
            {low % 13, low + 5} <= outs and board.union(hole) >= {*range(low + 1, low + 5)}
            for low in range(-1, ACE - 4)
        )
        yield "open-ended" if is_open else "double gutshot"
    if min(hole) > max(board):
        yield "overcards"


@cache
def _straights_with_one_more(ranks: frozenset[int]) -> dict[int, int]:
    """For each rank that would complete a straight, the top of the highest such."""
    tops = {}
    for top in range(3, ACE + 1):
        lacking = {rank % 13 for rank in range(top - 4, top + 1)} - ranks
        if len(lacking) == 1:
            tops[lacking.pop()] = top
    return tops
