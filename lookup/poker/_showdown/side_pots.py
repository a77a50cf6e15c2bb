"""A showdown with bets: what each pot pays."""

from fractions import Fraction
from math import lcm
from typing import Any

from lookup._cards.pots import halves, pay
from lookup._support.lazy import unfinished
from lookup.poker._showdown.judging import paid, unpacked
from lookup.poker._spec import Spec
from lookup.poker._stakes import Stakes
from lookup.poker.results import Hand, Pot, Settlement, Showdown

NOTHING = Fraction(0)

Decided = tuple[int, tuple[list[int], list[int]]]  # a pot's amount, and the winners of its halves
Known = tuple[Showdown, list[Decided], Stakes]


def settle(spec: Spec, showdown: Showdown, bets: Any, pot: Any, chip: Any) -> Settlement:
    board, masks, high, low = unpacked(showdown._known)
    stakes, low = Stakes(bets, masks, pot, chip), low if any(low) else []
    if masks.count(0) < len(masks) - 1:
        for held in set(map(int.bit_count, filter(None, masks))):
            spec.check_finished(held, board.bit_count())
    pots = [(amount, halves(players, high, low)) for amount, players in stakes.pots]
    payouts = _payouts(pots, stakes, stakes.returned)
    return unfinished(Settlement, _LaterFields, (showdown, pots, stakes), {"payouts": payouts})


def _payouts(pots: list[Decided], stakes: Stakes, returned: list[int]) -> tuple[Fraction, ...]:
    """In whole numbers until the end, since fractions are slow."""
    parts = 1
    for _, (high, low) in () if stakes.has_chip else pots:
        parts = lcm(parts, 2 * len(high), 2 * len(low))  # so that no chip is odd
    taken, above, below = [each * parts for each in returned], stakes.above, parts * stakes.below
    for amount, (high, low) in pots:
        pay(amount * parts, high, low, taken)
    return tuple([Fraction(each * above, below) if each else NOTHING for each in taken])


class _LaterFields:
    @staticmethod
    def winners(result: Settlement, known: Known) -> tuple[int, ...]:
        return paid(result.shares)

    @staticmethod
    def shares(result: Settlement, known: Known) -> tuple[Fraction, ...]:
        showdown, pots, stakes = known
        total = stakes.worth(sum([amount for amount, _ in pots]))
        won = _payouts(pots, stakes, [0] * len(stakes.returned))
        return tuple([each and each / total for each in won]) if pots else showdown.shares

    @staticmethod
    def returned(result: Settlement, known: Known) -> tuple[Fraction, ...]:
        return tuple(map(known[2].worth, known[2].returned))

    @staticmethod
    def net(result: Settlement, known: Known) -> tuple[Fraction, ...] | None:
        pairs = zip(result.payouts, known[2].put_in or (), strict=False)
        return tuple([payout - known[2].worth(own) for payout, own in pairs]) or None

    @staticmethod
    def hands(result: Settlement, known: Known) -> tuple[Hand, ...]:
        return known[0].hands

    @staticmethod
    def reason(result: Settlement, known: Known) -> str:
        return _reason(known[0], known[2].pots[0][1] if known[1] else ())

    @staticmethod
    def pots(result: Settlement, known: Known) -> tuple[Pot, ...]:
        (showdown, decided, stakes), pots = known, []
        for pot, (amount, players) in zip(decided, stakes.pots, strict=True):
            payouts = _payouts([pot], stakes, [0] * len(stakes.returned))
            who = tuple(sorted(players)), paid(payouts)
            pots.append(Pot(stakes.worth(amount), *who, payouts, _reason(showdown, players)))
        return tuple(pots)


def _reason(showdown: Showdown, players: tuple[int, ...]) -> str:
    return str(showdown._source.reason(showdown, showdown._known, sorted(players)))
