"""Every two cards, in the order of a vector of weights."""

from lookup._cards import CARD_BITS, FIRST_JOKER

COMBINATIONS = [
    CARD_BITS[high] | CARD_BITS[low] for high in range(FIRST_JOKER) for low in range(high)
]
PLACES = {hand: at for at, hand in enumerate(COMBINATIONS)}
