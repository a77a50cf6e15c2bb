"""The next cards that put a player alone in the lead."""

from typing import Any

from lookup._errors import InputError
from lookup.poker._cards import NAMES, rereadable
from lookup.poker._showdown import pot_shares, read_table
from lookup.poker._variant import Variant

FLOP, TURN = 3, 4


def outs(variant: Variant, hands: Any, board: Any, dead: Any = ()) -> tuple[tuple[str, ...], ...]:
    if not variant.deals[0][1]:
        raise InputError(f"{variant.name} has no board, and so no outs")
    board = rereadable(board)
    if (shown := len(variant.deck.read(board))) not in (FLOP, TURN):
        raise InputError(f"outs need a board of {FLOP} or {TURN} cards, found {shown}")
    held, shared = read_table(variant, hands, board)
    if len(held) < 2:
        raise InputError("outs need at least 2 hands, found 1")
    for hand in held:
        variant.check_size(len(hand), len(shared) + 1)
    seen = {card for cards in variant.deck.deal(shared, *held, dead) for card in cards}
    found: list[list[str]] = [[] for _ in held]
    for card in reversed(variant.deck.ids):
        if card not in seen and (player := leader(variant, held, [*shared, card])) is not None:
            found[player].append(NAMES[card])
    return tuple(map(tuple, found))


def leader(variant: Variant, hands: list[list[int]], board: list[int]) -> int | None:
    """The player who alone would take the largest share now, if there is one."""
    high = [variant.rank(hand, board) for hand in hands]
    low = [variant.rank(hand, board, low=True) if variant.low else 0 for hand in hands]
    shares = pot_shares(high, low)
    return shares.index(max(shares)) if shares.count(max(shares)) == 1 else None
