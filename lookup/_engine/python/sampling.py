"""Dealing out a request at random."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, islice

from lookup._cards import CARD_BITS, bits_of, ids_of
from lookup._engine.protocol import Request, Totals, WeightedHands
from lookup._engine.python.pots import Counts, no_totals
from lookup._engine.python.random import draw_cards, split_mix, take
from lookup._engine.python.ranker import Ranker

BLOCK = 64
INDEX_BITS = 44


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
    counts, random, made, found = Counts(), split_mix(seed), 0, 0
    whole = [CARD_BITS[card] for card in ids_of(request.deck)]
    sums = [_running_weights(player) for player in request.players]
    squares = [0] * len(request.players)

    def play(known: list[int], cards: list[int]) -> tuple[int, ...]:
        drawn = iter(cards)
        hands = [hand | sum(islice(drawn, request.hand_size - hand.bit_count())) for hand in known]
        board = request.board | sum(drawn)
        del hands[len(hands) - request.bystanders :]
        return counts.settle(
            [[lookup.rank(hand, board) for hand in hands] for lookup in ranker.lookups]
        )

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
    totals = counts.added_to(no_totals(len(request.players)))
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
