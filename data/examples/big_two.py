"""Big Two: which cards may be played together, and which play beats which.

In this house, no straight holds a 2, and flushes compare by their highest card. Only plays of one
size may be compared.
"""

from tablegen import Cards, Rules

SETS = {1: "single", 2: "pair", 3: "triple"}
FIVE_CARDS = ["straight", "flush", "full house", "four of a kind", "straight flush"]


def judge(hand):
    ranks = {card.rank for card in hand}
    if len(hand) < 5:
        return play(SETS[len(hand)], hand, hand[0]) if len(ranks) == 1 else None

    if len(ranks) == 2:
        # The middle card is always one of the three, or of the four.
        deciding = [card for card in hand if card.rank == hand[2].rank]
        return play("four of a kind" if len(deciding) == 4 else "full house", hand, deciding[0])

    is_straight = len(ranks) == 5 and "2" not in ranks and hand[0].height - hand[4].height == 4
    is_flush = len({card.suit for card in hand}) == 1
    if is_straight:
        return play("straight flush" if is_flush else "straight", hand, hand[0])
    return play("flush", hand, hand[0]) if is_flush else None


def play(category, hand, deciding_card):
    place = FIVE_CARDS.index(category) if len(hand) == 5 else 0
    key = (len(hand), place, deciding_card.height, deciding_card.suit_height)
    return {"category": category, "key": key}


RULES = Rules("big-two", judge, Cards("3456789TJQKA2", "dchs"), hand=[1, 2, 3, 5])
