"""Many showdowns in one call."""

from typing import Any

from lookup._cards import NAMES
from lookup._engine import engine
from lookup._errors import InputError, plural, within
from lookup._support.arrays import import_numpy, unwrapped, without_gaps
from lookup._support.iterables import refuse_unordered
from lookup._support.jobs import check_threads
from lookup.poker._batches.checking import first_bad_row, refuse_row
from lookup.poker._batches.rows import job_size
from lookup.poker._batches.shapes import as_ids, read_board
from lookup.poker._notation import parse_cards
from lookup.poker._spec import Spec
from lookup.poker._stakes import Stakes

BETS_AT_ONCE = 1 << 16  # as doubles, they stay in the processor's cache


def showdown_many(
    spec: Spec, cards: Any, board: Any, folded: Any, bets: Any, threads: int | None
) -> Any:
    numpy = import_numpy("showdown_many")
    check_threads(threads)
    hands = as_ids(numpy, cards, "hands")
    if hands.ndim != 3 or not 1 <= hands.shape[1] <= len(NAMES):
        raise InputError(f"expected hands of the shape (deals, players, cards), not {hands.shape}")
    deals, players, held = hands.shape
    shared, each = read_board(spec, unwrapped(board), jokers_by_row=False)
    if each is None:
        boards = numpy.broadcast_to(numpy.array(shared, numpy.uint8), (deals, len(shared)))
    else:
        boards = as_ids(numpy, board, "boards")
    if boards.ndim != 2 or len(boards) != deals:
        counts = f"{plural(deals, 'deal')} and boards of the shape {boards.shape}"
        raise InputError(f"expected one board for all, or one for each deal; found {counts}")
    spec.check_dealt(held, boards.shape[1])
    if not held:
        raise InputError("expected at least 1 card in hand, found 0")

    shares = numpy.empty((deals, players))
    folded = None if folded is None else _by_player(numpy, folded, "folded", shares.shape)
    bets = None if bets is None else _by_player(numpy, bets, "bets", shares.shape)

    if bets is not None:
        _check_finished(numpy, spec, held, boards.shape[1], shares.shape, folded)

    def share(rows: slice) -> int:
        own, shown = (_as_bytes(numpy, ids[rows]) for ids in (hands, boards))
        out = None if folded is None else folded[rows]
        put_in = None if bets is None else numpy.require(bets[rows], numpy.float64, "CA")
        return engine.share_pots(spec.ranker, own, shown, out, put_in, memoryview(shares[rows]))

    def check(deal: int) -> None:
        live = ~folded[deal] if folded is not None else numpy.ones(players, bool)
        if not live.any():
            raise InputError("expected at least 1 hand, found only folds")
        parse_cards(spec.deck, *hands[deal][live].tolist(), boards[deal].tolist())
        if bets is not None:
            Stakes(bets[deal].tolist(), live, 0)

    size = (job_size(spec) if bets is None else min(job_size(spec), BETS_AT_ONCE)) // players
    if (bad := first_bad_row(share, deals, size, threads)) >= 0:
        refuse_row(bad, lambda: check(bad))
    return shares


def _check_finished(
    numpy: Any, spec: Spec, held: int, shared: int, shape: tuple[int, int], folded: Any
) -> None:
    """A deal may stop early only where one player is left."""
    try:
        spec.check_finished(held, shared)
    except InputError as error:
        live = numpy.ones(shape, bool) if folded is None else ~folded
        for row in numpy.flatnonzero(live.sum(axis=1) > 1).tolist():
            raise within(error, f"row {row}", row) from None


def _by_player(numpy: Any, value: Any, what: str, shape: tuple[int, int]) -> Any:
    refuse_unordered(value, f"{what} as an array")
    try:
        given = numpy.asarray(unwrapped(value))
    except ValueError:
        raise InputError(f"expected {what} to have the shape {shape}") from None
    if given.shape != shape:
        raise InputError(f"expected {what} to have the shape {shape}, not {given.shape}")
    if given.dtype.kind == "O" or (what == "folded" and given.dtype.kind == "f"):
        given = numpy.array(without_gaps(given, what).tolist()).reshape(shape)
    if what == "bets":
        if given.dtype.kind not in "iuf":
            raise TypeError(f"expected the bets as integers or floats, not {given.dtype}")
        return given
    if (
        given.dtype.kind != "b"
        and given.size
        and not (given.dtype.kind in "iu" and 0 <= given.min() <= given.max() <= 1)
    ):
        raise TypeError("expected True or False, or 1 or 0, for whether each player has folded")
    return numpy.require(given, bool, "C")


def _as_bytes(numpy: Any, ids: Any) -> memoryview:
    """Whatever is no id becomes a byte that is none."""
    if ids.dtype != numpy.uint8 and ids.size and not 0 <= ids.min() <= ids.max() < len(NAMES):
        ids = numpy.where((ids < 0) | (ids > len(NAMES)), len(NAMES), ids)
    in_place = ids.dtype == numpy.uint8 and ids.strides[-1] == 1
    return memoryview(ids if in_place else numpy.ascontiguousarray(ids, numpy.uint8))
