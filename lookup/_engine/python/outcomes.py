"""Many hands of a game that `tablegen.Rules` declared."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import repeat

from lookup._arrays import rows_of
from lookup._engine.python.ranking import OutcomeRanker


def rank_outcomes(
    ranker: OutcomeRanker,
    hands: memoryview,
    shared: memoryview | None,
    pad: int | None,
    numbers: Sequence[int],
    allows_illegal: bool,
    if_blank: int | None,
    out: memoryview,
) -> int:
    """Write the number of each hand's outcome, and return the first bad row, or -1.

    `shared` has a row for each hand, or one for all. A hand of only pads gets `if_blank`.
    """
    shared_rows: Iterator[tuple[int, ...]] = repeat(())
    if shared is not None:
        shared_rows = repeat(next(rows_of(shared))) if len(shared) == 1 else rows_of(shared)

    results = array("i")
    for padded, padded_shared in zip(rows_of(hands), shared_rows, strict=False):
        hand = [piece for piece in padded if piece != pad]
        if not hand and if_blank is not None:
            results.append(if_blank)
            continue
        outcome = ranker.read_outcome(hand, [piece for piece in padded_shared if piece != pad])
        if outcome is None or (outcome == 0 and not allows_illegal):
            return len(results)
        results.append(numbers[outcome])
    out[:] = memoryview(results)
    return -1
