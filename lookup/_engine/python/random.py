"""Drawing cards at random."""

from collections.abc import Iterator

BITS_64 = (1 << 64) - 1
FRACTION_BITS = 58
CARDS_A_WORD = 5


def split_mix(state: int) -> Iterator[int]:
    """SplitMix64, by Steele, Lea and Flood."""
    while True:
        state = state + 0x9E3779B97F4A7C15 & BITS_64
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & BITS_64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & BITS_64
        yield bits ^ bits >> 31


def draw_cards(decks: list[list[int]], count: int, random: Iterator[int]) -> list[list[int]]:
    """Out of each deck. A word is a fraction, and each card takes its next digit."""
    drawn = [list[int]() for _ in decks]
    for first in range(0, count, CARDS_A_WORD):
        for deck, cards, fraction in zip(decks, drawn, random, strict=False):
            for _ in range(min(CARDS_A_WORD, count - first)):
                fraction = fraction % (1 << FRACTION_BITS) * len(deck)
                cards.append(take(deck, fraction >> FRACTION_BITS))
    return drawn


def take(deck: list[int], place: int) -> int:
    """The last card fills the gap."""
    card, deck[place] = deck[place], deck[-1]
    deck.pop()
    return card
