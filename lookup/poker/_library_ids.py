"""The ids that other libraries give to the 52 cards."""

from functools import cache

from lookup._arguments import read_choice
from lookup._cards import FIRST_JOKER, NAMES, PRIMES, RANKS

LIBRARIES = ("treys", "rlcard", "pypokerengine")
UCI = "uci"  # a data set, which has two numbers for each card


def read_source(source: object) -> str:
    """The name, in lower case, of a source that `card_ids` can convert."""
    if isinstance(source, str):
        source = source.lower()
    return read_choice((*LIBRARIES, UCI), source, "source")


@cache
def our_ids(library: str) -> dict[int, int]:
    """From each id of one of LIBRARIES to our id for the same card."""
    names = NAMES[:FIRST_JOKER]
    return {_their_id(library, name): our_id for our_id, name in enumerate(names)}


def _their_id(library: str, name: str) -> int:
    rank = RANKS.index(name[0])
    suit = name[1]
    if library == "treys":
        # From the top, it packs a bit for the rank, a bit for the suit, the rank and its prime.
        rank_bit = 1 << (16 + rank)
        suit_bit = 1 << (12 + "shdc".index(suit))
        return rank_bit | suit_bit | (rank << 8) | PRIMES[rank]

    # The others count through one suit after another, each from its ace to its king.
    place_in_suit = (rank + 1) % len(RANKS)
    if library == "rlcard":
        return len(RANKS) * "shdc".index(suit) + place_in_suit
    return 1 + len(RANKS) * "cdhs".index(suit) + place_in_suit
