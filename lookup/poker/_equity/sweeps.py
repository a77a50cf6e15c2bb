"""The methods for two or three ranges: board by board, or from the preflop table."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import comb, fsum, prod
from operator import neg
from typing import Any

from lookup._cards import RIVER, bits_of
from lookup._cards.pots import POT
from lookup._cards.suits import IDENTITY, symmetries
from lookup._engine import engine
from lookup._engine.protocol import Request, Totals
from lookup._tables.holdem import read_preflop
from lookup.poker._equity.work import LIKELY_SYMMETRIES, WORTH_A_SEARCH, Shape, Task, each_total
from lookup.poker._ranges.range import Range
from lookup.poker._spec import Spec

SWEEP_COST = {2: (600, 4), 3: (1_500, 110)}  # by players: for each board, and for each hand on it
SET_UP_COST = 8_000
SKIP_COST = 12  # for a board that another stands for
MATCHUP_COST = 6
PREFLOP_GAMES = ("holdem", "any-size")  # they put seven cards in the same order


class Sweep:
    """Sorts the hands on each board, and takes out the pairs that share a card."""

    @staticmethod
    def applies(spec: Spec, shape: Shape) -> bool:
        return spec.is_like_holdem and len(shape.players) in SWEEP_COST

    def __init__(self, spec: Spec, shape: Shape) -> None:
        self._spec = spec
        work = comb(shape.deck, shape.to_come) * _board_cost(shape.range_sizes())
        self.least_work = SET_UP_COST + work // LIKELY_SYMMETRIES[shape.to_come]

    def tasks(self, request: Request) -> list[Task]:
        return [_sweep(self._spec, request, _as_ranges(request))]


class PreflopTable:
    """Sums the table's counts, and takes away a sweep of the boards that hold a dead card."""

    @staticmethod
    def applies(spec: Spec, shape: Shape) -> bool:
        known = sum(shape.hand_size + size for size in shape.players if size <= 0)
        heads_up = spec.is_like_holdem and len(shape.players) == 2 and shape.to_come == RIVER
        mostly_live = comb(len(spec.deck.ids) - known, RIVER) < 2 * comb(shape.deck, RIVER)
        is_covered = spec.name in PREFLOP_GAMES and "house" not in spec.high.file.facts
        return is_covered and heads_up and mostly_live

    def __init__(self, spec: Spec, shape: Shape) -> None:
        self._spec, self._is_known = spec, max(shape.players) <= 0
        self.least_work = prod(shape.range_sizes()) * MATCHUP_COST

    def tasks(self, request: Request) -> list[Task]:
        # A hand against any hand is asked again and again, and has few answers.
        count = _remembered_matchups if 0 in request.players and self._is_known else _matchups
        tasks = [Task(lambda *_: count(request), 1, self.least_work)]
        known = sum([player for player in request.players if isinstance(player, int)])
        for card, deck in dead_cards(self._spec.deck.mask & ~known, request.deck):
            on_board = request._replace(board=card, to_come=RIVER - 1, deck=deck)
            sweep = _sweep(self._spec, on_board, _as_ranges(request))
            tasks.append(sweep._replace(finish=lambda totals: each_total(totals, neg)))
        return tasks


def _matchups(request: Request) -> Totals:
    ranged = Request(_as_ranges(request), *request[1:])
    return _two_ways(engine.sum_matchups(ranged, read_preflop()))


_remembered_matchups = lru_cache(4096)(_matchups)


def dead_cards(unknown: int, live: int) -> Iterator[tuple[int, int]]:
    """Each, with the deck that completes the boards on which it is the first of them."""
    for card in bits_of(unknown & ~live):
        unknown ^= card
        yield card, unknown


def _as_ranges(request: Request) -> tuple[Range, ...]:
    players: Any = request.players
    return tuple([Range.completing(p, request.deck) if type(p) is int else p for p in players])


def _board_cost(range_sizes: list[int]) -> int:
    board_cost, hand_cost = SWEEP_COST[len(range_sizes)]
    return board_cost + hand_cost * sum(range_sizes)


def _sweep(spec: Spec, request: Request, ranges: tuple[Range, ...]) -> Task:
    cost = _board_cost([len(each.hands) for each in ranges])
    boards, found = comb(request.deck.bit_count(), request.to_come), [IDENTITY]
    if boards * cost > WORTH_A_SEARCH:
        found = symmetries((request.board, request.deck), map(Range.by_hand, ranges))
    ranged, orders = Request(ranges, *request[1:]), b"".join(found)
    as_totals = _two_ways if len(ranges) == 2 else _three_ways

    def run(start: int, stop: int) -> Totals:
        return as_totals(engine.sweep_ranges(spec.ranker, ranged, (orders, start, stop)))

    return Task(run, boards, cost // len(found) + SKIP_COST)


def _two_ways(weights: Sequence[float]) -> Totals:
    first, second, ties = weights
    shares = POT * (first + ties / 2), POT * (second + ties / 2)
    return Totals(first + second + ties, shares, (0.0, 0.0), (first, second), (ties, ties))


def _three_ways(weights: Sequence[float]) -> Totals:
    alone, not_lost, all_tie = weights[:3], weights[3:6], weights[6]
    ties = tuple(some - whole for some, whole in zip(not_lost, alone, strict=True))
    parts = [(whole, some - all_tie) for whole, some in zip(alone, ties, strict=True)]
    deals = fsum(whole + halves / 2 for whole, halves in parts) + all_tie
    shares = tuple(POT * (whole + halves / 2) + POT // 3 * all_tie for whole, halves in parts)
    return Totals(deals, shares, squares=(0.0,) * 3, wins=alone, ties=ties)
