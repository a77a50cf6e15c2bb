"""How much work a spot is, and how to cut it into short jobs. Counts decide, never a clock."""

from collections.abc import Callable, Iterator
from math import comb

from lookup._engine.constants import ONE_PROBE, TWO_AND_THREE
from lookup._tables.keys import bits_of
from lookup.poker._seating import Seat, seat_of
from lookup.poker._variant import Variant

Seats = tuple[Seat, ...]

# A unit of work is about one hand ranked by one probe.
JOB = 2_000_000
BOARD_CLASSES = {3: 3_000, 4: 16_000, 5: 60_000}  # at most, by the number of cards to come
CHOICE_COST = 20
CLASSED_OMAHA_COST = 3


def showdown_cost(variant: Variant, players: int) -> int:
    return players * (1 if variant.choice == ONE_PROBE else CHOICE_COST) * (2 if variant.low else 1)


def enumeration_work(variant: Variant, seats: Seats) -> int:
    *players, board = seats
    deals, fixed, drawn = 1, fixed_cards(seats), 0
    for seat in players:
        deals *= len(seat.hands)
        drawn += seat.hands[0].bit_count() if len(seat.hands) > 1 else 0
    for seat in players:
        deals *= comb(max(0, (seat.pool & ~fixed).bit_count() - drawn), seat.missing)
        drawn += seat.missing
    boards = comb(max(0, (board.pool & ~fixed).bit_count() - drawn), board.missing)
    cost = showdown_cost(variant, len(players))
    classed = variant.choice in (ONE_PROBE, TWO_AND_THREE) and not variant.wild
    if classed and board.missing in BOARD_CLASSES:
        boards = min(boards, BOARD_CLASSES[board.missing])
        cost = cost if variant.choice == ONE_PROBE else cost // CHOICE_COST * CLASSED_OMAHA_COST
    return deals * boards * cost


def fixed_cards(seats: Seats) -> int:
    fixed = 0
    for seat in seats:
        fixed |= seat.hands[0] if len(seat.hands) == 1 else 0
    return fixed


def split(
    seats: Seats, work: Callable[[Seats], int], first: int = 0, share: float = 1.0
) -> Iterator[tuple[Seats, float]]:
    """Jobs that between them hold each deal once, and their shares of the whole.

    Only the seats from `first` on are divided.
    """
    if work(seats) <= JOB:
        yield seats, share
        return
    divisible = range(first, len(seats))
    if ranged := [index for index in divisible if len(seats[index].hands) > 1]:
        index, parts = ranged[0], _halves(seats[ranged[0]])
    else:
        index = next(index for index in divisible if seats[index].missing)
        parts = _by_lowest_card(seats[index], fixed_cards(seats[first:]))
    total = sum(size for _, size in parts)
    for part, size in parts:
        narrower = (*seats[:index], part, *seats[index + 1 :])
        yield from split(narrower, work, first, share * size / total)


def _halves(seat: Seat) -> list[tuple[Seat, int]]:
    middle = len(seat.hands) // 2
    return [
        (seat._replace(hands=seat.hands[half], weights=seat.weights[half]), len(seat.hands[half]))
        for half in (slice(middle), slice(middle, None))
    ]


def _by_lowest_card(seat: Seat, taken: int) -> list[tuple[Seat, int]]:
    parts = []
    pool = seat.pool & ~taken
    for card in bits_of(pool):
        pool ^= card
        if ways := comb(pool.bit_count(), seat.missing - 1):
            known = {seat.hands[0] | card: seat.weights[0]}
            parts.append((seat_of(known, seat.missing - 1, pool), ways))
    return parts
