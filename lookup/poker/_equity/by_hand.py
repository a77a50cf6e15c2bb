"""Answers for every hand of a range: equities and histograms; and one hand's potential."""

from array import array
from math import comb, fsum, ldexp, ulp
from operator import add
from sys import float_info
from typing import Any

from lookup._cards import FLOP, RIVER, TURN
from lookup._engine import engine
from lookup._engine.protocol import Vectors
from lookup._errors import InputError, digits, integer, plural
from lookup._support.arrays import numpy_of
from lookup.poker._equity.each_hand import added, histogram_task
from lookup.poker._equity.plan import plan_each_hand
from lookup.poker._equity.weights import LARGEST_POWER
from lookup.poker._equity.work import Progress, check_options, run_tasks
from lookup.poker._notation import read_masks
from lookup.poker._ranges.range import ZEROS
from lookup.poker._ranges.reading import read_live_vector
from lookup.poker._spec import Spec
from lookup.poker.results import Equities, Potential

MAX_BINS = 10_000
IN_TWO_HANDS = 4


def read_board(spec: Spec, board: Any, dead: Any) -> tuple[int, int]:
    """For a question about every hand: its mask, and that of the deck."""
    _check_game(spec)
    _, shown, deck = read_masks(spec, (), board, dead)
    to_come, left = RIVER - shown.bit_count(), deck.bit_count()
    if to_come < 0:
        raise InputError(f"expected a board of at most {RIVER} cards, found {shown.bit_count()}")
    if left < IN_TWO_HANDS + to_come:
        raise InputError(
            f"this deal needs {IN_TWO_HANDS + to_come} more cards, but {left} are left"
        )
    return shown, deck


def equities(
    spec: Spec, hands: Any, opponent: Any, board: Any, dead: Any, threads: Any, progress: Progress
) -> Equities:
    shown, deck = read_board(spec, board, dead)
    check_options(threads, progress)
    own, heaviest = read_live_vector(spec, hands, deck, "hands", may_be_empty=True)
    opposing, power = _opposing(spec, opponent, deck, may_be_empty=True)
    if heaviest and power is not None:
        vectors = tuple.__new__(Vectors, (own, opposing, shown, deck))
        met, won = run_tasks(plan_each_hand(spec, vectors), added, threads, progress)
    else:
        met, won = ZEROS[:], ZEROS[:]
    engine.find_shares(met, won, comb(deck.bit_count() - IN_TWO_HANDS, RIVER - shown.bit_count()))
    if power and max(met) < ldexp(1, float_info.max_exp - 1 - power):
        met = array("d", [ldexp(weight, power) for weight in met])
    if numpy := numpy_of(hands) or numpy_of(opponent):
        won, met, own = map(numpy.frombuffer, (won, met, own))
    return Equities(won, met, own)


def histograms(
    spec: Spec, board: Any, bins: Any, opponent: Any, threads: Any, progress: Progress
) -> Any:
    _check_game(spec)
    check_options(threads, progress)
    bins = integer(bins, "a number of bins")
    if not 1 <= bins <= MAX_BINS:
        raise InputError(f"expected 1 to {MAX_BINS:,} bins, not {digits(bins)}")
    _, shown, deck = read_masks(spec, (), board, ())
    opposing, _ = _opposing(spec, opponent, deck, may_be_empty=True)
    _check_flop_or_turn(shown)
    vectors = Vectors(read_live_vector(spec, "random", deck, "hands")[0], opposing, shown, deck)
    return run_tasks([histogram_task(spec, vectors, bins)], add, threads, progress)


def potential(spec: Spec, cards: Any, board: Any, opponent: Any) -> Potential:
    _check_game(spec)
    (hand,), shown, deck = read_masks(spec, [cards], board)
    if hand.bit_count() != 2:
        raise InputError(f"expected 2 cards in hand, found {hand.bit_count()}")
    _check_flop_or_turn(shown)
    opposing, _ = _opposing(spec, opponent, deck)
    (ahead, tied, behind), mean_square = engine.weigh_potential(
        spec.ranker, hand, shown, deck, opposing
    )
    a, t, b = fsum(ahead), fsum(tied), fsum(behind)
    wins, ties = (ahead[end] + tied[end] + behind[end] for end in (0, 1))
    return Potential(
        now=_ratio(2 * a + t, 2 * (a + t + b)),
        positive=_ratio(2 * behind[0] + behind[1] + tied[0], 2 * b + t),
        negative=_ratio(2 * ahead[2] + tied[2] + ahead[1], 2 * a + t),
        share=_ratio(2 * wins + ties, 2 * (a + t + b)),
        mean_square=min(mean_square, 1.0),
    )


def _check_game(spec: Spec) -> None:
    if spec.range_size != 2 or spec.full_board != RIVER or spec.low:
        raise InputError(
            f"this needs two cards in hand and a board of five, which {spec.title} lacks"
        )


def _check_flop_or_turn(board: int) -> None:
    if board.bit_count() not in (FLOP, TURN):
        raise InputError(f"expected a flop or a turn, found {plural(board.bit_count(), 'card')}")


def _opposing(
    spec: Spec, opponent: Any, deck: int, may_be_empty: bool = False
) -> tuple["array[float]", int | None]:
    """Its weights, light enough to be summed; and the power of two that they then lack, or None
    if all are 0."""
    weights, heaviest = read_live_vector(spec, opponent, deck, "opponent", may_be_empty)
    if heaviest <= 2.0**LARGEST_POWER:
        return weights, 0 if heaviest else None
    power = float_info.max_exp - LARGEST_POWER
    return array("d", [each and max(ldexp(each, -power), ulp(0)) for each in weights]), power


def _ratio(part: float, whole: float) -> float:
    return min(max(part / whole, 0.0), 1.0) if whole > 0 else 0.0
