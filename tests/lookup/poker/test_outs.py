import random

import pytest

from lookup import InputError, poker
from tests.helpers import NAMES


def test_outs():
    behind, ahead = poker.outs(["Ah Kh", "Qs Qd"], "Qh 7h 2c 3s")
    # The two and three of hearts fill the set up.
    assert set(behind) == {"Jh", "Th", "9h", "8h", "6h", "5h", "4h"}
    assert len(ahead) == 44 - 7
    assert poker.outs(["Ah Kh", "Qs Qd"], "Qh 7h 2c 3s", dead="Jh 4h 2d")[0] == behind[1:-1]
    with pytest.raises(InputError, match="Ah is repeated"):
        poker.outs(["Ah Kh", "Qs Qd"], "Qh 7h 2c 3s", dead="Ah")
    for board in ("", "Qh 7h 2c 3s 4s"):
        with pytest.raises(InputError, match="3 or 4 cards"):
            poker.outs(["Ah Kh", "Qs Qd"], board)
    with pytest.raises(InputError, match="no board"):
        poker.game("razz").outs(["Ah Kh", "Qs Qd"], "2c 3c 4c")


@pytest.mark.parametrize(("name", "held"), [("holdem", 2), ("omaha-hi-lo", 4)])
def test_outs_against_showdowns(name, held):
    game, rng = poker.game(name), random.Random(3)
    for shown in (3, 4, 3, 4):
        cards = rng.sample(NAMES, 52)
        hands, board = (
            [cards[held * player :][:held] for player in range(3)],
            cards[3 * held :][:shown],
        )
        expected = [set(), set(), set()]
        for card in cards[3 * held + shown :]:
            shares = game.showdown(hands, [*board, card]).shares
            if sorted(shares)[-2] < max(shares):
                expected[shares.index(max(shares))].add(card)
        assert list(map(set, game.outs(hands, board))) == expected
