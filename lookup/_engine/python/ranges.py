"""One range against another, without comparing every pair of hands on every board."""

from __future__ import annotations

from itertools import combinations

from lookup._tables.keys import bits_of, matchup_key, renamed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lookup._engine.python.dealing import Seat
    from lookup._engine.python.ranking import Ranking
    from lookup._tables.keys import PerfectHash

    Hand = tuple[int, int, float, float]  # its two cards, and its weight in each range


def sweep_ranges(
    ranking: Ranking, seats: Sequence[Seat], renamings: bytes
) -> tuple[float, float, float]:
    """`renamings` lists, four bytes each, the renamings of suits that leave the spot as it is."""
    (masks, first, _, _), (_, second, _, _), ((known,), _, missing, pool) = seats
    hands = [
        (mask, ranking.product(mask), (mask & -mask, mask & mask - 1, one, other))
        for mask, one, other in zip(masks, first, second, strict=True)
    ]
    orders = [renamings[start : start + 4] for start in range(0, len(renamings), 4)]
    totals = [0.0] * 3
    for runout in combinations(bits_of(pool), missing):
        board = known | sum(runout)
        alike = {renamed(board, order) for order in orders}
        if board == min(alike):
            product = ranking.product(board)
            ties: dict[int, list[Hand]] = {}
            for mask, own, hand in hands:
                if not mask & board:
                    ties.setdefault(ranking.one_probe(mask | board, own * product), []).append(hand)
            swept = _sweep([ties[strength] for strength in sorted(ties)])
            totals = [total + len(alike) * new for total, new in zip(totals, swept, strict=True)]
    deals, wins, not_losses = totals
    return deals, wins, not_losses - wins


def _sweep(ladder: list[list[Hand]]) -> tuple[float, float, float]:
    """A hand beats all that came before it, less those that share a card.

    Its own twin in the other range shares both, is taken away twice, and so is added back once.
    """
    passed = deals = wins = not_losses = 0.0
    holding = {card: 0.0 for equals in ladder for hand in equals for card in hand[:2]}
    for equals in ladder:
        for a, b, first, _ in equals:
            wins += first * (passed - holding[a] - holding[b])
        for a, b, _, second in equals:
            passed += second
            holding[a] += second
            holding[b] += second
        for a, b, first, second in equals:
            not_losses += first * (passed - holding[a] - holding[b] + second)
    for equals in ladder:
        for a, b, first, second in equals:
            deals += first * (passed - holding[a] - holding[b] + second)
    return deals, wins, not_losses


def sum_matchups(
    first: Seat,
    second: Seat,
    perfect_hash: PerfectHash,
    won: Sequence[int],
    tied: Sequence[int],
    boards: int,
) -> tuple[float, float, float]:
    """Deals, the first player's wins, and ties, from the preflop table."""
    deals = wins = ties = 0.0
    for one, one_weight in zip(first[0], first[1], strict=True):
        for other, other_weight in zip(second[0], second[1], strict=True):
            if not one & other:
                key, swapped = matchup_key(one, other), matchup_key(other, one)
                slot = perfect_hash.slot(min(key, swapped))
                weight = one_weight * other_weight
                deals += weight * boards
                wins += weight * (won[slot] if key <= swapped else boards - won[slot] - tied[slot])
                ties += weight * tied[slot]
    return deals, wins, ties
