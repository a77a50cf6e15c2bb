"""A showdown with bets: what each pot pays."""

from fractions import Fraction
from math import lcm
from typing import Any

from lookup._cards.pots import halves, layers
from lookup._support.lazy import unfinished
from lookup.poker._showdown.bets import read_bets
from lookup.poker._showdown.judging import paid, unpacked
from lookup.poker.results import Hand, Pot, Settlement, Showdown

NOTHING = Fraction(0)

# A pot's layer, and the winners of its halves.
Decided = tuple[tuple[int, tuple[int, ...], bool], tuple[list[int], list[int]]]
Known = tuple[Showdown, list[Decided], int]  # and the units in 1


def settle(showdown: Showdown, bets: Any) -> Settlement:
    _, masks, high, low = unpacked(showdown._known)
    (amounts, units), low = read_bets(bets, masks), low if any(low) else []
    pots = [(layer, halves(layer[1], high, low)) for layer in layers(amounts, masks)]
    fields = {"payouts": _payouts(pots, len(masks), units)}
    return unfinished(Settlement, _LaterFields, (showdown, pots, units), fields)


def _payouts(pots: list[Decided], players: int, units: int) -> tuple[Fraction, ...]:
    """In whole numbers until the end, since fractions are slow."""
    taken, parts = [0] * players, 1
    for _, (high, low) in pots:
        parts = lcm(parts, len(high), len(low))
    for (amount, _, _), (high, low) in pots:
        for who in high:
            taken[who] += amount * parts // len(high)
        for who in low:
            taken[who] += amount * parts // len(low)
    return tuple([Fraction(each, 2 * parts * units) if each else NOTHING for each in taken])


class _LaterFields:
    @staticmethod
    def winners(result: Settlement, known: Known) -> tuple[int, ...]:
        return paid(result.payouts)

    @staticmethod
    def shares(result: Settlement, known: Known) -> tuple[Fraction, ...]:
        total = Fraction(sum([layer[0] for layer, _ in known[1]]), known[2])
        return tuple([payout and payout / total for payout in result.payouts])

    @staticmethod
    def hands(result: Settlement, known: Known) -> tuple[Hand, ...]:
        return known[0].hands

    @staticmethod
    def reason(result: Settlement, known: Known) -> str:
        return _reason(known[0], known[1][-1])

    @staticmethod
    def pots(result: Settlement, known: Known) -> tuple[Pot, ...]:
        (showdown, decided, units), pots = known, []
        for pot in reversed(decided):
            (amount, players, _), payouts = pot[0], _payouts([pot], len(result.payouts), units)
            who = tuple(sorted(players)), paid(payouts)
            pots.append(Pot(Fraction(amount, units), *who, payouts, _reason(showdown, pot)))
        return tuple(pots)


def _reason(showdown: Showdown, pot: Decided) -> str:
    _, players, uncalled = pot[0]
    if uncalled:
        return f"Back to player {players[0] + 1}: nobody matched it."
    return str(showdown._source.reason(showdown, showdown._known, sorted(players)))
