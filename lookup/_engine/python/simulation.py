"""Many deals at once: dealing them, and sharing their pots."""

from array import array
from itertools import chain

from lookup._cards import ids_of, mask_of
from lookup._engine.python.random import draw_cards, split_mix
from lookup._engine.python.rank import Lookup

BATCH_ROWS = 64


def deal_rows(deck: int, cards: int, seed: int, out: memoryview) -> None:
    ids, random, flat = ids_of(deck), split_mix(seed), out.cast("B")
    size = BATCH_ROWS * cards
    for start in range(0, len(flat), size):
        decks = [ids.copy() for _ in range(len(flat[start : start + size]) // cards)]
        flat[start : start + size] = bytes(chain.from_iterable(draw_cards(decks, cards, random)))


def share_pots(
    lookups: list[Lookup], deck: set[int], hands: memoryview, boards: memoryview, out: memoryview
) -> int:
    shares = array("d")
    deals: list[list[list[int]]] = hands.tolist()  # type: ignore[assignment]
    shown: list[list[int]] = boards.tolist()  # type: ignore[assignment]
    for row, (held, board) in enumerate(zip(deals, shown, strict=True)):
        cards = [*chain(*held), *board]
        if len(deck.intersection(cards)) < len(cards):
            return row
        high, *low = ([half.rank(mask_of(own), mask_of(board)) for own in held] for half in lookups)
        halves = [high, low[0] if any(low[0]) else high] if low else [high]
        parts = [
            [(strength == max(half)) / len(halves) / half.count(max(half)) for strength in half]
            for half in halves
        ]
        shares.extend(map(sum, zip(*parts, strict=True)))
    out.cast("B")[:] = shares.tobytes()
    return -1
