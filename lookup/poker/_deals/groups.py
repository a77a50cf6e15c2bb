"""Whether the way that a line groups its cards agrees with the deal that it is read as.

People space cards unevenly, so only a grouping that looks meant is held against a line.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

from lookup._cards import FLOP, TURN
from lookup._errors import InputError, listed
from lookup._support.words import CLOSING, OPENING

BRACKETS = OPENING + CLOSING
MARKS = (BRACKETS, ",", ";", "|", "\t", "\"'`")
WHITE_SPACE = re.compile("[\\s\udca0]")


@lru_cache(256)
def check_groups(gaps: tuple[str, ...], sizes: tuple[int, ...], usual_order: bool) -> None:
    """`gaps` lie between the cards, and `sizes` are those of the hands and board, as written."""

    def groups_by(is_cut: Callable[[str], object]) -> list[int]:
        cuts = [at for at, gap in enumerate(gaps, 1) if is_cut(gap)]
        return [end - start for start, end in pairwise([0, *cuts, len(gaps) + 1])]

    def marked(marks: str) -> list[int]:
        return groups_by(lambda gap: not set(marks).isdisjoint(gap))

    def fits(groups: list[int]) -> bool:
        cuts, ends = set(accumulate(groups)), set(accumulate(sizes))
        return (
            _fits(cuts, sizes[0], sum(sizes[2:])) if usual_order else cuts <= ends or cuts >= ends
        )

    def suspects() -> Iterator[tuple[str, list[int]]]:
        yield "brackets", marked(BRACKETS)
        cells = marked("".join(MARKS))
        wide = groups_by(lambda gap: len(gap) > 1 and gap.isspace())
        if len(cells) == 3 and cells[-1] > 1:
            yield "groups", cells
        by_marks, by_spaces = [cells], [groups_by(bool), groups_by(WHITE_SPACE.search)]
        if not (fits(cells) and 3 <= len(cells) <= len(gaps)):
            by_marks += map(marked, MARKS)
            by_spaces += [wide] * (len(wide) >= 3)
        yield from (("groups", groups) for groups in by_marks if _looks_meant(groups))
        yield from (("groups", groups) for groups in by_spaces if _is_some_deal(groups))

    for what, groups in suspects():
        if not fits(groups):
            board = f" and then {sum(sizes[2:])} on the board" if sizes[2:] else ""
            expected = f"{sizes[0]} for each player{board}" if usual_order else listed(sizes, "and")
            raise InputError(
                f"the {what} hold {listed(groups, 'and')} cards: expected {expected}; "
                "for another order, add a header, or give one as in --columns board,hero,villain"
            )


def _fits(cuts: set[int], held: int, shared: int) -> bool:
    hands, size = 2 * held, 2 * held + shared
    first = {cut for cut in cuts if cut < held}
    second = {cut - held for cut in cuts if held < cut < hands}
    board = {cut - hands for cut in cuts if hands < cut < size}
    if not (first or second or board):
        return True
    if cuts - {size} in ({hands + TURN}, {hands + FLOP, hands + TURN}):
        return True
    if hands not in cuts or not (board <= {FLOP, TURN} or len(board) == shared - 1):
        return False
    whole_or_single = {len(first), len(second)} <= {0, held - 1}
    return not (first or second) or (held in cuts and (first == second or whole_or_single))


def _looks_meant(groups: list[int]) -> bool:
    """A card stands alone on purpose only as a turn or a river, or with the rest of a board."""
    return [len(run) for run in re.findall("1+", _as_digits(groups))] in ([], [3], [4], [5])


def _is_some_deal(groups: list[int]) -> bool:
    """Whether they are a board, and hands of one size; or a whole board before two hands."""
    digits = _as_digits(groups)
    rests = (digits.replace(board, "", 1) for board in "345" if board in digits)
    return digits in ("54", "58") or any(re.fullmatch(r"([2-7])\1+", rest) for rest in rests)


def _as_digits(groups: list[int]) -> str:
    """A digit a group, with the streets of a board joined."""
    digits = "".join(str(min(size, 9)) for size in groups)
    return re.sub("(311|41)(?!1)", "5", digits)
