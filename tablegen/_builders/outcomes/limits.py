"""Refusing rules that would take too long or not fit a table, before the judge is called."""

from math import comb, factorial

from lookup._errors import InputError
from lookup._tables.outcomes import Dealing
from tablegen._builders.outcomes.classes import Classes

MOST_CALLS = 30_000_000
MOST_ROWS = 4_000_000  # These two count them before any are merged.
MOST_COLUMNS = 1 << 20
MOST_CELLS = 100_000_000
MOST_DEALS = (1 << 64) - 1


def count_calls(name: str, all_classes: list[Classes]) -> int:
    """Return how often the judge must be called. The quickest checks come first."""
    dealing = all_classes[0].dealing
    sizes = dealing.sizes

    def refuse_over(limit: int, count: int, need: str) -> None:
        if count > limit:
            problem = f"the rules of {name} need {need.format(f'{count:,}')}"
            raise InputError(f"{problem}, and the limit is {limit:,}: {remedies(dealing)}")

    if dealing.has_suits:
        calls = sum(_count_different_deals(dealing, size) for size in sizes)
        if dealing.suits_matter == "by name":
            refuse_over(MOST_CALLS, calls, "{} calls of the judge")
        else:
            # One class stands for at most one deal for each order of the suits.
            fewest_calls = calls // factorial(len(dealing.suits))
            refuse_over(MOST_CALLS, fewest_calls, "at least {} calls of the judge")
    refuse_over(MOST_ROWS, sum(map(dealing.row_count, sizes)), "a table of {} rows")
    refuse_over(MOST_COLUMNS, sum(map(dealing.column_count, sizes)), "a table of {} columns")
    refuse_over(MOST_CELLS, max(_count_cells(dealing, size) for size in sizes), "{} cells")
    refuse_over(
        MOST_DEALS, max(_count_deals(dealing, size) for size in sizes), "counts of {} deals"
    )

    calls = sum(len(suitings) for classes in all_classes for _, _, suitings in classes.rows())
    refuse_over(MOST_CALLS, calls, "{} calls of the judge")
    return calls


def remedies(dealing: Dealing) -> str:
    if dealing.faces:
        return "use fewer dice or faces"
    advice = "use fewer cards or ranks"
    if dealing.suits_matter == "by name":
        return f'{advice}, or suits_matter="when equal" or "never" if the judge allows'
    if dealing.suits_matter == "when equal":
        return f'{advice}, or suits_matter="never" if the judge allows'
    return advice


def _count_cells(dealing: Dealing, size: int) -> int:
    columns = dealing.column_count(size)
    if dealing.suits_matter == "when equal":
        # Burnside's lemma counts the columns that differ in more than the names of their suits.
        # Of the 24 ways to rename suits, one fixes all four, six fix two, and eight fix one.
        columns = (columns + 6 * 2 ** (size + dealing.shared) + 8) // 24
    return dealing.row_count(size) * columns


def _count_deals(dealing: Dealing, size: int) -> int:
    if dealing.faces:
        return int(dealing.faces ** (size + dealing.shared))
    cards = len(dealing.id_by_code) * dealing.copies
    return comb(cards, size) * comb(cards - size, dealing.shared)


def _count_different_deals(dealing: Dealing, size: int) -> int:
    """Count deals as one if they differ only in which copies of a card they have."""
    # The kinds of card are added one by one. The counts go by the cards in hand, and those shared.
    counts = {(0, 0): 1}
    for _ in dealing.id_by_code:
        with_more = dict.fromkeys(counts, 0)
        for (held, shared), count in counts.items():
            for to_hand in range(min(dealing.copies, size - held) + 1):
                for to_shared in range(min(dealing.copies - to_hand, dealing.shared - shared) + 1):
                    total = (held + to_hand, shared + to_shared)
                    with_more[total] = with_more.get(total, 0) + count
        counts = with_more
    return counts[size, dealing.shared]
