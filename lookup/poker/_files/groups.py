"""Refuses a bare row whose brackets, marks or spaces group its cards into some other deal.

`Qh7h2c9h3s AhKh QsQd` has its board first, and must not be read in the usual order. But people
space cards unevenly, so only a grouping that looks meant is held against a row. A *grouping* is the
number of cards in each group, and a *cut* is the number of cards before the end of a group.
"""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import accumulate, pairwise

from lookup._cards import FLOP, TURN
from lookup._errors import InputError
from lookup._inputs import CLOSING, LONG_TEXT, OPENING
from lookup._wording import word_list
from lookup.poker._files.cards import CARD, DASH, without_dashes
from lookup.poker._notation import in_letters

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Gaps = tuple[str, ...]  # The text between each card and the next.

BRACKETS = OPENING + CLOSING
MARKS = (BRACKETS, ",", ";", "|", "\t", "\"'`", DASH)
LONG_GAP = 8
SPACE = "[\\s\udca0]"  # The second is the no-break space of Windows-1252.


def gaps_in(row: str) -> Gaps:
    """A long gap is cut down to its marks, since `check_groups` remembers what it has seen."""
    gaps = re.split(CARD, in_letters(without_dashes(row)))[1:-1]
    return tuple([gap if len(gap) < LONG_GAP else "".join(sorted(set(gap))) * 2 for gap in gaps])


def filled_cells(row: str) -> list[bool]:
    """Whether each cell of a row has anything in it."""
    return [bool(cell.strip(' "')) for cell in re.split("[,;|\t]", row[:LONG_TEXT])]


def grouping_by_marks(gaps: Gaps, marks: str = "".join(MARKS)) -> list[int]:
    return _grouping(gaps, lambda gap: not set(marks).isdisjoint(gap))


@lru_cache(256)
def check_groups(gaps: Gaps, sizes: tuple[int, ...], players: int | None) -> None:
    """`sizes` are those of the row's parts, as written. `players` is given if that is the usual
    order: so many hands of one size, and then any board."""

    def fits(grouping: list[int]) -> bool:
        cuts = set(accumulate(grouping))
        if players:
            return _fits_usual_order(cuts, players, sizes[0], sum(sizes[players:]))
        ends = set(accumulate(sizes))
        return cuts <= ends or cuts >= ends

    in_brackets = grouping_by_marks(gaps, BRACKETS)
    for grouping in (in_brackets, *_meant_groupings(gaps, fits)):
        if fits(grouping):
            continue
        expected = word_list(sizes, "and")
        if players:
            board_size = sum(sizes[players:])
            expected = f"{sizes[0]} for each player"
            if board_size:
                expected += f" and then {board_size} on the board"
        groups = "brackets" if grouping is in_brackets else "groups"
        problem = f"the {groups} hold {word_list(grouping, 'and')} cards: expected {expected}"
        advice = "add a header, or give one as in --columns board,hero,villain"
        raise InputError(f"{problem}; for another order or more players, {advice}")


def _grouping(gaps: Gaps, is_cut: Callable[[str], object]) -> list[int]:
    cuts = [cards for cards, gap in enumerate(gaps, 1) if is_cut(gap)]
    return [end - start for start, end in pairwise([0, *cuts, len(gaps) + 1])]


def _meant_groupings(gaps: Gaps, fits: Callable[[list[int]], bool]) -> list[list[int]]:
    cells = grouping_by_marks(gaps)
    by_marks = [cells]
    by_spaces = [_grouping(gaps, bool), _grouping(gaps, re.compile(SPACE).search)]
    # Marks that already make a fitting deal settle the matter. Otherwise each kind is tried alone.
    if not (fits(cells) and 3 <= len(cells) <= len(gaps)):
        by_marks += [grouping_by_marks(gaps, marks) for marks in MARKS]
        by_wide_spaces = _grouping(gaps, lambda gap: len(gap) > 1 and gap.isspace())
        if len(by_wide_spaces) >= 3:
            by_spaces.append(by_wide_spaces)

    meant = [cells] if len(cells) == 3 and cells[-1] > 1 else []
    return [*meant, *filter(_has_no_stray_card, by_marks), *filter(_is_some_deal, by_spaces)]


def _fits_usual_order(cuts: set[int], players: int, held: int, board_size: int) -> bool:
    hands_end = players * held
    row_end = hands_end + board_size
    starts = range(0, hands_end, held)
    cuts_by_hand = [{cut - start for cut in cuts if start < cut < start + held} for start in starts]
    board_cuts = {cut - hands_end for cut in cuts if hands_end < cut < row_end}

    # A row may mark off only its river, or its turn and its river.
    if cuts - {row_end} in ({hands_end + TURN}, {hands_end + FLOP, hands_end + TURN}):
        return True
    if not (board_cuts or any(cuts_by_hand)):
        return True
    is_board_by_streets = board_cuts <= {FLOP, TURN} or len(board_cuts) == board_size - 1
    if hands_end not in cuts or not is_board_by_streets:
        return False
    if not any(cuts_by_hand):
        return True
    are_hands_apart = cuts.issuperset(starts[1:])
    are_cut_alike = all(hand_cuts == cuts_by_hand[0] for hand_cuts in cuts_by_hand)
    are_whole_or_single = all(len(hand_cuts) in (0, held - 1) for hand_cuts in cuts_by_hand)
    return are_hands_apart and (are_cut_alike or are_whole_or_single)


def _has_no_stray_card(grouping: list[int]) -> bool:
    """A card stands alone on purpose only as a turn or a river, or with the rest of a board."""
    runs_of_single_cards = [len(run) for run in re.findall("1+", _as_digits(grouping))]
    return runs_of_single_cards in ([], [3], [4], [5])


def _is_some_deal(grouping: list[int]) -> bool:
    """Whether the groups are a board, and hands of one size; or a whole board before two hands."""
    digits = _as_digits(grouping)
    if digits in ("54", "58"):  # A board, and then two hands of hold'em or of Omaha run together.
        return True
    without_a_board = [digits.replace(board, "", 1) for board in "345" if board in digits]
    return any(re.fullmatch(r"([2-7])\1+", hands) for hands in without_a_board)


def _as_digits(grouping: list[int]) -> str:
    """A digit for each group, with the streets of a board joined: 311 and 41 become 5."""
    digits = "".join([str(min(size, 9)) for size in grouping])
    return re.sub("(311|41)(?!1)", "5", digits)
