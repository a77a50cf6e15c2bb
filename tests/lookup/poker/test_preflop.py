"""Two known hands before the flop are looked up directly."""

import pytest

from lookup import InputError, poker
from tests.helpers import random_hands, scaled


def test_the_table_agrees_with_the_planner():
    """An option sends the same question through the planner."""
    for cards in random_hands(scaled(500), 4):
        players = [cards[:2], cards[2:]]
        assert poker.equity(players) == poker.equity(players, progress=lambda done: None)


def test_a_card_that_both_hold_is_refused():
    with pytest.raises(InputError, match="repeated"):
        poker.equity(["As Ks", "As Qd"])
