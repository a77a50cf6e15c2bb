"""Answers for every hand of a range, on one thread. Each call gets a fresh board."""

import random
from collections import deque
from functools import partial
from itertools import count

import numpy as np
from xiapl import simulation
from xiapl.range import Range

from lookup import poker
from tests.benchmarks.batches import ROWS, random_rows
from tests.benchmarks.hands import EXACT, NAMES, STREETS, deals, mask
from tests.benchmarks.odds import to_an_error
from tests.benchmarks.timing import Race, agree

ANY = Range.all()
ERROR = 5e-4


def over(function, items):
    return lambda: deque(map(function, items), 0)


def their_equities(board):
    return simulation.calculate_range_equity(ANY, ANY, mask(board), EXACT)


def every_hand():
    rng, places = random.Random(1), {mask(h): at for at, h in enumerate(poker.combinations())}
    for street, times in (("flop", 5), ("turn", 5), ("river", 50)):
        boards = [rng.sample(NAMES, STREETS[street]) for _ in range(times)]
        ranges = np.ones((2, 1326)) if street == "river" else ("random", "random")
        ours = partial(poker.equities, *ranges, threads=1)
        shares, theirs = ours(boards[0]).shares, their_equities(boards[0]).hero
        agree(
            [shares[places[each.combo_mask]] for each in theirs], [e.equity for e in theirs], 1e-9
        )
        work = f"Equities of all hands, {street}" + ", NumPy weights" * (street == "river")
        yield Race(work, "xiapl", over(ours, boards), over(their_equities, boards), times)

    flops = [rng.sample(NAMES, 3) for _ in range(5)]
    ours = over(partial(poker.histograms, threads=1), flops)
    yield Race(
        "Histograms of a flop", "xiapl's equities", ours, over(their_equities, flops), len(flops)
    )

    dealt, potential, equity = deals(100, 3), poker.potential, poker.equity
    yield Race(
        "Potential on a flop",
        "our equity against random",
        lambda: [potential(one, board) for one, _, board in dealt],
        lambda: [equity([one, "random"], board) for one, _, board in dealt],
        len(dealt),
    )
    many, classify, evaluate = deals(2000, 3), poker.classify, poker.evaluate
    yield Race(
        "A made hand's name",
        "our evaluate",
        lambda: [classify(one, board).made for one, _, board in many],
        lambda: [evaluate(one, board) for one, _, board in many],
        len(many),
    )
    rows = random_rows(ROWS, 7)
    ours = partial(poker.indexer(2, 5).index_many, rows, threads=1)
    theirs = partial(poker.evaluate_many, rows, threads=1)
    yield Race("Indexing rounds of 2 and 5", "our seven-card rows", ours, theirs, ROWS)

    hand, omaha, seeds = "KhQhJdTd", simulation.GameType.Plo, count()
    ranges = Range.from_string(hand, omaha), Range.from_string("AA**", omaha)

    def their_sample(samples):
        options = simulation.SimulationOptions.mc_seeded(samples, next(seeds))
        options.threads = 1
        mode = simulation.RangeEquityMode.AggregateOnly
        return simulation.calculate_range_equity(*ranges, 0, options, mode)

    def theirs():
        return their_sample(int(20_000 * (their_sample(20_000).aggregate_std_error / ERROR) ** 2))

    ours = to_an_error(poker.game("omaha").equity, [hand, "AAxx"], ERROR, trial=20_000)
    agree([ours().shares[0]], [theirs().hero_aggregate_equity], 8 * ERROR)
    yield Race("Sampled to 0.0005, an Omaha hand against AAxx", "xiapl", ours, theirs)
