"""A showdown with bets: what each pot pays."""

from fractions import Fraction
from math import lcm
from typing import Any

from lookup._cards.pots import halves, layers, pay
from lookup._errors import note
from lookup._support.lazy import unfinished
from lookup.poker._showdown.judging import paid, unpacked
from lookup.poker._spec import Spec
from lookup.poker._stakes import read_stakes
from lookup.poker.results import Hand, Pot, Settlement, Showdown

NOTHING = Fraction(0)
UNFINISHED = (
    "the deal is not finished, so the hands are paid as they stand; for what each player can "
    "expect from the cards to come, give the same bets to equity"
)

# A pot's layer, and the winners of its halves.
Decided = tuple[tuple[int, tuple[int, ...], bool], tuple[list[int], list[int]]]
Unit = tuple[int, int, bool]  # a numerator and a denominator; and whether it can be split
Known = tuple[Showdown, list[Decided], Unit, list[int] | None]  # the last is the bets


def settle(spec: Spec, showdown: Showdown, given: Any, pot: Any, chip: Any) -> Settlement:
    board, masks, high, low = unpacked(showdown._known)
    (bets, pot, above, below), low = read_stakes(given, masks, pot, chip), low if any(low) else []
    pots = [(layer, halves(layer[1], high, low)) for layer in layers(bets, masks, pot)]
    if not 0 < spec.full_board <= board.bit_count() and _is_unfinished(spec, masks, board):
        note(UNFINISHED)
    unit = above, below, chip is None
    known = showdown, pots, unit, None if given is None else bets
    return unfinished(Settlement, _LaterFields, known, {"payouts": _payouts(pots, len(bets), unit)})


def _is_unfinished(spec: Spec, masks: list[int], board: int) -> bool:
    (held, *others), shown = [mask.bit_count() for mask in masks if mask], board.bit_count()
    if not others or (held, shown) in spec.deal_sizes:
        return False
    return held in spec.full_hands if spec.full_board else held + shown < spec.full_hands[0]


def _payouts(pots: list[Decided], players: int, unit: Unit) -> tuple[Fraction, ...]:
    """In whole numbers until the end, since fractions are slow."""
    (above, below, splits), taken, parts = unit, [0] * players, 1
    for _, (high, low) in pots if splits else ():
        parts = lcm(parts, 2 * len(high), 2 * len(low))  # so that no chip is odd
    for (amount, _, _), (high, low) in pots:
        pay(amount * parts, high, low, taken)
    return tuple([Fraction(each * above, parts * below) if each else NOTHING for each in taken])


class _LaterFields:
    @staticmethod
    def winners(result: Settlement, known: Known) -> tuple[int, ...]:
        return paid(result.payouts)

    @staticmethod
    def shares(result: Settlement, known: Known) -> tuple[Fraction, ...]:
        total = _worth(sum([layer[0] for layer, _ in known[1]]), known[2])
        return tuple([payout and payout / total for payout in result.payouts])

    @staticmethod
    def net(result: Settlement, known: Known) -> tuple[Fraction, ...] | None:
        _, _, unit, bets = known
        pairs = zip(result.payouts, bets or (), strict=False)
        return tuple([payout - _worth(bet, unit) for payout, bet in pairs]) or None

    @staticmethod
    def hands(result: Settlement, known: Known) -> tuple[Hand, ...]:
        return known[0].hands

    @staticmethod
    def reason(result: Settlement, known: Known) -> str:
        return _reason(known[0], known[1][-1])

    @staticmethod
    def pots(result: Settlement, known: Known) -> tuple[Pot, ...]:
        (showdown, decided, unit, _), pots = known, []
        for pot in reversed(decided):
            (amount, players, _), payouts = pot[0], _payouts([pot], len(result.payouts), unit)
            who = tuple(sorted(players)), paid(payouts)
            pots.append(Pot(_worth(amount, unit), *who, payouts, _reason(showdown, pot)))
        return tuple(pots)


def _worth(units: int, unit: Unit) -> Fraction:
    return Fraction(units * unit[0], unit[1])


def _reason(showdown: Showdown, pot: Decided) -> str:
    _, players, uncalled = pot[0]
    if uncalled:
        return f"Back to player {players[0] + 1}: nobody matched it."
    return str(showdown._source.reason(showdown, showdown._known, sorted(players)))
