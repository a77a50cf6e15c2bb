"""What two cards have made on a hold'em board, and what they draw to."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tablegen._rules import Ranks
from tablegen._rules.poker import ACE, CATEGORIES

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
