"""Counts the ways to complete a hand, by category."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, cycle
from math import comb, prod

from lookup._cards import CARD_BITS, ONE_PROBE, RANKS, SUIT_SHIFTS, bits_of, ids_of, product_of
from lookup._engine.protocol import Draw
from lookup._engine.python.rank import RANK_MASK, Lookup
from lookup._engine.python.ranker import Ranker


def count_categories(
    ranker: Ranker, hand: Draw, board: Draw, flush_size: int, categories: bytes, count: int
) -> tuple[int, ...]:
    """For each of `count` categories, the ways to get it by completing the hand and the board.

    With a `flush_size`, boards are counted by class. They then hold no wild card, and their suits
    matter only if one has so many cards, which two cannot. So all are counted by their ranks
    alone; and then, suit by suit, those with a flush are taken back and counted again.
    """
    counts, lookup = [0] * count, ranker.high
    for own in _completions(hand):
        rest = Draw(board.known, board.missing, board.pool & ~own)
        if flush_size:
            for strength, ways in _by_class(lookup, own, rest, flush_size):
                counts[categories[strength]] += ways
        else:
            for shown in _completions(rest):
                counts[categories[lookup.rank(own, shown)]] += 1
    return tuple(counts)


def _completions(draw: Draw) -> Iterator[int]:
    return (draw.known | sum(more) for more in combinations(bits_of(draw.pool), draw.missing))


def _by_class(lookup: Lookup, hand: int, board: Draw, flush_size: int) -> Iterator[tuple[int, int]]:
    for ranks, ways in _rank_choices(board):
        yield _plain(lookup, hand, ranks), ways
    for suit, shift in enumerate(SUIT_SHIFTS):
        own, others = RANK_MASK << shift, [other for other in range(4) if other != suit]
        for count in range(max(0, flush_size - (board.known & own).bit_count()), board.missing + 1):
            rest = list(
                _rank_choices(Draw(board.known & ~own, board.missing - count, board.pool & ~own))
            )
            for flush in _completions(Draw(board.known & own, count, board.pool & own)):
                suited = [card // 4 for card in ids_of(flush)]
                for ranks, ways in rest:
                    yield _plain(lookup, hand, ranks + suited), -ways
                    yield lookup.rank(hand, flush | _example(ranks, others)), ways


def _rank_choices(draw: Draw) -> Iterator[tuple[list[int], int]]:
    known, left = (
        [card // 4 for card in ids_of(draw.known)],
        Counter(card // 4 for card in ids_of(draw.pool)),
    )
    for more in combinations_with_replacement(range(len(RANKS)), draw.missing):
        if ways := prod([comb(left[rank], more.count(rank)) for rank in set(more)]):
            yield [*known, *more], ways


def _plain(lookup: Lookup, hand: int, ranks: list[int]) -> int:
    if lookup.choice == ONE_PROBE:
        return lookup.probe(lookup.product(hand) * product_of(ranks))
    return lookup.rank(hand, _example(ranks, [0, 1, 2, 3]))


def _example(ranks: list[int], suits: list[int]) -> int:
    """The cards take suits in turn, so that they make no flush."""
    return sum([CARD_BITS[4 * rank + suit] for rank, suit in zip(sorted(ranks), cycle(suits))])
