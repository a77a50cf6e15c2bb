"""Answers for every hand of a range: equities and histograms; and one hand's potential."""

from array import array
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import repeat
from math import comb, fsum, ldexp, ulp
from operator import add, itemgetter, sub, truediv
from typing import Any

from lookup._cards import RIVER, mask_of
from lookup._cards.ranges import COMBINATIONS, Range
from lookup._cards.suits import IDENTITY, permuted, symmetries
from lookup._engine import NATIVE, engine
from lookup._engine.protocol import Request, Vectors
from lookup._errors import InputError, digits, integer, plural, within
from lookup._support.arrays import import_numpy, numpy_of
from lookup._support.jobs import run_jobs, thread_count
from lookup._support.lazy import unfinished
from lookup.poker._equity import plan as planning
from lookup.poker._equity.exact import each_job, hand_totals
from lookup.poker._equity.plan import Method, Plan
from lookup.poker._equity.request import (
    all_dead,
    check_two_cards,
    read_player,
    refuse_labelled_weights,
)
from lookup.poker._notation import parse_cards
from lookup.poker._ranges.vectors import (
    PLACES,
    SIZE,
    ZEROS,
    is_vector,
    live_vector,
    range_of,
    vector_of,
)
from lookup.poker._spec import Spec
from lookup.poker.results import Equities, Potential

Vector = Any  # an array("d") of 1,326

MAX_BINS = 10_000
MAX_WEIGHT = 2.0**900  # sums of heavier ones could overflow
ONES = array("d", [1]) * SIZE
ANYONE = ("random",), {"random": 0}


def equities(
    spec: Spec, hands: Any, opponent: Any, board: Any, dead: Any, threads: Any
) -> Equities:
    _check_game(spec)
    if threads is not None and not (type(threads) is int and threads > 0):
        thread_count(threads, NATIVE)
    shown, deck = read_table(spec, board, dead)
    to_come, left = RIVER - shown.bit_count(), deck.bit_count() - 4
    if to_come < 0:
        raise InputError(f"expected a board of at most {RIVER} cards, found {shown.bit_count()}")
    if left < to_come:
        raise InputError(f"this deal needs {4 + to_come} more cards, but {left + 4} are left")
    own, _ = live_weights(spec, hands, deck, "hands")
    opposing, power = _summable(*live_weights(spec, opponent, deck, "opponent"))
    vectors = tuple.__new__(Vectors, (own, opposing, shown, deck))
    if to_come < planning.FEW_TO_COME:
        met, won = ZEROS[:], ZEROS[:]
        spec.ranker.sweep_hands(vectors, IDENTITY, 0, left + 4, 0, met, won)
    else:
        met, won = _sum_in_jobs(spec, vectors, to_come, thread_count(threads, NATIVE))
    engine.find_shares(met, won, comb(left, to_come))
    if power and max(met) < ldexp(1, 1023 - power):
        met = array("d", [ldexp(weight, power) for weight in met])
    fields: dict[str, Any] = {"shares": won, "met": met, "weights": own}
    if numpy := numpy_of(hands) or numpy_of(opponent):
        fields = {name: numpy.frombuffer(vector) for name, vector in fields.items()}
    return unfinished(Equities, fields)


def histograms(spec: Spec, board: Any, bins: Any, opponent: Any, threads: Any) -> Any:
    _check_game(spec)
    numpy, bins = import_numpy("histograms"), integer(bins, "a number of bins")
    if not 1 <= bins <= MAX_BINS:
        raise InputError(f"expected 1 to {MAX_BINS:,} bins, not {digits(bins)}")
    shown, deck = read_table(spec, board, ())
    opposing, _ = _summable(*live_weights(spec, opponent, deck, "opponent"))
    vectors = Vectors(live_vector(ONES, deck)[0], opposing, shown, deck)
    plan = _sweep_plan(spec, vectors, _to_come(shown))

    def count(job: tuple[int, int]) -> Any:
        counts = numpy.zeros(SIZE * bins, numpy.int32)
        spec.ranker.sweep_hands(vectors, plan.symmetries, *job, bins, None, memoryview(counts))
        return counts

    total, *others = run_jobs(count, plan.jobs(), thread_count(threads, NATIVE))
    counts = sum(others, total).reshape(SIZE, bins)
    alike = [counts[list(move(range(SIZE)))] for move in _moves(plan.symmetries)[1:]]
    return sum(alike, counts) // (len(alike) + 1) if alike else counts  # as in `_spread`


def potential(spec: Spec, cards: Any, board: Any, opponent: Any) -> Potential:
    _check_game(spec)
    hand, shown = map(mask_of, parse_cards(spec.deck, cards, board))
    if hand.bit_count() != 2:
        raise InputError(f"expected 2 cards in hand, found {hand.bit_count()}")
    _to_come(shown)
    deck = spec.deck.mask & ~(hand | shown)
    opposing, _ = _summable(*live_weights(spec, opponent, deck, "opponent"))
    (ahead, tied, behind), mean_square = spec.ranker.weigh_potential(hand, shown, deck, opposing)
    a, t, b = fsum(ahead), fsum(tied), fsum(behind)
    wins, ties = (ahead[end] + tied[end] + behind[end] for end in (0, 1))
    return Potential(
        now=_ratio(2 * a + t, 2 * (a + t + b)),
        positive=_ratio(2 * behind[0] + behind[1] + tied[0], 2 * b + t),
        negative=_ratio(2 * ahead[2] + tied[2] + ahead[1], 2 * a + t),
        share=_ratio(2 * wins + ties, 2 * (a + t + b)),
        mean_square=min(mean_square, 1.0),
    )


def range_weights(spec: Spec, written: Any) -> Any:
    check_two_cards(spec)
    vector, _ = live_weights(spec, written, spec.deck.mask, "range")
    numpy = numpy_of(written)
    return numpy.frombuffer(vector) if numpy else vector


def on_a_board(spec: Spec, written: Any, board: Any, dead: Any) -> tuple[Range, int]:
    shown, deck = read_table(spec, board, dead)
    return range_of(live_weights(spec, written, deck, "range")[0]), shown


def read_table(spec: Spec, board: Any, dead: Any) -> tuple[int, int]:
    """The board, and the cards that are left."""
    if found := spec.ranker.read_players(ANYONE[0], board, dead, ANYONE[1], 2):
        return found[1:]
    shown, gone = map(mask_of, parse_cards(spec.deck, board, dead))
    return shown, spec.deck.mask & ~(shown | gone)


def live_weights(spec: Spec, player: Any, deck: int, who: str) -> tuple[Vector, float]:
    try:
        whole = _whole_vector(spec, player)
        live, heaviest = live_vector(whole, deck)
        if not heaviest:
            range_of(live_vector(whole, spec.deck.mask)[0])  # says so, if it never had a hand
    except InputError as error:
        raise within(error, who) from None
    if not heaviest:
        raise all_dead(who)
    return live, heaviest


def _whole_vector(spec: Spec, player: Any) -> Any:
    if type(player) is str and player in spec.known_ranges:
        return _known_vector(spec, player)
    if is_vector(player):
        refuse_labelled_weights(player)
        return player
    return _read_vector(spec, player)


def _read_vector(spec: Spec, player: Any) -> Vector:
    holding = read_player(spec, player)
    if isinstance(holding, Range):
        return vector_of(holding)
    known = mask_of(*parse_cards(spec.deck, holding))
    if known.bit_count() > 2:
        raise InputError(f"expected a range, or at most 2 cards, found {known.bit_count()}")
    return array("d", [not known & ~hand for hand in COMBINATIONS])


_known_vector = lru_cache(256)(_read_vector)


def _check_game(spec: Spec) -> None:
    if spec.range_size != 2 or spec.full_board != RIVER or spec.low:
        game = "a game with jokers" if spec.deck.jokers else spec.name
        raise InputError(f"this needs two cards in hand and a board of five, which {game} lacks")


def _to_come(board: int) -> int:
    if board.bit_count() not in (3, 4):
        raise InputError(f"expected a flop or a turn, found {plural(board.bit_count(), 'card')}")
    return RIVER - board.bit_count()


def _summable(weights: Vector, heaviest: float) -> tuple[Vector, int]:
    """The weights, and the power of two that they lack."""
    if heaviest <= MAX_WEIGHT:
        return weights, 0
    return array("d", [each and max(ldexp(each, -124), ulp(0)) for each in weights]), 124


def _ratio(part: float, whole: float) -> float:
    return min(max(part / whole, 0.0), 1.0) if whole > 0 else 0.0


def _sweep_plan(spec: Spec, vectors: Vectors, to_come: int) -> Plan:
    own, opposing, board, deck = vectors
    orders = [IDENTITY]
    if to_come > 1:  # a turn has too few runouts to repay the search
        orders += [
            suits
            for suits in symmetries((board, deck), ())[1:]
            if all(_moved(suits)(each) == tuple(each) for each in (own, opposing))
        ]
    cost = planning.vector_cost(spec) // len(orders)
    return Plan(Method.SWEEP, comb(deck.bit_count(), to_come), cost, symmetries=b"".join(orders))


def _sum_in_jobs(spec: Spec, vectors: Vectors, to_come: int, threads: int) -> tuple[Vector, Vector]:
    own, opposing, board, deck = vectors
    plans: tuple[Plan, ...]
    if to_come == planning.FEW_TO_COME:
        plans = (_sweep_plan(spec, vectors, to_come),)
    else:
        ranges = range_of(array("d", map(bool, own))), range_of(array("d", opposing))
        plans = planning.vector_plans(spec, Request(ranges, 2, board, to_come, deck))

    def run(job: tuple[Plan, int, int, float]) -> tuple[Vector, Vector]:
        plan, start, stop, _ = job
        met, won = ZEROS[:], ZEROS[:]
        request = plan.request
        if request and plan.method is Method.TABLE:
            totals = hand_totals(spec, plan, start, stop)
            for hand, own_met, beaten, tied in zip(ranges[0].hands, *totals, strict=True):
                met[PLACES[hand]], won[PLACES[hand]] = own_met, 2 * beaten + tied
        else:
            asked = vectors._replace(board=request.board, deck=request.deck) if request else vectors
            spec.ranker.sweep_hands(asked, plan.symmetries, start, stop, 0, met, won)
        return met, won

    sums: list[Vector] = []
    for plan in plans:
        parts = _added(run_jobs(run, each_job((plan,)), threads))
        parts = [_spread(part, plan.symmetries) for part in parts]
        step = add if plan.sign > 0 else sub
        sums = (
            [array("d", map(step, *pair)) for pair in zip(sums, parts, strict=True)]
            if sums
            else parts
        )
    return sums[0], sums[1]


def _added(parts: Iterator[tuple[Vector, Vector]]) -> list[Vector]:
    sums = list(next(parts))
    for part in parts:
        sums = [array("d", map(add, *pair)) for pair in zip(sums, part, strict=True)]
    return sums


def _spread(sums: Vector, orders: bytes) -> Vector:
    """One board stood for its class, so each hand takes the mean of the hands alike to it."""
    if orders == IDENTITY:
        return sums
    alike = [move(sums) for move in _moves(orders)]
    return array("d", map(truediv, map(fsum, zip(*alike, strict=True)), repeat(len(alike))))


def _moves(orders: bytes) -> "list[itemgetter[Any]]":
    return [_moved(orders[at : at + 4]) for at in range(0, len(orders), 4)]


@cache
def _moved(suits: bytes) -> "itemgetter[Any]":
    """It gives a vector's items as they lie once the suits are permuted."""
    return itemgetter(*(PLACES[permuted(hand, suits)] for hand in COMBINATIONS))
