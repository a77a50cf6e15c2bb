"""How a range hits a board."""

from math import fsum
from typing import Any

from lookup.poker._hands.draws import Holdings, checked_board
from lookup.poker._notation import read_masks
from lookup.poker._ranges.range import Range
from lookup.poker._ranges.reading import read_live_vector
from lookup.poker._spec import Spec


def count_hits(
    spec: Spec, holdings: Holdings, written: Any, shown: Any, dead: Any
) -> dict[str, float]:
    _, board, deck = read_masks(spec, (), shown, dead)
    live = Range.of_vector(read_live_vector(spec, written, deck, "range")[0])
    checked_board(board)
    by_key: dict[int, list[float]] = {}
    for hand, weight in zip(live.hands, live.weights, strict=True):
        by_key.setdefault(spec.ranker.classify_masks(hand, board), []).append(
            weight / live.heaviest
        )
    by_name: dict[str, list[float]] = {name: [] for name in holdings.made + holdings.draws}
    for key, weights in by_key.items():
        for name in (holdings[key].made, *holdings[key].draws):
            by_name[name] += weights
    whole = fsum(weight / live.heaviest for weight in live.weights)
    return {name: fsum(weights) / whole for name, weights in by_name.items()}
