"""Small loops over the weights of a range. A *vector* has a double for each of the 1,326 hands."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from math import fsum, inf, nan
from typing import TYPE_CHECKING

from lookup._suits import COMBINATIONS

if TYPE_CHECKING:
    from lookup._hints import Buffer


def live_hands(
    hands: Sequence[int], weights: Sequence[float], deck: int
) -> tuple[bytes, bytes, float, float]:
    """The hands of the deck that have a weight, in order; their weights; and the lightest and the
    heaviest of those. A hand that is named twice has the later weight."""
    by_hand = dict(zip(hands, weights, strict=True))
    live = array("Q", [hand for hand in sorted(by_hand) if by_hand[hand] and not hand & ~deck])
    kept = array("d", [by_hand[hand] for hand in live])
    return live.tobytes(), kept.tobytes(), min(kept, default=inf), max(kept, default=0.0)


def live_weights(weights: Buffer, deck: int, out: array[float]) -> float:
    """Copy a vector, with 0 for the hands that the deck cannot deal. Returns the heaviest weight
    that is left, or -1 if any weight is bad."""
    vector = array("d", memoryview(weights).tobytes())
    if not all(0 <= weight < inf for weight in vector):
        return -1.0
    for place, hand in enumerate(COMBINATIONS):
        out[place] = 0 if hand & ~deck else abs(vector[place])  # This turns -0.0 into 0.0.
    return max(out)


def find_shares(met: array[float], won: array[float], boards: int) -> None:
    """Turn the sums of `sweep_hands` into the weight met on each board, and shares or NaN."""
    for place, weight_met in enumerate(met):
        if weight_met > 0:
            share = won[place] / (2 * weight_met)
            won[place] = min(max(share, 0.0), 1.0)  # Rounding may have pushed it past an end.
        else:
            won[place] = nan
        met[place] /= boards


def mean_share(shares: Sequence[float], weights: Sequence[float], met: Sequence[float]) -> float:
    """A range's share, in which each hand counts by its weight times the weight that it meets.

    It is NaN if no hand can be dealt.
    """
    live = [place for place in range(len(shares)) if met[place]]
    heaviest = max([weights[place] for place in live], default=0)
    if not heaviest:
        return nan
    # Each factor is scaled to at most 1, so that no product overflows.
    most_met = max(met[place] for place in live)
    parts = {place: weights[place] / heaviest * (met[place] / most_met) for place in live}
    whole = fsum(parts.values())
    return fsum(part * shares[place] for place, part in parts.items()) / whole if whole else nan
