"""Hold'em's made hands and draws.

A *made hand* says what the hole cards have made with the board, such as "top pair". A *draw* says
what they may yet make. An *out* is a rank that would give them a better straight than the board's.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lookup._cards import FLOP, RANKS
from tablegen._rules.poker import ACE, CATEGORIES, LOW_ACE
from tablegen._rules.verdicts import Ranks

FIVE = RANKS.index("5")
TEN = RANKS.index("T")

STRAIGHT_OR_BETTER = CATEGORIES[: CATEGORIES.index("straight") + 1]
BELOW_A_FLUSH = CATEGORIES[CATEGORIES.index("flush") + 1 :]
PAIRS = ("top pair", "second pair", "weak pair")  # The index is the number of ranks above it.
UNPAIRED = ("ace high", "nothing")
MADE = (
    "board",
    *STRAIGHT_OR_BETTER,
    "set",
    "trips",
    "two pair",
    "overpair",
    "pocket pair",
    *PAIRS,
    *UNPAIRED,
)

FLUSH_DRAWS = ("flush draw", "nut flush draw", "backdoor flush draw")
STRAIGHT_DRAWS = ("gutshot", "open-ended", "double gutshot")
DRAWS = (*FLUSH_DRAWS, *STRAIGHT_DRAWS, "overcards")


class Role(NamedTuple):
    """All that matters about a hole card's rank, beside a board. Counts stop at 2."""

    matches: int  # So many cards of the board have its rank.
    ranks_above: int  # So many different ranks of the board are higher.
    under_a_pair: bool  # It matches one card, but the board has a higher pair.
    unmatched_ace: bool
    board_has_four: bool  # The board has four of a kind.


def role(rank: int, board: Ranks) -> Role:
    """Return the role of a rank beside a board, whose ranks must be sorted."""
    matches = min(board.count(rank), 2)
    cards_above = [other for other in board if other > rank]
    ranks_above = len(set(cards_above))
    return Role(
        matches=matches,
        ranks_above=min(ranks_above, 2),
        under_a_pair=matches == 1 and ranks_above < len(cards_above),
        unmatched_ace=rank == ACE and not matches,
        # Among at most five sorted cards, four of a kind always includes the second.
        board_has_four=board.count(board[1]) == 4,
    )


def made(category: str | None, pocket_pair: bool, high: Role, low: Role) -> str:
    """Name the made hand, from the roles of the higher and the lower hole card.

    `category` is that of the whole hand, or None if the board's five cards are as good.
    """
    if category is None:
        return "board"
    if category in STRAIGHT_OR_BETTER and not high.board_has_four:
        return category
    if pocket_pair and high.matches:
        return "set"
    if high.matches == 2 or low.matches == 2:
        return "trips"
    if high.matches and low.matches and not low.under_a_pair:
        return "two pair"
    if pocket_pair:
        return "pocket pair" if high.ranks_above else "overpair"
    if high.matches:
        return PAIRS[high.ranks_above]
    if low.matches:
        return PAIRS[low.ranks_above]
    return "ace high" if high.unmatched_ace else "nothing"


def draws_that_count(category: str | None, made_hand: str) -> Iterator[str]:
    """Yield the draws that would be news, since the hand is not yet as good."""
    if category in BELOW_A_FLUSH:
        yield from FLUSH_DRAWS
    if category not in STRAIGHT_OR_BETTER:
        yield from STRAIGHT_DRAWS
    if made_hand in UNPAIRED:
        yield "overcards"


def nut_rank(on_board: Ranks) -> int:
    """Return the highest rank of a suit that is not among those on the board."""
    return max(set(range(len(RANKS))).difference(on_board), default=0)


def draws_in_a_suit(board_size: int, on_board: int, in_hand: int, has_nut: bool) -> Iterator[str]:
    """Yield the draws to a flush, from how many cards of its suit are on the board and in hand."""
    if not in_hand:
        return
    if on_board + in_hand == 4:
        yield "flush draw"
        if has_nut:
            yield "nut flush draw"
    if on_board + in_hand == 3 and board_size == FLOP:
        yield "backdoor flush draw"


def draws_by_ranks(hole: Ranks, board: frozenset[int]) -> Iterator[str]:
    """Yield the draws that do not depend on suits."""
    together = board.union(hole)
    board_tops = _straights_with_one_more(board)
    outs = set()
    for rank, top in _straights_with_one_more(together).items():
        if top > board_tops.get(rank, 0):
            outs.add(rank)

    if len(outs) == 1:
        yield "gutshot"
    elif outs:
        yield "open-ended" if _is_open_ended(together, outs) else "double gutshot"
    if min(hole) > max(board):
        yield "overcards"


def _is_open_ended(ranks: frozenset[int], outs: set[int]) -> bool:
    """Return whether four of the ranks are in a row, with an out at each end."""
    for below in range(LOW_ACE, TEN):
        above = below + 5
        has_both_ends = _rank_at(below) in outs and above in outs
        if has_both_ends and ranks.issuperset(range(below + 1, above)):
            return True
    return False


@cache
def _straights_with_one_more(ranks: frozenset[int]) -> dict[int, int]:
    """Map each rank that would complete a straight to the top of the highest such straight."""
    tops = {}
    for top in range(FIVE, ACE + 1):
        straight = {_rank_at(height) for height in range(top - 4, top + 1)}
        lacking = straight - ranks
        if len(lacking) == 1:
            tops[lacking.pop()] = top
    return tops


def _rank_at(height: int) -> int:
    return ACE if height == LOW_ACE else height
