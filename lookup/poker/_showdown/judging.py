"""Who wins a showdown, and what share of the pot."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, cast

from lookup._cards import NAMES
from lookup._cards.pots import split_pot
from lookup._errors import InputError, listed, note, within
from lookup._support.iterables import as_list
from lookup.poker._hands.describing import describe
from lookup.poker._notation import parse_cards, rereadable
from lookup.poker._showdown.reasons import reason
from lookup.poker._showdown.side_pots import Layer, layers, read_bets
from lookup.poker._spec import Spec
from lookup.poker.results import Hand, Pot, Settlement, Showdown

MAX_HANDS = 100_000


def showdown(spec: Spec, hands: Any, board: Any, one_deck: bool, bets: Any) -> Showdown:
    written = as_list(hands, "hands", MAX_HANDS)
    held, shared = parse_hands(spec, written, board, one_deck, may_fold=True)
    if len(sizes := sorted(set(map(len, held.values())))) > 1:
        note(f"the hands are of unequal size, with {listed(sizes, 'and')} cards")
    shown = {
        player: describe(spec, cards, shared)
        for player, cards in held.items()
        if spec.allows(len(cards), len(shared))
    }
    players, names = range(len(written)), [NAMES[card] for card in shared]
    results = cast(tuple[Hand, ...], tuple(map(shown.get, players)))

    def settle(layer: Layer) -> Pot:
        first, *others = layer.players
        if layer.uncalled:
            taken, why = {first: Fraction(1)}, f"Back to player {first + 1}: nobody matched it."
        elif len(held) == 1 < len(written):
            taken, why = {first: Fraction(1)}, f"Player {first + 1} wins: the others folded."
        else:
            contenders = {player: shown[player] for player in (first, *others)}
            taken, why = _shares(contenders), reason(spec, contenders, names)
        payouts = tuple(layer.amount * taken.get(player, 0) for player in players)
        return Pot(layer.amount, layer.players, _paid(payouts), payouts, why)

    if bets is None:
        pot = settle(Layer(Fraction(1), tuple(held), uncalled=False))
        return Showdown(pot.winners, results, pot.payouts, pot.reason)
    folded = [player not in held for player in players]
    amounts = read_bets(bets, folded)
    pots = tuple(map(settle, layers(amounts, folded)))
    payouts = tuple(
        sum(own, Fraction()) for own in zip(*(pot.payouts for pot in pots), strict=True)
    )
    total = sum(amounts)
    shares = tuple(payout / total for payout in payouts)
    return Settlement(_paid(payouts), results, shares, pots[0].reason, payouts, pots)


def parse_hands(
    spec: Spec, hands: list[Any], board: Any, one_deck: bool = True, may_fold: bool = False
) -> tuple[dict[int, list[int]], list[int]]:
    """The ids of the cards of each player who has not folded, and of the board, all checked."""
    written = {
        player: rereadable(cards)
        for player, cards in enumerate(hands)
        if cards is not None or not may_fold
    }
    if not written:
        raise InputError(f"expected at least 1 hand, found {'only folds' if hands else 0}")
    board = rereadable(board)
    try:
        (shared,) = parse_cards(spec.deck, board)
    except InputError as error:
        raise within(error, "board") from None
    held = []
    for player, cards in written.items():
        try:
            _, hand = parse_cards(spec.deck, shared, cards)
            # When all the others fold, the deal may stop before there is a hand to rank.
            stopped_early = len(hand) + len(shared) < spec.total_sizes[-1]
            if not (len(written) == 1 < len(hands) and stopped_early):
                spec.check_size(len(hand), len(shared))
            if not hand:
                raise InputError("expected at least 1 card in hand, found 0")
        except InputError as error:
            raise within(error, f"player {player + 1}") from None
        held.append(hand)
    if one_deck:
        shared, *held = parse_cards(spec.deck, board, *written.values())
    return dict(zip(written, held, strict=True)), shared


def pot_shares(high: list[int], low: list[int]) -> tuple[Fraction, ...]:
    pot = 2 * high.count(max(high)) * low.count(max(low))
    return tuple(Fraction(share, pot) for share in split_pot(high, low, pot))


def _shares(hands: Mapping[int, Hand]) -> dict[int, Fraction]:
    high = [hand.strength for hand in hands.values()]
    low = [hand.low.strength if hand.low else 0 for hand in hands.values()]
    return dict(zip(hands, pot_shares(high, low), strict=True))


def _paid(payouts: tuple[Fraction, ...]) -> tuple[int, ...]:
    return tuple(player for player, payout in enumerate(payouts) if payout)
