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

# The bets and the pot, in units; and the size of a unit, as a numerator and a denominator.
Stakes = tuple[list[int], int, int, int]


def read_stakes(given: Any, live: Sequence[object], pot: Any, chip: Any = None) -> Stakes:
    """With a `chip`, that is the unit. With no bets, each is 0."""
    if given is None:
        bets = [0] * len(live)
    elif len(bets := as_list(given, "bets", len(live) + 1000, "a bet for each player")) != len(
        live
    ):
        counts = f"{plural(len(live), 'player')} and {plural(len(bets), 'bet')}"
        raise InputError(f"expected a bet for each player, folded ones too; found {counts}")
    above = below = 1
    for amount in (*bets, pot):
        if type(amount) is not int or not 0 <= amount < TOO_LARGE or chip is not None:
            (*bets, pot), above, below = _in_units(bets, pot, chip)
            break
    if given is None and not pot:
        raise InputError("there is nothing to pay: expected bets, or a pot above 0")
    for who, bet in enumerate(bets if not pot and 0 in bets else ()):
        if live[who] and not bet:
            raise InputError(f"player {who + 1} has not folded, but put nothing in: expected a bet")
    if len(bets) ** 2 > MAX_PAYOUTS and len(set(bets)) * len(bets) > MAX_PAYOUTS:
        raise InputError(
            f"{len(set(bets)):,} different bets of {len(bets):,} players make too many side pots: "
            f"expected the two numbers to multiply to at most {MAX_PAYOUTS:,}"
        )
    return bets, pot, above, below


def _in_units(bets: list[Any], pot: Any, chip: Any) -> tuple[list[int], int, int]:
    ratios = [_ratio(bet, "bet", number) for number, bet in enumerate(bets, 1)]
    ratios.append(_ratio(pot, "pot"))
    above, below = (1, lcm(*[own for _, own in ratios])) if chip is None else _ratio(chip, "chip")
    if not above:
        raise InputError("expected a chip above 0")
    amounts = [divmod(top * below, bottom * above) for top, bottom in ratios]
    for who, (_, left) in enumerate(amounts):
        if left:
            what = f"player {who + 1}: the bet {bets[who]}" if bets[who:] else f"the pot {pot}"
            raise InputError(f"{what} is no multiple of the chip, {chip}")
    return [units for units, _ in amounts], above, below


def _ratio(amount: Any, noun: str, player: int = 0) -> tuple[int, int]:
    ratio = None
    if type(amount) is int:
        ratio = amount, 1
    elif type(amount) is not float and (
        isinstance(amount, bool) or not isinstance(amount, Real | Decimal)
    ):
        raise wrong_type(f"a number as a {noun}", amount)
    elif type(amount) is not float and isinstance(amount, Rational):
        ratio = Fraction(int(amount.numerator), int(amount.denominator)).as_integer_ratio()
    # A float stands for its shortest decimal, so that 0.1 is a tenth.
    elif (written := Decimal(str(amount))).is_finite() and abs(written.adjusted()) < MAX_DIGITS:
        ratio = written.as_integer_ratio()
    if ratio is None or ratio[0] < 0 or max(ratio) >= TOO_LARGE:
        whose = f"player {player}: " if player else ""
        raise InputError(f"{whose}expected a {noun} from 0 up, of at most {MAX_DIGITS} digits")
    return ratio
