"""Arrays of hands, and whole files."""

import ctypes
import random
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import pkrbot
from pokerfast import equity as ompeval

from lookup import camel, poker
from lookup._engine import _native
from tests.benchmarks.timing import Race, agree

ROWS = 1_000_000
DEALS = 300_000
KERNEL_TARGETS = {"avx512": 3, "avx2": 2, "portable": 1}


def random_rows(count, width, deck=52):
    rng = np.random.default_rng(width)
    decks = np.tile(np.arange(deck, dtype=np.uint8), (count, 1))
    return np.ascontiguousarray(rng.permuted(decks, axis=1)[:, :width])


def arrays():
    rows, out = random_rows(ROWS, 7), np.empty(ROWS, np.uint16)
    their_out = (ctypes.c_uint16 * ROWS)()
    theirs = partial(ompeval._load().pf_evaluate, rows.tobytes(), ROWS, 7, their_out)
    theirs()
    ours = partial(poker.evaluate_many, rows, out=out, threads=1)
    order = partial(np.unique, return_inverse=True)
    for kernel in _native.kernels():
        _native.use_kernel(kernel)
        agree(order(ours())[1], order(np.array(their_out))[1])
        yield Race(f"1M rows, {kernel}", "OMPEval", ours, theirs, ROWS, KERNEL_TARGETS[kernel])
    _native.use_kernel(_native.kernels()[0])

    wide = partial(poker.evaluate_many, rows.astype(np.int64), out=out, threads=1)
    yield Race("1M rows of int64", "OMPEval on bytes", wide, theirs, ROWS)
    game = poker.game("holdem", wild="2", jokers=2)
    wild = partial(game.evaluate_many, random_rows(ROWS, 7, 54), out=out, threads=1)
    yield Race("1M rows, deuces and jokers wild", "plain hold'em", wild, ours, ROWS, 0.5)

    many = partial(poker.evaluate_many, np.tile(rows, (10, 1)), out=np.tile(out, 10))
    two, one = partial(many, threads=2), partial(many, threads=1)
    yield Race("10M rows, two threads", "one thread", two, one, 10 * ROWS, 1.5)


def tally_by_pkrbot(path):
    first = second = draws = 0
    with open(path) as file:
        for line in file:
            cards = [pkrbot.Card(word) for word in line.split()]
            if len(cards) == 10:
                one, other = pkrbot.evaluate(cards[:5]), pkrbot.evaluate(cards[5:])
            else:
                one, other = pkrbot.evaluate(cards[:2] + cards[4:]), pkrbot.evaluate(cards[2:])
            if one > other:
                first += 1
            elif one < other:
                second += 1
            else:
                draws += 1
    return first, second, draws


def winnings_by_sorting(path):
    def key(line):
        hand = line[0]
        return sorted(Counter(hand).values(), reverse=True), [
            "23456789TJQKA".index(c) for c in hand
        ]

    with open(path) as file:
        lines = sorted((line.split() for line in file), key=key)
    return sum(position * int(bid) for position, (_, bid) in enumerate(lines, 1))


def write_deals(path, count, size):
    names = np.array([f"{name} " for name in poker.card_names(range(52))], "S3")
    text = names[random_rows(count, size)].view(np.uint8)
    text[:, -1] = ord("\n")
    path.write_bytes(text.tobytes())


def write_bids(path, count):
    rng = random.Random(7)
    hands = ("".join(rng.choices("23456789TJQKA", k=5)) for _ in range(count))
    path.write_text("".join(f"{hand} {rng.randint(1, 1000)}\n" for hand in hands))


def files():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        for size in (9, 10):
            write_deals(path, DEALS, size)
            ours, theirs = partial(poker.tally, path), partial(tally_by_pkrbot, path)
            agree(vars(ours()).values(), theirs())
            yield Race(f"300,000 deals of {size} cards", "a pkrbot script", ours, theirs, 1, 100)
        write_bids(path, ROWS)
        ours, theirs = partial(camel.winnings, path), partial(winnings_by_sorting, path)
        agree([ours()], [theirs()])
        yield Race("Camel Cards, 1M lines", "a sorted script", ours, theirs, 1, 20)
