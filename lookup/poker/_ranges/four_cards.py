"""The Omaha hands that one part of a range names, such as "AAxx" or "AKQJds"; and back."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, combinations, combinations_with_replacement, product

from lookup._cards import CARD_BITS, NAMES, RANKS, Deck, ids_of, mask_of
from lookup._errors import InputError, quote
from lookup.poker._notation import SPELLINGS, TO_LETTERS, parse_cards, spelt_in

Ranks = tuple[int, ...]  # falling
Class = tuple[Ranks, str]  # and how its suits fall

SIZE = 4
SLOT = f"[{RANKS}][CDHS]?|X"
PATTERN = re.compile(f"((?:{SLOT}){{4}}|[{RANKS}X]{{2,3}})(DS|SS|R|)")
SUITS_BY_SUFFIX = {(2, 2): "ds", (2, 1, 1): "ss", (1, 1, 1, 1): "r"}
SUFFIXES = ("ds", "ss", "r", "other")


def hands_named(deck: Deck, text: str, word: str) -> Sequence[int]:
    """`text` is the part without its weight, and `word` the whole of it."""
    if len(spelt_in(text) or ()) == SIZE:
        return [mask_of(*parse_cards(deck, text))]
    letters = text.translate(TO_LETTERS).upper().replace("10", "T").replace("*", "X")
    match = PATTERN.fullmatch("XXXX" if letters in ("RANDOM", "X") else letters)
    if not match:
        if letters[:2] in SPELLINGS:
            parse_cards(deck, text)  # a slip among cards is best named as such
        raise InputError(
            f"{quote(word)} is not an Omaha range: expected 4 cards or ranks, with x for any, "
            "and perhaps ds, ss or r, as in AhKhQdJd, AAxx, AhKhxx or AKQJds",
            token=word,
        )
    slots = [slot for slot in re.findall(SLOT, match[1]) if slot != "X"]
    known = mask_of(*parse_cards(deck, [slot.title() for slot in slots if len(slot) == 2]))
    named = tuple(sorted((RANKS.index(slot[0]) for slot in slots), reverse=True))
    hands = _fitting(named, match[2].lower(), known)
    if not hands:
        raise InputError(f"no hand fits {quote(word)}: a suit holds each rank once", token=word)
    return hands


@lru_cache(256)
def _fitting(named: Ranks, suffix: str, known: int) -> list[int]:
    """Remembered, so that the grammar can tell a repeat however it is spelt."""
    hands = (_hands(ranks)[suits] for ranks, suits in _classes(named, suffix))
    return [hand for hand in chain.from_iterable(hands) if hand & known == known]


def parts(hands: set[int]) -> Iterator[str]:
    """The widest patterns that lie within the hands, and then those that are left."""
    touched = {tuple(card // 4 for card in ids_of(hand)[::-1]) for hand in hands}
    whole = {(r, s) for r in touched for s in SUFFIXES if hands.issuperset(_hands(r)[s])}
    left = {(ranks, suits) for ranks, suits in whole if _hands(ranks)[suits]}
    rest = hands.difference(*(_hands(ranks)[suits] for ranks, suits in left))
    for size in range(SIZE + 1):
        for named in sorted(
            {some for ranks, _ in left for some in combinations(ranks, size)}, reverse=True
        ):
            for suffix in ("", *SUFFIXES[:-1]):
                classes = (each for each in _classes(named, suffix) if _hands(each[0])[each[1]])
                if all(map(whole.__contains__, classes)) and not left.isdisjoint(
                    _classes(named, suffix)
                ):
                    left.difference_update(_classes(named, suffix))
                    yield "".join(RANKS[rank] for rank in named).ljust(SIZE, "x") + suffix
    rest.update(*(_hands(ranks)[suits] for ranks, suits in left))
    for cards in sorted((ids_of(hand)[::-1] for hand in rest), reverse=True):
        yield "".join(NAMES[card] for card in cards)


def _classes(named: Ranks, suffix: str) -> Iterator[Class]:
    for others in combinations_with_replacement(range(len(RANKS) - 1, -1, -1), SIZE - len(named)):
        ranks = tuple(sorted(named + others, reverse=True))
        yield from ((ranks, suits) for suits in ([suffix] if suffix else SUFFIXES))


@cache
def _hands(ranks: Ranks) -> dict[str, list[int]]:
    a, b, c, d = (CARD_BITS[4 * rank : 4 * rank + 4] for rank in ranks)
    return {
        suffix: [a[w] | b[x] | c[y] | d[z] for w, x, y, z in choices]
        for suffix, choices in _suit_choices(tuple(Counter(ranks).values())).items()
    }


@cache
def _suit_choices(groups: tuple[int, ...]) -> dict[str, list[tuple[int, ...]]]:
    choices: dict[str, list[tuple[int, ...]]] = {suffix: [] for suffix in SUFFIXES}
    for chosen in product(*(combinations(range(4), size) for size in groups)):
        suits = sum(chosen, ())
        counts = tuple(sorted(Counter(suits).values(), reverse=True))
        choices[SUITS_BY_SUFFIX.get(counts, "other")].append(suits)
    return choices
