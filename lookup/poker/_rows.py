"""Arrays of cards as users give them: their shapes, pads, boards and ids, and their bad rows."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache, partial
from itertools import chain, islice, repeat
from math import prod
from typing import Any, NoReturn

from lookup._arrays import import_numpy, integer_view, numpy_of, place_in, unwrapped, without_gaps
from lookup._cards import CARD_BITS, NAMES, Deck
from lookup._errors import (
    InputError,
    about,
    digits,
    integer,
    is_missing,
    listed,
    plural,
    quote,
    wrong_type,
)
from lookup._inputs import is_iterable, iterated, plain, refuse_unordered
from lookup._jobs import run_jobs, thread_count
from lookup.poker._notation import (
    EXPECTED,
    LIBRARIES,
    TOO_MANY,
    card_words,
    library_ids,
    parse_cards,
    read_cards,
    read_masks,
    spelt_in,
)
from lookup.poker._spec import Spec

SPLITS = 4  # a job may be cut so much smaller, to keep each thread busy


def first_bad_row(work: Callable[[slice], int], rows: int, size: int, threads: int | None) -> int:
    """`work` takes up to `size` rows at a time, and gives the place among them of a bad one, or -1.

    A job is short enough for Ctrl-C to wait only some milliseconds.
    """
    threads = thread_count(threads)
    size = min(size, max(size // SPLITS, -(-rows // threads), 1))
    starts = range(0, rows, size)
    found = run_jobs(lambda start: work(slice(start, start + size)), starts, threads)
    with closing(found):
        return next((start + at for start, at in zip(starts, found, strict=True) if at >= 0), -1)


def refuse_row(row: int, parse: Callable[[], object], shape: tuple[int, ...] = ()) -> NoReturn:
    """With the `shape` of all the rows, `row` is counted through all its dimensions."""
    about(f"row {place_in(shape, row)}", parse, line=row)
    raise InputError(f"row {row} changed while it was being read", line=row)


BATCH = 1 << 14
_library_ids = cache(library_ids)


def as_ids(numpy: Any, value: Any, what: str) -> Any:
    refuse_unordered(value, f"the {what} as an array")
    try:
        ids = numpy.asarray(unwrapped(value))
    except ValueError:
        raise InputError(f"expected the {what} to be all of one size") from None
    if ids.size and integer_view(ids, "card ids") is None:
        without_gaps(ids, "card ids")
        raise TypeError(f"expected the {what} as an array of card ids, not of {ids.dtype}")
    if isinstance(value, list | tuple) and ids.ndim in (2, 3):
        # NumPy turns True into 1 when it stands among ints.
        items = chain.from_iterable(chain.from_iterable(value) if ids.ndim == 3 else value)
        if not {bool, numpy.bool_}.isdisjoint(map(type, items)):
            raise TypeError(f"expected the {what} as card ids, not bool")
    return ids


def read_pad(spec: Spec, pad: Any) -> int:
    pad = integer(pad, "an integer for pad")
    if pad in spec.deck.ids:
        raise InputError(f"the id {pad} could be the card {NAMES[pad]} or a pad: pad with -1")
    if not -(1 << 63) <= pad < 1 << 63:
        raise InputError(f"expected a pad that fits 64 bits, not {digits(pad)}")
    return int(pad)


def unpadded(pad: int | None, cards: Any) -> Any:
    if pad is None or isinstance(cards, str) or not is_iterable(cards):
        return cards
    items = map(plain, islice(iterated(cards, EXPECTED, any_order=True), 2 * TOO_MANY))
    return [card for card in items if not (hasattr(card, "__index__") and card == pad)]


def flattened(
    spec: Spec, hands: Any, board: Any, pad: int | None
) -> tuple[tuple[int, ...], Any, Any]:
    """The leading dimensions; the hands as rows; and one board for all, or one a row.

    A board that has fewer dimensions than the hands stands for each seat of its table.
    """
    if hands.ndim < 2:
        raise InputError(f"expected an array with one hand a row, not one of shape {hands.shape}")
    numpy, shape = import_numpy("evaluate_many of over two dimensions"), hands.shape[:-1]
    rows = memoryview(numpy.asarray(hands).reshape(prod(shape), hands.shape[-1]))
    if board is None or isinstance(board, str):
        return shape, rows, board
    if integer_view(board, "card ids") is None:
        board = list(iterated(board, "a board, or an array of them", any_order=True))
        if all(map(_is_one_card, board)):
            return shape, rows, board
    boards = as_ids(numpy, board, "boards")
    if boards.ndim == 1:
        return shape, rows, boards
    leading = boards.shape[:-1] + (1,) * (hands.ndim - boards.ndim)
    sizes = zip(leading, shape, strict=False)
    if len(leading) != len(shape) or any(size not in (1, own) for size, own in sizes):
        raise InputError(
            f"expected one board for all, or boards whose first dimensions are those of the hands; "
            f"found the shapes {hands.shape} and {boards.shape}"
        )
    size = boards.shape[-1]
    boards = numpy.broadcast_to(boards.reshape(*leading, size), (*shape, size))
    return shape, rows, boards.reshape(prod(shape), size)


def check_counts(hands: int, boards: int) -> None:
    if hands != boards:
        counts = f"{plural(hands, 'hand')} and {plural(boards, 'board')}"
        raise InputError(f"expected one board for all, or one for each hand; found {counts}")


def read_board(
    spec: Spec, board: Any, jokers_by_row: bool, pad: int | None = None
) -> tuple[Any, Any]:
    """One board for all, as ids, and None; or no cards, and the boards of the rows."""
    if is_missing(board):
        return (), None
    view = None if isinstance(board, str) else integer_view(board, "card ids")
    if view is not None and view.ndim != 1:
        if view.ndim != 2:
            raise InputError(f"expected one board, or one a row, not a shape of {view.shape}")
        return (), view
    if not isinstance(board, str):
        items = iterated(board, "a board, or one a row", any_order=True)
        items = each_item(board) if numpy_of(board) else items
        given, board = board, list(islice(items, TOO_MANY))
        if not all(map(_is_one_card, board)):
            refuse_unordered(given, "a board for each row")
            return (), chain(board, items)
    board = unpadded(pad, board)
    (ids,) = about("board", parse_cards, spec.deck, board)
    if spec.deck.jokers and ids != read_cards(spec.deck, board):
        if not jokers_by_row:
            raise InputError("board: expected a joker as its id here, since the hands hold ids")
        return (), repeat(board)  # a written joker takes an id that its row leaves free
    return ids, None


def _is_one_card(item: object) -> bool:
    if not isinstance(item, str):
        return not (is_iterable(item) or is_missing(item))
    return sum(len(spelt_in(word) or "?") for word in card_words(item)) == 1


def each_item(cards: Any) -> Iterator[Any]:
    """The own items of NumPy and polars are slow to make and to read."""
    if not (is_polars_text(cards) or (numpy_of(cards) and cards.ndim)):
        return iterated(cards, "an array or iterable of hands")
    parts = (cards[start : start + BATCH] for start in range(0, len(cards), BATCH))
    return chain.from_iterable(
        part.tolist() if numpy_of(part) else part.to_list() for part in parts
    )


def is_polars_text(column: Any) -> bool:
    return hasattr(column, "to_list") and str(getattr(column, "dtype", "")) == "String"


def read_rows(numpy: Any, spec: Spec, hands: Any, board: Any) -> tuple[Any, list[int]]:
    """The masks of each hand and its board; and a number for the sizes of each, or one for all."""
    hands, (shared, boards) = unwrapped(hands), read_board(spec, unwrapped(plain(board)), False)
    view = integer_view(hands, "card ids")
    if view is not None and view.ndim != 2:
        raise InputError(f"expected an array with one hand a row, not one of shape {view.shape}")
    if view is not None and (boards is None or isinstance(boards, memoryview)):
        hands = numpy.asarray(view)
        if boards is None:
            boards = numpy.tile(numpy.array(shared, int), (len(hands), 1))
        check_counts(len(hands), len(boards))
        return _masks_of(numpy, spec, hands, numpy.asarray(boards)), [0] * bool(len(hands))
    hands = list(iterated(hands, "an array or iterable of hands"))
    boards = [shared] * len(hands) if boards is None else list(iterated(boards, "boards"))
    check_counts(len(hands), len(boards))
    masks, sizes = [], []
    for row, cards in enumerate(zip(hands, boards, strict=True)):
        (hand,), shown, _ = about(f"row {row}", read_masks, spec, cards[:1], cards[1], line=row)
        masks.append((hand, shown))
        sizes.append(100 * hand.bit_count() + shown.bit_count())
    are_alike = len(set(sizes)) == 1
    return numpy.array(masks, numpy.uint64).reshape(-1, 2), sizes[:1] if are_alike else sizes


def _masks_of(numpy: Any, spec: Spec, hands: Any, boards: Any) -> Any:
    bits = numpy.array([0, *(bit & spec.deck.mask for bit in CARD_BITS), 0], numpy.uint64)
    masks, bad = numpy.zeros((len(hands), 2), numpy.uint64), numpy.zeros(len(hands), bool)
    seen = masks[:, 0].copy()
    for side, ids in enumerate((hands, boards)):
        for column in bits.take(ids.T.astype(numpy.int64) + 1, mode="clip"):
            bad |= (column == 0) | (seen & column != 0)
            seen |= column
            masks[:, side] |= column
    if bad.any():
        row = int(bad.argmax())
        refuse_row(row, partial(parse_cards, spec.deck, hands[row].tolist(), boards[row].tolist()))
    return masks


def convert_ids(deck: Deck, cards: Any, source: Any) -> Any:
    if not isinstance(source, str):
        raise wrong_type("the name of a library for source", source)
    if source.lower() not in LIBRARIES:
        problem = f"unknown source {quote(source)}: expected {listed(LIBRARIES)}"
        raise InputError(problem, token=source)
    source, cards = source.lower(), unwrapped(cards)
    if (numpy := numpy_of(cards)) and integer_view(cards, "card ids") is not None:
        return _convert_array(numpy, deck, cards, source)
    if is_iterable(cards) and not isinstance(cards, str):
        items = map(plain, islice(iterated(cards, EXPECTED, any_order=True), TOO_MANY))
        # A text or a card object says for itself which card it is.
        cards = [_name(item, source) if hasattr(item, "__index__") else item for item in items]
    return parse_cards(deck, cards)[0]


def _name(item: object, source: str) -> str:
    theirs, ids = integer(item, "a card: text or an id"), _library_ids(source)
    if theirs not in ids:
        usual = f"{min(ids)} to {max(ids)}" if source != "treys" else "what Card.new gives"
        problem = f"{digits(theirs)} is not a card id of {source}: expected {usual}"
        raise InputError(problem, token=digits(theirs))
    return NAMES[ids[theirs]]


def _convert_array(numpy: Any, deck: Deck, cards: Any, source: str) -> Any:
    """It may hold many deals, so repeats are left to the call that ranks them."""
    pairs = sorted(pair for pair in library_ids(source).items() if pair[1] in deck.ids)
    theirs, ours = numpy.array(pairs).T
    places = numpy.searchsorted(theirs, cards).clip(max=len(theirs) - 1)
    for at in numpy.flatnonzero(theirs[places] != cards)[:1].tolist():
        item = f"item {place_in(cards.shape, at)}"
        about(item, lambda card: parse_cards(deck, _name(card, source)), cards.flat[at], line=at)
    return ours.astype(numpy.int16)[places]
