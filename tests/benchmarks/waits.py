"""Searches for the slowest questions with default options: `python -m tests.benchmarks.waits`."""

import random
import time

from lookup import InputError, poker
from tests.benchmarks.timing import spelt

WIDE = "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo"
RANGES = ["random", "random", "random,AsKd:0", WIDE, "QQ+,AK", "TT+,AQs+", "AA"]
QUESTIONS = 600


def question(rng):
    name = rng.choice([*poker.GAMES, *["holdem"] * 8])
    game = poker.game(name)
    held, shared = game.DEALS[0]
    cards = iter(game.card_names(game.deal(1, 36, seed=rng.getrandbits(32))[0]) * 2)

    def some(count):
        return "".join(next(cards) for _ in range(count))

    def player():
        if held == 2 and rng.random() < 0.6:
            return rng.choice(RANGES)
        return some(max(0, held - rng.choice([0, 0, 0, 1, 2, 3]))) or "random"

    players = [player() for _ in range(rng.choice([2, 2, 2, 3, 3, 4, 6, 9]))]
    return (
        name,
        players,
        some(rng.choice([0, 0, 3, 4, 5]) if shared else 0),
        some(rng.choice([0] * 9 + [1, 6])),
    )


def main():
    rng, waits = random.Random(1), []
    for _ in range(QUESTIONS):
        name, *arguments = question(rng)
        start = time.perf_counter()
        try:
            exact = poker.game(name).equity(*arguments, threads=1).exact
        except InputError:
            continue
        waits.append(
            (time.perf_counter() - start, name, *arguments, "exact" if exact else "sampled")
        )
    for seconds, *asked in sorted(waits, reverse=True)[:25]:
        print(spelt(seconds), str(asked).replace(WIDE, "W"))


if __name__ == "__main__":
    main()
