"""Cards as ids, names, masks, primes and slots. The C headers hold the same numbers."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)

JOKER = "Jk"
FIRST_JOKER = 52
MAX_JOKERS = 12  # the spare bits of a mask
NAMES = tuple([rank + suit for rank in RANKS for suit in SUITS]) + (JOKER,) * MAX_JOKERS
MAX_CARDS = 7  # in a hand, and on a board
FLOP, TURN, RIVER = 3, 4, 5  # the size of the board on each street

# A set of cards is a 64-bit mask, with 16 bits for each suit, clubs lowest:
#     ***AKQJT98765432    where each * is a joker
SUIT_SHIFTS = (0, 16, 32, 48)
RANK_MASKS = 1 << len(RANKS)
CARD_BITS = tuple([1 << shift + rank for rank in range(16) for shift in SUIT_SHIFTS])

# How a poker game chooses the cards that play.
ONE_PROBE, EVERY_CHOICE, TWO_AND_THREE, DIFFERENT_SUITS = range(4)

WORD = 0xFFFFFFFF
SPELT_JOKER = 253  # in place of an id, which a written joker lacks until its deal is known
# What the native engine skips between cards.
PLAIN_SEPARATORS = " \t,;|\"'`()[]{}"
MAX_ROLES, RANK_PAIRS = 32, 91  # sizes in the table of draws
RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)


class Deck:
    def __init__(
        self, game: str, ranks: str = RANKS, wild_ranks: str = "", jokers: int = 0
    ) -> None:
        self.game, self.ranks, self.jokers = game, ranks, jokers  # the name is for messages
        ids = [card for card in range(FIRST_JOKER) if NAMES[card][0] in ranks]
        self.ids = (*ids, *range(FIRST_JOKER, FIRST_JOKER + jokers))
        self.mask = mask_of(self.ids)
        self.wild = frozenset(
            [card for card in self.ids if card >= FIRST_JOKER or NAMES[card][0] in wild_ranks]
        )
        self.wild_mask = mask_of(self.wild)
        self.spellings: dict[str, int] = {}  # in any case
        for card in self.ids:
            name = NAMES[card]
            for text in (name, name.lower(), name.upper(), name.swapcase()):
                self.spellings[text] = card if card < FIRST_JOKER else SPELT_JOKER


class PerfectHash(tuple[int, "Sequence[int]", int]):
    """Its mix, its pilots and its size. It gives each key of a table its own slot, and any key at
    all a slot below the size."""

    def __init__(self, parts: tuple[int, Sequence[int], int]) -> None:
        self.mix, self.pilots, self.size = parts
        self.shift = 33 - len(self.pilots).bit_length()

    def slot(self, key: int) -> int:
        mixed = key * self.mix & WORD
        return (mixed * self.pilots[mixed >> self.shift] & WORD) * self.size >> 32


def product_of(ranks: Iterable[int], primes: Sequence[int] = PRIMES) -> int:
    """The key of some ranks or dice, whatever their order."""
    product = 1
    for rank in ranks:
        product *= primes[rank]
    return product


def mask_of(cards: Iterable[int]) -> int:
    mask = 0
    for card in cards:
        mask |= CARD_BITS[card]
    return mask


def bits_of(mask: int) -> Iterator[int]:
    """Each card of a mask as a mask of its own, lowest bit first."""
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


def ids_of(mask: int) -> list[int]:
    """The cards of a mask, lowest id first."""
    places = [bit.bit_length() - 1 for bit in bits_of(mask)]
    return sorted([4 * (place % 16) + place // 16 for place in places])


def names_of(mask: int) -> tuple[str, ...]:
    """Highest first."""
    return tuple([NAMES[card] for card in reversed(ids_of(mask))])
