"""Hands that are sorted once, and weighed many times. Sums run in the order of the C."""

from array import array
from operator import itemgetter
from typing import Any

from lookup._cards import FIRST_JOKER, RIVER, ids_of, mask_of
from lookup._cards.combinations import COMBINATIONS
from lookup._engine.protocol import HEAVIEST, ORDER_SIZE
from lookup._engine.python.ranker import Ranker
from lookup._engine.python.vectors import MIN_PRECISE_SHARE

SIZE = len(COMBINATIONS)
STRIDES = [step * 509 % SIZE for step in range(SIZE)]
CARDS = list(map(ids_of, COMBINATIONS))


def sort_hands(ranker: Ranker, boards: "array[int]", out: "array[int]") -> None:
    """For each board, an order of ORDER_SIZE words that only `weigh_sorted` reads: the number of
    live hands; then those, weakest first, each with whether it ties with the next.

    On an unfinished board, they all tie.
    """
    deck = mask_of(ranker.deck_ids)
    for start, board in zip(range(0, len(out), ORDER_SIZE), boards, strict=False):
        hands = [
            (ranker.rank(COMBINATIONS[at], board, False) if board.bit_count() == RIVER else 0, at)
            for at in STRIDES
            if not COMBINATIONS[at] & (board | ~deck)
        ]
        hands.sort(key=itemgetter(0))
        out[start] = len(hands)
        for place, ((own, at), (higher, _)) in enumerate(
            zip(hands, [*hands[1:], (-1, 0)], strict=False), 1
        ):
            out[start + place] = (own == higher) << 31 | at


def weigh_sorted(orders: Any, weights: Any, wants_met: bool, divisor: float, out: Any) -> int:
    """For each row of 1,326 doubles, and each hand: the weight that it beats less that which beats
    it, or else that which it meets, summed over the orders and divided. Returns a bad row, or -1.
    """
    given, found = array("d", memoryview(weights).tobytes()), array("d")
    for row in range(len(given) // SIZE):
        own, sums = given[row * SIZE : (row + 1) * SIZE], [0.0] * SIZE
        if not all(0 <= weight <= HEAVIEST for weight in own):
            return row
        for start in range(0, len(orders), ORDER_SIZE):
            _weigh(orders[start + 1 : start + 1 + orders[start]], own, wants_met, sums)
        found.extend(total / divisor for total in sums)
    if found:
        memoryview(out).cast("B")[:] = found.tobytes()
    return -1


def _weigh(order: Any, weights: "array[float]", wants_met: bool, sums: list[float]) -> None:
    whole, by_card = 0.0, [0.0] * FIRST_JOKER
    passed: dict[int, float] = {}
    levels: dict[int, int] = {}
    tied: list[int] = []

    def beside(at: int) -> float:
        return whole - by_card[CARDS[at][1]] - by_card[CARDS[at][0]]

    for entry in order:
        tied.append(entry & 0xFFFF)
        if not entry >> 31:
            below = list(map(beside, tied))
            for at in tied:
                whole += weights[at]
                for card in CARDS[at]:
                    by_card[card] += weights[at]
            levels |= dict.fromkeys(tied, len(levels))
            passed |= {at: own + beside(at) for at, own in zip(tied, below, strict=True)}
            tied = []
    weighted = [at for at in passed if weights[at]]
    for at in passed if whole else ():
        met = beside(at) + weights[at]
        value = met if wants_met else passed[at] - beside(at)
        if met <= whole * MIN_PRECISE_SHARE:
            value = 0.0
            for other in weighted:
                if not COMBINATIONS[at] & COMBINATIONS[other]:
                    lead = levels[at] - levels[other]
                    value += (wants_met or (lead > 0) - (lead < 0)) * weights[other]
        sums[at] += value
