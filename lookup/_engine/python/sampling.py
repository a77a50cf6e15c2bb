"""Dealing out a request at random."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from lookup._base.ranges import Range
from lookup._engine.protocol import Request, Totals
from lookup._engine.python.pots import Counts, no_totals
from lookup._engine.python.rank import Lookup

BITS_64 = (1 << 64) - 1


def sample_deals(
    lookups: list[Lookup], request: Request, seed: int, samples: int, attempts: int
) -> tuple[Totals, int]:
    counts, random, attempt = Counts(), _split_mix(seed), 0
    sums = [list(accumulate(p.weights)) if isinstance(p, Range) else [] for p in request.players]
    while samples and attempt < attempts:
        attempt += 1
        if deal := _deal_at_random(request, sums, random):
            *hands, board = deal
            counts.settle([[lookup.rank(hand, board) for hand in hands] for lookup in lookups])
            samples -= 1
    return counts.added_to(no_totals(len(request.players))), attempt


def _split_mix(state: int) -> Iterator[int]:
    """SplitMix64, by Steele, Lea and Flood."""
    while True:
        state = state + 0x9E3779B97F4A7C15 & BITS_64
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & BITS_64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & BITS_64
        yield bits ^ bits >> 31


def _deal_at_random(
    request: Request, sums: list[list[float]], random: Iterator[int]
) -> list[int] | None:
    """Any clash starts the whole deal again: redrawing one hand would favour those before it."""
    deal, deck = [], request.deck
    for player, running in zip(request.players, sums, strict=True):
        if isinstance(player, Range):
            point = (next(random) >> 11) * 2.0**-53 * running[-1] if len(running) > 1 else 0
            player = player.hands[bisect_right(running, point, hi=len(running) - 1)]
            if player & ~deck:
                return None
            deck ^= player
        deal.append(player)
    missing = [request.hand_size - hand.bit_count() for hand in deal] + [request.to_come]
    deal.append(request.board)
    for who, count in enumerate(missing):
        for _ in range(count):
            while not (card := deck & 1 << (next(random) >> 58)):
                pass
            deal[who] |= card
            deck ^= card
    return deal
