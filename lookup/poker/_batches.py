"""Many hands or deals in one call: arrays as users give them; ranking, settling and dealing."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain, count, islice, repeat
from math import prod
from typing import Any

from lookup import _arrays, _errors
from lookup._cards import CARD_BITS, MAX_CARDS, NAMES, ONE_PROBE, Deck
from lookup._engine import NATIVE, engine
from lookup._errors import InputError, about, counted, digits, integer, is_missing, plural, within
from lookup._inputs import is_iterable, iterated, plain, refuse_unordered
from lookup._jobs import check_options, job_seed, read_seed, run_rows
from lookup._tables import StrengthTable
from lookup._values import read_strength
from lookup.poker import _notation
from lookup.poker._notation import TOO_MANY, items_in, parse_cards, read_masks
from lookup.poker._spec import Spec
from lookup.poker._stakes import UNFINISHED, Stakes

JOB = 1 << 20 if NATIVE else 1 << 14  # rows
FEW = 1 << 12  # rows, which need no jobs
SLOWER_CHOICES = 8  # how many times as long a row may take when one probe will not do
BETS_AT_ONCE = 1 << 16  # as doubles, they stay in the processor's cache
DEAL_JOB = 1 << 18  # cards; Ctrl-C is heard between jobs
BATCH = 1 << 14
_library_ids = cache(_notation.library_ids)
ONE_HAND_A_ROW = "expected an array with one hand a row, not one of shape {}"


def evaluate_many(spec: Spec, cards: Any, board: Any, pad: Any, out: Any, threads: Any) -> Any:
    check_options(threads)
    pad = pad if pad is None else _read_pad(spec, pad)
    shape: tuple[int, ...] = ()
    numpy, given, shared, boards = _arrays.numpy_of(cards), cards, (), None
    if not (numpy and type(cards) is numpy.ndarray):
        # An array of polars' texts is slow to make, and only the type of the result depends on it.
        cards = _arrays.unwrapped(cards[:0] if _is_polars_text(cards) else cards)
        numpy = _arrays.numpy_of(cards)
    is_ids = numpy and cards.dtype.kind in "iu"
    hands = memoryview(cards) if is_ids else _arrays.integer_view(cards, "card ids")
    board = board if board is None else _arrays.unwrapped(plain(board))
    if hands is not None and hands.ndim != 2:
        shape, hands, board = _flattened(spec, hands, board, pad)
    if board is not None:
        shared, boards = _read_board(spec, board, jokers_by_row=True, pad=pad)
    are_arrays = hands is not None and (boards is None or isinstance(boards, memoryview))
    if are_arrays and pad is not None:  # the engine leaves out only the pads of plain rows
        views: Any = filter(None, (hands, boards))
        are_arrays = all(len(view.format) == 1 and view.shape[1] <= MAX_CARDS for view in views)
    if hands is None or not are_arrays:
        rows = given if _is_polars_text(given) else cards if hands is None else hands
        found = _rank_each(spec, _each_item(rows), shared, boards, pad, shape)
        if out is None and not (numpy or shape):
            return found
        out = _arrays.output_for(shape or (len(found),), spec.high.top, out, cards, board)
        _arrays.fill(out, found)
        return out
    if boards is not None:
        _check_counts(len(hands), len(boards))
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
        _rank_in_jobs(spec, hands, boards, pad, strengths, threads, shape or (len(hands),))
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

    def check(row: int) -> None:
        views = filter(None, part(slice(row, row + 1)))
        spec.ranker.evaluate(*[_unpadded(pad, next(_arrays.rows_of(view))) for view in views])

    run_rows(rank, check, shape, _job_size(spec), threads)


def _rank_each(
    spec: Spec, hands: Iterator[Any], shared: Any, boards: Any, pad: Any, shape: tuple[int, ...]
) -> Sequence[int]:
    strengths = array("h")
    spare_boards = repeat(shared) if boards is None else _each_item(boards)
    each_board: Iterator[Any] = chain(spare_boards, _no_more_boards())
    if pad is not None:
        hands, each_board = (map(partial(_unpadded, pad), own) for own in (hands, each_board))
    beside = [] if boards is None and not shared else [each_board]
    try:
        # In batches, since a loop that stays in C does not hear Ctrl-C.
        for expected in count(BATCH, BATCH):
            strengths.extend(map(spec.ranker.evaluate, islice(hands, BATCH), *beside))
            if len(strengths) < expected:
                break
    except (InputError, TypeError) as error:
        row = len(strengths)
        raise within(error, f"row {_arrays.place_in(shape, row)}", row) from None
    if not isinstance(spare_boards, repeat) and list(islice(spare_boards, 1)):
        raise InputError(f"there are more boards than the {plural(len(strengths), 'hand')}")
    return strengths


def _no_more_boards() -> Iterator[Any]:
    yield from ()
    raise InputError("expected one board for all, or one for each hand; this hand has none")


def _job_size(spec: Spec) -> int:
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


def showdown_many(
    spec: Spec, cards: Any, board: Any, folded: Any, bets: Any, threads: int | None
) -> Any:
    numpy = _arrays.import_numpy("showdown_many")
    check_options(threads)
    hands = _as_ids(numpy, cards, "hands")
    if hands.ndim != 3 or not 1 <= hands.shape[1] <= len(NAMES):
        raise InputError(f"expected hands of the shape (deals, players, cards), not {hands.shape}")
    deals, players, held = hands.shape
    shared, each = _read_board(spec, _arrays.unwrapped(board), jokers_by_row=False)
    if each is None:
        boards = numpy.broadcast_to(numpy.array(shared, numpy.uint8), (deals, len(shared)))
    else:
        boards = _as_ids(numpy, board, "boards")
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

    size = (_job_size(spec) if bets is None else min(_job_size(spec), BETS_AT_ONCE)) // players
    run_rows(share, check, (deals,), size, threads)
    return shares


def _by_player(numpy: Any, value: Any, what: str, shape: tuple[int, int]) -> Any:
    if (given := _as_array(numpy, value, what)).shape != shape:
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


def deal(spec: Spec, count: Any, cards: Any, dead: Any, seed: Any) -> Any:
    deck = spec.deck.mask if type(dead) is tuple and not dead else read_masks(spec, (), dead)[2]
    cards, seed = counted(cards, "cards a row", 1, deck.bit_count()), read_seed(seed)
    if not 0 <= (count := integer(count, "a number of rows")) < 1 << 48:
        raise InputError(f"expected 0 or more rows that fit in memory, not {digits(count)}")
    numpy = _arrays.import_numpy("deal")
    rows, size = numpy.empty((count, cards), numpy.int16), DEAL_JOB // cards
    for start in range(0, count, size):
        part = rows if count <= size else rows[start : start + size]
        engine.deal_rows(spec.ranker, deck, cards, job_seed(seed, start), part)
    return rows


def _as_array(numpy: Any, value: Any, what: str) -> Any:
    refuse_unordered(value, f"{what} as an array")
    try:
        return numpy.asarray(_arrays.unwrapped(value))
    except ValueError:
        raise InputError(f"expected {what} to have one shape, with rows all of one size") from None


def _as_ids(numpy: Any, value: Any, what: str) -> Any:
    ids = _as_array(numpy, value, f"the {what}")
    if ids.size and _arrays.integer_view(ids, "card ids") is None:
        _arrays.without_gaps(ids, "card ids")
        raise TypeError(f"expected the {what} as an array of card ids, not of {ids.dtype}")
    if isinstance(value, list | tuple) and ids.ndim in (2, 3):
        # NumPy turns True into 1 when it stands among ints.
        items = chain.from_iterable(chain.from_iterable(value) if ids.ndim == 3 else value)
        if not {bool, numpy.bool_}.isdisjoint(map(type, items)):
            raise TypeError(f"expected the {what} as card ids, not bool")
    return ids


def _read_pad(spec: Spec, given: Any) -> int:
    if (pad := integer(given, "an integer for pad")) in spec.deck.ids:
        raise InputError(f"the id {pad} could be the card {NAMES[pad]} or a pad: pad with -1")
    if not -(1 << 63) <= pad < 1 << 63:
        raise InputError(f"expected a pad that fits 64 bits, not {digits(pad)}")
    return pad


def _unpadded(pad: int | None, cards: Any) -> Any:
    if pad is None or isinstance(cards, str) or not is_iterable(cards):
        return cards
    items = items_in(cards, 2 * TOO_MANY)
    return [card for card in items if not (hasattr(card, "__index__") and card == pad)]


def _flattened(
    spec: Spec, hands: Any, board: Any, pad: int | None
) -> tuple[tuple[int, ...], Any, Any]:
    """The leading dimensions; the hands as rows; and one board for all, or one a row.

    A board that has fewer dimensions than the hands stands for each seat of its table.
    """
    if hands.ndim < 2:
        raise InputError(ONE_HAND_A_ROW.format(hands.shape))
    numpy, shape = _arrays.import_numpy("evaluate_many of over two dimensions"), hands.shape[:-1]
    rows = memoryview(numpy.asarray(hands).reshape(prod(shape), hands.shape[-1]))
    if board is None or isinstance(board, str):
        return shape, rows, board
    if _arrays.integer_view(board, "card ids") is None:
        board = list(iterated(board, "a board, or an array of them", any_order=True))
        if all(map(_is_one_card, board)):
            return shape, rows, board
    boards = _as_ids(numpy, board, "boards")
    if boards.ndim == 1:
        return shape, rows, boards
    leading = boards.shape[:-1] + (1,) * (hands.ndim - boards.ndim)
    sizes = zip(leading, shape, strict=False)
    if len(leading) != len(shape) or any(size not in (1, own) for size, own in sizes):
        expected = "one board for all, or boards whose first dimensions are those of the hands"
        raise InputError(f"expected {expected}; found the shapes {hands.shape} and {boards.shape}")
    size = boards.shape[-1]
    boards = numpy.broadcast_to(boards.reshape(*leading, size), (*shape, size))
    return shape, rows, boards.reshape(prod(shape), size)


def _check_counts(hands: int, boards: int) -> None:
    if hands != boards:
        counts = f"{plural(hands, 'hand')} and {plural(boards, 'board')}"
        raise InputError(f"expected one board for all, or one for each hand; found {counts}")


def _read_board(
    spec: Spec, board: Any, jokers_by_row: bool, pad: int | None = None
) -> tuple[Any, Any]:
    """One board for all, as ids, and None; or no cards, and the boards of the rows."""
    if is_missing(board):
        return (), None
    view = None if isinstance(board, str) else _arrays.integer_view(board, "card ids")
    if view is not None and view.ndim != 1:
        if view.ndim != 2:
            raise InputError(f"expected one board, or one a row, not a shape of {view.shape}")
        return (), view
    if not isinstance(board, str):
        items = iterated(board, "a board, or one a row", any_order=True)
        items = _each_item(board) if _arrays.numpy_of(board) else items
        given, board = board, list(islice(items, TOO_MANY))
        if not all(map(_is_one_card, board)):
            refuse_unordered(given, "a board for each row")
            return (), chain(board, items)
    board = _unpadded(pad, board)
    (ids,) = about("board", parse_cards, spec.deck, board)
    if spec.deck.jokers and ids != _notation.read_cards(spec.deck, board):
        if not jokers_by_row:
            raise InputError("board: expected a joker as its id here, since the hands hold ids")
        return (), repeat(board)  # a written joker takes an id that its row leaves free
    return ids, None


def _is_one_card(item: object) -> bool:
    if not isinstance(item, str):
        return not (is_iterable(item) or is_missing(item))
    return len(_notation.card_words(item)) == 1 and len(_notation.cards_among(item)) <= 1


def _each_item(cards: Any) -> Iterator[Any]:
    """The own items of NumPy and polars are slow to make and to read."""
    if not (_is_polars_text(cards) or (_arrays.numpy_of(cards) and cards.ndim)):
        return iterated(cards, "an array or iterable of hands")
    parts = (cards[start : start + BATCH] for start in range(0, len(cards), BATCH))
    return chain.from_iterable(
        part.tolist() if _arrays.numpy_of(part) else part.to_list() for part in parts
    )


def _is_polars_text(column: Any) -> bool:
    return hasattr(column, "to_list") and str(getattr(column, "dtype", "")) == "String"


def read_rows(numpy: Any, spec: Spec, hands: Any, board: Any) -> tuple[Any, list[int]]:
    """The masks of each hand and its board; and a number for the sizes of each, or one for all."""
    shared, boards = _read_board(spec, _arrays.unwrapped(plain(board)), jokers_by_row=False)
    hands = _arrays.unwrapped(hands)
    if (view := _arrays.integer_view(hands, "card ids")) is not None and view.ndim != 2:
        raise InputError(ONE_HAND_A_ROW.format(view.shape))
    if view is not None and (boards is None or isinstance(boards, memoryview)):
        boards = numpy.tile(numpy.array(shared, int), (len(view), 1)) if boards is None else boards
        _check_counts(len(view), len(boards))
        return _masks_of(numpy, spec, *map(numpy.asarray, (view, boards))), [0] * bool(len(view))
    hands, masks = list(iterated(hands, "an array or iterable of hands")), []
    boards = [shared] * len(hands) if boards is None else list(iterated(boards, "boards"))
    _check_counts(len(hands), len(boards))
    for row, cards in enumerate(zip(hands, boards, strict=True)):
        (hand,), shown, _ = about(f"row {row}", read_masks, spec, cards[:1], cards[1], line=row)
        masks.append((hand, shown))
    sizes = [100 * hand.bit_count() + shown.bit_count() for hand, shown in masks]
    return numpy.array(masks, numpy.uint64), sizes[:1] if len(set(sizes)) == 1 else sizes


def _masks_of(numpy: Any, spec: Spec, hands: Any, boards: Any) -> Any:
    bits = numpy.array([0, *(bit & spec.deck.mask for bit in CARD_BITS), 0], numpy.uint64)
    masks, bad = numpy.zeros((2, len(hands)), numpy.uint64), numpy.zeros(len(hands), bool)
    for side, ids in zip(masks, (hands, boards), strict=True):
        for column in bits.take(ids.T.astype(numpy.int64) + 1, mode="clip"):
            bad |= (column == 0) | ((masks[0] | side) & column != 0)
            side |= column
    for row in numpy.flatnonzero(bad).tolist():
        about(f"row {row}", parse_cards, spec.deck, hands[row], boards[row], line=row)
    return masks.T.copy()


def convert_ids(deck: Deck, cards: Any, source: Any) -> Any:
    source = _errors.one_of(
        _notation.LIBRARIES, source.lower() if isinstance(source, str) else source, "source"
    )
    ids, cards = _library_ids(source), _arrays.unwrapped(cards)

    def name(item: object) -> str:
        if (theirs := integer(item, "a card: text or an id")) not in ids:
            usual = f"{min(ids)} to {max(ids)}" if source != "treys" else "what Card.new gives"
            problem = f"{digits(theirs)} is not a card id of {source}: expected {usual}"
            raise InputError(problem, token=digits(theirs))
        return NAMES[ids[theirs]]

    if (numpy := _arrays.numpy_of(cards)) and _arrays.integer_view(cards, "card ids") is not None:
        # It may hold many deals, so repeats are left to the call that ranks them.
        theirs, ours = numpy.array(sorted(pair for pair in ids.items() if pair[1] in deck.ids)).T
        places = numpy.searchsorted(theirs, cards).clip(max=len(theirs) - 1)
        for at in numpy.flatnonzero(theirs[places] != cards)[:1].tolist():
            item = f"item {_arrays.place_in(cards.shape, at)}"
            about(item, lambda card: parse_cards(deck, name(card)), cards.flat[at], line=at)
        return ours.astype(numpy.int16)[places]
    if is_iterable(cards) and not isinstance(cards, str):
        # A text or a card object says for itself which card it is.
        cards = [name(item) if hasattr(item, "__index__") else item for item in items_in(cards)]
    return parse_cards(deck, cards)[0]
