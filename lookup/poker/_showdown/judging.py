"""Who wins a showdown, what share of the pot, and why."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from lookup._base.cards import NAMES
from lookup._base.errors import InputError, listed, within
from lookup._base.pots import split_pot
from lookup.poker._notation.cards import as_list, parse_cards, rereadable
from lookup.poker._ranking.describing import describe
from lookup.poker._ranking.spec import Spec, StrengthTable
from lookup.poker._ranking.wording import difference
from lookup.poker.results import Hand, Showdown


def showdown(spec: Spec, hands: Any, board: Any, one_deck: bool) -> Showdown:
    return judge(spec, *parse_hands(spec, hands, board, one_deck))


def parse_hands(
    spec: Spec, hands: Any, board: Any, one_deck: bool = True
) -> tuple[list[list[int]], list[int]]:
    """The ids of the players' cards and of the board, all checked."""
    deck = spec.deck
    written: list[Any] = as_list(hands, "a list of hands")
    if not written:
        raise InputError("expected at least 1 hand, found 0")
    board, *written = map(rereadable, (board, *written))
    try:
        (shared,) = parse_cards(deck, board)
    except InputError as error:
        raise within(error, "board") from None
    held = []
    for number, cards in enumerate(written, 1):
        try:
            _, hand = parse_cards(deck, shared, cards)
            spec.check_size(len(hand), len(shared))
            if not hand:
                raise InputError("expected at least 1 card in hand, found 0")
        except InputError as error:
            raise within(error, f"player {number}") from None
        held.append(hand)
    if one_deck:
        shared, *held = parse_cards(deck, board, *written)
    return held, shared


def judge(spec: Spec, held: list[list[int]], board: list[int]) -> Showdown:
    hands = tuple(describe(spec, hand, board) for hand in held)
    lows = [hand.low for hand in hands]
    shares = pot_shares(
        [hand.strength for hand in hands], [low.strength if low else 0 for low in lows]
    )
    own_board = sorted(NAMES[card] for card in board)
    reason = _reason(spec.high, hands, own_board)
    if spec.low:
        low_half = _reason(spec.low, lows, own_board) if any(lows) else "nobody has one."
        reason = f"High: {reason} Low: {low_half}"
    winners = tuple(player for player, share in enumerate(shares) if share)
    return Showdown(winners, hands, shares, reason)


def pot_shares(high: list[int], low: list[int]) -> tuple[Fraction, ...]:
    pot = 2 * high.count(max(high)) * low.count(max(low))
    return tuple(Fraction(share, pot) for share in split_pot(high, low, pot))


def _reason(table: StrengthTable, hands: Sequence[Hand | None], board: list[str]) -> str:
    strengths = [hand.strength if hand else 0 for hand in hands]
    best = max(strengths)
    winners = {
        number: hand for number, hand in enumerate(hands, 1) if hand and hand.strength == best
    }
    runner_up = max((strength for strength in strengths if strength < best), default=0)
    edge = difference(table, best, runner_up) if runner_up else None
    if len(winners) == 1:
        return f"Player {min(winners)} wins: {edge or 'no other hand is in contention'}."
    if all(sorted(hand.cards) == board for hand in winners.values()):
        why = f"{'both' if len(winners) == 2 else 'all'} play the board"
    else:
        why = f"equal hands ({next(iter(winners.values())).title.lower()})"
    rest = f"; against the rest, {edge}" if edge else ""
    return f"Players {listed(winners, 'and')} tie: {why}{rest}."
