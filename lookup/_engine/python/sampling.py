"""Dealing cards at random. A seed gives just the same deals in the C."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, chain, islice, product
from typing import Any

from lookup._cards import CARD_BITS, ids_of, mask_of
from lookup._engine.protocol import NO_LIMIT, Request, Totals, WeightedHands
from lookup._engine.python.equity import Splits, enumerate_deals, settled, totals_of
from lookup._engine.python.ranking import Ranker
from lookup._pots import POT
from lookup._suits import IDENTITY

BITS_64 = (1 << 64) - 1
LANES, DEALS_AT_ONCE, ATTEMPTS, INDEX_BITS = 64, 1024, 64, 44


def split_mix(state: int) -> Iterator[int]:
    """SplitMix64, by Steele, Lea and Flood."""
    while True:
        state = state + 0x9E3779B97F4A7C15 & BITS_64
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & BITS_64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & BITS_64
        yield bits ^ bits >> 31


def draw_cards(decks: list[list[int]], count: int, random: Iterator[int]) -> list[list[int]]:
    """Out of each deck, whose ids rise. Each card takes 16 bits, for LANES decks at a time."""
    drawn = [list[int]() for _ in decks]
    for start, _ in product(range(0, len(decks), LANES), range(count)):
        left, scaled = len(decks[start]), list[int]()
        while not scaled or any(each & 0xFFFF < 0x10000 % left for each in scaled):  # a bias
            bits = array("H", array("Q", islice(random, LANES // 4)).tobytes())
            scaled = [each * left for each in bits]
        for at, each in zip(range(start, len(decks)), scaled, strict=False):
            drawn[at].append(decks[at].pop(each >> 16))
    return drawn


def deal_rows(ranker: Ranker, deck: int, cards: int, seed: int, out: Any) -> None:
    """Fill rows of 16 bits with different ids."""
    ids, flat = ids_of(deck), memoryview(out).cast("B").cast("h")
    decks = [ids.copy() for _ in range(len(flat) // cards)]
    flat[:] = array("h", chain(*draw_cards(decks, cards, split_mix(seed))))


def sample_deals(
    ranker: Ranker, request: Request, seed: int, clusters: int, boards: int, attempts: int
) -> tuple[Totals, int]:
    """Totals over random deals, and how many of `attempts` their ranges took.

    The deals of a cluster share their ranges' hands. `squares` are of a cluster's summed shares.
    """
    splits, random, made = Splits(float), split_mix(seed), 0
    sums = [list(accumulate(getattr(player, "weights", ()))) for player in request.players]
    known = [player for player in request.players if isinstance(player, int)]
    missing = sum(request.hand_size - hand.bit_count() for hand in known) + request.to_come
    squares, ids = [0] * len(request.players), ids_of(request.deck)

    def play(held: list[int], cards: list[int]) -> tuple[int, ...]:
        drawn = iter(cards)
        hands = [own | mask_of(islice(drawn, request.hand_size - own.bit_count())) for own in held]
        del hands[len(hands) - request.bystanders :]
        splits[split := settled(ranker, hands, request.board | mask_of(drawn))] += 1
        return split

    while clusters and made < attempts:
        wanted = min(DEALS_AT_ONCE - ATTEMPTS * any(sums), clusters)
        batch = [] if any(sums) else [known] * wanted
        while len(batch) < wanted and made < attempts:
            batch += _attempt(request, sums, random)
            made += ATTEMPTS
        clusters -= len(batch := batch[:wanted])
        decks = [[card for card in ids if not CARD_BITS[card] & held] for held in map(sum, batch)]
        rounds = (draw_cards(list(map(list, decks)), missing, random) for _ in range(boards))
        for cluster in zip(*[list(map(play, batch, drawn)) for drawn in rounds], strict=True):
            for who, takings in enumerate(zip(*cluster, strict=True)):
                squares[who] += sum(takings) ** 2
    totals = totals_of(splits, len(request.players))
    return totals._replace(squares=tuple(map(float, squares))), made


def _attempt(request: Request, sums: list[list[float]], random: Iterator[int]) -> list[list[int]]:
    """Any clash drops the whole attempt: redrawing one hand would favour those before it."""
    good: list[tuple[list[int], int]] = [([], ~request.deck)] * ATTEMPTS
    for player, running in zip(request.players, sums, strict=True):
        if isinstance(player, int):
            good = [([*hands, player], taken) for hands, taken in good]
            continue
        drawn = ((*each, _draw_hand(player, running, next(random))) for each in good)
        good = [([*hands, own], taken | own) for hands, taken, own in drawn if not taken & own]
    return [hands for hands, _ in good]


def _draw_hand(player: WeightedHands, running: list[float], bits: int) -> int:
    if player.lightest == player.heaviest:
        return player.hands[(bits >> 64 - INDEX_BITS) * len(player.hands) >> INDEX_BITS]
    point = (bits >> 11) * 2.0**-53 * running[-1]
    return player.hands[bisect_right(running, point, hi=len(running) - 1)]


def share_rows(
    ranker: Ranker, request: Request, masks: Any, how: Any, samples: int, seed: int, out: Any
) -> None:
    """The first player's share, given each row's two masks as its cards and the board.

    With no `samples`, it is exact, and `how` is as for `enumerate_deals`.
    """
    first: Any = request.players[0]
    whole, seeds = request.deck | request.board | first, split_mix(seed)
    for row, (hand, board) in enumerate(masks.tolist()):
        players = hand, *request.players[1:]
        own = request._replace(players=players, board=board, deck=whole & ~(hand | board))
        if samples:
            totals, _ = sample_deals(ranker, own, next(seeds), samples, 1, NO_LIMIT)
        else:
            totals = enumerate_deals(ranker, own, how, (IDENTITY, 0, NO_LIMIT))
        out[row] = totals.shares[0] / POT / totals.deals
