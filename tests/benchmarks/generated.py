"""Games that are made from one function, and an exported table."""

import ctypes
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from pokerfast import equity as ompeval

import tablegen
from lookup import dice, poker
from tests.benchmarks.batches import ROWS, random_rows
from tests.benchmarks.calls import each
from tests.benchmarks.timing import Race, agree
from tests.judges import by_sets

CALLS = 5000
# As in pokerfast, the number of cards is known only at run time.
LOOP = """
#include "holdem.h"
void rank(const uint8_t *ids, int rows, int width, uint16_t *out) {
    for (int row = 0; row < rows; row++, ids += width)
        out[row] = (uint16_t)handrank_holdem_evaluate(ids, width);
}
"""


def generated():
    rows, out = random_rows(ROWS, 7), np.empty(ROWS, np.uint16)
    one, many = each(poker.evaluate, rows[:CALLS].tolist()), partial(poker.evaluate_many, rows)
    many = partial(many, out=out, threads=1)
    with tempfile.TemporaryDirectory() as folder:
        for name, cards, size in (("3 cards", 3, 3), ("best 5 of 7", 5, 7), ("best 3 of 7", 3, 7)):
            rules = tablegen.CardRules("mine", by_sets, cards=cards, best_of=size)
            game, own = poker.game(*tablegen.build(rules, out=folder)), rows[:, :size].copy()
            ours = each(game.evaluate, own[:CALLS].tolist())
            yield Race(f"One call, a user's game of {name}", "hold'em", ours, one, CALLS)
            ours = partial(game.evaluate_many, own, out=out, threads=1)
            yield Race(f"1M rows, a user's game of {name}", "hold'em", ours, many, ROWS)
        rolls = np.random.default_rng(1).integers(1, 7, (CALLS, 5)).tolist()
        ours = each(dice.game("poker-dice").evaluate, rolls)
        yield Race("One call, poker dice", "hold'em", ours, one, CALLS)

        Path(folder, "holdem.h").write_text(tablegen.export("holdem", "c"))
        Path(folder, "loop.c").write_text(LOOP)
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "loop.c", "-o", "loop.so"], cwd=folder)
        ours, theirs = ((ctypes.c_uint16 * ROWS)() for _ in range(2))
        arguments = rows.tobytes(), ROWS, 7
        exported = partial(ctypes.CDLL(f"{folder}/loop.so").rank, *arguments, ours)
        peer = partial(ompeval._load().pf_evaluate, *arguments, theirs)
        exported(), peer()
        agree(*(np.unique(side, return_inverse=True)[1] for side in (ours, theirs)))
        yield Race("1M rows, the C export at -O2", "pokerfast", exported, peer, ROWS)
