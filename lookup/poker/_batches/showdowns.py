"""The showdowns of many deals in one call."""

from __future__ import annotations

from contextlib import suppress
from itertools import repeat
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from lookup._arrays import import_numpy, unwrapped, without_gaps
from lookup._arrays.cells import Column, columns_of, holds_text, is_frame
from lookup._cards import NAMES
from lookup._engine import engine
from lookup._errors import InputError, call_with_context, with_context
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
    from lookup.poker._batches.written import WrittenBoards, WrittenHands

BETS_AT_ONCE = 1 << 16  # As doubles, so many stay in the processor's cache.


class Deals(NamedTuple):
    """Arrays whose first index is the deal. Their shapes are checked, but not yet their items."""

    hands: Integers  # by deal, player and card
    boards: Integers  # by deal and card
    folded: Flags | None  # by deal and player
    bets: AnyArray | None  # by deal and player
    written_hands: WrittenHands | None  # the text that `hands` came from, if it did
    written_boards: WrittenBoards | None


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
    written_hands = None
    if holds_text(cards):
        written_hands = _read_written_hands(numpy, spec, cards, folded)
        hands = written_hands.ids
    else:
        hands = as_ids(cards, "hands")
        if hands.ndim != 3 or not 1 <= hands.shape[1] <= len(NAMES):
            expected = "expected hands of the shape (deals, players, cards)"
            raise InputError(f"{expected}, not {hands.shape}")
    deal_count, players, hand_size = hands.shape
    shape = (deal_count, players)

    boards, written_boards = _read_boards(numpy, spec, board, deal_count, bool(written_hands))
    if boards.ndim != 2 or len(boards) != deal_count:
        counts = f"{plural(deal_count, 'deal')} and boards of the shape {boards.shape}"
        raise InputError(f"expected one board for all, or one for each deal; found {counts}")

    folds = None
    if written_hands:
        folds = written_hands.folded
    elif folded is not None:
        folds = _read_folded(numpy, folded, shape)
    amounts = None if bets is None else _read_bets(numpy, bets, shape)
    deals = Deals(hands, boards, folds, amounts, written_hands, written_boards)
    if written_hands or written_boards:
        if not deal_count:
            return deals  # No text tells the sizes, so there are none to check.
        # A first deal of no cards, or of bad ones, says more than the sizes that it would give.
        call_with_context("row 0", _parse_deal, numpy, spec, deals, 0, line=0)

    board_size = boards.shape[1]
    spec.check_dealt(hand_size, board_size)
    if not hand_size:
        raise InputError("expected at least 1 card in hand, found 0")
    if amounts is not None and not spec.is_finished(hand_size, board_size):
        is_live = numpy.ones(shape, bool) if folds is None else ~folds
        _check_uncontested(is_live)
    if spec.deck.jokers and (written_hands or written_boards):
        return _with_joker_ids(numpy, spec, deals)
    return deals


def _read_written_hands(
    numpy: ModuleType, spec: Spec, cards: object, folded: object
) -> WrittenHands:
    from lookup.poker._batches import written  # It imports NumPy.

    seats = written.seat_columns(cards)
    if not 1 <= len(seats) <= len(NAMES):
        raise InputError(f"expected 1 to {len(NAMES)} seats in a deal, found {len(seats)}")
    shape = (len(seats[0].places), len(seats))
    folds = None if folded is None else _read_folded(numpy, folded, shape)
    return written.WrittenHands(spec.deck, seats, folds)


def _read_boards(
    numpy: ModuleType, spec: Spec, board: object, deal_count: int, jokers_by_row: bool
) -> tuple[Integers, WrittenBoards | None]:
    """A row of ids for each deal, even where one board serves them all; and any text of theirs."""
    if is_frame(board) and holds_text(board):
        columns = columns_of(board)
    else:
        rows = unwrapped(plain(board))
        read = read_boards(spec, rows, jokers_by_row)
        if isinstance(read, bytes):
            one_board = numpy.frombuffer(read, numpy.uint8)
            return numpy.broadcast_to(one_board, (deal_count, len(one_board))), None
        if isinstance(read, repeat):  # One board has a joker, whose id differs from deal to deal.
            columns = [Column([next(read)], numpy.zeros(deal_count, int))]
        elif holds_text(rows):
            # Boards seldom repeat, so looking for those that do would only cost time.
            cells = list(read)
            columns = [Column(cells, numpy.arange(len(cells)))]
        else:
            return as_ids(board, "boards"), None

    from lookup.poker._batches.written import WrittenBoards

    boards = WrittenBoards(spec, columns)
    return boards.ids, boards


def _with_joker_ids(numpy: ModuleType, spec: Spec, deals: Deals) -> Deals:
    """The parser gives each written joker an id that the rest of its deal leaves free."""
    from lookup.poker._batches.written import rows_with_jokers

    rows = set()
    if deals.written_hands:
        rows |= rows_with_jokers(deals.hands)
    if deals.written_boards:
        rows |= rows_with_jokers(deals.boards)

    hands = deals.hands.copy()
    boards = deals.boards.copy()
    for row in rows:
        # A bad deal stays as it is, and is refused in its turn.
        with suppress(InputError, TypeError):
            *held, board = _parse_deal(numpy, spec, deals, row)
            hands[row, _live_players(numpy, deals, row)] = held
            boards[row] = board
    return deals._replace(hands=hands, boards=boards)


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
    _parse_deal(numpy, spec, deals, deal)
    if deals.bets is not None:
        Stakes(deals.bets[deal].tolist(), _live_players(numpy, deals, deal).tolist(), pot=0)


def _parse_deal(numpy: ModuleType, spec: Spec, deals: Deals, deal: int) -> list[list[int]]:
    """The ids of each hand that has not folded, and then of the board, read as they were given."""
    is_live = _live_players(numpy, deals, deal)
    if not is_live.any():
        raise InputError("expected at least 1 hand, found only folds")

    if deals.written_hands:
        players = numpy.flatnonzero(is_live).tolist()
        hands = [deals.written_hands.cards_in_row(deal, player) for player in players]
    else:
        hands = deals.hands[deal][is_live].tolist()
    if deals.written_boards:
        board = deals.written_boards.cards_in_row(deal)
    else:
        board = deals.boards[deal].tolist()
    return parse_cards(spec.deck, *hands, board)


def _live_players(numpy: ModuleType, deals: Deals, deal: int) -> Flags:
    is_live: Flags = numpy.ones(deals.hands.shape[1], bool)
    return is_live if deals.folded is None else ~deals.folded[deal]
