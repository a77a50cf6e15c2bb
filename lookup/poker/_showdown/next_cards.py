"""The next cards that put a player alone in the lead."""

from typing import Any

from lookup._cards import FLOP, NAMES, TURN
from lookup._cards.pots import leader
from lookup._errors import InputError
from lookup._support.iterables import as_list
from lookup.poker._notation import parse_cards, read_cards, rereadable
from lookup.poker._showdown.judging import MAX_HANDS, parse_hands, pot_shares
from lookup.poker._spec import Spec


def outs(spec: Spec, hands: Any, board: Any, dead: Any) -> tuple[tuple[str, ...], ...]:
    if not spec.full_board:
        raise InputError(f"{spec.name} has no board, and so no outs")
    board = rereadable(board)
    if (shown := len(read_cards(spec.deck, board))) not in (FLOP, TURN):
        raise InputError(f"outs need a board of {FLOP} or {TURN} cards, found {shown}")
    by_player, shared = parse_hands(spec, as_list(hands, "hands", MAX_HANDS), board)
    held = list(by_player.values())
    if len(held) < 2:
        raise InputError("outs need at least 2 hands, found 1")
    for hand in held:
        spec.check_size(len(hand), len(shared) + 1)
    seen = {card for cards in parse_cards(spec.deck, shared, *held, dead) for card in cards}
    found: list[list[str]] = [[] for _ in held]
    for card in reversed(spec.deck.ids):
        if card not in seen and (player := _leader(spec, held, [*shared, card])) is not None:
            found[player].append(NAMES[card])
    return tuple(map(tuple, found))


def _leader(spec: Spec, hands: list[list[int]], board: list[int]) -> int | None:
    high = [spec.rank(hand, board) for hand in hands]
    low = [spec.rank(hand, board, low=True) if spec.low else 0 for hand in hands]
    return leader(pot_shares(high, low))
