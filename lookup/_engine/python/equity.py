"""The exact answers about shares of a pot. The C's sums of weights may differ by rounding."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, combinations, groupby, islice, product
from math import comb, fsum, inf, nan, prod
from operator import add, getitem
from typing import Any

from lookup._cards import FIRST_JOKER, RIVER, SUIT_SHIFTS, bits_of, mask_of
from lookup._engine.protocol import HEAVIEST, NOBODY, ORDER_SIZE, Arrays, Request, Totals, Vectors
from lookup._engine.python.ranking import RANK_MASK, Lookup, Ranker
from lookup._pots import POT, split_pot
from lookup._suits import COMBINATIONS, PLACES, SIZE, class_size, matchup_key

# The permutations of suits, four bytes each, that leave a question as it is; and the deals or
# boards, by number, from a start up to a stop. One stands for all that they turn it into.
Steps = tuple[bytes, int, int]
Splits = defaultdict[tuple[int, ...], float]  # the weight of the deals that give these shares


def settled(ranker: Ranker, hands: Sequence[int], board: int) -> tuple[int, ...]:
    high, *low = ([half.rank(own, board) for own in hands] for half in ranker.lookups)
    return tuple(split_pot(high, low[0] if low else ()))


def totals_of(splits: Splits, players: int) -> Totals:
    """A bystander has no place in a split, and gains nothing."""

    def run(worth: Callable[[int], int]) -> tuple[float, ...]:
        each = ([worth(share) * times for share in split] for split, times in splits.items())
        return (*map(fsum, zip(*each, strict=True)), *[0.0] * players)[:players]

    wins, ties = run(lambda share: share == POT), run(lambda share: 0 < share < POT)
    return Totals(fsum(splits.values()), run(int), (0.0,) * players, wins, ties)


def completions(
    known: Sequence[int], missing: Sequence[int], deck: int
) -> Iterator[tuple[int, ...]]:
    """Every way to give each group of cards so many more."""
    if not any(missing):
        yield tuple(known)
        return
    for more in map(sum, combinations(bits_of(deck), missing[0])):
        for rest in completions(known[1:], missing[1:], deck ^ more):
            yield known[0] | more, *rest


def board_classes(
    lookup: Lookup, board: int, missing: int, deck: int, enough: Sequence[int]
) -> Iterable[list[int]]:
    """One completion of a board for each class, with the size of that class.

    Boards are alike if they have the same ranks, and the same cards in any suit of which they
    have enough for a flush.
    """
    classes = {(0, 1, 0): [board, 1]}  # by the new cards' number and product, and the suited cards
    for shift, fewest in zip(SUIT_SHIFTS, enough, strict=True):
        suit, before, classes = RANK_MASK << shift, classes, {}
        for count in range(missing + 1):
            choices = list(map(sum, combinations(bits_of(deck & suit), count)))
            products = list(map(lookup.product, choices))
            suited = suit * ((board & suit).bit_count() + count >= fewest)
            for (size, key, flush), (example, ways) in before.items():
                if size + count == missing or (size + count < missing and shift < SUIT_SHIFTS[-1]):
                    for more, own in zip(choices, products, strict=True):
                        alike = size + count, key * own, flush | (board | more) & suited
                        classes.setdefault(alike, [example | more, 0])[1] += ways
    return classes.values()


def enumerate_deals(
    ranker: Ranker, request: Request, how: tuple[bool, int], steps: Steps
) -> Totals:
    """Deals are numbered by each range's hand, clashes included; then by the cards that complete
    each other hand; then by the board. `how` says whether all the boards of a deal share one
    number, being counted by class; and the random player, if any, all of whose hands do too.
    """
    (symmetries, start, stop), size, splits = steps, request.hand_size, Splits(float)
    by_class, random = how
    options = [{each: 1.0} if isinstance(each, int) else each.by_hand() for each in request.players]
    held = [next(iter(each)).bit_count() for each in options]
    missing = [0 if who == random else size - cards for who, cards in enumerate(held)]
    missing.append(0 if by_class else request.to_come)
    left = request.deck.bit_count() - size * sum(type(each) is not int for each in request.players)
    each = prod(comb(left - sum(missing[:who]), count) for who, count in enumerate(missing))
    for at, known in islice(enumerate(product(*options)), start // each, -(-stop // each)):
        if sum(known).bit_count() < sum(held):
            continue
        weight = prod(map(getitem, options, known)) * class_size(known, symmetries)
        deals = completions((*known, request.board), missing, request.deck & ~sum(known))
        span = max(0, start - at * each), (stop - at * each) * bool(weight)
        for *hands, board in islice(deals, *span):
            deck = request.deck & ~(sum(hands) | board)
            del hands[len(hands) - request.bystanders :]
            to_come = request.to_come * by_class
            for split, ways in _outcomes(ranker, hands, random, board, to_come, deck):
                splits[split] += weight * ways
    return totals_of(splits, len(options))


def _outcomes(
    ranker: Ranker, hands: list[int], random: int, board: int, to_come: int, deck: int
) -> Iterator[tuple[tuple[int, ...], int]]:
    held = [max((hand >> at & RANK_MASK).bit_count() for hand in hands) for at in SUIT_SHIFTS]
    enough = [RIVER - min(2, cards + 2 * (random != NOBODY)) for cards in held]
    boards = board_classes(ranker.high, board, to_come, deck, enough) if to_come else [[board, 1]]
    for whole, ways in boards:
        if random == NOBODY:
            yield settled(ranker, hands, whole), ways
            continue
        strengths = [ranker.high.rank(hand, whole) if hand else 0 for hand in hands]
        for cards, alike in board_classes(ranker.high, whole, 2, deck & ~whole, [RIVER] * 4):
            strengths[random] = ranker.high.rank(cards ^ whole, whole)
            yield tuple(split_pot(strengths)), ways * alike


def _of_vector(weights: Sequence[float]) -> dict[int, float]:
    return {hand: weight for hand, weight in zip(COMBINATIONS, weights, strict=True) if weight}


def _runouts(
    ranker: Ranker, hands: Iterable[int], shown: int, deck: int, steps: Steps
) -> Iterator[tuple[int, dict[int, int]]]:
    """For each board that stands for its class: its size, and the live hands' strengths."""
    (symmetries, start, stop), rank, different = steps, ranker.high.rank, set(hands)
    for (board,) in islice(completions([shown], [RIVER - shown.bit_count()], deck), start, stop):
        if times := class_size([board], symmetries):
            yield times, {hand: rank(hand, board) for hand in different if not hand & board}


class Opponent:
    """A range on one board. Its sums are whole numbers, so that no light hand is lost in them."""

    def __init__(self, weights: dict[int, float], strengths: dict[int, int]) -> None:
        ratios = {hand: weights[hand].as_integer_ratio() for hand in weights if hand in strengths}
        self._unit = max([below for _, below in ratios.values()], default=1)
        self._weights = {hand: top * self._unit // below for hand, (top, below) in ratios.items()}
        self._strengths, self._levels = strengths, sorted(set(map(strengths.__getitem__, ratios)))
        # Below each level: the weight of all hands, at 0, and of those that hold each card.
        self._sums = [sums := Counter[int]()]
        for _, level in groupby(sorted(ratios, key=strengths.__getitem__), strengths.get):
            self._sums.append(sums := sums.copy())
            for hand in level:
                for key in (0, *bits_of(hand)):
                    sums[key] += self._weights[hand]

    def meets(self, cards: int, strength: int) -> list[float]:
        """The weight of the hands without these cards that are weaker, as strong, and stronger."""
        bits = list(bits_of(cards))
        places = bisect_left(self._levels, strength), bisect_right(self._levels, strength), -1
        levels = map(self._sums.__getitem__, places)
        below, up_to, whole = (sums[0] - sum(map(sums.__getitem__, bits)) for sums in levels)
        parts = [below, up_to - below, whole - up_to]
        for hand in self._weights.keys() & map(sum, combinations(bits, 2)):  # these went twice
            own = self._strengths[hand]
            parts[(own >= strength) + (own > strength)] += self._weights[hand]
        return [part / self._unit for part in parts]


def sweep_ranges(ranker: Ranker, request: Any, steps: Steps) -> Totals:
    """For two or three ranges, whose boards are numbered."""
    *others, last = ranges = [each.by_hand() for each in request.players]
    splits, contenders = Splits(float), len(ranges) - request.bystanders
    for times, strengths in _runouts(ranker, chain(*ranges), request.board, request.deck, steps):
        opponent = Opponent(last, strengths)
        for hands in product(*[own.keys() & strengths.keys() for own in others]):
            if sum(hands).bit_count() == 2 * len(hands):
                own = [strengths[hand] for hand in hands]
                weight = prod(map(getitem, others, hands))
                for lead, met in enumerate(opponent.meets(sum(hands), max(own)), -1):
                    split = split_pot([*own, max(own) + lead][:contenders])
                    splits[tuple(split)] += times * weight * met
    return totals_of(splits, len(ranges))


def sweep_hands(
    ranker: Ranker, vectors: Vectors, steps: Steps, met: Any, won: Any, counts: Any
) -> None:
    """Into zeros: `met` gets the weight that each hand meets; and `won`, 2 a win and 1 a tie.

    Or it counts each board by its share, in as many 32-bit bins as `counts` has for each
    hand. A hand's result is right only when summed with those that the symmetries turn it into.
    """
    own, opposing = _of_vector(vectors.own), _of_vector(vectors.opposing)
    for times, strengths in _runouts(ranker, own | opposing, vectors.board, vectors.deck, steps):
        opponent = Opponent(opposing, strengths)
        for hand in own.keys() & strengths.keys():
            beaten, tied, _ = parts = opponent.meets(hand, strengths[hand])
            at, whole, taken = PLACES[hand], fsum(parts), 2 * beaten + tied
            if counts is None:
                met[at] += times * whole
                won[at] += times * taken
            elif whole:
                # A share on the edge of a bin must not round to just below it.
                bins = len(counts) // SIZE
                counts[at * bins + min(int(bins * taken / (2 * whole) + 1e-9), bins - 1)] += times


def sort_hands(ranker: Ranker, boards: array[int], out: array[int]) -> None:
    """For each board, ORDER_SIZE words that only `weigh_sorted` reads. On an unfinished board, all
    hands tie."""
    deck = mask_of(ranker.deck_ids)
    for start, board in zip(range(0, len(out), ORDER_SIZE), boards, strict=False):
        for at, hand in enumerate(COMBINATIONS, start):
            is_live, is_whole = not hand & (board | ~deck), board.bit_count() == RIVER
            out[at] = ranker.rank(hand, board, False) if is_live and is_whole else is_live


def weigh_sorted(orders: Any, weights: Any, wants_met: bool, divisor: float, out: Any) -> int:
    """For each row of 1,326 doubles, and each hand: the weight that it beats less that which beats
    it, or else that which it meets, summed over the boards and divided. Returns a bad row, or -1.
    """
    given = array("d", memoryview(weights).tobytes())
    found = array("d", [0]) * len(given)
    for start in range(0, len(given), SIZE):
        if not all(0 <= weight <= HEAVIEST for weight in given[start : start + SIZE]):
            return start // SIZE
        for board in range(0, len(orders), ORDER_SIZE):
            strengths: Any = _of_vector(orders[board : board + SIZE])
            opponent = Opponent(_of_vector(given[start : start + SIZE]), strengths)
            for hand, strength in strengths.items():
                parts = opponent.meets(hand, strength)
                found[start + PLACES[hand]] += fsum(parts) if wants_met else parts[0] - parts[2]
    if found:
        memoryview(out).cast("B")[:] = array("d", [each / divisor for each in found]).tobytes()
    return -1


def sum_matchups(request: Any, table: Arrays, met: Any, won: Any) -> Totals:
    """As `sweep_ranges` for two, before the flop. It fills any arrays as `sweep_hands` does."""
    (perfect_hash, wins, ties), boards = table, comb(FIRST_JOKER - 4, RIVER)
    splits, ranges = Splits(float), (each.by_hand().items() for each in request.players)
    for (one, own), (other, weight) in product(*ranges):
        if not one & other:
            key, swapped = matchup_key(one, other), matchup_key(other, one)
            slot = perfect_hash.slot(min(key, swapped))
            counts = [wins[slot], ties[slot], boards - wins[slot] - ties[slot]]
            counts = counts if key <= swapped else counts[::-1]
            for share, count in zip((POT, POT // 2, 0), counts, strict=True):
                splits[share, POT - share] += own * weight * count
            if met:
                met[PLACES[one]] += weight * boards
                won[PLACES[one]] += weight * (2 * counts[0] + counts[1])
    return totals_of(splits, 2)


def weigh_potential(
    ranker: Ranker, hand: int, board: int, deck: int, opposing: Sequence[float]
) -> tuple[Sequence[float], float]:
    """Nine weights: ahead, tied or behind on the river, and within that now. Then the mean square
    of the share."""
    rank, weights, squares = ranker.high.rank, _of_vector(opposing), []

    def standings(shown: int) -> dict[int, int]:
        own = rank(hand, shown)
        others = ((other, rank(other, shown)) for other in weights if not other & shown)
        return {other: (strength >= own) + (strength > own) for other, strength in others}

    now, totals = standings(board), [0.0] * 9
    for (river,) in completions([board], [RIVER - board.bit_count()], deck):
        ends = [0.0] * 3
        for other, end in standings(river).items():
            totals[3 * end + now[other]] += weights[other]
            ends[end] += weights[other]
        if any(ends):
            squares.append(((2 * ends[0] + ends[1]) / (2 * fsum(ends))) ** 2)
    return totals, reduce(add, squares) / len(squares)


def live_hands(
    hands: Sequence[int], weights: Sequence[float], deck: int
) -> tuple[bytes, bytes, float, float]:
    """The hands of the deck that have a weight, in order; their weights; the least and most.

    A hand that is named twice has the later weight.
    """
    named = sorted(dict(zip(hands, weights, strict=True)).items())
    live = {hand: weight for hand, weight in named if weight and not hand & ~deck}
    kept, own = array("Q", live).tobytes(), array("d", live.values())
    return kept, own.tobytes(), min(own, default=inf), max(own, default=0.0)


def live_weights(weights: Any, deck: int, out: array[float]) -> float:
    """Copy 1,326 doubles, with 0 for dead hands. Returns the most left, or -1 if any is bad."""
    given = array("d", memoryview(weights).tobytes())
    if not all(0 <= weight < inf for weight in given):
        return -1.0
    pairs = zip(COMBINATIONS, given, strict=True)
    out[:] = array("d", [0 if hand & ~deck else abs(weight) for hand, weight in pairs])
    return max(out)


def find_shares(met: array[float], won: array[float], boards: int) -> None:
    """Turn the sums of `sweep_hands` into the weight met on each board, and shares or NaN."""
    for at, weight in enumerate(met):
        won[at] = min(max(won[at] / (2 * weight), 0.0), 1.0) if weight > 0 else nan
        met[at] /= boards


def mean_share(shares: Any, weights: Any, met: Any) -> float:
    """Each hand counts by its weight, and by the weight that it meets. NaN if none is dealt."""
    live = [each for each in zip(shares, weights, met, strict=True) if each[2]]
    heaviest, most_met = (max([each[at] for each in live], default=0) for at in (1, 2))
    parts = [weight / (heaviest or nan) * (meets / most_met) for _, weight, meets in live]
    taken = fsum(part * each[0] for part, each in zip(parts, live, strict=True))
    return taken / (fsum(parts) or nan)
