"""Deals that are text in a DataFrame."""

from functools import partial

import numpy as np
import pandas
import polars

from lookup import poker
from tests.benchmarks.timing import Race, agree

DEALS = 200_000
SEATS = [f"seat{number}" for number in range(1, 7)]


def random_columns():
    """Nearly every board is distinct. After the first two, a seat is empty two times in five."""
    names = np.array(poker.card_names(range(52)))[poker.deal(DEALS, 17, seed=1)]
    is_empty = np.random.default_rng(1).random((len(SEATS), DEALS)) < 0.4
    is_empty[:2] = False
    columns = {"board": [" ".join(cards) for cards in names[:, :5].tolist()]}
    for seat, hands, gaps in zip(SEATS, np.hsplit(names[:, 5:], 6), is_empty, strict=True):
        texts = [" ".join(cards) for cards in hands.tolist()]
        columns[seat] = np.where(gaps, None, texts).tolist()
    return columns


def shares_by_loop(deals):
    return [poker.showdown(hands, board).shares for hands, board in deals]


def frames():
    columns = random_columns()
    hands = zip(*(columns[seat] for seat in SEATS), strict=True)
    loop = partial(shares_by_loop, list(zip(hands, columns["board"], strict=True)))
    expected = np.array(loop(), float).ravel()
    for name, frame in (
        ("pandas", pandas.DataFrame(columns)),
        ("pandas, as objects", pandas.DataFrame(columns, dtype=object)),
        ("polars", polars.DataFrame(columns)),
    ):
        ours = partial(poker.showdown_many, frame[SEATS], frame["board"], threads=1)
        agree(ours().ravel(), expected, tolerance=1e-12)
        work = f"200,000 deals of six seats, as text in {name}"
        yield Race(work, "a loop of `showdown`", ours, loop)
