"""Many rows in one call: ranking, settling and indexing them, and those of files."""

from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress, count, islice, pairwise
from math import comb
from typing import Any

from lookup._arrays import rows_of
from lookup._arrays.output import fill
from lookup._cards import SUIT_SHIFTS, bits_of, mask_of, product_of
from lookup._engine.protocol import HEAVIEST, MAX_SHAPES, NOISE, CamelArrays, Indexing
from lookup._engine.python.equity import settled
from lookup._engine.python.ranking import RANK_MASK, Ranker
from lookup._errors import InputError
from lookup._pots import halves, layers, leader

AtHand = tuple[bytes, int, int]  # padded text, and where some whole lines start and end
LAYOUT_SIZE = 11


def rank_rows(
    ranker: Ranker,
    hands: memoryview,
    boards: memoryview | None,
    pad: int | None,
    missing: int | None,
    out: memoryview,
) -> int:
    """Rank rows of integers; a single board serves all. Returns the first bad row, or -1.

    An item that equals `pad` is no card. With a pad, the items are native integers. A hand that is
    all pads gets the strength `missing`, or is bad if that is None. `out` has 16 or 32 bits.
    """
    shared = list(rows_of(boards)) if boards is not None else [()]
    strengths = array("i")
    for row, padded in enumerate(rows_of(hands)):
        hand = [card for card in padded if card != pad]
        board = [card for card in shared[row % len(shared)] if card != pad]
        if hand:
            try:
                strengths.append(ranker.evaluate(hand, board))
            except InputError:
                return row
        elif missing is None:
            return row
        else:
            strengths.append(missing)
    fill(out, strengths)
    return -1


def share_pots(
    ranker: Ranker, hands: Any, seats: int, boards: Any, out: memoryview, folded: Any, bets: Any
) -> int:
    """From a row of all the hands of each deal, to shares. Returns the first bad deal, or -1.

    `folded` and `bets` are None, or bytes and doubles by deal and player. Bets give payouts.
    """
    shares = array("d")
    for row, (ids, board) in enumerate(zip(rows_of(hands), rows_of(boards), strict=True)):
        held = list(zip(*[iter(ids)] * (len(ids) // seats), strict=True))
        live = [not each for each in folded[row]] if folded is not None else [True] * len(held)
        cards = [*chain(*compress(held, live)), *board]
        if not any(live) or len(ranker.deck_ids.intersection(cards)) < len(cards):
            return row
        shown, masks = mask_of(board), [live[who] and mask_of(own) for who, own in enumerate(held)]
        high, *low = ([own and half.rank(own, shown) for own in masks] for half in ranker.lookups)
        whole = [(1, tuple(compress(count(), live)))], [0.0] * len(held)
        try:
            pots, taken = whole if bets is None else _pots(bets[row].tolist(), live)
        except InputError:
            return row
        for amount, players in reversed(pots):
            highs, lows = halves(players, high, low[0] if low else ())
            parts = [highs] if highs is lows and (bets is not None or not low) else [highs, lows]
            for winners in parts:
                for who in winners:
                    taken[who] += amount / len(parts) / len(winners)
        shares.extend(taken)
    out.cast("B")[:] = shares.tobytes()
    return -1


def _pots(bets: Any, live: list[bool]) -> Any:
    if not all(0 <= bet <= HEAVIEST for bet in bets) or 0 in compress(bets, live):
        raise InputError("bad bets")
    rising = sorted(range(len(bets)), key=bets.__getitem__)
    for lower, who in pairwise(rising):
        if bets[who] - bets[lower] <= bets[who] * NOISE:
            bets[who] = bets[lower]
    return layers(bets, live, merges=False)


def index_rows(by: Indexing, rows: memoryview, out: memoryview) -> int:
    """Fill `out` with 64-bit indexes. Returns the first bad row, or -1."""
    for at, row in enumerate(rows_of(rows)):
        bits = [by.bits[card] if 0 <= card < len(by.bits) else 0 for card in row]
        if len(set(bits) - {0}) < len(row):
            return at
        each = iter(bits)
        out[at] = _index(by, [sum(islice(each, size)) for size in by.sizes])
    return -1


def index_deal(ranker: object, by: Indexing, rounds: tuple[object, ...]) -> int | None:
    """A reader of one deal, as users write its rounds."""
    return None


def _index(by: Indexing, rounds: Sequence[int]) -> int:
    suits = sorted((_suit(by, rounds, shift) for shift in SUIT_SHIFTS), reverse=True)
    shape = (suits[1][0] * by.widths[0] + suits[2][0]) * by.widths[1] + suits[3][0]
    start = LAYOUT_SIZE * by.layout_of[shape]
    index, *factors = by.layouts[start : start + LAYOUT_SIZE]
    for at, (_, number) in enumerate(suits):
        for size in range(1, len(suits) - at + 1):
            index += comb(number + size - 1, size) * factors.pop(0)
    return index


def _suit(by: Indexing, rounds: Sequence[int], shift: int) -> tuple[int, int]:
    """Its shape and its number."""
    shape = number = used = 0
    for at, (cards, size) in enumerate(zip(rounds, by.sizes, strict=True)):
        ranks = cards >> shift & RANK_MASK
        without_gaps = sum(bit >> (used & bit - 1).bit_count() for bit in bits_of(ranks))
        place, count = divmod(by.subsets[without_gaps], 8)
        number += place * by.scales[at * MAX_SHAPES + shape]
        shape, used = shape * (size + 1) + count, used | ranks
    return shape, number


def scan_deals(
    ranker: Ranker, lines: AtHand, line: int, size: int, steps: bytes | None, pending: bytes
) -> tuple[bytes, bytes, int, int]:
    """A reader of the lines after the one numbered `line`, as long as each is blank or follows one
    of the templates whose `steps` are given. With None for those, line breaks mean nothing.

    Returns `pending` and the ids; the 64-bit line number of each whole deal; where it stopped;
    and the number of the last line that it took.
    """
    return pending, b"", lines[1], line


def count_winners(ranker: Ranker, deals: memoryview, held: int) -> tuple[int, int, int]:
    """Wins of each player, and draws, in rows of two hands and then a board."""
    won = Counter[int | None]()
    for deal in rows_of(deals):
        hands = mask_of(deal[:held]), mask_of(deal[held : 2 * held])
        won[leader(settled(ranker, hands, mask_of(deal[2 * held :])))] += 1
    return won[0], won[1], won[None]


def scan_bids(
    lines: AtHand, ranks: bytes, separators: bytes, longest_bid: int
) -> tuple[bytes, bytes, int, int]:
    """As `scan_deals`: the lines' ranks, their 64-bit bids, where it stopped, how many."""
    return b"", b"", lines[1], 0


def sum_winnings(
    hands: bytes | bytearray, bids: Sequence[int], table: CamelArrays
) -> tuple[int, int, int]:
    """The total of hands of five ranks each, in three parts worth 1, 2^32 and 2^64."""
    perfect_hash, types, _, digits = table

    def strength(at: int) -> list[int]:
        hand = hands[5 * at : 5 * at + 5]
        return [types[perfect_hash.slot(product_of(hand))], *map(digits.__getitem__, hand)]

    weakest_first = sorted(range(len(bids)), key=strength)
    return sum(position * bids[hand] for position, hand in enumerate(weakest_first, 1)), 0, 0
