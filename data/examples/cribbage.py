"""Cribbage: the points of a hand of four cards, with the starter."""

from itertools import combinations

from tablegen import Cards, Rules


def judge(hand, shared):
    [starter] = shared
    numbers = [card.height + 1 for card in (*hand, starter)]  # The ace is 1, and the king 13.
    points = fifteens(numbers) + pairs(numbers) + runs(numbers)

    suits = {card.suit for card in hand}
    if len(suits) == 1:
        points += 5 if starter.suit in suits else 4
    if any(card.rank == "J" and card.suit == starter.suit for card in hand):
        points += 1
    return {"points": points}


def fifteens(numbers):
    values = [min(number, 10) for number in numbers]
    totals = [sum(cards) for size in (2, 3, 4, 5) for cards in combinations(values, size)]
    return 2 * totals.count(15)


def pairs(numbers):
    return 2 * sum(one == other for one, other in combinations(numbers, 2))


def runs(numbers):
    """Only the longest runs score."""
    for length in (5, 4, 3):
        found = sum(is_run(cards) for cards in combinations(numbers, length))
        if found:
            return length * found
    return 0


def is_run(numbers):
    return len(set(numbers)) == len(numbers) == max(numbers) - min(numbers) + 1


DECK = Cards("A23456789TJQK", suits_matter="when equal")
RULES = Rules("cribbage", judge, DECK, hand=4, shared=1)
