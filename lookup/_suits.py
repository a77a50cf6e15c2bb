"""Sets of cards up to suits, and the 1,326 hands of two cards.

No suit outranks another, so renaming the suits of a whole deal never changes its result. A
*permutation* is such a renaming: four bytes, of which byte s is the suit that suit s turns into.
A *symmetry* of a question is a permutation that leaves the question as it is.

Sets of cards are masks, with 16 bits for each suit.
"""

from __future__ import annotations

from itertools import permutations

from lookup._cards import CARD_BITS, FIRST_JOKER, SUIT_SHIFTS, WORD

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

SUIT_COUNT = 4
SUIT = 0xFFFF  # The bits of the first suit in a mask.

IDENTITY, *OTHER_PERMUTATIONS = map(bytes, permutations(range(SUIT_COUNT)))
# Every permutation can be made by repeating these two, a swap and a rotation. So whatever they both
# leave as it is, all permutations do.
GENERATORS = (bytes([1, 0, 2, 3]), bytes([1, 2, 3, 0]))

# The hands of two cards, as ids and as masks. A vector of weights has its hands in this order.
PAIRS = [(high, low) for high in range(FIRST_JOKER) for low in range(high)]
COMBINATIONS = [CARD_BITS[high] | CARD_BITS[low] for high, low in PAIRS]
PLACES = {hand: place for place, hand in enumerate(COMBINATIONS)}
SIZE = len(COMBINATIONS)


def permuted(mask: int, permutation: Sequence[int]) -> int:
    """The same cards, with their suits renamed."""
    return (
        (mask & SUIT) << 16 * permutation[0]
        | (mask >> 16 & SUIT) << 16 * permutation[1]
        | (mask >> 32 & SUIT) << 16 * permutation[2]
        | (mask >> 48) << 16 * permutation[3]
    )


def symmetries(masks: Sequence[int], ranges: Iterable[Mapping[int, float]]) -> list[bytes]:
    """The permutations that leave every mask and range as it is, the identity first."""
    candidates = OTHER_PERMUTATIONS
    for mask in masks:
        candidates = [suits for suits in candidates if permuted(mask, suits) == mask]

    for weights in ranges:
        if not candidates:
            break
        # Most ranges treat all suits alike, which takes two tests to show, and not 23.
        if not all(_keeps_range(suits, weights) for suits in GENERATORS):
            candidates = [suits for suits in candidates if _keeps_range(suits, weights)]
    return [IDENTITY, *candidates]


def _keeps_range(permutation: bytes, weights: Mapping[int, float]) -> bool:
    """Whether it turns each hand into one of the same weight."""
    return all(weights.get(permuted(hand, permutation)) == weights[hand] for hand in weights)


def class_size(masks: Sequence[int], joined_symmetries: bytes) -> int:
    """How many deals this one stands for, given some permutations laid end to end.

    The deals that those turn into each other make a class. The lowest deal stands for the whole
    class, and the others stand for none.
    """
    deal = tuple(masks)
    alike = {deal}
    for start in range(0, len(joined_symmetries), SUIT_COUNT):
        permutation = joined_symmetries[start : start + SUIT_COUNT]
        alike.add(tuple([permuted(mask, permutation) for mask in masks]))
    return len(alike) if deal == min(alike) else 0


def canonical(*masks: int) -> tuple[int, ...]:
    """The one form that some groups of cards share with all their permutations.

    In that form the suits are sorted by the ranks that they hold.
    """

    def ranks_in(suit: int) -> list[int]:
        return [mask >> 16 * suit & SUIT for mask in masks]

    sorted_suits = sorted(range(SUIT_COUNT), key=ranks_in)
    # Each suit turns into its place in that order.
    permutation = [sorted_suits.index(suit) for suit in range(SUIT_COUNT)]
    return tuple(permuted(mask, permutation) for mask in masks)


def matchup_key(first: int, second: int) -> int:
    """The preflop table's key for two hands. As a sum over suits, no permutation changes it."""
    key = 0
    for shift in SUIT_SHIFTS:
        first_ranks = first >> shift & SUIT
        second_ranks = second >> shift & SUIT
        bits = first_ranks << 16 | second_ranks
        # These odd multipliers keep all matchups apart, which the generator checks.
        bits = (bits ^ bits >> 15) * 0x9E3779B1 & WORD
        bits = (bits ^ bits >> 15) * 0xC2B2AE35 & WORD
        key += bits ^ bits >> 13
    return key & WORD
