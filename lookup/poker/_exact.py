"""Exact equity: from the preflop table, by sweeping two ranges, or by dealing every deal."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import combinations, permutations
from math import comb

from lookup._engine import engine
from lookup._engine.constants import ONE_PROBE, POT
from lookup._tables.keys import PerfectHash, bits_of, mask_of, renamed
from lookup._tables.places import open_shipped
from lookup.poker._game import game
from lookup.poker._jobs import run_jobs, thread_count
from lookup.poker._seating import Seat, Spot, seat_of
from lookup.poker._work import Seats, enumeration_work, split

Totals = list[float]  # as Ranker.enumerate_deals gives them
Parts = Iterator[tuple[Totals, float]]  # with the share of the work that each was

PREFLOP_GAME = "holdem"
PREFLOP_BOARDS = comb(48, 5)
SWEEP_COST = 40  # for each board, besides one for each hand


def is_heads_up_holdem(spot: Spot) -> bool:
    """Two players, and a game whose ranges can be swept."""
    variant = spot.variant
    simple = variant.choice == ONE_PROBE and not variant.wild and not variant.low
    return len(spot.seats) == 3 and simple and variant.deals[0] == (2, 5)


def exact_parts(spot: Spot, threads: int) -> Parts:
    variant, board = spot.variant, spot.seats[-1]
    work = partial(enumeration_work, variant)
    if is_heads_up_holdem(spot):
        first, second = map(_spelt_out, spot.seats[:2])
        if variant.name == PREFLOP_GAME and board.missing == 5 and not spot.dead:
            table = _preflop_table(variant.high.fingerprint)
            counts = engine.sum_matchups(seat_of(first), seat_of(second), *table, PREFLOP_BOARDS)
            return iter([(_heads_up_totals(*counts), 1.0)])
        # Both seats list every hand of either range, so that each is ranked once a board.
        union = dict.fromkeys(sorted(first | second), 0.0)
        seats = seat_of(union | first), seat_of(union | second), board
        renamings = _symmetries(board, first, second)
        if _sweep_work(seats) // len(renamings) < work(spot.seats):
            sweep = variant.ranker.sweep_ranges
            jobs = split(seats, _sweep_work, first=2)
            return _run(
                lambda job: _heads_up_totals(*sweep(job, b"".join(renamings))), jobs, threads
            )
    return _run(variant.ranker.enumerate_deals, split(spot.seats, work), threads)


def count_matchups(matchups: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """For the generator of the preflop table: the first hand's wins, and the ties."""
    variant = game(PREFLOP_GAME)._load()
    board = seat_of({0: 1}, 5, mask_of(variant.deck.ids))
    jobs = ((seat_of({first: 1}), seat_of({second: 1}), board) for first, second in matchups)
    for *_, wins, _, ties, _ in run_jobs(variant.ranker.enumerate_deals, jobs, thread_count(None)):
        yield int(wins), int(ties)


def _run(
    count: Callable[[Seats], Totals], jobs: Iterator[tuple[Seats, float]], threads: int
) -> Parts:
    return run_jobs(lambda job: (count(job[0]), job[1]), jobs, threads)


def _spelt_out(seat: Seat) -> dict[int, float]:
    """An unfinished hand as the range of its completions."""
    if not seat.missing:
        return dict(zip(seat.hands, seat.weights, strict=True))
    completions = combinations(bits_of(seat.pool), seat.missing)
    return {seat.hands[0] | sum(cards): 1.0 for cards in completions}


def _sweep_work(seats: Seats) -> int:
    board = seats[-1]
    return comb(board.pool.bit_count(), board.missing) * (len(seats[0].hands) + SWEEP_COST)


def _symmetries(board: Seat, *ranges: dict[int, float]) -> list[bytes]:
    """The renamings of suits that change nothing; the first is no renaming at all."""
    same, *others = map(bytes, permutations(range(4)))
    if board.missing < 2:
        return [same]  # too few boards to repay the search
    return [same] + [
        suits
        for suits in others
        if all(renamed(cards, suits) == cards for cards in (board.hands[0], board.pool))
        and all(
            weights.get(renamed(hand, suits)) == weight
            for weights in ranges
            for hand, weight in weights.items()
        )
    ]


def _heads_up_totals(deals: float, wins: float, ties: float) -> Totals:
    won = [wins, deals - wins - ties]
    return [deals, *(POT * (count + ties / 2) for count in won), 0.0, 0.0, *won, ties, ties]


@cache
def _preflop_table(fingerprint: bytes) -> tuple[PerfectHash, memoryview, memoryview]:
    table = open_shipped("preflop")
    table.require(table.fingerprint == fingerprint, "it was built from other rules")
    found = table.perfect_hash()
    return found, table.section("wins", 4, found.size), table.section("ties", 4, found.size)
