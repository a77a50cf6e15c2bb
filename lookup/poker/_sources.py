"""The ids that other libraries give their cards."""

from lookup._cards import FIRST_JOKER, NAMES, PRIMES, RANKS

ACE_FIRST = "A23456789TJQK"


def _treys_id(name: str) -> int:
    """| a bit for the rank:13 | one for the suit:4 | the rank:4 | its prime:8 |"""
    rank = RANKS.index(name[0])
    return 1 << 16 + rank | 1 << 12 + "shdc".index(name[1]) | rank << 8 | PRIMES[rank]


def _by_suit(suits: str, first: int) -> list[int]:
    return [
        first + 13 * suits.index(name[1]) + ACE_FIRST.index(name[0]) for name in NAMES[:FIRST_JOKER]
    ]


# From each library's id to ours.
SOURCES = {
    source: {theirs: ours for ours, theirs in enumerate(ids)}
    for source, ids in (
        ("treys", list(map(_treys_id, NAMES[:FIRST_JOKER]))),
        ("rlcard", _by_suit("shdc", 0)),
        ("pypokerengine", _by_suit("cdhs", 1)),
    )
}
