"""Calls from code that Numba has compiled."""

from functools import partial

import numba

from lookup import poker
from tests.benchmarks.calls import HANDS
from tests.benchmarks.timing import Race, agree


def total(rows):
    found = 0
    for row in rows:
        found += poker.evaluate(row)
    return found


def compiled():
    rows = poker.deal(HANDS, seed=1)
    ours = partial(numba.njit(total), rows)
    for peer, given in (("the same loop in Python", rows), ("that loop on lists", rows.tolist())):
        agree([ours()], [total(given)])
        yield Race("One call, inside Numba", peer, ours, partial(total, given), HANDS)
