"""The two-card hands that one part of a range names, such as "A5s-A2s" or "10%"."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations, product
from math import comb

from lookup._cards import RANKS, SUITS, Deck, mask_of
from lookup._errors import InputError, listed, quote
from lookup._tables.holdem import read_starting_hands
from lookup.poker._notation import TO_LETTERS, parse_cards, spelt_in

Shape = tuple[int, int, str]  # higher rank, lower rank, and "", "s", "o" or a suit for each

ACE = len(RANKS) - 1
ANY_RANK = -1  # as the lower rank
ANY_HAND = ("RANDOM", "*", "**")
EXAMPLES = ("AhKh", "AK", "AKs", "AKo", "QQ+", "A2s+", "22-55", "JTs-76s", "Ax", "10%", "random")
SHAPE = re.compile(f"([{RANKS}])([{RANKS}X])([SO]?)|([{RANKS}])([CDHS])([{RANKS}])([CDHS])")
SHARE = r"([0-9]{1,3}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
PER_CENTS = re.compile(f"(?:{SHARE}%?[-\u2013])?{SHARE}%")
SUIT_PAIRS: dict[str, list[tuple[int, ...]]] = {
    "": list(product(range(4), repeat=2)),
    "s": [(suit, suit) for suit in range(4)],
    "o": [(one, other) for one in range(4) for other in range(4) if one != other],
    **{SUITS[one] + SUITS[other]: [(one, other)] for one in range(4) for other in range(4)},
}


def hands_named(deck: Deck, text: str, word: str) -> Sequence[int]:
    """`text` is the part without its weight, and `word` the whole of it."""
    letters = _letters(text)
    if letters in ANY_HAND:
        return list(map(mask_of, combinations(reversed(deck.ids), 2)))
    if letters == "XX":
        raise InputError(
            f"{quote(word)} may be any hand, or any suited hand as in ProPokerTools: "
            "write 'random' for the first, or '2xs+' for the second",
            token=word,
        )
    if len(spelt_in(text) or ()) == 2:
        return [mask_of(*parse_cards(deck, text))]
    if shares := PER_CENTS.fullmatch(text):
        shapes = _best_shapes(deck, [Fraction(each or 0) / 100 for each in shares.groups()], word)
    else:
        shapes = _shapes(letters, deck.ranks)
    if not shapes:
        problem = f"{quote(word)} is not a range: expected one like {listed(EXAMPLES)}"
        raise InputError(problem, token=word)
    if any(RANKS[rank] not in deck.ranks for shape in shapes for rank in shape[:2]):
        raise InputError(
            f"{quote(word)} has a rank that is not in the {deck.game} deck: "
            f"expected the ranks {deck.ranks}",
            token=word,
        )
    hands = dict.fromkeys(hand for shape in shapes for hand in hands_of(shape))
    _check_connectors(letters, deck.ranks, word, word[len(text) :])
    return list(hands)


def _check_connectors(letters: str, ranks: str, word: str, weight: str) -> None:
    """After connectors, some tools move the lower card, and solvers move both."""
    start = high, low, suits = _shape(letters[:-1]) or (0, 0, "")
    if letters[-1] not in "+-" or high != low + 1 or low == ANY_RANK:
        return
    edge = RANKS.index(ranks[-1] if letters[-1] == "+" else ranks[0])
    one, both = (
        (start, (edge, edge - 1, suits))
        if letters[-1] == "+"
        else ((high, edge, suits), (edge + 1, edge, suits))
    )
    if one != both:
        first, second = (
            quote("-".join(map(shape_text, sorted({start, end}, reverse=True))) + weight)
            for end in (one, both)
        )
        raise InputError(
            f"in {quote(word)}, the lower card may move, or both cards: "
            f"write {first} for the first, or {second} for the second",
            token=word,
        )


def is_hands(text: str) -> bool:
    return len(spelt_in(text) or ()) == 2 or bool(_shapes(_letters(text), RANKS))


@cache
def hands_of(shape: Shape) -> tuple[int, ...]:
    high, low, suits = shape
    return tuple(
        mask_of((4 * high + one, 4 * low + other))
        for one, other in SUIT_PAIRS[suits]
        if high > low or one > other or len(suits) == 2
    )


def shape_text(shape: Shape) -> str:
    high, low, suits = shape
    if len(suits) == 2:
        return RANKS[high] + suits[0] + RANKS[low] + suits[1]
    return RANKS[high] + RANKS[low] + suits


def _letters(text: str) -> str:
    return text.translate(TO_LETTERS).upper().replace("10", "T").replace("\u2013", "-")


def _shapes(text: str, ranks: str) -> list[Shape]:
    """Of one shape, of a span, or of a shape and all above it (+) or below it (-)."""
    first, dash, last = text.partition("-")
    start = end = _shape(first if dash else first.removesuffix("+"))
    if not start:
        return []
    high, low, suits = start
    if last:
        end = _shape(last)
    elif dash or first.endswith("+"):
        edge = RANKS.index(ranks[0] if dash else ranks[-1])
        if low in (high, ANY_RANK):
            end = edge, edge if low == high else low, suits
        else:
            end = high, edge if dash else high - 1, suits
    if not end or end[2] != suits:
        return []
    (high, low, _), (top, top_low, _) = sorted([start, end])
    if ANY_RANK in (low, top_low):
        others = [RANKS.index(rank) for rank in reversed(ranks)] if low == top_low else []
        pairs = ((one, other) for one in range(high, top + 1) for other in others if one != other)
        return [(max(pair), min(pair), suits) for pair in pairs]
    if top - high == top_low - low:
        return [(high + step, low + step, suits) for step in range(top - high + 1)]
    if top == high > top_low:
        return [(high, kicker, suits) for kicker in range(low, top_low + 1)]
    return []


def _shape(text: str) -> Shape | None:
    match = SHAPE.fullmatch(text)
    if not match or (match[3] and match[1] == match[2]) or (match[4] and text[:2] == text[2:]):
        return None
    if match[1]:
        low, high = sorted(map(RANKS.find, match.group(1, 2)))
        return high, low, match[3].lower()
    (low, other), (high, one) = sorted((RANKS.index(match[at]), match[at + 1]) for at in (4, 6))
    return high, low, (one + other).lower()


def _best_shapes(deck: Deck, shares: list[Fraction], word: str) -> list[Shape]:
    """Those that fit in the larger share of all hands, and not in the smaller."""
    if deck.game != "holdem" or deck.wild:
        problem = f"{quote(word)} needs the order of hands, which is known only for plain hold'em"
        raise InputError(problem, token=word)
    fewest, most = (share * comb(len(deck.ids), 2) for share in sorted(shares))
    counts = accumulate(len(hands_of(shape)) for shape in _best_first())
    shapes = [
        each for each, count in zip(_best_first(), counts, strict=True) if fewest < count <= most
    ]
    if not shapes or max(shares) > 1:
        problem = f"{quote(word)} is not a share of hands: expected 0.46% (AA alone) to 100%"
        raise InputError(problem, token=word)
    return shapes


@cache
def _best_first() -> list[Shape]:
    pairs = read_starting_hands()
    return [(max(a, b), min(a, b), "" if a == b else "s" if a > b else "o") for a, b in pairs]
