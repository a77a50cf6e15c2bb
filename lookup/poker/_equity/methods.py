"""The methods of equity, and the choice between them: of the exact ones, that with least work.

Work is counted, never timed, in the units of `JOB`.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import accumulate, filterfalse, repeat
from math import comb, frexp, fsum, inf, isqrt, ldexp, log2, prod, sqrt, trunc
from operator import itemgetter, mul, or_
from typing import Any, NamedTuple

from lookup._arguments import read_positive_count, wrong_type
from lookup._cards import ONE_PROBE, RIVER, TWO_AND_THREE, bits_of
from lookup._engine import engine
from lookup._engine.protocol import BOARD_CLASSES, LARGEST_POWER, NO_LIMIT, NOBODY, Request, Totals
from lookup._errors import InputError
from lookup._jobs import Progress, Task, check_options, job_seed, read_seed, run_tasks, work_of
from lookup._pots import POT
from lookup._suits import IDENTITY, symmetries
from lookup._tables.holdem import read_preflop
from lookup.poker._ranges import Range
from lookup.poker._spec import Spec
from lookup.poker.results import Equity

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
# With weights, a difference that should be 0 can round to this share of all deals, either way.
ROUNDING_ERROR = 1e-14
RANDOM = -2  # among the sizes of players
PREFLOP_GAMES = ("holdem", "any-size")  # they put seven cards in the same order

DEFAULT_SAMPLES, MAX_DEFAULT_WORK = 1_000_000, 500_000_000  # the first shrinks to fit the second
TRIAL_SAMPLES, MIN_TRIAL_SAMPLES, TRIAL_ATTEMPTS = 100, 5, 1_500_000  # to find how many clash
ATTEMPT_COST, CARD_COST = 10, 2
MIN_CLUSTERS, MAX_CLUSTER = 1000, 100  # so many are needed for their spread to be known well
BOARD_VARIANCE = 9  # the board is taken to explain this many times as much as the hands alone

BAND = 10  # weights that differ by at most this power of two are never split
ENOUGH = 1e-5  # of the ranges' joint weight must be dealt, for one count to be precise
NEGLIGIBLE = 60  # a power of two
MAX_COUNTS, MAX_SEARCH_STEPS = 20_000, 10_000_000
preflop = cache(lambda: read_preflop().matchups())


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


class Method(NamedTuple):
    """One way to answer all the questions of some sizes."""

    work: int  # with no help from symmetry
    tasks: Callable[[Request, bytes], list[Task[Any]]]  # given the symmetries; their sums add up
    how: tuple[bool, int] | None = None  # as `enumerate_deals` takes it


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

    def tasks(request: Request, found: bytes) -> list[Task[Any]]:
        def run(start: int, stop: int) -> Totals:
            return engine.enumerate_deals(spec.ranker, request, how, (found, start, stop))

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

    def tasks(request: Request, _: bytes) -> list[Task[Any]]:
        ranges = _of_ranges(request)
        found = [Task(lambda *_: engine.sum_matchups(ranges, preflop(), None, None), 1, work)]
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


def _sweep(spec: Spec, sizes: Sizes, request: Request, found: bytes) -> Task[Any]:
    return Task(
        lambda start, stop: engine.sweep_ranges(spec.ranker, request, (found, start, stop)),
        comb(request.deck.bit_count(), request.to_come),
        sizes.board_cost() * len(IDENTITY) // len(found) + SKIP_COST,
    )


METHODS = every_deal, by_board_classes, against_random, by_sweep, by_preflop_table


def sizes_of(request: Request) -> Sizes:
    players, size, _, to_come, deck, _ = request
    each: tuple[int, ...] = ()
    for own in players:  # here and in `_work_out`, a comprehension would cost as much again
        each += (own.bit_count() - size if isinstance(own, int) else len(own.hands),)
    return tuple.__new__(Sizes, (each, size, to_come, deck.bit_count()))


@lru_cache(1024)
def methods_for(spec: Spec, sizes: Sizes, kinds: tuple[Any, ...]) -> tuple[list[Method], float]:
    """Those that apply, the cheapest first; and the most work that beats a sample, which
    keeps the promise of docs/odds.md."""
    players, methods = len(sizes.players), filter(None, [kind(spec, sizes) for kind in kinds])
    is_swept = spec.is_like_holdem and (players == 2 or (players == 3 and sizes.to_come <= 2))
    is_small = prod(sizes.ways()) * showdown_cost(spec, players) <= ALWAYS_EXACT
    return sorted(methods, key=itemgetter(0)), inf if is_swept or is_small else MAX_WORK


def plan_equity(spec: Spec, request: Request, exact: bool | None) -> list[Task[Any]]:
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


def added(one: Totals, other: Totals) -> Totals:
    runs = (tuple(map(operator.add, *pair)) for pair in zip(one[1:], other[1:], strict=True))
    return Totals(one[0] + other[0], *runs)


def each_total(totals: Totals, change: Callable[[float, Any], float], by: float) -> Totals:
    runs = (tuple(map(change, run, repeat(by))) for run in totals[1:])
    return Totals(change(totals[0], by), *runs)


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
            found = f"{int(trial.deals)} of {attempts} random deals had no repeated card"
            advice = "widen them, or ask for an exact result"
            raise InputError(f"the ranges overlap too much to sample: {found}; {advice}")
        return -(-attempts // int(trial.deals))

    def tasks(self) -> list[Task[Any]]:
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


def weight_spread(request: Request) -> float:
    """The largest factor between 1 and any weight."""
    spread = 1.0
    for each in request.players:
        if type(each) is Range and not each.lightest == each.heaviest == 1:
            spread = max(spread, each.heaviest, 1 / each.lightest)
    return spread


def normalised(request: Request) -> tuple[Request, int]:
    """The request with its heaviest weights near 1, and the power of two that its totals lack."""
    players, power = list(request.players), 0
    for who, player in enumerate(players):
        if isinstance(player, Range):
            own = frexp(player.heaviest)[1]
            weights = {hand: ldexp(weight, -own) for hand, weight in player.by_hand().items()}
            players[who], power = Range.of(weights), power + own
    return request._replace(players=tuple(players)), power


def for_sampling(request: Request) -> Request:
    """Every hand at one weight is no known cards, which can be dealt with no clash."""
    every = comb(request.deck.bit_count(), request.hand_size)
    players = list(request.players)
    for who, each in enumerate(players):
        if type(each) is Range and len(each.hands) == every and each.lightest == each.heaviest:
            players[who] = 0
    request = request._replace(players=tuple(players))
    return request if weight_spread(request) <= 1 << BAND else normalised(request)[0]


def precise_totals(spec: Spec, request: Request, threads: int | None, progress: Progress) -> Totals:
    """Products of tiny weights underflow, and a sweep subtracts sums in which heavy hands drown
    light ones. So each range is scaled by a power of two; and if the heavy hands can hardly be
    dealt, one range is split by weight, and counted in two parts. Totals are linear in each range.
    """
    sizes = sizes_of(request)
    ways = prod(sizes._replace(players=tuple(min(size, 1) for size in sizes.players)).ways())
    waiting, found, most = [request], list[tuple[Totals, int]](), -inf  # the last is a logarithm
    for _ in range(MAX_COUNTS):
        if not waiting:
            # Totals keep their true scale if a float can hold it.
            lost = int(most) * (abs(most) >= LARGEST_POWER)
            return reduce(added, [each_total(own, ldexp, power - lost) for own, power in found])
        scaled, power = normalised(part := waiting.pop())
        ranges = {who: each for who, each in enumerate(part.players) if isinstance(each, Range)}
        whole = ways * prod(fsum(each.weights) for each in scaled.players if type(each) is Range)
        is_negligible = log2(whole) + power < most - NEGLIGIBLE
        if is_negligible or not can_be_dealt([each.hands for each in ranges.values()]):
            continue
        totals = Totals(*run_tasks(plan_equity(spec, scaled, True), added, threads, progress))
        span, who = max((log2(own.heaviest) - log2(own.lightest), at) for at, own in ranges.items())
        if totals.deals >= ENOUGH * whole or span <= BAND:
            found.append((totals, power))
            most = max(most, log2(totals.deals) + power)
            continue
        progress = None  # which never goes back
        middle, hands = ldexp(ranges[who].heaviest, -int(span / 2)), ranges[who].by_hand().items()
        for is_heavy in (False, True):
            half = Range.of({hand: own for hand, own in hands if (own > middle) == is_heavy})
            players = *part.players[:who], half, *part.players[who + 1 :]
            waiting.append(part._replace(players=players))
    raise InputError("the weights differ too much: the heavy hands cannot be dealt together")


def can_be_dealt(ranges: list[Sequence[int]]) -> bool:
    """Search for one deal, narrowest range first. In general this is hard, so it may give up."""
    steps = used = 0

    def dealable(waiting: Sequence[Sequence[int]]) -> bool:
        nonlocal steps
        narrowest, *others = waiting = sorted(waiting, key=len)
        if (steps := steps + 8 * sum(map(len, waiting))) > MAX_SEARCH_STEPS:
            raise InputError("the ranges overlap too much: found no way to deal them together")
        # The narrowest few may need more cards than they name between them.
        named = enumerate(accumulate([reduce(or_, hands, 0) for hands in waiting], or_), 1)
        if not narrowest or any(own.bit_count() < n * narrowest[0].bit_count() for n, own in named):
            return False
        rests = ([list(filterfalse(hand.__and__, own)) for own in others] for hand in narrowest)
        return not others or any(map(dealable, rests))

    for hands in sorted(ranges, key=len):  # mostly, the first hands that fit will do
        if not (hand := next(filterfalse(used.__and__, hands), 0)):
            return dealable(ranges)
        used |= hand
    return True


class Options(NamedTuple):
    exact: bool | None
    samples: int | None
    seed: int | None
    threads: int | None
    progress: Progress


DEFAULTS = Options(None, None, None, None, None)


def read_options(exact: Any, samples: Any, seed: Any, threads: Any, progress: Any) -> Options:
    if exact is samples is seed is threads is progress is None:
        return DEFAULTS
    if exact not in (None, False, True):
        raise wrong_type("True, False or None for exact", exact)
    if samples is not None:
        samples = read_positive_count(samples, "sample")
    if samples and exact:
        raise InputError("expected either an exact result or a number of samples, not both")
    check_options(threads, progress)
    return tuple.__new__(Options, (exact, samples, read_seed(seed), threads, progress))


def answer(spec: Spec, request: Request, options: Options) -> Equity:
    """A hand against any hand before the flop is asked again and again, and has few answers."""
    if not request.board and request.players[1:] == (0,) and type(request.players[0]) is int:
        exact, samples, _, _, progress = options
        has_table = spec.is_like_holdem and spec.name in PREFLOP_GAMES
        if has_table and exact in (None, True) and not (samples or progress):
            return _remembered(spec, request, DEFAULTS)
    return _work_out(spec, request, options)


def _work_out(spec: Spec, request: Request, options: Options) -> Equity:
    exact, samples, seed, threads, progress = options
    tasks = plan_equity(spec, request, False if samples else exact)
    errors, spread = (0.0,) * len(request.players), weight_spread(request)
    if not tasks:
        sample = Sample(spec, for_sampling(request), samples, seed)
        totals = run_tasks(sample.tasks(), added, threads, progress)
        errors = sample.errors(totals)
    elif spread <= 1 << BAND:
        totals = run_tasks(tasks, added, threads, progress)
    else:
        totals = precise_totals(spec, request, threads, progress)
    deals, taken, _, wins, ties = totals
    least, whole = deals * ROUNDING_ERROR, sum(taken)
    shares: tuple[float, ...] = ()
    for own in taken:
        shares += (0.0 if own <= least else 1.0 if whole - own <= least else own / POT / deals,)
    if not tasks or spread == 1:
        wins, ties, deals = tuple(map(trunc, wins)), tuple(map(trunc, ties)), trunc(deals)
    else:
        wins, ties = (tuple([own if own > least else 0.0 for own in run]) for run in (wins, ties))
    return Equity(
        shares=shares, wins=wins, ties=ties, errors=errors, deals=deals, exact=bool(tasks)
    )


_remembered = lru_cache(4096)(_work_out)
