"""Many showdowns in one call."""

from itertools import chain
from typing import Any

from lookup._cards import NAMES
from lookup._engine import engine
from lookup._errors import InputError, plural
from lookup._support.arrays import import_numpy, integer_view, unwrapped
from lookup._support.iterables import refuse_unordered
from lookup._support.jobs import check_threads
from lookup.poker._batches.checking import first_bad_row, refuse_row
from lookup.poker._batches.rows import job_size, read_board
from lookup.poker._notation import parse_cards
from lookup.poker._spec import Spec


def showdown_many(spec: Spec, cards: Any, board: Any, threads: int | None) -> Any:
    numpy = import_numpy("showdown_many")
    check_threads(threads)
    hands = _as_ids(numpy, cards, "hands")
    if hands.ndim != 3 or not 1 <= hands.shape[1] <= len(NAMES):
        raise InputError(f"expected hands of the shape (deals, players, cards), not {hands.shape}")
    deals, players, held = hands.shape
    shared, each = read_board(spec, unwrapped(board), jokers_by_row=False)
    if each is None:
        boards = numpy.broadcast_to(numpy.array(shared, numpy.uint8), (deals, len(shared)))
    else:
        boards = _as_ids(numpy, board, "boards")
    if boards.ndim != 2 or len(boards) != deals:
        counts = f"{plural(deals, 'deal')} and boards of the shape {boards.shape}"
        raise InputError(f"expected one board for all, or one for each deal; found {counts}")
    spec.check_size(held, boards.shape[1])
    if not held:
        raise InputError("expected at least 1 card in hand, found 0")

    shares = numpy.empty((deals, players))

    def share(rows: slice) -> int:
        own, shown = (_as_bytes(numpy, ids[rows]) for ids in (hands, boards))
        return engine.share_pots(spec.ranker, own, shown, memoryview(shares[rows]))

    if (bad := first_bad_row(share, deals, job_size(spec) // players, threads)) >= 0:
        refuse_row(bad, lambda: parse_cards(spec.deck, *hands[bad].tolist(), boards[bad].tolist()))
    return shares


def _as_ids(numpy: Any, value: Any, what: str) -> Any:
    refuse_unordered(value, f"the {what} as an array")
    try:
        ids = numpy.asarray(unwrapped(value))
    except ValueError:
        raise InputError(f"expected the {what} to be all of one size") from None
    if ids.size and integer_view(ids, "card ids") is None:
        raise TypeError(f"expected the {what} as an array of card ids, not of {ids.dtype}")
    if isinstance(value, list | tuple) and ids.ndim in (2, 3):
        # NumPy turns True into 1 when it stands among ints.
        items = chain.from_iterable(chain.from_iterable(value) if ids.ndim == 3 else value)
        if not {bool, numpy.bool_}.isdisjoint(map(type, items)):
            raise TypeError(f"expected the {what} as card ids, not bool")
    return ids


def _as_bytes(numpy: Any, ids: Any) -> memoryview:
    """Whatever is no id becomes a byte that is none."""
    if ids.dtype != numpy.uint8 and ids.size and not 0 <= ids.min() <= ids.max() < len(NAMES):
        ids = numpy.where((ids < 0) | (ids > len(NAMES)), len(NAMES), ids)
    in_place = ids.dtype == numpy.uint8 and ids.strides[-1] == 1
    return memoryview(ids if in_place else numpy.ascontiguousarray(ids, numpy.uint8))
