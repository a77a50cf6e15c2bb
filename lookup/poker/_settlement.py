"""What the pots of a showdown pay. Only a showdown with stakes, or whose shares are read, imports
this, since it needs `fractions`."""

from fractions import Fraction

from lookup._errors import InputError
from lookup._pots import pay
from lookup.poker._referee import Seats
from lookup.poker._spec import Spec
from lookup.poker._stakes import UNFINISHED, Money, Stakes, fractions


def shares_of_one_pot(seats: Seats, winners: tuple[int, ...]) -> tuple[Fraction, ...]:
    """Each player's share, where there are no stakes."""
    high_winners, low_winners = seats.winners_of_halves(winners)
    pot = 2 * len(high_winners) * len(low_winners)  # Each half of this splits evenly.
    taken = [0] * len(seats.held)
    pay(pot, high_winners, low_winners, taken)
    return fractions(taken, pot)


class Settlement:
    """The money of one showdown. Making it checks the stakes and decides each pot; amounts stay
    whole numbers until they are asked for."""

    def __init__(self, spec: Spec, seats: Seats, bets: object, pot: object, chip: object) -> None:
        self._stakes = Stakes(bets, seats.held, pot, chip)
        _check_finished(spec, seats)
        # For each pot, the main one first: who may win it; and its amount, with its winners.
        self.contenders = []
        self._decided = []
        for amount, players in self._stakes.pots:
            high_winners, low_winners = seats.winners_of_halves(players)
            self.contenders.append(players)
            self._decided.append((amount, high_winners, low_winners))
        # What each player wins, counted in `_parts` of the unit of the stakes.
        self._won, self._parts = self._stakes.paid(self._decided)

    def winners(self) -> tuple[int, ...]:
        """Nobody, if every bet went back."""
        return tuple([player for player, won in enumerate(self._won) if won])

    def shares(self) -> tuple[Fraction, ...]:
        return fractions(self._won, sum(self._won))

    def returned(self) -> tuple[Money, ...]:
        return self._stakes.worth(self._stakes.returned)

    def payouts(self) -> tuple[Money, ...]:
        return self._stakes.worth(self._paid(), self._parts)

    def net(self) -> tuple[Money, ...] | None:
        if self._stakes.put_in is None:
            return None
        pairs = zip(self._paid(), self._stakes.put_in, strict=True)
        gains = [paid - put_in * self._parts for paid, put_in in pairs]
        return self._stakes.worth(gains, self._parts)

    def amount_of_pot(self, index: int) -> Money:
        amount, _ = self._stakes.pots[index]
        return self._stakes.worth([amount])[0]

    def payouts_of_pot(self, index: int) -> tuple[Money, ...]:
        won, parts = self._stakes.paid([self._decided[index]])
        return self._stakes.worth(won, parts)

    def _paid(self) -> list[int]:
        """What each player wins, and the part of its bet that goes back."""
        pairs = zip(self._won, self._stakes.returned, strict=True)
        return [won + returned * self._parts for won, returned in pairs]


def _check_finished(spec: Spec, seats: Seats) -> None:
    """A deal may stop early only where one player is left."""
    on_board = seats.board.bit_count()
    if 0 < spec.full_board <= on_board or len(seats.live()) == 1:
        return
    for held in seats.held:
        if held and not spec.is_finished(held.bit_count(), on_board):
            raise InputError(UNFINISHED)
