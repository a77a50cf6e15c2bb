"""From what each player put in, to the pots and what each pays."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from numbers import Rational, Real
from typing import Any, NamedTuple

from lookup._errors import InputError, listed, plural, wrong_type
from lookup._support.iterables import as_list
from lookup._support.lazy import unfinished
from lookup.poker._showdown.judging import paid, pot_shares, unpacked
from lookup.poker.results import Hand, Pot, Settlement, Showdown

MAX_DIGITS = 100
MAX_PAYOUTS = 1_000_000  # each pot has one for each player
NOTHING = Fraction(0)


class Layer(NamedTuple):
    amount: Fraction
    players: tuple[int, ...]  # who may win it
    uncalled: bool


Known = tuple[Showdown, list[tuple[Layer, dict[int, Fraction]]]]  # and what each pot pays


def settle(showdown: Showdown, bets: Any) -> Settlement:
    _, masks, high, low = unpacked(showdown._known)
    folded = [not held for held in masks]
    amounts, payouts, pots = _read_bets(bets, folded), [NOTHING] * len(masks), []
    for layer in _layers(amounts, folded):
        shares = pot_shares(*([half[who] for who in layer.players] for half in (high, low)))
        each = zip(layer.players, shares, strict=True)
        taken = {who: layer.amount * share for who, share in each if share}
        for who, amount in taken.items():
            payouts[who] += amount
        pots.append((layer, taken))
    total = sum(amounts)
    shares = tuple([payout / total for payout in payouts])
    fields = {"winners": paid(payouts), "shares": shares, "payouts": tuple(payouts)}
    return unfinished(Settlement, _LaterFields, (showdown, pots), fields)


class _LaterFields:
    @staticmethod
    def hands(result: Settlement, known: Known) -> tuple[Hand, ...]:
        return known[0].hands

    @staticmethod
    def reason(result: Settlement, known: Known) -> str:
        return result.pots[0].reason

    @staticmethod
    def pots(result: Settlement, known: Known) -> tuple[Pot, ...]:
        showdown, pots = known[0], []
        for (amount, players, uncalled), taken in known[1]:
            payouts = tuple([taken.get(who, NOTHING) for who in range(len(showdown.shares))])
            if uncalled:
                why = f"Back to player {players[0] + 1}: nobody matched it."
            else:
                why = showdown._source.reason(showdown, showdown._known, players)
            pots.append(Pot(amount, players, tuple(taken), payouts, why))
        return tuple(pots)


def _read_bets(given: Any, folded: Sequence[bool]) -> list[Fraction]:
    written = as_list(given, "bets", len(folded) + 1000, "a bet for each player")
    if len(written) != len(folded):
        counts = f"{plural(len(folded), 'player')} and {plural(len(written), 'bet')}"
        raise InputError(f"expected a bet for each player, folded ones too; found {counts}")
    bets = [_amount(bet, number) for number, bet in enumerate(written, 1)]
    for number, (bet, out) in enumerate(zip(bets, folded, strict=True), 1):
        if not (bet or out):
            raise InputError(f"player {number} has not folded, but put nothing in: expected a bet")
    if len(set(bets)) * len(bets) > MAX_PAYOUTS:
        raise InputError(
            f"{len(set(bets)):,} different bets of {len(bets):,} players make too many side pots: "
            f"expected the two numbers to multiply to at most {MAX_PAYOUTS:,}"
        )
    return bets


def _layers(bets: Sequence[Fraction], folded: Sequence[bool]) -> list[Layer]:
    """The main pot first. A layer with the same contenders as the one below joins it."""
    found: list[Layer] = []
    for layer in _each_layer(bets, folded):
        if found and found[-1][1:] == layer[1:]:
            layer = layer._replace(amount=found.pop().amount + layer.amount)
        found.append(layer)
    return found


def _each_layer(bets: Sequence[Fraction], folded: Sequence[bool]) -> Iterator[Layer]:
    for below, level in pairwise(sorted({Fraction(0), *bets})):
        reached = [player for player, bet in enumerate(bets) if bet >= level]
        uncalled = len(reached) == 1
        players = tuple(player for player in reached if uncalled or not folded[player])
        if not players:
            raise InputError(
                f"players {listed((player + 1 for player in reached), 'and')} all folded, yet put "
                "in more than anyone who did not: no hand can end so; check the order of the bets"
            )
        yield Layer((level - below) * len(reached), players, uncalled)


def _amount(bet: Any, number: int) -> Fraction:
    if isinstance(bet, bool) or not isinstance(bet, Real | Decimal):
        raise wrong_type("a number as a bet", bet)
    amount = None
    if isinstance(bet, Rational):
        amount = Fraction(int(bet.numerator), int(bet.denominator))
    # A float stands for its shortest decimal, so that 0.1 is a tenth.
    elif (written := Decimal(str(bet))).is_finite() and abs(written.adjusted()) < MAX_DIGITS:
        amount = Fraction(written)
    if amount is None or amount < 0 or max(amount.as_integer_ratio()) >= 10**MAX_DIGITS:
        raise InputError(
            f"player {number}: expected a bet from 0 up, of at most {MAX_DIGITS} digits"
        )
    return amount
