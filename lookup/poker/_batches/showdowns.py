"""The showdowns of many deals in one call."""

from __future__ import annotations

from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from lookup._arrays import import_numpy, unwrapped, without_gaps
from lookup._cards import NAMES
from lookup._engine import engine
from lookup._errors import InputError, with_context
from lookup._inputs import plain
from lookup._jobs import check_options, run_rows
from lookup._wording import plural
from lookup.poker._batches.ranking import job_size
from lookup.poker._batches.reading import Shape, as_ids, read_array, read_boards
from lookup.poker._notation import parse_cards
from lookup.poker._spec import Spec
from lookup.poker._stakes import UNFINISHED, Stakes

if TYPE_CHECKING:
    from lookup._hints import AnyArray, Flags, Floats, Integers

BETS_AT_ONCE = 1 << 16  # As doubles, so many stay in the processor's cache.


class Deals(NamedTuple):
    """Arrays whose first index is the deal. Their shapes are checked, but not yet their items."""

    hands: Integers  # by deal, player and card
    boards: Integers  # by deal and card
    folded: Flags | None  # by deal and player
    bets: AnyArray | None  # by deal and player


def showdown_many(
    spec: Spec, cards: object, board: object, folded: object, bets: object, threads: int | None
) -> Floats:
    """Each player's share of each deal's pot; or, with bets, what each is paid."""
    numpy = import_numpy("showdown_many")
    check_options(threads)
    deals = _read_deals(numpy, spec, cards, board, folded, bets)
    deal_count, players, hand_size = deals.hands.shape
    shares: Floats = numpy.empty((deal_count, players))

    def share(rows: slice) -> int:
        hands = deals.hands[rows].reshape(-1, players * hand_size).data
        boards = deals.boards[rows].data
        out = shares[rows].data
        folds = None if deals.folded is None else deals.folded[rows].data
        doubles = None
        if deals.bets is not None:
            doubles = numpy.require(deals.bets[rows], numpy.float64, ["C", "A"])
        return engine.share_pots(spec.ranker, hands, players, boards, out, folds, doubles)

    def refuse(deal: int) -> None:
        _check_deal(numpy, spec, deals, deal)

    hands_a_job = job_size(spec)
    if deals.bets is not None:
        hands_a_job = min(hands_a_job, BETS_AT_ONCE)
    run_rows(share, refuse, (deal_count,), hands_a_job // players, threads)
    return shares


def _read_deals(
    numpy: ModuleType, spec: Spec, cards: object, board: object, folded: object, bets: object
) -> Deals:
    hands = as_ids(cards, "hands")
    if hands.ndim != 3 or not 1 <= hands.shape[1] <= len(NAMES):
        raise InputError(f"expected hands of the shape (deals, players, cards), not {hands.shape}")
    deal_count, players, hand_size = hands.shape

    boards = _read_board_rows(numpy, spec, board, deal_count)
    board_size = boards.shape[1]
    spec.check_dealt(hand_size, board_size)
    if not hand_size:
        raise InputError("expected at least 1 card in hand, found 0")

    shape = (deal_count, players)
    folds = None if folded is None else _read_folded(numpy, folded, shape)
    amounts = None if bets is None else _read_bets(numpy, bets, shape)
    if amounts is not None and not spec.is_finished(hand_size, board_size):
        is_live = numpy.ones(shape, bool) if folds is None else ~folds
        _check_uncontested(is_live)
    return Deals(hands, boards, folds, amounts)


def _read_board_rows(numpy: ModuleType, spec: Spec, board: object, deal_count: int) -> Integers:
    """A row of ids for each deal, even where one board serves them all."""
    read = read_boards(spec, unwrapped(plain(board)), jokers_by_row=False)
    boards: Integers
    if isinstance(read, bytes):
        one_board = numpy.frombuffer(read, numpy.uint8)
        boards = numpy.broadcast_to(one_board, (deal_count, len(one_board)))
    else:
        boards = as_ids(board, "boards")
    if boards.ndim != 2 or len(boards) != deal_count:
        counts = f"{plural(deal_count, 'deal')} and boards of the shape {boards.shape}"
        raise InputError(f"expected one board for all, or one for each deal; found {counts}")
    return boards


def _read_folded(numpy: ModuleType, given: object, shape: Shape) -> Flags:
    folded = _read_by_player(numpy, given, "folded", shape, kinds_with_gaps="Of")
    if folded.size and folded.dtype.kind != "b":
        are_bits = folded.dtype.kind in "iu" and folded.min() >= 0 and folded.max() <= 1
        if not are_bits:
            raise TypeError("expected True or False, or 1 or 0, for whether each player has folded")
    flags: Flags = numpy.require(folded, bool, "C")
    return flags


def _read_bets(numpy: ModuleType, given: object, shape: Shape) -> AnyArray:
    # A NaN is left for `_check_deal`, which names its player.
    bets = _read_by_player(numpy, given, "bets", shape, kinds_with_gaps="O")
    if bets.dtype.kind not in "iuf":
        raise TypeError(f"expected the bets as integers or floats, not {bets.dtype}")
    return bets


def _read_by_player(
    numpy: ModuleType, given: object, noun: str, shape: Shape, kinds_with_gaps: str
) -> AnyArray:
    """An item for each player of each deal. NumPy's `kinds_with_gaps` are searched for gaps."""
    items = read_array(given, noun)
    if items.shape != shape:
        raise InputError(f"expected {noun} to have the shape {shape}, not {items.shape}")
    if items.dtype.kind in kinds_with_gaps:
        # From a list, NumPy finds the type that the objects have in common.
        values = without_gaps(items, noun).tolist()
        items = numpy.array(values).reshape(shape)
    return items


def _check_uncontested(is_live: Flags) -> None:
    """A deal may stop early only where one player is left."""
    is_contested = is_live.sum(axis=1) > 1
    if is_contested.any():
        row = int(is_contested.argmax())
        raise with_context(InputError(UNFINISHED), f"row {row}", row)


def _check_deal(numpy: ModuleType, spec: Spec, deals: Deals, deal: int) -> None:
    """Say what is wrong with a deal that the engine refused."""
    hands = deals.hands[deal]
    is_live = numpy.ones(len(hands), bool) if deals.folded is None else ~deals.folded[deal]
    if not is_live.any():
        raise InputError("expected at least 1 hand, found only folds")
    parse_cards(spec.deck, *hands[is_live].tolist(), deals.boards[deal].tolist())
    if deals.bets is not None:
        Stakes(deals.bets[deal].tolist(), is_live, pot=0)
