"""What a hand makes from the cards to come: the ways to each category, and the points of a keep.

Sets of cards are masks. A *keep* has a bit for each of the five dealt cards, lowest id first.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import factorial, prod

from lookup._cards import CARD_BITS, SUIT_SHIFTS, SUITS, bits_of, ids_of
from lookup._engine.protocol import Draw
from lookup._engine.python.deals import board_classes, choices_of
from lookup._engine.python.ranking import RANK_MASK, Ranker

DEALT = 5
KEEPS = range(1 << DEALT)
# For each set of up to four cards, the points of all the hands that hold it. The C keeps them in
# another form, so callers only pass them on.
PointSums = dict[int, int]


def count_categories(
    ranker: Ranker, hand: Draw, board: Draw, flush_size: int, categories: bytes, count: int
) -> tuple[int, ...]:
    """For each of `count` categories, the ways to get it by completing the hand and the board.

    `categories` is by strength. With a `flush_size`, boards are counted by class. They then hold no
    wild card, and their suits matter only if one has so many cards, which two cannot.
    """
    lookup = ranker.high
    enough = [flush_size] * len(SUITS)
    ways = [0] * count
    for more in choices_of(hand.pool, hand.missing):
        cards = hand.known | more
        for boards in board_classes(
            lookup, board.known, board.missing, board.pool & ~cards, enough
        ):
            ways[categories[lookup.rank(cards, boards.example)]] += boards.size
    return tuple(ways)


def _every_hand(ranker: Ranker) -> Iterator[int]:
    return map(sum, combinations([CARD_BITS[card] for card in ranker.deck_ids], DEALT))


def sum_points(ranker: Ranker, points: Sequence[int]) -> PointSums:
    """`points` is by strength. The sums for each size of set come from the next larger size."""
    rank = ranker.high.rank
    larger = {}
    for hand in _every_hand(ranker):
        worth = points[rank(hand, 0)]
        if worth:
            larger[hand] = worth

    sums: PointSums = {}
    for lacking in range(1, DEALT + 1):
        smaller: dict[int, int] = defaultdict(int)
        for cards, total in larger.items():
            for card in bits_of(cards):
                smaller[cards ^ card] += total
        # Each hand that holds a smaller set has reached it once for each card that the set lacks.
        larger = {cards: total // lacking for cards, total in smaller.items()}
        sums |= larger
    return sums


def total_keeps(
    ranker: Ranker, points: Sequence[int], sums: PointSums, ids: bytes
) -> tuple[int, ...]:
    """For each keep of five rising ids, the points of all the hands that it can draw to."""
    cards_by_keep = [0]
    for card in ids:
        cards_by_keep += [cards | CARD_BITS[card] for cards in cards_by_keep]
    *parts, whole_hand = cards_by_keep
    totals = [sums.get(cards, 0) for cards in parts]
    totals.append(points[ranker.high.rank(whole_hand, 0)])

    # A discard cannot come back, so take away the hands that hold one, by inclusion and exclusion.
    for discard in bits_of(KEEPS[-1]):
        for keep in KEEPS:
            if not keep & discard:
                totals[keep] -= totals[keep | discard]
    return tuple(totals)


def total_best_keeps(
    ranker: Ranker, points: Sequence[int], sums: PointSums, scales: Sequence[int]
) -> tuple[int, ...]:
    """The total of each deal's best keep, summed by the number of cards kept.

    Totals are compared after they are multiplied by the scale for that number.
    """
    by_cards_kept = [0] * (DEALT + 1)
    for deal in _every_hand(ranker):
        # A deal whose suits' masks never rise stands for all that differ from it only by suits.
        suits = [deal >> shift & RANK_MASK for shift in SUIT_SHIFTS]
        if not suits[0] >= suits[1] >= suits[2] >= suits[3]:
            continue
        orders = factorial(len(suits)) // prod(map(factorial, Counter(suits).values()))
        totals = total_keeps(ranker, points, sums, bytes(ids_of(deal)))
        _, best = max([(totals[keep] * scales[keep.bit_count()], keep) for keep in KEEPS])
        by_cards_kept[best.bit_count()] += orders * totals[best]
    return tuple(by_cards_kept)
