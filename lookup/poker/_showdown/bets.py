"""What each player put in, as whole numbers of one small unit."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import lcm
from numbers import Rational, Real
from typing import Any

from lookup._errors import InputError, plural, wrong_type
from lookup._support.iterables import as_list

MAX_DIGITS = 100
TOO_LARGE = 10**MAX_DIGITS
MAX_PAYOUTS = 1_000_000  # each pot has one for each player


def read_bets(given: Any, live: Sequence[object]) -> tuple[list[int], int]:
    """The bets, and how many of their units make 1."""
    written = as_list(given, "bets", len(live) + 1000, "a bet for each player")
    if len(written) != len(live):
        counts = f"{plural(len(live), 'player')} and {plural(len(written), 'bet')}"
        raise InputError(f"expected a bet for each player, folded ones too; found {counts}")
    bets, units = written, 1
    for bet in written:
        if type(bet) is not int or not 0 <= bet < TOO_LARGE:
            ratios = [_ratio(each, number) for number, each in enumerate(written, 1)]
            units = lcm(*[below for _, below in ratios])
            bets = [above * (units // below) for above, below in ratios]
            break
    for who, bet in enumerate(bets if 0 in bets else ()):
        if live[who] and not bet:
            raise InputError(f"player {who + 1} has not folded, but put nothing in: expected a bet")
    if len(bets) ** 2 > MAX_PAYOUTS and len(set(bets)) * len(bets) > MAX_PAYOUTS:
        raise InputError(
            f"{len(set(bets)):,} different bets of {len(bets):,} players make too many side pots: "
            f"expected the two numbers to multiply to at most {MAX_PAYOUTS:,}"
        )
    return bets, units


def _ratio(bet: Any, number: int) -> tuple[int, int]:
    ratio = None
    if type(bet) is not float and (isinstance(bet, bool) or not isinstance(bet, Real | Decimal)):
        raise wrong_type("a number as a bet", bet)
    if type(bet) is not float and isinstance(bet, Rational):
        ratio = Fraction(int(bet.numerator), int(bet.denominator)).as_integer_ratio()
    # A float stands for its shortest decimal, so that 0.1 is a tenth.
    elif (written := Decimal(str(bet))).is_finite() and abs(written.adjusted()) < MAX_DIGITS:
        ratio = written.as_integer_ratio()
    if ratio is None or ratio[0] < 0 or max(ratio) >= TOO_LARGE:
        raise InputError(
            f"player {number}: expected a bet from 0 up, of at most {MAX_DIGITS} digits"
        )
    return ratio
