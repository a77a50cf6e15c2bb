"""Answers one equity question, about one pot: it runs the work, and makes shares of the totals."""

from collections.abc import Sequence
from functools import lru_cache
from math import trunc

from lookup._engine.protocol import Request, Totals
from lookup._jobs import run_tasks
from lookup._pots import POT
from lookup.poker._equity.options import DEFAULTS, Options
from lookup.poker._equity.planning import plan_exact
from lookup.poker._equity.sampling import Sample, for_sampling
from lookup.poker._equity.totals import add_totals
from lookup.poker._equity.weights import MILD_SPREAD, precise_totals, weight_spread
from lookup.poker._preflop import suits_preflop_table
from lookup.poker._spec import Spec
from lookup.poker.results import Equity

# With weights, a difference that should be 0 can round to this share of all deals, either way.
ROUNDING_ERROR = 1e-14


def answer(spec: Spec, request: Request, options: Options) -> Equity:
    # `exact` may be NumPy's False, or 0, so `is False` would not do.
    if options.samples or options.exact not in (None, True):
        return _sampled(spec, request, options)
    if not request.board and not options.progress and _is_hand_against_random(spec, request):
        return _remembered(spec, request)
    return _exact_if_cheap(spec, request, options)


def _is_hand_against_random(spec: Spec, request: Request) -> bool:
    first, *others = request.players
    # A player that is an int is a mask of known cards, so 0 is one who may hold anything.
    return isinstance(first, int) and others == [0] and suits_preflop_table(spec)


@lru_cache(4096)
def _remembered(spec: Spec, request: Request) -> Equity:
    """A hand against any hand before the flop is asked again and again, and has few answers."""
    return _exact_if_cheap(spec, request, DEFAULTS)


def _exact_if_cheap(spec: Spec, request: Request, options: Options) -> Equity:
    plan = plan_exact(spec, request, must_be_exact=bool(options.exact))
    if not plan:
        return _sampled(spec, request, options)

    spread = weight_spread(request)
    if spread <= MILD_SPREAD:
        totals = run_tasks(plan, add_totals, options.threads, options.progress)
    else:
        totals = precise_totals(spec, request, options.threads, options.progress)

    no_errors = (0.0,) * len(request.players)
    if spread == 1:  # Every weight is 1.
        return _of_counts(totals, no_errors, exact=True)
    return Equity(
        shares=_shares_of(totals),
        wins=_without_noise(totals.wins, totals),
        ties=_without_noise(totals.ties, totals),
        errors=no_errors,
        deals=totals.deals,
        exact=True,
    )


def _sampled(spec: Spec, request: Request, options: Options) -> Equity:
    sample = Sample(spec, for_sampling(request), options.samples, options.seed)
    totals = run_tasks(sample.plan(), add_totals, options.threads, options.progress)
    return _of_counts(totals, sample.errors(totals), exact=False)


def _of_counts(totals: Totals, errors: tuple[float, ...], exact: bool) -> Equity:
    """Where each deal counts once, the result has whole numbers of them."""
    values = {
        "shares": _shares_of(totals),
        "wins": tuple(map(trunc, totals.wins)),
        "ties": tuple(map(trunc, totals.ties)),
        "errors": errors,
        "deals": trunc(totals.deals),
        "exact": exact,
    }
    return Equity._from_dict(values)


def _shares_of(totals: Totals) -> tuple[float, ...]:
    """A player who can win nothing gets exactly 0, and one who cannot lose gets exactly 1."""
    deals = totals.deals
    noise = deals * ROUNDING_ERROR
    taken_by_all = sum(totals.shares)
    shares = []
    for taken in totals.shares:
        if taken <= noise:
            shares.append(0.0)
        elif taken_by_all - taken <= noise:
            shares.append(1.0)
        else:
            shares.append(taken / POT / deals)
    return tuple(shares)


def _without_noise(weights: Sequence[float], totals: Totals) -> tuple[float, ...]:
    noise = totals.deals * ROUNDING_ERROR
    return tuple([weight if weight > noise else 0.0 for weight in weights])
