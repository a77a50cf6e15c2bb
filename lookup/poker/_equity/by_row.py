"""The equity of each of many hands, against random ones."""

from typing import Any

from lookup._cards import ids_of
from lookup._cards.pots import MAX_PLAYERS
from lookup._engine import NATIVE, engine
from lookup._engine.protocol import Request
from lookup._errors import InputError, digits, integer, within
from lookup._support.arrays import import_numpy
from lookup._support.jobs import job_seed, run_jobs, thread_count
from lookup.poker._batches.masks import read_rows
from lookup.poker._equity.answer import Options, answer
from lookup.poker._equity.enumeration import Enumeration
from lookup.poker._equity.plan import method_for
from lookup.poker._equity.request import read_any_request
from lookup.poker._equity.sampling import Sample
from lookup.poker._equity.work import JOB, work_of
from lookup.poker._spec import Spec

DEFAULT_SAMPLES = 10_000
ROW_COST = 2_000  # of starting on one
SMALL_JOB = JOB // 8  # so that a few hundred rows keep several threads busy


def equity_many(spec: Spec, hands: Any, board: Any, opponents: Any, options: Options) -> Any:
    numpy = import_numpy("equity_many")
    opponents = integer(opponents, "a number of opponents")
    if not 1 <= opponents < MAX_PLAYERS:
        raise InputError(f"expected 1 to {MAX_PLAYERS - 1} opponents, not {digits(opponents)}")
    masks, sizes = read_rows(numpy, spec, hands, board)
    shares, done = numpy.empty(len(masks)), 0

    def report(more: float) -> None:
        if options.progress:
            options.progress((done + more) / len(masks))

    for size in dict.fromkeys(sizes):
        rows = (
            numpy.flatnonzero(numpy.equal(sizes, size))
            if len(sizes) > 1
            else numpy.arange(len(masks))
        )
        hand, shown = map(ids_of, masks[rows[0]].tolist())
        try:
            request = read_any_request(spec, [hand, *["random"] * opponents], shown, ())
        except InputError as error:
            raise within(error, f"row {rows[0]}", int(rows[0])) from None
        seed = options.seed if options.seed is None else job_seed(options.seed, size)
        own = options._replace(seed=seed, progress=report)
        shares[rows] = _share_alike(numpy, spec, request, masks[rows], own)
        done += len(rows)
    return shares


def _share_alike(numpy: Any, spec: Spec, request: Request, masks: Any, options: Options) -> Any:
    """The rows differ from the request only in their cards. Progress is told a number of rows."""
    _, samples, seed, threads, report = options
    assert report
    method = method_for(spec, request) if len(request.players) == 2 and not samples else None
    how: tuple[Any, ...] | None
    if method is None:
        sample = Sample(spec, request, samples or DEFAULT_SAMPLES, seed)
        cost, how = work_of(sample.tasks()), sample.clusters()
    else:
        cost, how = method.least_work, method.how if isinstance(method, Enumeration) else None
    if how is None or cost > JOB:
        own = options._replace(samples=None if method else samples or DEFAULT_SAMPLES)
        return _one_by_one(numpy, spec, request, masks, own)

    shares, size = numpy.empty(len(masks)), max(1, SMALL_JOB // (cost + ROW_COST))

    def share(start: int) -> int:
        rows, own = slice(start, start + size), job_seed(seed, start) if method is None else 0
        engine.share_rows(spec.ranker, request, masks[rows], how, own, shares[rows])
        return min(start + size, len(masks))

    count = thread_count(threads, NATIVE) if len(masks) > size else 1
    for done in run_jobs(share, range(0, len(masks), size), count):
        report(done)
    return shares


def _one_by_one(numpy: Any, spec: Spec, request: Request, masks: Any, options: Options) -> Any:
    """For an answer from a table, or one that is many jobs by itself."""
    different, places = masks, numpy.arange(len(masks))
    if not options.samples:
        keys, places = numpy.unique(masks.view("V16").ravel(), return_inverse=True)
        different = keys.view(numpy.uint64).reshape(-1, 2)
    shares, report = numpy.empty(len(different)), options.progress
    assert report
    for at, (hand, board) in enumerate(different.tolist()):
        players, deck = (hand, *request.players[1:]), spec.deck.mask & ~(hand | board)
        seed = job_seed(options.seed, at) if options.samples else None
        asked = request._replace(players=players, board=board, deck=deck)
        own = options._replace(exact=not options.samples, seed=seed, progress=None)
        shares[at] = answer(spec, asked, own).shares[0]
        report((at + 1) * len(masks) / len(different))
    return shares[places]
