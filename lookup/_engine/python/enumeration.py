"""Dealing out a request in every way."""

from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from math import comb, prod
from typing import TypeVar

from lookup._cards import bits_of
from lookup._cards.suits import class_size, permuted
from lookup._engine.protocol import NOBODY, Request, Totals, WeightedHands
from lookup._engine.python.boards import count_board_classes
from lookup._engine.python.opponents import count_against_random
from lookup._engine.python.pots import Counts, no_totals
from lookup._engine.python.ranker import Ranker

Option = TypeVar("Option")


def enumerate_deals(
    ranker: Ranker,
    request: Request,
    by_class: bool,
    random: int,
    symmetries: bytes,
    start: int,
    stop: int,
) -> Totals:
    """Totals over the deals numbered from `start` up to `stop`.

    Deals are numbered by each range's hand, clashes included; then by the cards that
    complete each other hand; then by the board. With `by_class`, all the boards of a
    deal share one number, and are counted by class; so are the hands of the player `random`.
    One choice of the ranges' hands stands for all that the symmetries, as in `Boards`, make of it.
    """
    players, size, lookups = request.players, request.hand_size, ranker.lookups
    ranges = {
        who: player for who, player in enumerate(players) if isinstance(player, WeightedHands)
    }
    cards = [0 if isinstance(player, WeightedHands) else player for player in players] + [
        request.board
    ]
    missing = [
        0 if who in ranges or who == random else size - cards[who].bit_count()
        for who in range(len(players))
    ]
    missing.append(0 if by_class else request.to_come)
    left = request.deck.bit_count() - size * len(ranges)
    ways = [comb(left - sum(missing[:who]), count) for who, count in enumerate(missing)]
    totals, counts, last_weight = no_totals(len(players)), Counts(), 0.0

    def choose(
        waiting: list[int], deck: int, weight: float, orders: list[bytes], start: int, stop: int
    ) -> None:
        nonlocal totals, counts, last_weight
        if not waiting:
            if weight != last_weight:  # deals of one weight in a row are counted together
                totals, counts, last_weight = counts.added_to(totals, last_weight), Counts(), weight
            complete(0, deck, counts, start, stop)
            return
        who, *rest = waiting
        each = prod(len(ranges[other].hands) for other in rest) * prod(ways)
        options = zip(ranges[who].hands, ranges[who].weights, strict=True)
        for (hand, own), *span in _within(options, each, start, stop):
            if not hand & ~deck and (alike := class_size(hand, orders) if orders else 1):
                cards[who], kept = hand, [each for each in orders if permuted(hand, each) == hand]
                choose(rest, deck & ~hand, weight * own * alike, kept, *span)

    def complete(who: int, deck: int, counts: Counts, start: int, stop: int) -> None:
        if who == len(cards):
            hands, board = cards[: len(players) - request.bystanders], cards[-1]
            if random != NOBODY:
                count_against_random(
                    lookups[0], hands, random, board, request.to_come, deck, counts
                )
            elif by_class:
                count_board_classes(lookups, hands, board, request.to_come, deck, counts)
            else:
                counts.settle([[lookup.rank(hand, board) for hand in hands] for lookup in lookups])
            return
        known = cards[who]
        options = combinations(bits_of(deck) if missing[who] else (), missing[who])
        for more, *span in _within(options, prod(ways[who + 1 :]), start, stop):
            cards[who] = known | sum(more)
            complete(who + 1, deck & ~cards[who], counts, *span)
        cards[who] = known

    orders = [symmetries[at : at + 4] for at in range(0, len(symmetries), 4)]
    choose(list(ranges), request.deck, 1.0, orders, start, stop)
    return counts.added_to(totals, last_weight)


def _within(
    options: Iterable[Option], each: int, start: int, stop: int
) -> Iterator[tuple[Option, int, int]]:
    """Each option stands for `each` deals. Those with deals in the span, and which of theirs."""
    first = start // each
    for index, option in enumerate(islice(options, first, -(-stop // each)), first):
        yield option, max(0, start - index * each), min(each, stop - index * each)
