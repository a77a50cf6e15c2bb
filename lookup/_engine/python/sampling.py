"""Dealing cards at random. A seed gives just the same deals in the C."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, chain, islice
from typing import Any

from lookup._cards import CARD_BITS, bits_of, ids_of
from lookup._engine.protocol import NO_LIMIT, Request, Totals, WeightedHands
from lookup._engine.python.equity import Splits, enumerate_deals, settled, totals_of
from lookup._engine.python.ranking import Ranker
from lookup._pots import POT
from lookup._suits import IDENTITY

BITS_64 = (1 << 64) - 1
FRACTION_BITS = 58
CARDS_A_WORD = 5
BLOCK, INDEX_BITS, BATCH_ROWS = 64, 44, 64


def split_mix(state: int) -> Iterator[int]:
    """SplitMix64, by Steele, Lea and Flood."""
    while True:
        state = state + 0x9E3779B97F4A7C15 & BITS_64
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & BITS_64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & BITS_64
        yield bits ^ bits >> 31


def draw_cards(decks: list[list[int]], count: int, random: Iterator[int]) -> list[list[int]]:
    """Out of each deck. A word is a fraction, and each card takes its next digit."""
    drawn = [list[int]() for _ in decks]
    for first in range(0, count, CARDS_A_WORD):
        for deck, cards, fraction in zip(decks, drawn, random, strict=False):
            for _ in range(min(CARDS_A_WORD, count - first)):
                fraction = fraction % (1 << FRACTION_BITS) * len(deck)
                cards.append(take(deck, fraction >> FRACTION_BITS))
    return drawn


def take(deck: list[int], place: int) -> int:
    """The last card fills the gap."""
    card, deck[place] = deck[place], deck[-1]
    deck.pop()
    return card


def deal_rows(ranker: Ranker, deck: int, cards: int, seed: int, out: Any) -> None:
    """Fill rows of 16 bits with different ids."""
    ids, random, flat = ids_of(deck), split_mix(seed), memoryview(out).cast("B").cast("h")
    size = BATCH_ROWS * cards
    for start in range(0, len(flat), size):
        decks = [ids.copy() for _ in range(len(flat[start : start + size]) // cards)]
        flat[start : start + size] = array("h", chain(*draw_cards(decks, cards, random)))


def sample_deals(
    ranker: Ranker,
    request: Request,
    seed: int,
    clusters: int,
    boards: int,
    keeps_hands: bool,
    attempts: int,
) -> tuple[Totals, int]:
    """Totals over random deals, and about how many of `attempts` they took.

    The deals of a cluster share their ranges' hands, and go on through one deck while it
    lasts. With `keeps_hands`, only the board is drawn anew from that deck. `squares` are of
    a cluster's summed shares.
    """
    splits, random, made, found = Splits(float), split_mix(seed), 0, 0
    whole = [CARD_BITS[card] for card in ids_of(request.deck)]
    sums = [_running_weights(player) for player in request.players]
    squares = [0] * len(request.players)

    def play(known: list[int], cards: list[int]) -> tuple[int, ...]:
        drawn = iter(cards)
        hands = [hand | sum(islice(drawn, request.hand_size - hand.bit_count())) for hand in known]
        board = request.board | sum(drawn)
        del hands[len(hands) - request.bystanders :]
        splits[split := settled(ranker, hands, board)] += 1
        return split

    while found < clusters and made < attempts:
        waiting: list[list[int]] = []
        while len(waiting) < min(BLOCK, clusters - found) and made < attempts:
            waiting += _attempt_block(request, sums, random)
            made += BLOCK
        batch, found = waiting[: clusters - found], found + len(waiting)
        decks = [_without(whole, known, request.deck) for known in batch]
        rounds = [
            list(map(play, batch, drawn))
            for drawn in _draws(request, decks, boards, keeps_hands, random)
        ]
        for cluster in zip(*rounds, strict=True):
            for who, takings in enumerate(zip(*cluster, strict=True)):
                squares[who] += sum(takings) ** 2
    totals = totals_of(splits, len(request.players))
    spare = made * (found - clusters) // found if found > clusters else 0
    return totals._replace(squares=tuple(map(float, squares))), made - spare


def _draws(
    request: Request, decks: list[list[int]], rounds: int, keeps_hands: bool, random: Iterator[int]
) -> Iterator[list[list[int]]]:
    """For each round and deck, the cards that complete the hands and then the board."""
    known = (player for player in request.players if isinstance(player, int))
    in_hands = sum(request.hand_size - hand.bit_count() for hand in known)
    kept = in_hands if keeps_hands else 0
    needed = in_hands + request.to_come
    left: list[list[int]] = []
    drawn: list[list[int]] = []
    for _ in range(rounds):
        if not left or len(left[0]) < needed - kept:
            left = [deck.copy() for deck in decks]
            drawn = draw_cards(left, needed, random)
        else:
            more = draw_cards(left, needed - kept, random)
            drawn = [before[:kept] + new for before, new in zip(drawn, more, strict=True)]
        yield drawn


def _without(whole: list[int], hands: list[int], among: int) -> list[int]:
    deck = whole.copy()
    for card in (card for hand in hands for card in bits_of(hand & among)):
        take(deck, deck.index(card))
    return deck


def _running_weights(player: int | WeightedHands) -> list[float]:
    """Nothing, if all are equal."""
    is_weighted = isinstance(player, WeightedHands) and len(set(player.weights)) > 1
    return (
        list(accumulate(player.weights))
        if isinstance(player, WeightedHands) and is_weighted
        else []
    )


def _attempt_block(
    request: Request, sums: list[list[float]], random: Iterator[int]
) -> list[list[int]]:
    """Any clash drops the whole attempt: redrawing one hand would favour those before it."""
    good: list[tuple[list[int], int]] = [([], ~request.deck)] * BLOCK
    for player, running in zip(request.players, sums, strict=True):
        if not isinstance(player, WeightedHands):
            good = [([*hands, player], taken) for hands, taken in good]
            continue
        drawn = ((each, _draw_hand(player, running, next(random))) for each in good)
        good = [
            ([*hands, hand], taken | hand) for (hands, taken), hand in drawn if not taken & hand
        ]
    return [hands for hands, _ in good]


def _draw_hand(player: WeightedHands, running: list[float], bits: int) -> int:
    if not running:
        return player.hands[(bits >> 64 - INDEX_BITS) * len(player.hands) >> INDEX_BITS]
    point = (bits >> 11) * 2.0**-53 * running[-1]
    return player.hands[bisect_right(running, point, hi=len(running) - 1)]


def share_rows(
    ranker: Ranker, request: Request, masks: Any, how: tuple[Any, ...], seed: int, out: Any
) -> None:
    """The first player's share, given each row's two masks as its cards and the board.

    `how` is the `by_class` and `random` of `enumerate_deals`; or the `clusters`, `boards` and
    `keeps_hands` of `sample_deals`.
    """
    first: Any = request.players[0]
    whole, seeds = request.deck | request.board | first, split_mix(seed)
    for row, (hand, board) in enumerate(masks.tolist()):
        players = hand, *request.players[1:]
        own = request._replace(players=players, board=board, deck=whole & ~(hand | board))
        if len(how) == 2:
            totals = enumerate_deals(ranker, own, how[0], how[1], (IDENTITY, 0, NO_LIMIT))
        else:
            totals, _ = sample_deals(ranker, own, next(seeds), how[0], how[1], how[2], NO_LIMIT)
        out[row] = totals.shares[0] / POT / totals.deals
