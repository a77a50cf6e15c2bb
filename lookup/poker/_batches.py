"""Many hands or deals in one call: ranking, settling and dealing them."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from functools import partial
from itertools import chain, count, islice, repeat
from typing import Any

from lookup import _arrays
from lookup._cards import MAX_CARDS, NAMES, ONE_PROBE
from lookup._engine import NATIVE, engine
from lookup._errors import InputError, about, digits, integer, plural, within
from lookup._inputs import iterated, plain, refuse_unordered
from lookup._jobs import check_options, job_seed, read_seed
from lookup._tables import StrengthTable, read_strength
from lookup.poker import _rows
from lookup.poker._notation import parse_cards, read_masks
from lookup.poker._spec import Spec
from lookup.poker._stakes import UNFINISHED, Stakes

JOB = 1 << 20 if NATIVE else 1 << 14  # rows
FEW = 1 << 12  # rows, which need no jobs
SLOWER_CHOICES = 8  # how many times as long a row may take when one probe will not do


def evaluate_many(spec: Spec, cards: Any, board: Any, pad: Any, out: Any, threads: Any) -> Any:
    check_options(threads)
    pad = pad if pad is None else _rows.read_pad(spec, pad)
    shape: tuple[int, ...] = ()
    numpy, given, shared, boards = _arrays.numpy_of(cards), cards, (), None
    if not (numpy and type(cards) is numpy.ndarray):
        # An array of polars' texts is slow to make, and only the type of the result depends on it.
        cards = _arrays.unwrapped(cards[:0] if _rows.is_polars_text(cards) else cards)
        numpy = _arrays.numpy_of(cards)
    is_ids = numpy and cards.dtype.kind in "iu"
    hands = memoryview(cards) if is_ids else _arrays.integer_view(cards, "card ids")
    board = board if board is None else _arrays.unwrapped(plain(board))
    if hands is not None and hands.ndim != 2:
        shape, hands, board = _rows.flattened(spec, hands, board, pad)
    if board is not None:
        shared, boards = _rows.read_board(spec, board, jokers_by_row=True, pad=pad)
    are_arrays = hands is not None and (boards is None or isinstance(boards, memoryview))
    if are_arrays and pad is not None:  # the engine leaves out only the pads of plain rows
        views: Any = filter(None, (hands, boards))
        are_arrays = all(len(view.format) == 1 and view.shape[1] <= MAX_CARDS for view in views)
    if hands is None or not are_arrays:
        rows = given if _rows.is_polars_text(given) else cards if hands is None else hands
        found = _rank_each(spec, _rows.each_item(rows), shared, boards, pad, shape)
        if out is None and not (numpy or shape):
            return found
        out = _arrays.output_for(shape or (len(found),), spec.high.top, out, cards, board)
        _arrays.fill(out, found)
        return out
    if boards is not None:
        _rows.check_counts(len(hands), len(boards))
    elif shared:
        boards = memoryview(bytes(shared)).cast("B", (1, len(shared)))
    if out is None and numpy and not shape:
        direct = out = numpy.empty(len(hands), numpy.int16)
    else:
        out = _arrays.output_for(shape or (len(hands),), spec.high.top, out, cards, board)
        direct = _arrays.as_uint16(out)
    strengths = memoryview(array("H", [0]) * len(hands)) if direct is None else direct
    if pad is None:
        spec.check_size(hands.shape[1], 0 if boards is None else boards.shape[1])  # type: ignore[index]
    if len(hands) > FEW or engine.rank_rows(spec.ranker, hands, boards, pad, strengths) >= 0:
        _rank_in_jobs(spec, hands, boards, pad, strengths, threads, shape)
    if direct is None:
        _arrays.fill(out, strengths)
    return out


def _rank_in_jobs(
    spec: Spec, hands: Any, boards: Any, pad: Any, out: Any, threads: Any, shape: tuple[int, ...]
) -> None:
    def part(rows: slice) -> tuple[Any, Any]:
        return hands[rows], boards if boards is None or len(boards) == 1 else boards[rows]

    def rank(rows: slice) -> int:
        return engine.rank_rows(spec.ranker, *part(rows), pad, out[rows])

    if (bad := _rows.first_bad_row(rank, len(hands), job_size(spec), threads)) >= 0:
        views = filter(None, part(slice(bad, bad + 1)))
        cards = [_rows.unpadded(pad, next(_arrays.rows_of(view))) for view in views]
        _rows.refuse_row(bad, lambda: spec.ranker.evaluate(*cards), shape)


def _rank_each(
    spec: Spec, hands: Iterator[Any], shared: Any, boards: Any, pad: Any, shape: tuple[int, ...]
) -> array[int]:
    strengths = array("h")
    spare_boards = repeat(shared) if boards is None else _rows.each_item(boards)
    each_board: Iterator[Any] = chain(spare_boards, _no_more_boards())
    if pad is not None:
        unpadded = partial(_rows.unpadded, pad)
        hands, each_board = map(unpadded, hands), map(unpadded, each_board)
    try:
        # In batches, since a loop that stays in C does not hear Ctrl-C.
        for expected in count(_rows.BATCH, _rows.BATCH):
            strengths.extend(map(spec.ranker.evaluate, islice(hands, _rows.BATCH), each_board))
            if len(strengths) < expected:
                break
    except InputError as error:
        row = len(strengths)
        raise within(error, f"row {_arrays.place_in(shape, row)}", row) from None
    except TypeError as error:
        raise TypeError(f"row {len(strengths)}: {error}") from error
    if not isinstance(spare_boards, repeat) and list(islice(spare_boards, 1)):
        raise InputError(f"there are more boards than the {plural(len(strengths), 'hand')}")
    return strengths


def _no_more_boards() -> Iterator[Any]:
    yield from ()
    raise InputError("expected one board for all, or one for each hand; this hand has none")


def job_size(spec: Spec) -> int:
    return JOB if spec.choice == ONE_PROBE else JOB // SLOWER_CHOICES


def categories_of(table: StrengthTable, strengths: Any) -> Any:
    numpy = _arrays.numpy_of(strengths := _arrays.unwrapped(strengths))
    view = _arrays.integer_view(strengths, "strengths")
    if numpy and view is not None:
        if not strengths.size or 1 <= strengths.min() <= strengths.max() <= table.top:
            by_strength = numpy.frombuffer(table.indexes, numpy.uint8).astype(numpy.int16)
            return by_strength.take(strengths.astype(numpy.intp, copy=False))
        strengths = strengths.ravel()
    items = list(iterated(strengths, "an array or iterable of strengths"))
    if not (set(map(type, items)) == {int} and 1 <= min(items) <= max(items) <= table.top):
        for at, item in enumerate(items):
            items[at] = about(f"item {at}", read_strength, item, table.top, line=at)
    found = array("h", map(table.indexes.__getitem__, items))
    return numpy.array(found, numpy.int16) if numpy else found


BETS_AT_ONCE = 1 << 16  # as doubles, they stay in the processor's cache


def showdown_many(
    spec: Spec, cards: Any, board: Any, folded: Any, bets: Any, threads: int | None
) -> Any:
    numpy = _arrays.import_numpy("showdown_many")
    check_options(threads)
    hands = _rows.as_ids(numpy, cards, "hands")
    if hands.ndim != 3 or not 1 <= hands.shape[1] <= len(NAMES):
        raise InputError(f"expected hands of the shape (deals, players, cards), not {hands.shape}")
    deals, players, held = hands.shape
    shared, each = _rows.read_board(spec, _arrays.unwrapped(board), jokers_by_row=False)
    if each is None:
        boards = numpy.broadcast_to(numpy.array(shared, numpy.uint8), (deals, len(shared)))
    else:
        boards = _rows.as_ids(numpy, board, "boards")
    if boards.ndim != 2 or len(boards) != deals:
        counts = f"{plural(deals, 'deal')} and boards of the shape {boards.shape}"
        raise InputError(f"expected one board for all, or one for each deal; found {counts}")
    spec.check_dealt(held, boards.shape[1])
    if not held:
        raise InputError("expected at least 1 card in hand, found 0")

    shares = numpy.empty((deals, players))
    folded = None if folded is None else _by_player(numpy, folded, "folded", shares.shape)
    bets = None if bets is None else _by_player(numpy, bets, "bets", shares.shape)

    if bets is not None and not spec.is_finished(held, boards.shape[1]):
        # A deal may stop early only where one player is left.
        live = numpy.ones(shares.shape, bool) if folded is None else ~folded
        for row in numpy.flatnonzero(live.sum(axis=1) > 1).tolist():
            raise within(InputError(UNFINISHED), f"row {row}", row)

    def share(rows: slice) -> int:
        own = memoryview(hands[rows].reshape(-1, players * held)), players, memoryview(boards[rows])
        out = None if folded is None else folded[rows]
        put_in = None if bets is None else numpy.require(bets[rows], numpy.float64, ["C", "A"])
        return engine.share_pots(spec.ranker, *own, memoryview(shares[rows]), out, put_in)

    def check(deal: int) -> None:
        live = ~folded[deal] if folded is not None else numpy.ones(players, bool)
        if not live.any():
            raise InputError("expected at least 1 hand, found only folds")
        parse_cards(spec.deck, *hands[deal][live].tolist(), boards[deal].tolist())
        if bets is not None:
            Stakes(bets[deal].tolist(), live, 0)

    size = (job_size(spec) if bets is None else min(job_size(spec), BETS_AT_ONCE)) // players
    if (bad := _rows.first_bad_row(share, deals, size, threads)) >= 0:
        _rows.refuse_row(bad, lambda: check(bad))
    return shares


def _by_player(numpy: Any, value: Any, what: str, shape: tuple[int, int]) -> Any:
    refuse_unordered(value, f"{what} as an array")
    try:
        given = numpy.asarray(_arrays.unwrapped(value))
    except ValueError:
        raise InputError(f"expected {what} to have the shape {shape}") from None
    if given.shape != shape:
        raise InputError(f"expected {what} to have the shape {shape}, not {given.shape}")
    if given.dtype.kind == "O" or (what == "folded" and given.dtype.kind == "f"):
        given = numpy.array(_arrays.without_gaps(given, what).tolist()).reshape(shape)
    if what == "bets":
        if given.dtype.kind not in "iuf":
            raise TypeError(f"expected the bets as integers or floats, not {given.dtype}")
        return given
    is_bits = given.dtype.kind in "iu" and given.size and 0 <= given.min() <= given.max() <= 1
    if given.size and not (is_bits or given.dtype.kind == "b"):
        raise TypeError("expected True or False, or 1 or 0, for whether each player has folded")
    return numpy.require(given, bool, "C")


DEAL_JOB = 1 << 18  # cards; Ctrl-C is heard between jobs


def deal(spec: Spec, count: Any, cards: Any, dead: Any, seed: Any) -> Any:
    count, cards = integer(count, "a number of rows"), integer(cards, "a number of cards")
    seed = seed if seed is None else read_seed(seed)
    deck = spec.deck.mask if type(dead) is tuple and not dead else read_masks(spec, (), dead)[2]
    if not 1 <= cards <= deck.bit_count():
        problem = f"expected 1 to {deck.bit_count()} cards a row, as the deck has"
        raise InputError(f"{problem}, not {digits(cards)}")
    if not 0 <= count < 1 << 48:
        raise InputError(
            f"expected a number of rows from 0 up that fits memory, not {digits(count)}"
        )
    numpy = _arrays.import_numpy("deal")
    rows, size = numpy.empty((count, cards), numpy.int16), DEAL_JOB // cards
    for start in range(0, count, size):
        part = rows if count <= size else rows[start : start + size]
        engine.deal_rows(spec.ranker, deck, cards, job_seed(seed, start), part)
    return rows
