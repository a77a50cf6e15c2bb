"""The hands of four cards that a word names, such as "AAxx" or "AKQJds".

A *suffix* says how the suits fall: "ds" (double-suited) is two and two, "ss" (single-suited) is
two, one and one, and "r" (rainbow) is four different suits. Three or four of a suit have no
spelling, and are called "other" here. A *slot* is one card of a pattern: a rank, a whole card,
or x for any.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, product

from lookup._cards import CARD_BITS, RANKS, Deck, mask_of
from lookup._errors import InputError
from lookup._wording import bad_token, quote
from lookup.poker import _notation
from lookup.poker._ranges.holdem import ACE, range_letters

Ranks = tuple[int, ...]  # falling
OmahaClass = tuple[Ranks, str]  # and how its suits fall
OMAHA_SIZE = 4
SLOT = f"[{RANKS}][CDHS]?|X"
PATTERN = re.compile(f"((?:{SLOT}){{4}}|[{RANKS}X]{{2,3}})(DS|SS|R|)")
SUITS_BY_SUFFIX = {(2, 2): "ds", (2, 1, 1): "ss", (1, 1, 1, 1): "r"}
SUFFIXES = ("ds", "ss", "r", "other")


def omaha_hands(deck: Deck, text: str, word: str) -> Sequence[int]:
    """`text` is the part without its weight, and `word` the whole of it."""
    if len(_notation.spelt_in(text) or ()) == OMAHA_SIZE:
        return [mask_of(*_notation.parse_cards(deck, text))]
    letters = range_letters(text).replace("*", "X")
    match = PATTERN.fullmatch("XXXX" if letters in ("RANDOM", "X") else letters)
    if not match:
        if letters[:2] in _notation.SPELLINGS:
            _notation.parse_cards(deck, text)  # a slip among cards is best named as such
        expected = "expected 4 cards or ranks, with x for any, and perhaps ds, ss or r"
        examples = "as in AhKhQdJd, AAxx, AhKhxx or AKQJds"
        raise bad_token(word, f"is not an Omaha range: {expected}, {examples}")
    slots = [slot for slot in re.findall(SLOT, match[1]) if slot != "X"]
    known = mask_of(
        *_notation.parse_cards(deck, [slot.title() for slot in slots if len(slot) == 2])
    )
    named = tuple(sorted((RANKS.index(slot[0]) for slot in slots), reverse=True))
    hands = fitting_hands(named, match[2].lower(), known)
    if not hands:
        raise InputError(f"no hand fits {quote(word)}: a suit holds each rank once", token=word)
    return hands


@lru_cache(256)
def fitting_hands(named: Ranks, suffix: str, known: int) -> list[int]:
    """The hands that have the `named` ranks, this suffix if any, and the cards of the mask `known`.

    Equal patterns get the very same list, by which the grammar tells a repeat however it is spelt.
    """
    classes = omaha_classes(named, suffix)
    hands: list[int] = []
    for ranks, suits in classes:
        hands += [hand for hand in hands_by_suffix(ranks)[suits] if hand & known == known]
    return hands


def omaha_classes(named: Ranks, suffix: str) -> Iterator[OmahaClass]:
    """Each way to complete the named ranks to four, with this suffix, or else with every one."""
    for others in combinations_with_replacement(range(ACE, -1, -1), OMAHA_SIZE - len(named)):
        ranks = tuple(sorted(named + others, reverse=True))
        yield from ((ranks, suits) for suits in ([suffix] if suffix else SUFFIXES))


@cache
def hands_by_suffix(ranks: Ranks) -> dict[str, list[int]]:
    """All the hands of these four ranks, as masks."""
    # Each of a, b, c and d is the four cards of one rank, and w, x, y and z are suits.
    a, b, c, d = (CARD_BITS[4 * rank : 4 * rank + 4] for rank in ranks)
    return {
        suffix: [a[w] | b[x] | c[y] | d[z] for w, x, y, z in choices]
        for suffix, choices in _suit_choices(tuple(Counter(ranks).values())).items()
    }


@cache
def _suit_choices(groups: tuple[int, ...]) -> dict[str, list[tuple[int, ...]]]:
    """By suffix, the ways to give four cards suits. `groups` counts each rank: AAKQ is 2, 1, 1."""
    choices: dict[str, list[tuple[int, ...]]] = {suffix: [] for suffix in SUFFIXES}
    for chosen in product(*(combinations(range(4), size) for size in groups)):
        suits = sum(chosen, ())
        counts = tuple(sorted(Counter(suits).values(), reverse=True))
        choices[SUITS_BY_SUFFIX.get(counts, "other")].append(suits)
    return choices
