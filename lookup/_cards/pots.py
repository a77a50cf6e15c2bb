"""Who shares a pot. Showdowns, tallies, outs and equity all ask here."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from fractions import Fraction

MAX_PLAYERS = 10  # in equity
POT = 2 * 2520  # half of it divides by every number of players, so shares are whole numbers


def split_pot(high: "Sequence[int]", low: "Sequence[int]" = (), pot: int = POT) -> list[int]:
    """Each player's share, by strengths. With no low above 0, the high takes both halves.

    Half of `pot` must divide by the number of winners of each half.
    """
    shares = [0] * len(high)
    for strengths in (high, low if any(low) else high):
        best = max(strengths)
        share = pot // 2 // strengths.count(best)
        for player, strength in enumerate(strengths):
            if strength == best:
                shares[player] += share
    return shares


def leader(shares: "Sequence[int | Fraction]") -> int | None:
    """The player who alone takes the largest share, if there is one."""
    largest = max(shares)
    return shares.index(largest) if shares.count(largest) == 1 else None
