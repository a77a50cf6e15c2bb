"""Dealing cards at random. Sets of cards are masks.

A seed must give just the same deals here as in the C, which deals many at once in the lanes of a
vector. That is why random numbers are used up in the batches and the order that they are.
"""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, chain, islice
from typing import TYPE_CHECKING

from lookup._cards import CARD_BITS, ids_of, mask_of
from lookup._engine.protocol import NO_LIMIT, Request, Totals, WeightedHands
from lookup._engine.python.deals import Split, Splits, enumerate_deals, split_of, totals_of
from lookup._engine.python.ranking import Ranker
from lookup._pots import POT
from lookup._suits import IDENTITY

if TYPE_CHECKING:
    from lookup._hints import Buffer

Random = Iterator[int]  # Endless words of 64 random bits.
BITS_64 = (1 << 64) - 1
LANES = 64  # So many decks have a card drawn at once.
DEALS_AT_ONCE = 1024
ATTEMPTS_AT_ONCE = 64
INDEX_BITS = 44  # With more, the product with the size of an Omaha range would not fit 64 bits.


def split_mix(state: int) -> Random:
    """The generator SplitMix64, by Steele, Lea and Flood."""
    while True:
        state = (state + 0x9E3779B97F4A7C15) & BITS_64
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & BITS_64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & BITS_64
        yield bits ^ bits >> 31


def draw_cards(decks: list[list[int]], count: int, random: Random) -> list[list[int]]:
    """Take so many cards out of each deck. The decks are of one size, and their ids rise."""
    drawn: list[list[int]] = [[] for _ in decks]
    for first in range(0, len(decks), LANES):
        for _ in range(count):
            places = _places_below(len(decks[first]), random)
            for deck, place in zip(range(first, len(decks)), places, strict=False):
                drawn[deck].append(decks[deck].pop(place))
    return drawn


def _places_below(size: int, random: Random) -> list[int]:
    """A random number below `size` for each lane, by Lemire's method on 16 bits.

    A few values of those bits would favour some numbers. If any lane gets one, all draw again.
    """
    biased = 0x10000 % size
    while True:
        words = array("Q", islice(random, LANES // 4))
        scaled = [bits * size for bits in array("H", words.tobytes())]
        if all(product & 0xFFFF >= biased for product in scaled):
            return [product >> 16 for product in scaled]


def deal_rows(ranker: Ranker, deck: int, cards: int, seed: int, out: Buffer) -> None:
    """Fill each row of an array of 16 bits with so many different ids."""
    items = memoryview(out).cast("B").cast("h")
    ids = ids_of(deck)
    decks = [ids.copy() for _ in range(len(items) // cards)]
    rows = draw_cards(decks, cards, split_mix(seed))
    items[:] = array("h", chain.from_iterable(rows))


def sample_deals(
    ranker: Ranker, request: Request, seed: int, clusters: int, cluster_size: int, attempts: int
) -> tuple[Totals, int]:
    """The totals over random deals; and how many of the allowed `attempts` their ranges took.

    The deals of a *cluster* share their ranges' hands, which are slow to draw, and differ in the
    other cards. The `squares` of the totals are those of each cluster's summed shares.
    """
    random = split_mix(seed)
    starts = _StartingHands(request, random, attempts)
    known = [player for player in request.players if isinstance(player, int)]
    missing = request.to_come + sum(request.hand_size - cards.bit_count() for cards in known)
    ids = ids_of(request.deck)

    splits = Splits(float)
    squares = [0] * len(request.players)
    while clusters and starts.attempts_made < attempts:
        batch = starts.draw_batch(clusters)
        clusters -= len(batch)
        decks = [[card for card in ids if not CARD_BITS[card] & held] for held in map(sum, batch)]
        splits_by_cluster: list[list[Split]] = [[] for _ in batch]
        for _ in range(cluster_size):
            drawn = draw_cards([deck.copy() for deck in decks], missing, random)
            for cluster, hands, cards in zip(splits_by_cluster, batch, drawn, strict=True):
                split = _play(ranker, request, hands, cards)
                splits[split] += 1
                cluster.append(split)
        for cluster in splits_by_cluster:
            for player, shares in enumerate(zip(*cluster, strict=True)):
                squares[player] += sum(shares) ** 2

    totals = totals_of(splits, len(request.players))
    return totals._replace(squares=tuple(map(float, squares))), starts.attempts_made


def _play(ranker: Ranker, request: Request, starting_hands: list[int], drawn: list[int]) -> Split:
    """The drawn ids complete each hand in turn, and then the board."""
    cards = iter(drawn)
    hands = []
    for hand in starting_hands:
        hands.append(hand | mask_of(islice(cards, request.hand_size - hand.bit_count())))
    contenders = len(hands) - request.bystanders
    return split_of(ranker, hands[:contenders], request.board | mask_of(cards))


class _StartingHands:
    """Draws what the players start a deal with: a hand of each range, beside the known cards."""

    def __init__(self, request: Request, random: Random, most_attempts: int) -> None:
        self._request = request
        self._random = random
        self._most_attempts = most_attempts
        self.attempts_made = 0
        self._running_weights = {
            seat: list(accumulate(player.weights))
            for seat, player in enumerate(request.players)
            if not isinstance(player, int)
        }

    def draw_batch(self, most: int) -> list[list[int]]:
        """Every player's cards, for as many deals as the C takes at once."""
        if not self._running_weights:
            known = [player for player in self._request.players if isinstance(player, int)]
            return [known] * min(DEALS_AT_ONCE, most)
        wanted = min(DEALS_AT_ONCE - ATTEMPTS_AT_ONCE, most)
        batch: list[list[int]] = []
        while len(batch) < wanted and self.attempts_made < self._most_attempts:
            batch += self._attempt()
        return batch[:wanted]

    def _attempt(self) -> list[list[int]]:
        """A clash drops its whole attempt, since redrawing one hand would favour earlier ones."""
        self.attempts_made += ATTEMPTS_AT_ONCE
        attempts: list[list[int]] = [[] for _ in range(ATTEMPTS_AT_ONCE)]
        for seat, player in enumerate(self._request.players):
            if isinstance(player, int):
                attempts = [[*hands, player] for hands in attempts]
                continue
            survivors = []
            for hands in attempts:
                hand = _draw_hand(player, self._running_weights[seat], next(self._random))
                if not hand & (sum(hands) | ~self._request.deck):
                    survivors.append([*hands, hand])
            attempts = survivors
        return attempts


def _draw_hand(player: WeightedHands, running_weights: list[float], bits: int) -> int:
    if player.lightest == player.heaviest:
        index = (bits >> (64 - INDEX_BITS)) * len(player.hands) >> INDEX_BITS
        return player.hands[index]
    fraction = (bits >> 11) * 2.0**-53  # A double has 53 bits.
    point = fraction * running_weights[-1]
    return player.hands[bisect_right(running_weights, point, hi=len(running_weights) - 1)]


def share_rows(
    ranker: Ranker,
    request: Request,
    masks: Buffer,
    shortcuts: tuple[bool, int],
    samples: int,
    seed: int,
    out: Buffer,
) -> None:
    """For each row of two 64-bit masks, write the first player's share when those are its cards and
    the board. With no `samples` it is exact, and takes the `shortcuts` of `enumerate_deals`."""
    first, *others = request.players
    assert isinstance(first, int)
    whole_deck = request.deck | request.board | first
    words = array("Q", memoryview(masks).tobytes())
    shares = memoryview(out).cast("B").cast("d")
    seeds = split_mix(seed)
    for row in range(len(shares)):
        hand, board = words[2 * row : 2 * row + 2]
        deck = whole_deck & ~(hand | board)
        question = request._replace(players=(hand, *others), board=board, deck=deck)
        if samples:
            totals, _ = sample_deals(ranker, question, next(seeds), samples, 1, NO_LIMIT)
        else:
            totals = enumerate_deals(ranker, question, shortcuts, (IDENTITY, 0, NO_LIMIT))
        shares[row] = totals.shares[0] / POT / totals.deals
