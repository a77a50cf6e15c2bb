"""How bets make pots, and who shares each. Showdowns, tallies, outs and equity all ask here."""

from __future__ import annotations

from lookup._errors import InputError
from lookup._wording import word_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from fractions import Fraction

    Layer = tuple[int, tuple[int, ...]]  # its amount, and who may win it, in no order

MAX_PLAYERS = 10  # in equity
POT = 2 * 2520  # half of it divides by every number of players, so shares are whole numbers


def halves(
    players: Sequence[int], high: Sequence[int], low: Sequence[int]
) -> tuple[list[int], list[int]]:
    """Which of some players win each half, by strengths. With no low above 0, the high has both."""
    best = max(map(high.__getitem__, players))
    highs = [who for who in players if high[who] == best]
    if low and (best_low := max(map(low.__getitem__, players))):
        return highs, [who for who in players if low[who] == best_low]
    return highs, highs


def pay(amount: int, high: list[int], low: list[int], taken: list[int]) -> None:
    """Add each winner's part of some chips to `taken`. The winners are as `halves` gives them.

    An odd chip goes to the high half; and within a half, one each to the earliest players.
    Players who win both halves split the whole once, or the earliest would get two odd chips.
    """
    if low != high:
        pay(amount // 2, low, low, taken)
        amount -= amount // 2
    each, odd = divmod(amount, len(high))
    for who in sorted(high) if odd else high:
        taken[who] += each + (odd > 0)
        odd -= 1


def split_pot(high: Sequence[int], low: Sequence[int] = (), pot: int = POT) -> list[int]:
    """Each player's share. Half of `pot` must divide by the number of winners of each half."""
    shares = [0] * len(high)
    pay(pot, *halves(range(len(high)), high, low), shares)
    return shares


def layers(
    bets: Sequence[int], live: Sequence[object], pot: int = 0, merges: bool = True
) -> tuple[list[Layer], list[int]]:
    """The pots, the main one first; and what goes back to each player, since nobody matched it.

    With `merges`, layers that have the same players are one pot. `pot` is nobody's bet, so all who
    have not folded may win it.
    """
    order = sorted(range(len(bets)), key=bets.__getitem__, reverse=True)
    levels, returned = [*map(bets.__getitem__, order), 0], [0] * len(bets)
    found: list[Layer] = []
    players: list[int] = []
    contested = 0  # how many may win the latest pot
    for reached, who in enumerate(order, 1):
        if live[who]:
            players.append(who)
        amount = (levels[reached - 1] - levels[reached]) * reached
        if reached == 1:
            returned[who] = amount
        elif amount and merges and contested == len(players) > 0:
            found[-1] = found[-1][0] + amount, found[-1][1]
        elif amount and (contested := len(players)):
            found.append((amount, tuple(players)))
        elif amount:
            folded = word_list(sorted(player + 1 for player in order[:reached]), "and")
            problem = f"players {folded} all folded, yet put in more than anyone who did not"
            raise InputError(f"{problem}: no hand can end so; check the order of the bets")
    if pot:
        main = found.pop()[0] if contested == len(players) > 0 else 0
        found.append((main + pot, tuple(players)))
    return found[::-1], returned


def leader(shares: Sequence[int | Fraction]) -> int | None:
    """The player who alone takes the largest share, if there is one."""
    largest = max(shares)
    return shares.index(largest) if shares.count(largest) == 1 else None
