"""A result for each of the 1,326 hands, against a vector of weights."""

from array import array
from math import fsum, inf, nan
from typing import Any

from lookup._cards.combinations import COMBINATIONS
from lookup._engine.protocol import Boards, Vectors
from lookup._engine.python.ranges import ranked_runouts, weights_met
from lookup._engine.python.ranker import Ranker

# Sums that are subtracted lose the light hands beside the heavy. So where less than this share of
# a range is left, it is added up afresh.
MIN_PRECISE_SHARE = 1e-5
ORDER = sorted(range(len(COMBINATIONS)), key=lambda at: at % 13)  # as in C, so sums round alike


def live_weights(weights: Any, deck: int, out: "array[float]") -> float:
    """Copy 1,326 doubles, with 0 for dead hands. Returns the most left, or -1 if any is bad."""
    given = array("d", memoryview(weights).tobytes())
    if not all(0 <= weight < inf for weight in given):
        return -1.0
    pairs = zip(COMBINATIONS, given, strict=True)
    out[:] = array("d", [0 if hand & ~deck else abs(weight) for hand, weight in pairs])
    return max(out)


def find_shares(met: "array[float]", won: "array[float]", boards: int) -> None:
    """Turn the sums of `sweep_hands` into the weight met on each board, and shares or NaN."""
    for at, weight in enumerate(met):
        won[at] = min(max(won[at] / (2 * weight), 0.0), 1.0) if weight > 0 else nan
        met[at] /= boards


def mean_share(shares: Any, weights: Any, met: Any) -> float:
    """Each hand counts by its weight, and by the weight that it meets. NaN if none is dealt."""
    live = [each for each in zip(shares, weights, met, strict=True) if each[2]]
    heaviest, most_met = (max([each[at] for each in live], default=0) for at in (1, 2))
    parts = [weight / (heaviest or nan) * (meets / most_met) for _, weight, meets in live]
    taken = fsum(part * each[0] for part, each in zip(parts, live, strict=True))
    return taken / (fsum(parts) or nan)


def sweep_hands(
    ranker: Ranker, vectors: Vectors, boards: Boards, bins: int, met_out: Any, out: Any
) -> None:
    """Adds to `met` the weight that each hand meets; and to `out` 2 a win and 1 a tie.

    Given `bins`, it counts each board instead, in that many 32-bit items of `out` for each
    hand. A hand's result is right only when summed with those that the symmetries turn it into.
    """
    own = {COMBINATIONS[at]: at for at, weight in enumerate(vectors.own) if weight}
    opposing = {COMBINATIONS[at]: weight for at in ORDER if (weight := vectors.opposing[at])}
    for times, strengths in ranked_runouts(ranker.high, [*own, *opposing], *vectors[2:], boards):
        for hand, whole, met, beaten, not_lost in weights_met(own, strengths, opposing):
            at, won = own[hand], beaten + not_lost
            if met <= whole * MIN_PRECISE_SHARE:
                met, won = _add_afresh(hand, strengths, opposing)
            if not bins:
                met_out[at] += times * met
                out[at] += times * won
            elif met > 0:
                # A share on the edge of a bin must not round to just below it.
                out[at * bins + min(max(int(bins * won / (2 * met) + 1e-9), 0), bins - 1)] += times


def _add_afresh(
    hand: int, strengths: dict[int, int], opposing: dict[int, float]
) -> tuple[float, float]:
    met = won = 0.0
    for other, weight in opposing.items():
        if other in strengths and not other & hand:
            lead = strengths[hand] - strengths[other]
            met += weight
            won += weight * ((lead > 0) + (lead >= 0))
    return met, won
