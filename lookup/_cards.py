"""Cards as ids, names, masks, primes and slots. The C headers hold the same numbers.

A card's *id* is 4 times its rank plus its suit, so 2c is 0 and As is 51, and jokers follow. A
*mask* is a set of cards, with a bit for each. Each rank has a prime, and the product of a hand's
primes is its *key*, in any order of the cards. A *slot* is where a table keeps a key's entry.
"""

from __future__ import annotations

TYPE_CHECKING: bool = False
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

# The size of the board on each street.
FLOP = 3
TURN = 4
RIVER = 5

# A set of cards is a 64-bit mask, with 16 bits for each suit, clubs lowest:
#     ***AKQJT98765432    where each * is a joker
SUIT_SHIFTS = (0, 16, 32, 48)
RANK_MASKS = 1 << len(RANKS)
# By id, the mask of one card. The three ranks above the ace are the jokers.
CARD_BITS = tuple([1 << (shift + rank) for rank in range(16) for shift in SUIT_SHIFTS])

# How a poker game chooses the cards that play.
ONE_PROBE = 0  # The table has an entry for all the cards together.
EVERY_CHOICE = 1  # Each choice of the cards is looked up, and the best one plays.
TWO_AND_THREE = 2  # Two come from the hand and three from the board, as in Omaha.
DIFFERENT_SUITS = 3  # At most one of each suit plays, as in badugi.

WORD = 0xFFFFFFFF  # `& WORD` keeps the low 32 bits, as arithmetic in C does.
NO_CARD = 255  # in place of an id, where a seat is empty
SPELT_JOKER = 253  # in place of an id, which a written joker lacks until its deal is known
# What the native engine skips between cards.
PLAIN_SEPARATORS = " \t,;|\"'`()[]{}"

# Sizes in the table of draws, which `tablegen/_builders/draws.py` makes.
MAX_ROLES = 32
RANK_PAIRS = 91  # The ways to choose two ranks, which may be equal.

RANK_NAMES = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "ace",
)


class Deck:
    """The cards of one game, which of them are wild, and how each may be written."""

    def __init__(
        self, game: str, ranks: str = RANKS, wild_ranks: str = "", jokers: int = 0
    ) -> None:
        self.game = game  # its name, for messages
        self.ranks = ranks
        self.jokers = jokers

        joker_ids = range(FIRST_JOKER, FIRST_JOKER + jokers)
        natural_ids = [card for card in range(FIRST_JOKER) if NAMES[card][0] in ranks]
        wild_ids = [card for card in natural_ids if NAMES[card][0] in wild_ranks]
        self.ids = (*natural_ids, *joker_ids)
        self.mask = mask_of(self.ids)
        self.wild = frozenset([*wild_ids, *joker_ids])
        self.wild_mask = mask_of(self.wild)

        self.spellings: dict[str, int] = {}  # from two letters, in any case, to an id
        for card in self.ids:
            name = NAMES[card]
            for text in (name, name.lower(), name.upper(), name.swapcase()):
                self.spellings[text] = card if card < FIRST_JOKER else SPELT_JOKER


class PerfectHash:
    """Gives each key of a table its own slot, and any key at all a slot below the size.

    A key is multiplied by `mix`. The top bits of that pick a pilot, which is a second multiplier
    that `tablegen` chose so that no two keys share a slot.
    """

    def __init__(self, mix: int, pilots: Sequence[int], size: int) -> None:
        self.mix = mix
        self.pilots = pilots  # Their number is a power of two.
        self.size = size
        self.shift = 33 - len(pilots).bit_length()  # It leaves just the bits that pick a pilot.

    def slot(self, key: int) -> int:
        mixed = key * self.mix & WORD
        # Multiplying 32 bits by the size, and dropping the low 32, gives a number below the size.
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
    """The names of the cards of a mask, highest first."""
    return tuple([NAMES[card] for card in reversed(ids_of(mask))])


def name_with_symbol(card: int) -> str:
    """A card as it is printed on its face, such as "A♠" or "10♥"."""
    if card >= FIRST_JOKER:
        return JOKER
    rank, suit = divmod(card, 4)
    return RANKS[rank].replace("T", "10") + SUIT_SYMBOLS[suit]
