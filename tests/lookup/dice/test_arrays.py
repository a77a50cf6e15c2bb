"""Rolls in a NumPy array, which are ranked a piece at a time."""

import tracemalloc
from itertools import product

import numpy as np
import pytest

from lookup import InputError, dice

ROLLS = list(product(range(1, 7), repeat=3)) * 100


@pytest.mark.parametrize("dtype", ["i2", "u2", ">i4", "u8"])
def test_rows_and_numbers_give_what_lists_give(dtype):
    rows = np.array(ROLLS, dtype)
    numbers = (np.array(ROLLS) @ [100, 10, 1]).astype(dtype)
    expected = [dice.evaluate(roll) for roll in ROLLS]
    assert dice.evaluate_many(rows).tolist() == dice.evaluate_many(numbers).tolist() == expected
    assert [tuple(row) for row in dice.sort(rows)] == dice.sort(ROLLS)


@pytest.mark.parametrize(
    "bad", [[0, 1, 2], [1, 2, 7], [-1, 2, 3], [1, 2, 2**40], 42, 4211, -421, 420]
)
def test_a_bad_roll_gives_its_row(bad):
    good = 421 if isinstance(bad, int) else [4, 2, 1]
    with pytest.raises(InputError, match="row 20000: "):
        dice.evaluate_many(np.array([good] * 20_000 + [bad]))


def test_memory_is_little_more_than_the_result():
    rows = np.ones((1_000_000, 3), np.uint8)
    tracemalloc.start()
    dice.evaluate_many(rows)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8 * len(rows)
