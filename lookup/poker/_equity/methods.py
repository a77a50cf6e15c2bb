"""The methods of equity, and the choice between them: of the exact ones, that with least work.

Work is counted, never timed. A unit is about a nanosecond of the native engine.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import repeat
from math import comb, inf, isqrt, prod, sqrt
from operator import itemgetter, mul
from typing import Any, NamedTuple, TypeVar

from lookup._cards import ONE_PROBE, RIVER, TWO_AND_THREE, bits_of
from lookup._engine import engine
from lookup._engine.protocol import BOARD_CLASSES, NO_LIMIT, NOBODY, Request, Totals
from lookup._errors import InputError
from lookup._jobs import Progress, job_seed, run_jobs, thread_count
from lookup._pots import POT
from lookup._suits import IDENTITY, symmetries
from lookup._tables.holdem import read_preflop
from lookup.poker._ranges import Range
from lookup.poker._spec import Spec

Sum = TypeVar("Sum")

JOB = 8_000_000
MAX_WORK = 250_000_000  # beyond the questions that are always exact, the most that beats a sample
ALWAYS_EXACT = 1_500_000_000  # of showdowns, if every deal were dealt
WORTH_A_SEARCH, MOST_SYMMETRIES = 2_000_000, 24  # of suits
HAND_COST, CHOICE_COST = 5, 60  # the second is for a hand that one probe cannot rank
CLASSED_OMAHA_COST = 25
SWEEP_COST = {2: (600, 4), 3: (1_500, 110)}  # by players: for each board, and for each hand on it
SET_UP_COST, SET_UP_CLASSES = 8_000, 10  # of a sweep; and of the classes of one choice of hands
SKIP_COST = 12  # for a board that another stands for
MATCHUP_COST = 6
AGAINST_RANDOM_COST = (500, 8_000, 120_000, 1_500_000, 8_000_000, 30_000_000)  # by cards to come
RANDOM = -2  # among the sizes of players
PREFLOP_GAMES = ("holdem", "any-size")  # they put seven cards in the same order


class Sizes(NamedTuple):
    """All that the work of a question depends on, but for symmetry."""

    players: tuple[int, ...]  # the size of a range; or the number of unknown cards, negated
    hand_size: int
    to_come: int
    deck: int

    def ways(self) -> list[int]:
        """To deal each player, and then the board."""
        ways, left = [], self.deck - self.hand_size * sum(size > 0 for size in self.players)
        for size in (*self.players, -self.to_come):
            ways.append(size if size > 0 else comb(left, -size))
            left += min(size, 0)
        return ways

    def range_sizes(self) -> list[int]:
        """With each unfinished hand as the range of its completions."""
        return [size if size > 0 else comb(self.deck, -size) for size in self.players]

    def board_cost(self) -> int:
        """In a sweep."""
        board_cost, hand_cost = SWEEP_COST[len(self.players)]
        return board_cost + hand_cost * sum(self.range_sizes())


class Task(NamedTuple):
    run: Callable[[int, int], Any]  # the sum over the steps from a start up to a stop
    steps: int  # the deals, boards or clusters that the engine numbers
    cost: int  # of each
    finish: Callable[[Any], Any] | None = None  # applied to the sum over all


class Method(NamedTuple):
    """One way to answer all the questions of some sizes."""

    work: int  # with no help from symmetry
    tasks: Callable[[Request, bytes], list[Task]]  # given the symmetries; their sums add up
    how: tuple[bool, int] | None = None  # the `by_class` and `random` of `enumerate_deals`


def showdown_cost(spec: Spec, players: int) -> int:
    return players * (HAND_COST if spec.choice == ONE_PROBE else CHOICE_COST) * (1 + bool(spec.low))


def every_deal(spec: Spec, sizes: Sizes) -> Method:
    cost = showdown_cost(spec, len(sizes.players)) + HAND_COST
    return _enumeration(spec, sizes, prod(sizes.ways()), cost, (False, NOBODY))


def by_board_classes(spec: Spec, sizes: Sizes) -> Method | None:
    """Counts boards by their ranks alone, and corrects those that allow a flush."""
    if not (spec.has_board_classes and sizes.to_come):
        return None
    (*ways, boards), players = sizes.ways(), len(sizes.players)
    in_omaha = players * (1 + bool(spec.low)) * CLASSED_OMAHA_COST
    each = in_omaha if spec.choice == TWO_AND_THREE else showdown_cost(spec, players)
    classes = min(2 * boards, BOARD_CLASSES[sizes.to_come]) + SET_UP_CLASSES
    return _enumeration(spec, sizes, prod(ways), classes * each, (True, NOBODY))


def against_random(spec: Spec, sizes: Sizes) -> Method | None:
    """Counts one random player's hands by class too."""
    if not (spec.is_like_holdem and RANDOM in sizes.players):
        return None
    random = sizes.players.index(RANDOM)
    others = sizes._replace(players=sizes.players[:random] + sizes.players[random + 1 :])
    cost = AGAINST_RANDOM_COST[sizes.to_come]
    return _enumeration(spec, sizes, prod(others.ways()[:-1]), cost, (True, random))


def _enumeration(spec: Spec, sizes: Sizes, steps: int, cost: int, how: tuple[bool, int]) -> Method:
    """Of the choices of hands from ranges that differ only by suits, it deals one."""
    has_choices = max(sizes.players) > 1

    def tasks(request: Request, found: bytes) -> list[Task]:
        def run(start: int, stop: int) -> Totals:
            return engine.enumerate_deals(spec.ranker, request, *how, (found, start, stop))

        each = cost * len(IDENTITY) // len(found) if has_choices else cost
        return [tuple.__new__(Task, (run, steps, each or 1, None))]

    return Method(steps * cost, tasks, how)


def _symmetries_of(request: Request) -> bytes:
    known = [each for each in request.players if isinstance(each, int)]
    ranges = [each.by_hand() for each in request.players if isinstance(each, Range)]
    return b"".join(symmetries([request.board, request.deck, *known], ranges))


def by_sweep(spec: Spec, sizes: Sizes) -> Method | None:
    """Sorts the hands on each board, and takes out the pairs that share a card."""
    if not (spec.is_like_holdem and len(sizes.players) in SWEEP_COST):
        return None
    work = SET_UP_COST + comb(sizes.deck, sizes.to_come) * sizes.board_cost()
    return Method(work, lambda request, found: [_sweep(spec, sizes, _of_ranges(request), found)])


def by_preflop_table(spec: Spec, sizes: Sizes) -> Method | None:
    """Sums the table's counts, and takes away a sweep of the boards that hold a dead card."""
    known = sum(sizes.hand_size + size for size in sizes.players if size <= 0)
    unknown, is_own = len(spec.deck.ids) - known, "house" in spec.high.file.facts
    heads_up = spec.is_like_holdem and len(sizes.players) == 2 and sizes.to_come == RIVER
    dead_boards = comb(unknown, RIVER) - (live := comb(sizes.deck, RIVER))
    if is_own or spec.name not in PREFLOP_GAMES or not heads_up or dead_boards >= live:
        return None
    work = prod(sizes.range_sizes()) * MATCHUP_COST

    def tasks(request: Request, _: bytes) -> list[Task]:
        ranges = _of_ranges(request)
        found = [Task(lambda *_: engine.sum_matchups(ranges, read_preflop(), None, None), 1, work)]
        known = sum([player for player in request.players if isinstance(player, int)])
        for card, deck in dead_cards(spec.deck.mask & ~known, request.deck):
            rest = ranges._replace(board=card, to_come=RIVER - 1, deck=deck)
            sweep = _sweep(spec, sizes, rest, _symmetries_of(rest))
            found.append(sweep._replace(finish=lambda own: each_total(own, mul, -1)))
        return found

    return Method(work + dead_boards * sizes.board_cost(), tasks)


def dead_cards(unknown: int, live: int) -> Iterator[tuple[int, int]]:
    """Each, with the deck that completes the boards on which it is the first of them."""
    for card in bits_of(unknown & ~live):
        unknown ^= card
        yield card, unknown


def _of_ranges(request: Request) -> Request:
    players, deck = request.players, request.deck
    ranges = [Range.completing(each, deck) if isinstance(each, int) else each for each in players]
    return Request(tuple(ranges), *request[1:])


def _sweep(spec: Spec, sizes: Sizes, request: Request, found: bytes) -> Task:
    return Task(
        lambda start, stop: engine.sweep_ranges(spec.ranker, request, (found, start, stop)),
        comb(request.deck.bit_count(), request.to_come),
        sizes.board_cost() * len(IDENTITY) // len(found) + SKIP_COST,
    )


METHODS = every_deal, by_board_classes, against_random, by_sweep, by_preflop_table


def sizes_of(request: Request) -> Sizes:
    players, size, _, to_come, deck, _ = request
    each = [own.bit_count() - size if isinstance(own, int) else len(own.hands) for own in players]
    return tuple.__new__(Sizes, (tuple(each), size, to_come, deck.bit_count()))


@lru_cache(1024)
def methods_for(spec: Spec, sizes: Sizes, kinds: tuple[Any, ...]) -> tuple[list[Method], float]:
    """Those that apply, the cheapest first; and the most work that beats a sample, which
    keeps the promise of docs/odds.md."""
    players, methods = len(sizes.players), filter(None, [kind(spec, sizes) for kind in kinds])
    is_swept = spec.is_like_holdem and (players == 2 or (players == 3 and sizes.to_come <= 2))
    is_small = prod(sizes.ways()) * showdown_cost(spec, players) <= ALWAYS_EXACT
    return sorted(methods, key=itemgetter(0)), inf if is_swept or is_small else MAX_WORK


def plan_equity(spec: Spec, request: Request, exact: bool | None) -> list[Task]:
    """Tasks that add up to the exact totals; none, if the question is to be sampled."""
    methods, most = methods_for(spec, sizes_of(request), METHODS)
    most = most if exact is None else inf if exact else -1
    if (least := methods[0].work) > most * MOST_SYMMETRIES:
        return []
    if least <= WORTH_A_SEARCH:
        return methods[0].tasks(request, IDENTITY)
    found, near = _symmetries_of(request), least * MOST_SYMMETRIES
    best = min([own.tasks(request, found) for own in methods if own.work <= near], key=work_of)
    return best if work_of(best) <= most else []


def work_of(tasks: Sequence[Task]) -> int:
    return sum([steps * cost for _, steps, cost, _ in tasks])


def run_tasks(
    tasks: Sequence[Task], add: Callable[[Sum, Sum], Sum], threads: int | None, progress: Progress
) -> Sum:
    run, steps, cost, finish = tasks[0]
    if len(tasks) == 1 and steps * cost <= JOB and not progress:
        found: Sum = finish(run(0, steps)) if finish else run(0, steps)
        return found

    def jobs() -> Iterator[tuple[Task, int, int]]:
        for task in tasks:
            size = max(1, JOB // task.cost)
            yield from ((task, at, min(at + size, task.steps)) for at in range(0, task.steps, size))

    sums: list[Sum] = []  # of the tasks that are finished, and then of the one at hand
    whole, done = work_of(tasks), 0
    results = run_jobs(lambda job: (job, job[0].run(*job[1:])), jobs(), thread_count(threads))
    for (task, start, stop), part in results:
        sums.append(add(sums.pop(), part) if start else part)
        if stop == task.steps:
            own = task.finish(sums.pop()) if task.finish else sums.pop()
            sums.append(add(sums.pop(), own) if sums else own)
        done += (stop - start) * task.cost
        if progress:
            progress(done / whole)
    return sums[0]


def added(one: Totals, other: Totals) -> Totals:
    runs = (tuple(map(operator.add, *pair)) for pair in zip(one[1:], other[1:], strict=True))
    return Totals(one[0] + other[0], *runs)


def each_total(totals: Totals, change: Callable[[float, Any], float], by: float) -> Totals:
    runs = (tuple(map(change, run, repeat(by))) for run in totals[1:])
    return Totals(change(totals[0], by), *runs)


DEFAULT_SAMPLES = 1_000_000
MAX_DEFAULT_WORK = 500_000_000  # the default number of samples shrinks to fit
# A trial run finds how many attempts clash.
TRIAL_SAMPLES = 100
TRIAL_ATTEMPTS = 1_500_000
MIN_TRIAL_SAMPLES = 5
ATTEMPT_COST = 10
CARD_COST = 2
MIN_CLUSTERS = 1000  # for their spread to be known well
MAX_CLUSTER = 100
BOARD_VARIANCE = 9  # the board is taken to explain this many times as much as the hands alone


class Sample:
    """Each job has a seed and a size of its own, whichever thread runs it.

    Where finding the ranges' hands costs more than a board does, as when they clash often, the
    hands stay for a cluster of several boards. The error comes from the spread of those clusters.
    """

    def __init__(self, spec: Spec, request: Request, samples: int | None, seed: int | None) -> None:
        self._spec, self._request, self._seed = spec, request, seed
        known = [player for player in request.players if isinstance(player, int)]
        drawn = sum(request.hand_size - hand.bit_count() for hand in known) + request.to_come
        deal_cost = showdown_cost(spec, len(request.players)) + CARD_COST * drawn
        hands_cost = ATTEMPT_COST * self._attempts() if len(request.players) - len(known) > 1 else 0
        boards = min(isqrt(BOARD_VARIANCE * hands_cost // deal_cost), MAX_CLUSTER)
        boards = 1 if 2 * hands_cost < deal_cost or drawn < 2 else boards
        affordable = MAX_DEFAULT_WORK * boards // (hands_cost + boards * deal_cost)
        is_slow = hands_cost > deal_cost and affordable < DEFAULT_SAMPLES
        self._total = samples or (affordable if is_slow else DEFAULT_SAMPLES)
        self._boards = max(1, min(boards, self._total // MIN_CLUSTERS))
        self._cost = hands_cost + self._boards * deal_cost

    def _draw(self, job: int, clusters: int, size: int, most: int = NO_LIMIT) -> tuple[Totals, int]:
        seed = job_seed(self._seed, job)
        found = engine.sample_deals(self._spec.ranker, self._request, seed, clusters, size, most)
        return Totals(*found[0]), found[1]

    def _attempts(self) -> int:
        """For one choice of hands with no clash."""
        trial, attempts = self._draw(-1, TRIAL_SAMPLES, 1, TRIAL_ATTEMPTS)
        if trial.deals < MIN_TRIAL_SAMPLES:
            raise InputError(
                f"the ranges overlap too much to sample: {int(trial.deals)} of {attempts} random "
                "deals had no repeated card; widen them, or ask for an exact result"
            )
        return -(-attempts // int(trial.deals))

    def tasks(self) -> list[Task]:
        whole, rest = divmod(self._total, self._boards)
        tasks = [Task(lambda at, end: self._draw(at, end - at, self._boards)[0], whole, self._cost)]
        return tasks + [Task(lambda *_: self._draw(whole, 1, rest)[0], 1, self._cost)] * bool(rest)

    def errors(self, totals: Totals) -> tuple[float, ...]:
        """One short cluster, among so many, only widens them a little."""
        if (clusters := -(-self._total // self._boards)) < 2:
            return (0.5,) * len(totals.shares)  # the most that a share between 0 and 1 can have
        # An outcome that n clusters never showed may still come in 3 of n (the rule of three), so
        # no spread, however small, shows more than that. No share's error is above the second.
        errors, least = [], min(3 / clusters, 0.5 / sqrt(clusters))
        for taken, squares in zip(totals.shares, totals.squares, strict=True):
            spread = max(0.0, squares * clusters - taken * taken) / (clusters - 1)
            errors.append(max(sqrt(spread) / self._total / POT, least))
        return tuple(errors)
