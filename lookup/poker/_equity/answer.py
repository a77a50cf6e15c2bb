"""From an equity question to its result: checks the options, follows the plan, and adds up."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lookup._cards.pots import POT
from lookup._engine.protocol import Request, Totals
from lookup._errors import InputError, digits, integer, wrong_type
from lookup._support.jobs import read_seed
from lookup._support.lazy import unfinished
from lookup.poker._equity.plan import plan_equity
from lookup.poker._equity.sampling import Sample
from lookup.poker._equity.weights import for_sampling, is_ordinary, precise_totals
from lookup.poker._equity.work import Progress, added, check_options, run_tasks
from lookup.poker._spec import Spec
from lookup.poker.results import Equity

# With weights, a difference that should be 0 can round to this share of all deals, either way.
ROUNDING_ERROR = 1e-14


class Options(NamedTuple):
    exact: bool | None
    samples: int | None
    seed: int | None
    threads: int | None
    progress: Progress


def read_options(exact: Any, samples: Any, seed: Any, threads: Any, progress: Any) -> Options:
    if exact not in (None, False, True):
        raise wrong_type("True, False or None for exact", exact)
    if samples is not None:
        samples = integer(samples, "a number of samples")
        if samples < 1:
            raise InputError(f"expected at least 1 sample, not {digits(samples)}")
        if exact:
            raise InputError("expected either an exact result or a number of samples, not both")
    check_options(threads, progress)
    seed = seed if seed is None else read_seed(seed)
    return tuple.__new__(Options, (exact, samples, seed, threads, progress))


def answer(spec: Spec, request: Request, options: Options) -> Equity:
    exact, samples, seed, threads, progress = options
    tasks = plan_equity(spec, request, False if samples else exact)
    errors = (0.0,) * len(request.players)
    if not tasks:
        sample = Sample(spec, for_sampling(request), samples, seed)
        totals = run_tasks(sample.tasks(), added, threads, progress)
        errors = sample.errors(totals)
    elif is_ordinary(request):
        totals = run_tasks(tasks, added, threads, progress)
    else:
        totals = _count_by_bands(spec, request, threads, progress)
    shares, deals = [], totals.deals
    least, most = deals * ROUNDING_ERROR, deals * POT
    for taken in totals.shares:
        shares.append(0.0 if taken <= least else 1.0 if taken >= most else taken / POT / deals)
    fields = {"shares": tuple(shares), "errors": errors, "exact": bool(tasks)}
    return unfinished(Equity, _LaterFields, (request, totals), fields)


def _count_by_bands(
    spec: Spec, request: Request, threads: int | None, progress: Progress
) -> Totals:
    reached = 0.0

    def report(done: float) -> None:
        """There may be several counts, and progress never goes back."""
        nonlocal reached
        if progress and done > reached:
            progress(reached := done)

    def count(part: Request) -> Totals:
        return run_tasks(plan_equity(spec, part, exact=True), added, threads, report)

    return precise_totals(request, count)


class _LaterFields:
    @staticmethod
    def deals(result: Equity, known: tuple[Request, Totals]) -> float:
        ranges = (each for each in known[0].players if not isinstance(each, int))
        weighted = result.exact and any(not each.lightest == each.heaviest == 1 for each in ranges)
        return known[1].deals if weighted else int(known[1].deals)

    @staticmethod
    def wins(result: Equity, known: tuple[Request, Totals]) -> tuple[float, ...]:
        return _counts(known[1].wins, result.deals)

    @staticmethod
    def ties(result: Equity, known: tuple[Request, Totals]) -> tuple[float, ...]:
        return _counts(known[1].ties, result.deals)


def _counts(totals: Sequence[float], deals: float) -> tuple[float, ...]:
    kind, least = type(deals), deals * ROUNDING_ERROR
    return tuple([kind(total if total > least else 0) for total in totals])
