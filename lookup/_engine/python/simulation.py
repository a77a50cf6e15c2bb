"""Many deals at once: dealing them, ranking them, and sharing their pots."""

from array import array
from itertools import chain
from typing import Any

from lookup._cards import ids_of, mask_of
from lookup._cards.pots import leader, split_pot
from lookup._engine.python.random import draw_cards, split_mix
from lookup._engine.python.ranker import Ranker
from lookup._support.arrays import fill, rows_of

BATCH_ROWS = 64


def deal_rows(ranker: Ranker, deck: int, cards: int, seed: int, out: Any) -> None:
    """Fill rows of bytes with different ids."""
    ids, random, flat = ids_of(deck), split_mix(seed), memoryview(out).cast("B")
    size = BATCH_ROWS * cards
    for start in range(0, len(flat), size):
        decks = [ids.copy() for _ in range(len(flat[start : start + size]) // cards)]
        flat[start : start + size] = bytes(chain.from_iterable(draw_cards(decks, cards, random)))


def share_pots(ranker: Ranker, hands: memoryview, boards: memoryview, out: memoryview) -> int:
    """From bytes by deal, player and card, to shares. Returns the first bad deal, or -1."""
    shares = array("d")
    deals: list[list[list[int]]] = hands.tolist()  # type: ignore[assignment]
    shown: list[list[int]] = boards.tolist()  # type: ignore[assignment]
    for row, (held, board) in enumerate(zip(deals, shown, strict=True)):
        cards = [*chain(*held), *board]
        if len(ranker.deck_ids.intersection(cards)) < len(cards):
            return row
        high, *low = (
            [half.rank(mask_of(own), mask_of(board)) for own in held] for half in ranker.lookups
        )
        halves = [high, low[0] if any(low[0]) else high] if low else [high]
        parts = [
            [(strength == max(half)) / len(halves) / half.count(max(half)) for strength in half]
            for half in halves
        ]
        shares.extend(map(sum, zip(*parts, strict=True)))
    out.cast("B")[:] = shares.tobytes()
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


def in_letters(chunk: str) -> str:
    """The same lines for `scan_deals`: with "T" for a ten, a letter for a suit's symbol, and "?"
    for whatever else is not ASCII. This engine's scanner takes no line, and so needs none."""
    return chunk


def scan_deals(
    ranker: Ranker,
    chunk: str,
    start: int,
    line: int,
    size: int,
    shapes: dict[bytes, bytes] | None,
    pending: bytes,
) -> tuple[bytes, bytes, int, int, tuple[bytes, bytes]]:
    """A reader of ordinary lines, after the one numbered `line`.

    It takes a line only if its shape, the text around its cards, is in `shapes`; the value says,
    for each card of a deal, which of the line's it is. With None, line breaks mean nothing.

    Returns `pending` and the ids; the 64-bit line number of each whole deal; where it stopped;
    how many lines it took; and the next line's shape and ids, if only that shape was unknown.
    """
    return pending, b"", start, 0, (b"", b"")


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
