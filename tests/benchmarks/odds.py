"""Exact equity, on one thread."""

from functools import partial

import poker_equity
from pokerfast import equity as ompeval

from lookup import poker
from tests.benchmarks.timing import Race, agree

RANGES = ["QQ+,AKs,AKo", "22+,A2s+,KTs+,ATo+"]


def equities():
    for work, players, board, target in (
        ("Equity, two ranges preflop", RANGES, "", 100),
        ("Equity, two ranges on a flop", RANGES, "2c7dJh", 3),
        ("Equity, random twice on a flop", ["random", "random"], "2c7dJh", 50),
        ("Equity, three hands preflop", ["AhKh", "QsQd", "7c6c"], "", 1.5),
    ):
        ours = partial(poker.equity, players, board, exact=True, threads=1)
        theirs = partial(ompeval.equity, players, board, exact=True, threads=1)
        agree(ours().shares, theirs(), 1e-9)
        yield Race(work, "OMPEval", ours, theirs, 1, target)

    players = ["AhKhJdTd", "QsQd7c6c"]
    ours = partial(poker.game("omaha").equity, players, exact=True, threads=1)
    theirs = partial(poker_equity.exact_from_text, "omaha", players)
    agree(ours().shares, [player["equity"] for player in theirs()["players"]], 1e-9)
    yield Race("Equity, two Omaha hands preflop", "poker-equity", ours, theirs, 1, 10)
