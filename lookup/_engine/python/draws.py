"""What a hand makes from the cards to come: the ways to each category, and the points of a keep."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from math import factorial, prod
from typing import Any

from lookup._cards import CARD_BITS, SUIT_SHIFTS, SUITS, bits_of, ids_of
from lookup._engine.protocol import Draw
from lookup._engine.python.equity import board_classes, completions
from lookup._engine.python.ranking import RANK_MASK, Ranker

DEALT = 5
KEEPS = range(1 << DEALT)


def count_categories(
    ranker: Ranker, hand: Draw, board: Draw, flush_size: int, categories: bytes, count: int
) -> tuple[int, ...]:
    """For each of `count` categories, the ways to get it by completing the hand and the board.

    With a `flush_size`, boards are counted by class. They then hold no wild card, and their suits
    matter only if one has so many cards, which two cannot.
    """
    counts, lookup = [0] * count, ranker.high
    for (own,) in completions([hand.known], [hand.missing], hand.pool):
        rest = board.known, board.missing, board.pool & ~own
        for shown, ways in board_classes(lookup, *rest, [flush_size] * len(SUITS)):
            counts[categories[lookup.rank(own, shown)]] += ways
    return tuple(counts)


def sum_points(ranker: Ranker, points: Sequence[int]) -> Any:
    """For each set of up to four cards, the points of all the hands that hold it. `points` is by
    strength. Only the functions below read the result."""
    sums, rank = dict[int, int](), ranker.high.rank
    larger = {hand: worth for hand in _deals(ranker) if (worth := points[rank(hand, 0)])}
    # Each hand that holds a smaller set reaches it once for each card that the set lacks.
    for lacks in range(1, DEALT + 1):
        smaller: dict[int, int] = defaultdict(int)
        for cards, total in larger.items():
            for card in bits_of(cards):
                smaller[cards ^ card] += total
        sums |= (larger := {cards: total // lacks for cards, total in smaller.items()})
    return sums


def total_best_keeps(
    ranker: Ranker, points: Sequence[int], sums: Any, scales: Sequence[int]
) -> tuple[int, ...]:
    """The total of each deal's best keep, summed by the number of cards kept. Totals are compared
    after they are multiplied by the scale for that number."""
    found = [0] * (DEALT + 1)
    for deal in _deals(ranker):
        # A deal whose suits' masks never rise stands for all that differ from it only by suits.
        suits = [deal >> shift & RANK_MASK for shift in SUIT_SHIFTS]
        if suits[0] >= suits[1] >= suits[2] >= suits[3]:
            alike = 24 // prod([factorial(len(list(run))) for _, run in groupby(suits)])
            totals = total_keeps(ranker, points, sums, bytes(ids_of(deal)))
            _, best = max([(totals[kept] * scales[kept.bit_count()], kept) for kept in KEEPS])
            found[best.bit_count()] += alike * totals[best]
    return tuple(found)


def _deals(ranker: Ranker) -> Iterator[int]:
    return map(sum, combinations([CARD_BITS[card] for card in ranker.deck_ids], DEALT))


def total_keeps(ranker: Ranker, points: Sequence[int], sums: Any, ids: bytes) -> tuple[int, ...]:
    """By a bit for each of the rising ids that is kept: the points of the hands that hold those,
    less the hands that hold a discard too."""
    sets = [0]
    for card in ids:
        sets += [each | CARD_BITS[card] for each in sets]
    totals = [*(sums.get(each, 0) for each in sets[:-1]), points[ranker.rank(sets[-1], 0, False)]]
    for bit in bits_of(KEEPS[-1]):
        for kept in KEEPS:
            if not kept & bit:
                totals[kept] -= totals[kept | bit]
    return tuple(totals)
