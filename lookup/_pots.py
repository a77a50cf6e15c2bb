"""How bets make pots, and who shares each. Showdowns, tallies, outs and equity all ask here.

Players are counted from 0. A pot has two *halves*, for the best high hand and for the best low.
"""

from __future__ import annotations

from lookup._errors import InputError
from lookup._wording import word_list

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from fractions import Fraction
    from typing import TypeVar

    Amount = TypeVar("Amount", int, float)

MAX_PLAYERS = 10  # In equity.
# The units in a whole pot. 2,520 divides by each number from 1 to 10, so any share of either half
# is a whole number.
POT = 2 * 2520


def halves(
    players: Sequence[int], high: Sequence[int], low: Sequence[int]
) -> tuple[list[int], list[int]]:
    """Which of some players win the high half, and which the low, given everyone's strengths.

    If `low` is empty, or 0 for all of them, the winners of the high half win both.
    """
    best = max(map(high.__getitem__, players))
    high_winners = [player for player in players if high[player] == best]
    best_low = max(map(low.__getitem__, players)) if low else 0
    if not best_low:
        return high_winners, high_winners
    return high_winners, [player for player in players if low[player] == best_low]


def pay(chips: int, high_winners: list[int], low_winners: list[int], taken: list[int]) -> None:
    """Add each winner's part of a pot to `taken`. An odd chip goes to the high half."""
    if low_winners == high_winners:
        # Splitting each half by itself would give the earliest player two odd chips.
        _split(chips, high_winners, taken)
    else:
        _split(chips - chips // 2, high_winners, taken)
        _split(chips // 2, low_winners, taken)


def _split(chips: int, winners: list[int], taken: list[int]) -> None:
    """Odd chips go one each to the earliest players."""
    even_part, odd_chips = divmod(chips, len(winners))
    for winner in winners:
        taken[winner] += even_part
    if odd_chips:
        for winner in sorted(winners)[:odd_chips]:
            taken[winner] += 1


def split_pot(high: Sequence[int], low: Sequence[int] = (), pot: int = POT) -> list[int]:
    """Each player's share. Half of `pot` must divide by the number of winners of each half."""
    shares = [0] * len(high)
    high_winners, low_winners = halves(range(len(high)), high, low)
    pay(pot, high_winners, low_winners, shares)
    return shares


def layers(
    bets: Sequence[Amount], live: Sequence[object], pot: int = 0, merges: bool = True
) -> tuple[list[tuple[Amount, tuple[int, ...]]], list[Amount]]:
    """Cut the bets into pots. Returns each pot's amount and the players who may win it, the main
    pot first; and what goes back to each player, since nobody matched it.

    A *layer* is what lies between one bet and the next smaller. With `merges`, layers that the
    same players may win are one pot. `pot` is nobody's bet, so all who are `live` may win it.
    """
    largest_first: list[int] = sorted(range(len(bets)), key=bets.__getitem__, reverse=True)
    levels = [bets[player] for player in largest_first]
    levels.append(0)
    returned: list[Amount] = [0] * len(bets)
    pots: list[tuple[Amount, tuple[int, ...]]] = []
    contenders: list[int] = []  # It only grows, so its length says whether it has changed.

    def add_to_pots(amount: Amount) -> None:
        if merges and pots:
            latest_amount, latest_contenders = pots[-1]
            if len(latest_contenders) == len(contenders):
                pots[-1] = latest_amount + amount, latest_contenders
                return
        pots.append((amount, tuple(contenders)))

    # Going down from the largest bet, each layer is paid into by one more player than the last.
    for payers, player in enumerate(largest_first, 1):
        if live[player]:
            contenders.append(player)
        layer = (levels[payers - 1] - levels[payers]) * payers
        if payers == 1:
            returned[player] = layer
        elif layer and contenders:
            add_to_pots(layer)
        elif layer:
            raise _only_folded_players(largest_first[:payers])
    if pot:
        add_to_pots(pot)
    return pots[::-1], returned


def _only_folded_players(players: list[int]) -> InputError:
    numbers = word_list(sorted(player + 1 for player in players), "and")
    problem = f"players {numbers} all folded, yet put in more than anyone who did not"
    return InputError(f"{problem}: no hand can end so; check the order of the bets")


def leader(shares: Sequence[int | Fraction]) -> int | None:
    """The player who alone takes the largest share, if there is one."""
    largest = max(shares)
    return shares.index(largest) if shares.count(largest) == 1 else None
