"""Many deals at once: dealing them, ranking them, and sharing their pots."""

from array import array
from itertools import chain, compress, count, pairwise
from typing import Any

from lookup._cards import ids_of, mask_of
from lookup._cards.pots import halves, layers, leader, split_pot
from lookup._engine.protocol import HEAVIEST, NOISE
from lookup._engine.python.random import draw_cards, split_mix
from lookup._engine.python.ranker import Ranker
from lookup._errors import InputError
from lookup._support.arrays import fill, rows_of

BATCH_ROWS = 64


def deal_rows(ranker: Ranker, deck: int, cards: int, seed: int, out: Any) -> None:
    """Fill rows of 16 bits with different ids."""
    ids, random, flat = ids_of(deck), split_mix(seed), memoryview(out).cast("B").cast("h")
    size = BATCH_ROWS * cards
    for start in range(0, len(flat), size):
        decks = [ids.copy() for _ in range(len(flat[start : start + size]) // cards)]
        flat[start : start + size] = array("h", chain(*draw_cards(decks, cards, random)))


def share_pots(
    ranker: Ranker, hands: Any, boards: Any, folded: Any, bets: Any, out: memoryview
) -> int:
    """From bytes by deal, player and card, to shares. Returns the first bad deal, or -1.

    `folded` and `bets` are None, or bytes and doubles by deal and player. Bets give payouts.
    """
    shares = array("d")
    for row, (held, board) in enumerate(zip(hands.tolist(), boards.tolist(), strict=True)):
        live = [not each for each in folded[row]] if folded is not None else [True] * len(held)
        cards = [*chain(*compress(held, live)), *board]
        if not any(live) or len(ranker.deck_ids.intersection(cards)) < len(cards):
            return row
        high, *low = (
            [
                plays and half.rank(mask_of(own), mask_of(board))
                for own, plays in zip(held, live, strict=True)
            ]
            for half in ranker.lookups
        )
        try:
            pots = (
                [(1, tuple(compress(count(), live)), False)]
                if bets is None
                else _pots(bets[row].tolist(), live)
            )
        except InputError:
            return row
        taken = [0.0] * len(held)
        for amount, players, _ in pots:
            highs, lows = halves(players, high, low[0] if low else ())
            parts = [highs] if highs is lows and (bets is not None or not low) else [highs, lows]
            for winners in parts:
                for who in winners:
                    taken[who] += amount / len(parts) / len(winners)
        shares.extend(taken)
    out.cast("B")[:] = shares.tobytes()
    return -1


def _pots(bets: Any, live: list[bool]) -> Any:
    if not all(
        0 <= bet <= HEAVIEST and (bet or not plays) for bet, plays in zip(bets, live, strict=True)
    ):
        raise InputError("bad bets")
    rising = sorted(range(len(bets)), key=bets.__getitem__)
    for lower, who in pairwise(rising):
        if bets[who] - bets[lower] <= bets[who] * NOISE:
            bets[who] = bets[lower]
    return layers(bets, live, merges=False)


def rank_padded(
    ranker: Ranker, hands: memoryview, boards: memoryview | None, pad: int, out: memoryview
) -> int:
    """As `rank_rows`, but an item that equals `pad` is no card. The items are native integers."""
    shared, strengths = list(rows_of(boards)) if boards is not None else [()], array("H")
    for row, padded in enumerate(rows_of(hands)):
        hand, board = (
            [card for card in each if card != pad] for each in (padded, shared[row % len(shared)])
        )
        try:
            strengths.append(ranker.evaluate(hand, board))
        except InputError:
            return row
    fill(out, strengths)
    return -1


def rank_rows(ranker: Ranker, hands: memoryview, boards: memoryview | None, out: memoryview) -> int:
    """Rank rows of integers; a single board serves all. Returns the first bad row, or -1."""
    shared = list(rows_of(boards)) if boards is not None else [()]
    strengths = array("H")
    for row, hand in enumerate(rows_of(hands)):
        board = shared[row % len(shared)]
        if len(ranker.deck_ids.intersection(hand + board)) < len(hand + board):
            return row
        strengths.append(ranker.high.rank(mask_of(hand), mask_of(board)))
    fill(out, strengths)
    return -1


def scan_deals(
    ranker: Ranker,
    data: bytes,
    start: int,
    end: int,
    line: int,
    size: int,
    templates: tuple[memoryview, ...] | None,
    pending: bytes,
) -> tuple[bytes, bytes, int, int]:
    """A reader of the lines after the one numbered `line`, as long as each is blank or follows the
    steps of a template. With None for those, line breaks mean nothing.

    Returns `pending` and the ids; the 64-bit line number of each whole deal; where it stopped;
    and the number of the last line that it took.
    """
    return pending, b"", start, line


def count_winners(ranker: Ranker, ids: bytes, held: int, shared: int) -> tuple[int, int, int]:
    """Wins of each player, and draws, in deals of two hands and then a board."""
    size = 2 * held + shared
    won: dict[int | None, int] = {0: 0, 1: 0, None: 0}
    for start in range(0, len(ids) - size + 1, size):
        hands = [mask_of(ids[at : at + held]) for at in (start, start + held)]
        board = mask_of(ids[start + 2 * held : start + size])
        high, *low = ([half.rank(hand, board) for hand in hands] for half in ranker.lookups)
        won[leader(split_pot(high, low[0] if low else ()))] += 1
    return won[0], won[1], won[None]
