"""Cards as pairs of a suit and a rank."""

import numpy as np
import pytest

from lookup import InputError, poker

ROYAL = [1, 10, 1, 11, 1, 13, 1, 12, 1, 1]
each_form = pytest.mark.parametrize("form", [list, np.array])


def test_the_published_classes(corpus):
    rows = np.loadtxt(corpus / "poker-hand-training-true.data", int, delimiter=",")
    ids = poker.card_ids(rows[:, :10], source="uci")
    assert ids.shape == (25_010, 5)
    strengths = poker.evaluate_many(ids)
    # The data gives a royal flush a class of its own.
    assert (poker.categories(strengths) + (strengths == 7462) == rows[:, 10]).all()
    assert poker.card_ids(rows[:500, :10].tolist(), source="UCI") == ids[:500].tolist()


@each_form
def test_the_suits_and_the_ace(form):
    ids = poker.card_ids(form([1, 1, 2, 2, 3, 10, 4, 13]), source="uci")
    assert poker.card_names(ids) == ["Ah", "2s", "Td", "Kc"]


@each_form
@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[*ROYAL, 9]], "looks like the class"),
        ([ROYAL[:9]], "found a row of 9$"),
        ([ROYAL, [5, *ROYAL[1:]]], "row 1: 5 is not a suit"),
        ([ROYAL, [-1, *ROYAL[1:]]], "row 1: -1 is not a suit"),
        ([ROYAL, [*ROYAL[:9], 14]], "row 1: 14 is not a rank"),
        ([ROYAL, [*ROYAL[:9], 0]], "row 1: 0 is not a rank"),
        ([ROYAL, [*ROYAL[:9], None]], "row 1: .*missing value"),
    ],
)
def test_bad_rows(form, rows, message):
    with pytest.raises(InputError, match=message):
        poker.card_ids(form(rows), source="uci")


@each_form
def test_a_card_that_the_deck_lacks(form):
    with pytest.raises(InputError, match="row 0: the card 2h is not in"):
        poker.game("short-deck").card_ids(form([[1, 2]]), source="uci")
