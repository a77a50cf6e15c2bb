"""Dealing out a request at random."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, islice

from lookup._base.cards import CARD_BITS, bits_of, ids_of
from lookup._base.ranges import Range
from lookup._engine.protocol import Request, Totals
from lookup._engine.python.pots import Counts, no_totals
from lookup._engine.python.random import draw_cards, split_mix, take
from lookup._engine.python.rank import Lookup

BLOCK = 256
INDEX_BITS = 44


def sample_deals(
    lookups: list[Lookup], request: Request, seed: int, clusters: int, boards: int, attempts: int
) -> tuple[Totals, int]:
    counts, random, made = Counts(), split_mix(seed), 0
    whole = [CARD_BITS[card] for card in ids_of(request.deck)]
    sums = [_running_weights(player) for player in request.players]
    squares = [0] * len(request.players)
    while clusters and made < attempts:
        made += BLOCK
        for attempt, known in _attempt_block(request, sums, random)[:clusters]:
            deck = whole.copy()
            for card in (card for hand in known for card in bits_of(hand & request.deck)):
                take(deck, deck.index(card))
            missing = [request.hand_size - hand.bit_count() for hand in known] + [request.to_come]
            splits = []
            for _ in range(boards):
                drawn = iter(draw_cards(deck, sum(missing), random))
                groups = zip([*known, request.board], missing, strict=True)
                *hands, board = (cards | sum(islice(drawn, count)) for cards, count in groups)
                strengths = [[lookup.rank(hand, board) for hand in hands] for lookup in lookups]
                splits.append(counts.settle(strengths))
            for who, takings in enumerate(zip(*splits, strict=True)):
                squares[who] += sum(takings) ** 2
            clusters -= 1
            made -= 0 if clusters else BLOCK - 1 - attempt
    totals = counts.added_to(no_totals(len(request.players)))
    return totals._replace(squares=tuple(map(float, squares))), made


def _running_weights(player: int | Range) -> list[float]:
    """Nothing, if all are equal."""
    is_weighted = isinstance(player, Range) and len(set(player.weights)) > 1
    return list(accumulate(player.weights)) if isinstance(player, Range) and is_weighted else []


def _attempt_block(
    request: Request, sums: list[list[float]], random: Iterator[int]
) -> list[tuple[int, list[int]]]:
    """Any clash drops the whole attempt: redrawing one hand would favour those before it."""
    good: list[tuple[int, list[int], int]] = [(at, [], ~request.deck) for at in range(BLOCK)]
    for player, running in zip(request.players, sums, strict=True):
        if not isinstance(player, Range):
            good = [(at, [*hands, player], taken) for at, hands, taken in good]
            continue
        drawn = ((each, _draw_hand(player, running, next(random))) for each in good)
        good = [
            (at, [*hands, hand], taken | hand)
            for (at, hands, taken), hand in drawn
            if not taken & hand
        ]
    return [(at, hands) for at, hands, _ in good]


def _draw_hand(player: Range, running: list[float], bits: int) -> int:
    if not running:
        return player.hands[(bits >> 64 - INDEX_BITS) * len(player.hands) >> INDEX_BITS]
    point = (bits >> 11) * 2.0**-53 * running[-1]
    return player.hands[bisect_right(running, point, hi=len(running) - 1)]
