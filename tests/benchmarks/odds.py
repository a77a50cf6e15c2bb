"""Equity of ranges, on one thread."""

from functools import partial
from itertools import count

import poker_equity
from pokerfast import equity as ompeval

from lookup import poker
from tests.benchmarks.hands import WIDE
from tests.benchmarks.timing import Race, agree

RANGES = ["QQ+,AKs,AKo", "22+,A2s+,KTs+,ATo+"]
THREE = ["QQ+,AK", "TT+,AQs+", "JJ,TT,99,88,KQs"]
ERROR = 1e-4


def equities():
    for work, players, board, dead in (
        ("two ranges preflop, by table", RANGES, "", ""),
        ("two ranges preflop, one dead card", RANGES, "", "2c"),
        ("two ranges on a flop", RANGES, "2c7dJh", ""),
        ("random twice on a flop", ["random", "random"], "2c7dJh", ""),
        ("three hands preflop", ["AhKh", "QsQd", "7c6c"], "", ""),
        ("AA, KK and QQ preflop", ["AA", "KK", "QQ"], "", ""),
        ("AA, KK, QQ and JJ preflop", ["AA", "KK", "QQ", "JJ"], "", ""),
        ("three ranges on a flop", THREE, "2c7dJh", ""),
        ("three times W on a turn", [WIDE] * 3, "2c7dJh9s", ""),
    ):
        ours = partial(poker.equity, players, board, dead, exact=True, threads=1)
        theirs = partial(ompeval.equity, players, board, dead, exact=True, threads=1)
        agree(ours().shares, theirs(), 1e-9)
        yield Race(f"Exact, {work}", "pokerfast", ours, theirs)

    players = ["AhKhJdTd", "QsQd7c6c"]
    ours = partial(poker.game("omaha").equity, players, exact=True, threads=1)
    theirs = partial(poker_equity.exact_from_text, "omaha", players)
    agree(ours().shares, [player["equity"] for player in theirs()["players"]], 1e-9)
    yield Race("Exact, two Omaha hands preflop", "poker-equity", ours, theirs)


def to_an_error(equity, players, error, trial=200_000):
    """As a user would: a short run tells how many samples the first player's error needs."""
    seeds = count()

    def job():
        first = equity(players, samples=trial, seed=next(seeds), threads=1)
        needed = int(trial * (first.errors[0] / error) ** 2)
        return equity(players, samples=needed, seed=next(seeds), threads=1)

    return job


def samples():
    for work, players in (
        ("a hand against random", ["AhKh", "random"]),
        ("a hand against five", ["AhKh", *["random"] * 5]),
        ("three ranges", THREE),
        ("six times W", [WIDE] * 6),
    ):
        ours = to_an_error(poker.equity, players, ERROR)
        theirs = partial(ompeval.equity, players, exact=False, stdev=ERROR, threads=1)
        found = ours()
        agree([found.shares[0], found.errors[0] * 100], [theirs()[0], ERROR * 100], 8 * ERROR)
        yield Race(f"Sampled to 0.0001, {work}", "pokerfast", ours, theirs)
