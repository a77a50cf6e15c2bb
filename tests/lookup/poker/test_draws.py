"""Made hands and draws, against the definitions applied card by card."""

import pickle
from collections import Counter
from itertools import combinations

import pytest

from lookup import InputError, poker
from tests.helpers import ids, random_hands, scaled

STRONG = ["straight", "flush", "full house", "four of a kind", "straight flush"]


def plain_made(hand, board):
    found = poker.describe(hand, board)
    (low, high), shown = sorted(card // 4 for card in hand), Counter(card // 4 for card in board)
    playing = Counter(card // 4 for card in poker.card_ids(found.cards))
    if len(board) == 5 and poker.evaluate(board) == found.strength:
        return "board"
    if found.category in STRONG and 4 not in shown.values():
        return found.category
    if high == low and shown[high]:
        return "set"
    if 2 in (shown[high], shown[low]):
        return "trips"
    if high != low and shown[high] and shown[low] and playing[high] == playing[low] == 2:
        return "two pair"
    if high == low:
        return "overpair" if high > max(shown) else "pocket pair"
    for place, rank in enumerate(sorted(shown, reverse=True)):
        if rank in (high, low):
            return ("top pair", "second pair", "weak pair")[min(place, 2)]
    return "ace high" if high == 12 else "nothing"


def best_straight(ranks):
    in_order = [12, *range(13)]
    return max((at + 1 for at in range(10) if set(in_order[at : at + 5]) <= ranks), default=0)


def plain_draws(hand, board):
    if len(board) == 5:
        return
    category = poker.describe(hand, board).category
    for suit in range(4):
        held, shown = ([card for card in cards if card % 4 == suit] for cards in (hand, board))
        if held and len(held + shown) == 4 and category not in STRONG[1:]:
            yield "flush draw"
            if max(set(range(suit, 52, 4)) - set(shown)) in held:
                yield "nut flush draw"
        if held and len(held + shown) == len(board) == 3:
            yield "backdoor flush draw"
    alone, ranks = ({card // 4 for card in cards} for cards in (board, hand + board))
    outs = [r for r in range(13) if best_straight(ranks | {r}) > best_straight(alone | {r})]
    if outs and category not in STRONG:
        sixes = ([12, *range(13)][at : at + 6] for at in range(9))
        is_open = any({a, b} <= set(outs) and set(run) <= ranks for a, *run, b in sixes)
        yield "gutshot" if len(outs) == 1 else "open-ended" if is_open else "double gutshot"
    if plain_made(hand, board) in ("ace high", "nothing") and min(hand) // 4 > max(alone):
        yield "overcards"


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.once
def test_against_the_definitions(size):
    decks = (
        range(52),
        range(36, 52),
        [*range(20), *range(48, 52)],
        range(0, 52, 2),
        [0, 1, 2, 3, 24, 25, 44, 48, 49],
    )
    for cards in (cards for deck in decks for cards in random_hands(scaled(4000), size, deck)):
        hand, board = cards[:2], cards[2:]
        found = poker.classify(hand, board)
        assert (found.made, found.draws) == (
            plain_made(hand, board),
            (*plain_draws(hand, board),),
        ), cards


def test_published_counts():
    hand = ids("Jh Th")
    flops = combinations(sorted(set(range(52)) - set(hand)), 3)
    counts = Counter(draw for flop in flops for draw in poker.classify(hand, flop).draws)
    assert (counts["flush draw"], counts["gutshot"]) == (2145, 3258)
    assert counts["open-ended"] + counts["double gutshot"] == 1881
    found = poker.classify("A♥ K♥", "Qh 7h 2c")
    assert str(found) == "ace high; flush draw, nut flush draw, overcards"
    assert pickle.loads(pickle.dumps(found)) == found


def test_hits():
    hits = poker.hits("QQ,AKs:0.5", "Qh 7h 2c")
    assert {name: share for name, share in hits.items() if share} == pytest.approx(
        {
            "set": 0.6,
            "ace high": 0.4,
            "overcards": 0.4,
            "backdoor flush draw": 0.1,
            "flush draw": 0.1,
            "nut flush draw": 0.1,
        }
    )
    assert poker.hits("QQ,AKs:0.5", "Qh 7h 2c", dead="Qs Qd")["ace high"] == 1


def test_errors():
    for cards, board, named in (
        ("Ah", "Qh 7h 2c", "2 cards in hand"),
        ("AhKh", "Qh 7h", "3 to 5"),
        ("AhKh", "Qh 7h 2c 3c 4c 5c", "3 to 5"),
        ("AhKh", "Ah 7h 2c", "repeated"),
    ):
        with pytest.raises(InputError, match=named):
            poker.classify(cards, board)
    for game in (poker.game("short-deck"), poker.game("holdem", wild="2")):
        with pytest.raises(InputError, match="only in holdem"):
            game.classify("AhKh", "Qh 7h 6c")
