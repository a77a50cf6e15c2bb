"""A step of a simulation, and of a solver."""

from functools import partial

import numba
import numpy as np

from lookup import poker
from tests.benchmarks.ranges import over
from tests.benchmarks.timing import Race, agree

DEALS, VECTORS = 100_000, 200
RIVER = "Qh 7h 2c 3s 9h"


def steps():
    rng = np.random.default_rng(1)
    for players in (2, 6, 9):
        cards = poker.deal(DEALS, 2 * players + 5, seed=rng)
        plain = partial(
            poker.showdown_many, cards[:, 5:].reshape(-1, players, 2), cards[:, :5], threads=1
        )
        bets, folded = rng.integers(1, 100, (DEALS, players)), rng.random((DEALS, players)) < 0.4
        folded[np.arange(DEALS), bets.argmax(axis=1)] = False
        ours = partial(plain, folded=folded, bets=bets)
        yield Race(
            f"Showdowns of {players}, with folds and bets", "those without", ours, plain, DEALS
        )

    for street, shown, opponents in (
        ("preflop", 0, 1),
        ("flop", 3, 1),
        ("river", 5, 1),
        ("flop", 3, 3),
    ):
        hands, boards = np.split(poker.deal(500, 2 + shown, seed=rng), [2], axis=1)
        how = {"samples": 1000 if opponents > 1 else None, "threads": 1}

        def by_loop(hands=hands, boards=boards, others=("random",) * opponents, how=how):
            deals = zip(hands.tolist(), boards.tolist(), strict=True)
            return [poker.equity([hand, *others], board, **how).shares[0] for hand, board in deals]

        ours = partial(poker.equity_many, hands, boards, opponents=opponents, **how)
        agree(ours(), by_loop(), 0.12 if opponents > 1 else 1e-12)
        work = f"`equity_many` against {opponents}, {street}"
        yield Race(work, "a loop on our equity", ours, by_loop, len(hands))


@numba.njit
def presorted_sweep(places, high, low, ends, weights):
    """From the weakest hands up, and then from the strongest down."""
    margins = np.zeros(1326)
    for sign in (1, -1):
        total, by_card = 0.0, np.zeros(52)
        for group in range(len(ends) - 1):
            at = group if sign > 0 else len(ends) - 2 - group
            for hand in range(ends[at], ends[at + 1]):
                margins[places[hand]] += sign * (total - by_card[high[hand]] - by_card[low[hand]])
            for hand in range(ends[at], ends[at + 1]):
                weight = weights[places[hand]]
                total += weight
                by_card[high[hand]] += weight
                by_card[low[hand]] += weight
    return margins


def solver():
    hands = np.array(list(map(poker.card_ids, poker.combinations())))
    live = np.flatnonzero(~np.isin(hands, poker.card_ids(RIVER)).any(axis=1))
    strengths = poker.evaluate_many(hands[live], RIVER)
    places, ends = live[strengths.argsort()], np.unique(strengths, return_counts=True)[1].cumsum()
    arrays = places, *hands[places].T, np.insert(ends, 0, 0)
    theirs = partial(presorted_sweep, *(each.astype(np.uint16) for each in arrays))
    vectors, margin = (
        list(np.random.default_rng(1).random((VECTORS, 1326))),
        poker.matchups(RIVER).margin,
    )
    agree(margin(vectors[0]), theirs(vectors[0]), 1e-9)
    ours, work = over(margin, vectors), "Margins of all hands, river"
    yield Race(work, "a presorted sweep in Numba", ours, over(theirs, vectors), VECTORS)
    whole = partial(poker.equities, np.ones(1326), board=RIVER)
    yield Race(work, "our equities", ours, over(whole, vectors), VECTORS)
