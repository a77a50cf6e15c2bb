"""What each player put in. Amounts are kept as whole numbers of one small unit, since fractions
are slow, and are turned back into money only when a result is read."""

from collections.abc import Iterable, Sequence
from decimal import MAX_PREC, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import lcm
from numbers import Integral, Rational, Real
from typing import NamedTuple

from lookup._arguments import is_missing, wrong_type
from lookup._errors import InputError, with_context
from lookup._inputs import as_list, is_iterable
from lookup._pots import layers, pay
from lookup._wording import plural

Money = int | Decimal | Fraction

UNFINISHED = (
    "the deal is not finished, so nobody can be paid yet: give the rest of the cards, "
    "or give the same stakes to equity for what each player can expect"
)
MAX_DIGITS = 100
TOO_LARGE = 10**MAX_DIGITS
MAX_PAYOUTS = 1_000_000  # Each pot has a payout for each player.
# Past 15 digits, a float holds only the noise of sums such as 0.1 + 0.2.
_AS_WRITTEN = Context(prec=15)
_UNROUNDED = Context(prec=MAX_PREC)
# A Fraction is slow to make, and a game has few different amounts.
_fraction = lru_cache(4096)(Fraction)


class Stakes:
    """The bets and the pot of one deal, checked, and cut into a main pot and side pots.

    `live` says of each player whether it has stayed in. With a `chip`, that is the unit.
    """

    def __init__(
        self, bets: object, live: Sequence[object], pot: object, chip: object = None
    ) -> None:
        players = len(live)
        has_bets = type(bets) is list or not is_missing(bets)
        is_pot_by_player = type(pot) not in (int, str) and is_iterable(pot)
        given_bets = _by_player(bets, "bet", players) if has_bets else [0] * players
        given_pot = _by_player(pot, "part of the pot", players) if is_pot_by_player else [pot]

        self._chip = None if chip is None or is_missing(chip) else _read_chip(chip)
        self._unit, units = _in_units(given_bets, given_pot, self._chip)
        bet_units = units[:players]
        pot_units = units[players:]
        pot_total = sum(pot_units)

        if not (has_bets or pot_total):
            raise InputError("there is nothing to pay: expected bets, or a pot above 0")
        if 0 in bet_units:
            _check_players_without_bets(bet_units, live, pot_units)
        if players**2 > MAX_PAYOUTS:
            _check_number_of_pots(bet_units)

        # All that each player put in, if that is known.
        self.put_in = bet_units if has_bets else None
        if is_pot_by_player:
            self.put_in = [bet + part for bet, part in zip(bet_units, pot_units, strict=True)]
        self.pots, self.returned = layers(bet_units, live, pot_total)

    def paid(self, pots: list[tuple[int, list[int], list[int]]]) -> tuple[list[int], int]:
        """What each player takes, given each pot's amount and the winners of its two halves.

        Without a chip, the unit is first cut into parts so small that every pot splits evenly.
        The takings are in those parts, and the second result is their number in a unit.
        """
        parts = 1
        if self._chip is None:
            for _, high_winners, low_winners in pots:
                if len(high_winners) > 1 or low_winners != high_winners:
                    parts = lcm(parts, 2 * len(high_winners), 2 * len(low_winners))
        taken = [0] * len(self.returned)
        for amount, high_winners, low_winners in pots:
            pay(amount * parts, high_winners, low_winners, taken)
        return taken, parts

    def worth(self, amounts: Iterable[int], parts: int = 1) -> tuple[Money, ...]:
        """Units, or so many parts of one, as money of the chip's type; or else as fractions."""
        chip = self._chip
        if chip is None:
            return fractions(amounts, self._unit.denominator * parts)
        if isinstance(chip, Decimal):
            return tuple([_UNROUNDED.multiply(chips, chip) for chips in amounts])
        return tuple([chips * chip for chips in amounts])


def fractions(numerators: Iterable[int], denominator: int) -> tuple[Fraction, ...]:
    return tuple([_fraction(numerator, denominator) for numerator in numerators])


class _Amount(NamedTuple):
    """An amount that a user gave, with the words that a message needs."""

    given: object
    noun: str
    player: int | None = None  # Counted from 1.

    def exactly(self) -> Money:
        """An integer gives an int, a float or Decimal gives a Decimal, and a Fraction stays one."""
        given = self.given
        if is_missing(given) or isinstance(given, bool) or not isinstance(given, Real | Decimal):
            raise self.blame(wrong_type(f"a number as a {self.noun}", given))
        amount: Money
        if isinstance(given, Integral):
            amount = int(given)
        elif isinstance(given, Rational):
            amount = Fraction(int(given.numerator), int(given.denominator))
        elif isinstance(given, Decimal):
            amount = given
        else:
            amount = _AS_WRITTEN.create_decimal(str(given))
        if not _is_in_range(amount):
            problem = f"expected a {self.noun} from 0 up, of at most {MAX_DIGITS} digits"
            raise self.blame(InputError(problem))
        return amount

    def blame(self, error: InputError | TypeError) -> Exception:
        """The same error, naming the player whose amount this is."""
        return with_context(error, f"player {self.player}") if self.player else error


def _is_in_range(amount: Money) -> bool:
    # The ratio of a Decimal such as 1e999999999 would take minutes to work out.
    if isinstance(amount, Decimal) and (
        not amount.is_finite() or abs(amount.adjusted()) >= MAX_DIGITS
    ):
        return False
    numerator, denominator = amount.as_integer_ratio()
    return 0 <= numerator < TOO_LARGE and denominator < TOO_LARGE


def _read_chip(given: object) -> Money:
    chip = _Amount(given, "chip").exactly()
    if not chip:
        raise InputError("expected a chip above 0")
    return chip


def _by_player(given: object, noun: str, players: int) -> Sequence[object]:
    amounts = as_list(given, "amounts", players + 1000, f"a {noun} for each player")
    if len(amounts) != players:
        counts = f"{plural(players, 'player')} and {plural(len(amounts), noun.split()[0])}"
        raise InputError(f"expected a {noun} for each player, folded ones too; found {counts}")
    return amounts


def _in_units(
    bets: Sequence[object], pot: Sequence[object], chip: Money | None
) -> tuple[int | Fraction, list[int]]:
    """A unit that divides every amount; and the bets, and then the pot, as numbers of it."""
    if chip is None:
        whole = [given for given in (*bets, *pot) if type(given) is int and 0 <= given < TOO_LARGE]
        if len(whole) == len(bets) + len(pot):
            return 1, whole

    amounts = [_Amount(bet, "bet", player) for player, bet in enumerate(bets, 1)]
    if len(pot) == 1:
        amounts.append(_Amount(pot[0], "pot"))
    else:
        amounts += [_Amount(part, "pot", player) for player, part in enumerate(pot, 1)]
    ratios = [amount.exactly().as_integer_ratio() for amount in amounts]
    if chip is None:
        unit = _fraction(1, lcm(*[denominator for _, denominator in ratios]))
    else:
        unit = _fraction(*chip.as_integer_ratio())

    units = []
    for amount, (numerator, denominator) in zip(amounts, ratios, strict=True):
        count, rest = divmod(numerator * unit.denominator, denominator * unit.numerator)
        if rest:
            problem = f"the {amount.noun} {amount.given} is no multiple of the chip, {chip}"
            raise amount.blame(InputError(problem))
        units.append(count)
    return unit, units


def _check_players_without_bets(bets: list[int], live: Sequence[object], pot: list[int]) -> None:
    """A player who stayed in without a bet may win the whole pot, so it needs a full part in it."""
    largest_part = max(pot)
    for player, bet in enumerate(bets):
        if bet or not live[player]:
            continue
        if not largest_part:
            problem = f"player {player + 1} has not folded, but put nothing in"
            raise InputError(f"{problem}: expected a bet")
        if len(pot) > 1 and pot[player] < largest_part:
            raise InputError(
                f"player {player + 1} has not folded, but has no bet and a smaller part of the pot "
                "than another player, so it would win money that it did not match: "
                "add antes that everyone pays to the bets"
            )


def _check_number_of_pots(bets: list[int]) -> None:
    different = len(set(bets))
    if different * len(bets) > MAX_PAYOUTS:
        counts = f"{different:,} different bets of {len(bets):,} players"
        expected = f"expected the two numbers to multiply to at most {MAX_PAYOUTS:,}"
        raise InputError(f"{counts} make too many side pots: {expected}")
