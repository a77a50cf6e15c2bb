"""Exact equity of ranges of two-card hands. The C's sums of weights may differ by rounding.

A *sweep* ranks every hand once on each board, and then finds the weight of the hands that one beats
from running totals, without going through the pairs. Hands and boards are masks. A *vector* has a
number for each of the 1,326 hands.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from itertools import chain, groupby, islice, product
from math import comb, fsum, prod
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from lookup._cards import FIRST_JOKER, RIVER, bits_of, mask_of
from lookup._engine.protocol import HEAVIEST, ORDER_SIZE, Arrays, Request, Totals, Vectors
from lookup._engine.python.deals import Splits, Steps, choices_of, totals_of
from lookup._engine.python.ranking import Ranker
from lookup._pots import POT, split_pot
from lookup._suits import COMBINATIONS, PLACES, SIZE, class_size, matchup_key

if TYPE_CHECKING:
    from lookup._hints import Buffer

Number = TypeVar("Number", int, float)
PREFLOP_BOARDS = comb(FIRST_JOKER - 4, RIVER)  # The boards that two hands may meet on.
AHEAD, TIED, BEHIND = range(3)
ANY_CARD = 0  # In place of a card, it stands for all hands.


class Meeting(NamedTuple):
    """The weights of the opposing hands that one hand can meet, by how they compare with it."""

    weaker: float
    equal: float
    stronger: float


class Opponent:
    """A range on one board, with running totals of its weights by strength."""

    def __init__(self, weights: dict[int, float], strengths: dict[int, int]) -> None:
        """`strengths` has only the hands that share no card with the board."""
        self._strengths = strengths
        # The weights become whole numbers of one unit, so that no light hand is lost in a sum.
        ratios = {hand: weights[hand].as_integer_ratio() for hand in weights if hand in strengths}
        self._scale = max([denominator for _, denominator in ratios.values()], default=1)
        self._weights = {
            hand: numerator * self._scale // denominator
            for hand, (numerator, denominator) in ratios.items()
        }

        # `_totals[n][card]` is the weight of the hands that hold a card, in the n weakest levels.
        self._levels = []
        self._totals = [Counter[int]()]
        weakest_first = sorted(self._weights, key=strengths.__getitem__)
        for level, hands in groupby(weakest_first, strengths.__getitem__):
            totals = self._totals[-1].copy()
            for hand in hands:
                for card in (ANY_CARD, *bits_of(hand)):
                    totals[card] += self._weights[hand]
            self._levels.append(level)
            self._totals.append(totals)

    def meet(self, cards: int, strength: int) -> Meeting:
        """How the hands that hold none of these cards compare with a strength."""
        blockers = list(bits_of(cards))
        weaker = self._weight_below(bisect_left(self._levels, strength), blockers)
        equal = self._weight_below(bisect_right(self._levels, strength), blockers) - weaker
        stronger = self._weight_below(len(self._levels), blockers) - weaker - equal
        # A hand that holds two of the cards was taken away twice.
        for hand in self._weights.keys() & choices_of(cards, 2):
            if self._strengths[hand] < strength:
                weaker += self._weights[hand]
            elif self._strengths[hand] == strength:
                equal += self._weights[hand]
            else:
                stronger += self._weights[hand]
        return Meeting(weaker / self._scale, equal / self._scale, stronger / self._scale)

    def _weight_below(self, level: int, blockers: list[int]) -> int:
        totals = self._totals[level]
        return totals[ANY_CARD] - sum(map(totals.__getitem__, blockers))


def _by_hand(vector: Sequence[Number]) -> dict[int, Number]:
    """The hands of a vector that have a number above 0."""
    return {hand: number for hand, number in zip(COMBINATIONS, vector, strict=True) if number}


def _rivers(board: int, deck: int) -> Iterator[int]:
    """Every way to finish a board."""
    return (board | more for more in choices_of(deck, RIVER - board.bit_count()))


def _ranked_runouts(
    ranker: Ranker, hands: Iterable[int], board: int, deck: int, steps: Steps
) -> Iterator[tuple[int, dict[int, int]]]:
    """For one finished board of each class up to suits: the size of the class, and the strength of
    each hand that shares no card with the board."""
    symmetries, start, stop = steps
    different_hands = set(hands)
    for river in islice(_rivers(board, deck), start, stop):
        size = class_size([river], symmetries)
        if size:
            live = (hand for hand in different_hands if not hand & river)
            yield size, {hand: ranker.high.rank(hand, river) for hand in live}


def _ranges_of(request: Request) -> list[dict[int, float]]:
    """Every player of the request has a range."""
    return [player.by_hand() for player in request.players if not isinstance(player, int)]


def sweep_ranges(ranker: Ranker, request: Request, steps: Steps) -> Totals:
    """The totals of two or three ranges. Only the last is swept; the others' hands are listed."""
    ranges = _ranges_of(request)
    *listed, swept = ranges
    contenders = len(ranges) - request.bystanders
    splits = Splits(float)
    runouts = _ranked_runouts(ranker, chain(*ranges), request.board, request.deck, steps)
    for boards, strengths in runouts:
        opponent = Opponent(swept, strengths)
        for hands in product(*[weights.keys() & strengths.keys() for weights in listed]):
            cards = sum(hands)
            if cards.bit_count() < 2 * len(hands):  # Two hands share a card.
                continue
            weight = prod(weights[hand] for weights, hand in zip(listed, hands, strict=True))
            ranked = [strengths[hand] for hand in hands]
            best = max(ranked)
            meeting = opponent.meet(cards, best)
            # One strength stands for all the weaker hands, and one for all the stronger.
            for stand_in, met in zip((best - 1, best, best + 1), meeting, strict=True):
                split = split_pot([*ranked, stand_in][:contenders])
                splits[tuple(split)] += boards * weight * met
    return totals_of(splits, len(ranges))


def sweep_hands(
    ranker: Ranker,
    vectors: Vectors,
    steps: Steps,
    met: MutableSequence[float] | None,
    won: MutableSequence[float] | None,
    histograms: memoryview | None,
) -> None:
    """Add up each hand's results against a range, into arrays that start as zeros.

    `met` gets the weight that each hand meets, and `won` gets twice that for a win and once for a
    tie. Or else `histograms`, which has some 32-bit bins for each hand, counts boards by the share.
    A hand's result is right only when summed with those that the symmetries turn it into.
    """
    hands = _by_hand(vectors.own)
    opposing = _by_hand(vectors.opposing)
    runouts = _ranked_runouts(ranker, hands | opposing, vectors.board, vectors.deck, steps)
    for boards, strengths in runouts:
        opponent = Opponent(opposing, strengths)
        for hand in hands.keys() & strengths.keys():
            meeting = opponent.meet(hand, strengths[hand])
            weight_met = fsum(meeting)
            half_pots = 2 * meeting.weaker + meeting.equal
            if met is not None and won is not None:
                met[PLACES[hand]] += boards * weight_met
                won[PLACES[hand]] += boards * half_pots
            elif histograms is not None and weight_met:
                bins = len(histograms) // SIZE
                # A share on the edge of a bin must not round to just below it.
                chosen = min(int(bins * half_pots / (2 * weight_met) + 1e-9), bins - 1)
                histograms[PLACES[hand] * bins + chosen] += boards


def sort_hands(ranker: Ranker, boards: array[int], out: array[int]) -> None:
    """For each board, write ORDER_SIZE words that only `weigh_sorted` reads.

    Here they are each hand's strength, or 0 if it is dead. On an unfinished board, all hands tie.
    """
    deck = mask_of(ranker.deck_ids)
    for start, board in zip(range(0, len(out), ORDER_SIZE), boards, strict=False):
        for place, hand in enumerate(COMBINATIONS, start):
            if hand & (board | ~deck):
                out[place] = 0
            elif board.bit_count() < RIVER:
                out[place] = 1
            else:
                out[place] = ranker.high.rank(hand, board)


def weigh_sorted(
    orders: Sequence[int], weights: Buffer, wants_met: bool, divisor: float, out: Buffer
) -> int:
    """For each vector of weights, write each hand's margin: the weight that it beats, less the
    weight that beats it. With `wants_met`, write the weight that it meets instead.

    Each is summed over the boards of `orders`, and divided. Returns a row with a bad weight, or -1.
    """
    all_weights = array("d", memoryview(weights).tobytes())
    results = array("d")
    for row in range(len(all_weights) // SIZE):
        vector = all_weights[row * SIZE : (row + 1) * SIZE]
        if not all(0 <= weight <= HEAVIEST for weight in vector):
            return row
        sums = [0.0] * SIZE
        for start in range(0, len(orders), ORDER_SIZE):
            strengths = _by_hand(orders[start : start + SIZE])
            opponent = Opponent(_by_hand(vector), strengths)
            for hand, strength in strengths.items():
                meeting = opponent.meet(hand, strength)
                margin = meeting.weaker - meeting.stronger
                sums[PLACES[hand]] += fsum(meeting) if wants_met else margin
        results.extend([total / divisor for total in sums])
    if results:
        memoryview(out).cast("B")[:] = results.tobytes()
    return -1


def sum_matchups(
    request: Request,
    table: Arrays,
    met: MutableSequence[float] | None,
    won: MutableSequence[float] | None,
) -> Totals:
    """The totals of two ranges before the flop, from the table of matchups.

    If `met` and `won` are given, it fills them as `sweep_hands` does.
    """
    first, second = _ranges_of(request)
    splits = Splits(float)
    for hand, other in product(first, second):
        if hand & other:
            continue
        wins, ties, losses = _matchup(table, hand, other)
        weight = first[hand] * second[other]
        splits[POT, 0] += weight * wins
        splits[POT // 2, POT // 2] += weight * ties
        splits[0, POT] += weight * losses
        if met is not None and won is not None:
            met[PLACES[hand]] += second[other] * PREFLOP_BOARDS
            won[PLACES[hand]] += second[other] * (2 * wins + ties)
    return totals_of(splits, 2)


def _matchup(table: Arrays, hand: int, other: int) -> tuple[int, int, int]:
    """A hand's wins, ties and losses. The table holds each matchup only in the order of its lower
    key."""
    perfect_hash, wins_by_slot, ties_by_slot = table
    key = matchup_key(hand, other)
    swapped_key = matchup_key(other, hand)
    slot = perfect_hash.slot(min(key, swapped_key))
    wins = wins_by_slot[slot]
    ties = ties_by_slot[slot]
    losses = PREFLOP_BOARDS - wins - ties
    return (wins, ties, losses) if key <= swapped_key else (losses, ties, wins)


def weigh_potential(
    ranker: Ranker, hand: int, board: int, deck: int, opposing: Sequence[float]
) -> tuple[Sequence[float], float]:
    """Nine weights of opposing hands and runouts, at `3 * standing on the river + standing now`;
    and the mean, over runouts, of the square of the hand's share."""
    weights = _by_hand(opposing)
    now = _standings(ranker, hand, weights, board)
    totals = [0.0] * 9
    sum_of_squares = 0.0
    runouts = 0
    for river in _rivers(board, deck):
        by_standing = [0.0] * 3
        for other, standing in _standings(ranker, hand, weights, river).items():
            totals[3 * standing + now[other]] += weights[other]
            by_standing[standing] += weights[other]
        if any(by_standing):
            share = (2 * by_standing[AHEAD] + by_standing[TIED]) / (2 * fsum(by_standing))
            sum_of_squares += share**2
            runouts += 1
    return totals, sum_of_squares / runouts


def _standings(ranker: Ranker, hand: int, others: Iterable[int], board: int) -> dict[int, int]:
    """Whether a hand is AHEAD of, TIED with or BEHIND each other hand that fits the board."""
    strength = ranker.high.rank(hand, board)
    standings = {}
    for other in others:
        if other & board:
            continue
        lead = strength - ranker.high.rank(other, board)
        if lead == 0:
            standings[other] = TIED
        else:
            standings[other] = AHEAD if lead > 0 else BEHIND
    return standings
