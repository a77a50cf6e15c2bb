"""The showdowns of many deals in one call."""

from typing import Any

from lookup._arrays import import_numpy, unwrapped, without_gaps
from lookup._cards import NAMES
from lookup._engine import engine
from lookup._errors import InputError, with_context
from lookup._inputs import plain
from lookup._jobs import check_options, run_rows
from lookup._wording import plural
from lookup.poker._batches.ranking import job_size
from lookup.poker._batches.reading import as_ids, read_array, read_boards
from lookup.poker._notation import parse_cards
from lookup.poker._spec import Spec
from lookup.poker._stakes import UNFINISHED, Stakes

BETS_AT_ONCE = 1 << 16  # as doubles, they stay in the processor's cache


def showdown_many(
    spec: Spec, cards: Any, board: Any, folded: Any, bets: Any, threads: int | None
) -> Any:
    numpy = import_numpy("showdown_many")
    check_options(threads)
    hands = as_ids(cards, "hands")
    if hands.ndim != 3 or not 1 <= hands.shape[1] <= len(NAMES):
        raise InputError(f"expected hands of the shape (deals, players, cards), not {hands.shape}")
    deals, players, held = hands.shape
    shared = read_boards(spec, unwrapped(plain(board)), jokers_by_row=False)
    if isinstance(shared, bytes):
        boards = numpy.broadcast_to(numpy.frombuffer(shared, numpy.uint8), (deals, len(shared)))
    else:
        boards = as_ids(board, "boards")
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
            raise with_context(InputError(UNFINISHED), f"row {row}", row)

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
    run_rows(share, check, (deals,), size, threads)
    return shares


def _by_player(numpy: Any, value: Any, what: str, shape: tuple[int, int]) -> Any:
    if (given := read_array(value, what)).shape != shape:
        raise InputError(f"expected {what} to have the shape {shape}, not {given.shape}")
    if given.dtype.kind == "O" or (what == "folded" and given.dtype.kind == "f"):
        given = numpy.array(without_gaps(given, what).tolist()).reshape(shape)
    if what == "bets":
        if given.dtype.kind not in "iuf":
            raise TypeError(f"expected the bets as integers or floats, not {given.dtype}")
        return given
    is_bits = given.dtype.kind in "iu" and given.size and 0 <= given.min() <= given.max() <= 1
    if given.size and not (is_bits or given.dtype.kind == "b"):
        raise TypeError("expected True or False, or 1 or 0, for whether each player has folded")
    return numpy.require(given, bool, "C")
