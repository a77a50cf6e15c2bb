"""What each player put in, as whole numbers of one small unit."""

from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import lcm
from numbers import Rational, Real
from typing import Any

from lookup._errors import InputError, is_missing, plural, within, wrong_type
from lookup._inputs import as_list, is_iterable
from lookup._pots import layers, pay

UNFINISHED = (
    "the deal is not finished, so nobody can be paid yet: give the rest of the cards, "
    "or give the same stakes to equity for what each player can expect"
)
MAX_DIGITS = 100
TOO_LARGE = 10**MAX_DIGITS
MAX_PAYOUTS = 1_000_000  # each pot has one for each player
FLOAT_DIGITS = 15  # the rest of a float is the noise of sums such as 0.1 + 0.2
_fraction = lru_cache(4096)(Fraction)  # one is slow to make, and a game has few amounts


class Stakes:
    """In units of `above / below`. With a `chip`, that is the unit."""

    def __init__(self, given: Any, live: Sequence[object], pot: Any, chip: Any = None) -> None:
        given = None if type(given) is not list and is_missing(given) else given
        players, has_payers = len(live), type(pot) not in (int, str) and is_iterable(pot)
        bets = [0] * players if given is None else _by_player(given, "bet", players)
        antes = _by_player(pot, "part of the pot", players) if has_payers else [pot]
        self.above = self.below = 1
        self.has_chip = chip is not None and not is_missing(chip)
        for amount in (*bets, *antes):
            if type(amount) is not int or not 0 <= amount < TOO_LARGE or self.has_chip:
                bets, antes = self._in_units(bets, antes, chip)
                break
        _check_bets(bets if given is not None else [], live, pot := sum(antes))
        # By player, all that it put in, if that is known.
        self.put_in = None if given is None else bets
        if has_payers:
            self.put_in = [bet + ante for bet, ante in zip(bets, antes, strict=True)]
        self.pots, self.returned = layers(bets, live, pot)

    def paid(self, pots: list[tuple[int, list[int], list[int]]]) -> tuple[list[int], int]:
        """What each player takes, given each amount and the winners of its halves; and how many
        parts a unit then has. These are whole numbers, since fractions are slow."""
        parts, taken = 1, [0] * len(self.returned)
        for _, high, low in () if self.has_chip else pots:
            if len(high) > 1 or low is not high:
                parts = lcm(parts, 2 * len(high), 2 * len(low))  # so that no chip is odd
        for amount, high, low in pots:
            pay(amount * parts, high, low, taken)
        return taken, parts

    def worth(self, amounts: Iterable[int], parts: int = 1) -> tuple[Fraction, ...]:
        return fractions(amounts, self.above, self.below * parts)

    def _in_units(self, bets: list[Any], antes: list[Any], chip: Any) -> tuple[Any, Any]:
        named = [(bet, "bet", who) for who, bet in enumerate(bets, 1)]
        named += [(ante, "pot", who * (len(antes) > 1)) for who, ante in enumerate(antes, 1)]
        ratios = [_ratio(*each) for each in named]
        if self.has_chip:
            self.above, self.below = _ratio(chip, "chip", 0)
        else:
            self.below = lcm(*[below for _, below in ratios])
        if not self.above:
            raise InputError("expected a chip above 0")
        units = []
        for (top, bottom), (amount, noun, who) in zip(ratios, named, strict=True):
            whole, left = divmod(top * self.below, bottom * self.above)
            if left:
                problem = f"the {noun} {amount} is no multiple of the chip, {chip}"
                raise _of_player(InputError(problem), who)
            units.append(whole)
        return units[: len(bets)], units[len(bets) :]


def fractions(amounts: Iterable[int], above: int, below: int) -> tuple[Fraction, ...]:
    return tuple([_fraction(each * above, below) for each in amounts])


def _by_player(given: Any, noun: str, players: int) -> list[Any]:
    amounts = as_list(given, "amounts", players + 1000, f"a {noun} for each player")
    if len(amounts) != players:
        counts = f"{plural(players, 'player')} and {plural(len(amounts), noun.split()[0])}"
        raise InputError(f"expected a {noun} for each player, folded ones too; found {counts}")
    return amounts


def _check_bets(bets: list[int], live: Sequence[object], pot: int) -> None:
    if not (bets or pot):
        raise InputError("there is nothing to pay: expected bets, or a pot above 0")
    for who, bet in enumerate(bets if not pot and 0 in bets else ()):
        if live[who] and not bet:
            raise InputError(f"player {who + 1} has not folded, but put nothing in: expected a bet")
    if len(bets) ** 2 > MAX_PAYOUTS and len(set(bets)) * len(bets) > MAX_PAYOUTS:
        counts = f"{len(set(bets)):,} different bets of {len(bets):,} players"
        expected = f"expected the two numbers to multiply to at most {MAX_PAYOUTS:,}"
        raise InputError(f"{counts} make too many side pots: {expected}")


def _ratio(amount: Any, noun: str, who: int) -> tuple[int, int]:
    ratio = None
    if type(amount) is int:
        ratio = amount, 1
    elif is_missing(amount) or isinstance(amount, bool) or not isinstance(amount, Real | Decimal):
        raise _of_player(wrong_type(f"a number as a {noun}", amount), who)
    elif isinstance(amount, Rational):
        ratio = Fraction(int(amount.numerator), int(amount.denominator)).as_integer_ratio()
    else:
        if not isinstance(amount, Decimal):
            amount = Context(FLOAT_DIGITS).create_decimal(str(amount))
        if amount.is_finite() and abs(amount.adjusted()) < MAX_DIGITS:
            ratio = amount.as_integer_ratio()
    if ratio is None or ratio[0] < 0 or max(ratio) >= TOO_LARGE:
        problem = f"expected a {noun} from 0 up, of at most {MAX_DIGITS} digits"
        raise _of_player(InputError(problem), who)
    return ratio


def _of_player(error: InputError | TypeError, who: int) -> Exception:
    return within(error, f"player {who}") if who else error
