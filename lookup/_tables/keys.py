"""From cards to a key, and from a key to its slot. `tablegen` writes by the same functions."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

RANKS = "23456789TJQKA"
SUITS = "cdhs"
PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)

# A set of cards is a 64-bit mask, 16 bits a suit. Jokers take the three spare bits of each.
SUIT_SHIFTS = (0, 16, 32, 48)
RANK_MASKS = 1 << len(RANKS)
CARD_BITS = tuple(1 << (SUIT_SHIFTS[card % 4] + card // 4) for card in range(64))

WORD = 0xFFFFFFFF


class PerfectHash:
    """Gives each key of a table its own slot. Any key at all gives a slot below `size`."""

    __slots__ = ("mix", "pilots", "shift", "size")

    def __init__(self, mix: int, pilots: "Sequence[int]", size: int) -> None:
        self.mix = mix
        self.pilots = pilots
        self.size = size
        self.shift = 33 - len(pilots).bit_length()

    def slot(self, key: int) -> int:
        mixed = key * self.mix & WORD
        return (mixed * self.pilots[mixed >> self.shift] & WORD) * self.size >> 32


def product_of(ranks: "Iterable[int]") -> int:
    """The key of some ranks or dice, counted from 0, whatever their order."""
    product = 1
    for rank in ranks:
        product *= PRIMES[rank]
    return product


def mask_of(cards: "Iterable[int]") -> int:
    mask = 0
    for card in cards:
        mask |= CARD_BITS[card]
    return mask


def bits_of(mask: int) -> "Iterator[int]":
    """Each card of a mask as a mask of its own, lowest first."""
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


def renamed(mask: int, suits: "Sequence[int]") -> int:
    """The same cards, with each suit s turned into suits[s]."""
    return (
        (mask & 0xFFFF) << 16 * suits[0]
        | (mask >> 16 & 0xFFFF) << 16 * suits[1]
        | (mask >> 32 & 0xFFFF) << 16 * suits[2]
        | (mask >> 48) << 16 * suits[3]
    )


def matchup_key(first: int, second: int) -> int:
    """The key of one hand against another: a sum over suits, so renaming suits keeps it."""
    key = 0
    for shift in SUIT_SHIFTS:
        suit = (first >> shift & 0xFFFF) << 16 | second >> shift & 0xFFFF
        # These odd multipliers keep all matchups apart, which the generator checks.
        suit = (suit ^ suit >> 15) * 0x9E3779B1 & WORD
        suit = (suit ^ suit >> 15) * 0xC2B2AE35 & WORD
        key += suit ^ suit >> 13
    return key & WORD
