"""The two-card hands that one part of a range names, such as "A5s-A2s" or "10%"."""

import re
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb

from lookup._cards import RANKS, Deck, mask_of
from lookup._errors import InputError, listed, quote
from lookup._tables.holdem import read_starting_hands
from lookup.poker._notation import parse_cards, spelt_in

Shape = tuple[int, int, str]  # higher rank, lower rank, and "s", "o" or ""

ACE = len(RANKS) - 1
ANY_HAND = ("RANDOM", "*", "**", "XX")
EXAMPLES = ("AhKh", "AK", "AKs", "AKo", "QQ+", "A2s+", "22-55", "JTs-76s", "Ax", "10%", "random")
SHAPE = re.compile(f"([{RANKS}])([{RANKS}])([SO]?)")
ONE_RANK = re.compile(f"([{RANKS}])X([SO]?)")
PER_CENT = re.compile(r"([0-9]{1,3}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})%")
SUIT_PAIRS: dict[str, list[tuple[int, ...]]] = {
    "": list(product(range(4), repeat=2)),
    "s": [(suit, suit) for suit in range(4)],
    "o": [(one, other) for one in range(4) for other in range(4) if one != other],
}


def hands_named(deck: Deck, text: str, word: str, notes: list[str]) -> list[int]:
    """`text` is the part without its weight, and `word` the whole of it, for messages."""
    if text.upper() in ANY_HAND:
        return list(map(mask_of, combinations(reversed(deck.ids), 2)))
    if len(spelt_in(text) or ()) == 2:
        return [mask_of(*parse_cards(deck, text))]
    letters = _letters(text)
    if share := PER_CENT.fullmatch(text):
        shapes = _best_shapes(deck, Fraction(share[1]) / 100, word)
    elif (lone := ONE_RANK.fullmatch(letters)) and lone[1] in deck.ranks:
        others = reversed(deck.ranks.replace(lone[1], ""))
        shapes = [shape for other in others for shape in _shapes(lone[1] + other + lone[2])]
    else:
        shapes = _shapes(letters)
    if not shapes:
        problem = f"{quote(word)} is not a range: expected one like {listed(EXAMPLES)}"
        raise InputError(problem, token=word)
    if any(RANKS[rank] not in deck.ranks for shape in shapes for rank in shape[:2]):
        raise InputError(
            f"{quote(word)} has a rank that is not in the {deck.game} deck: "
            f"expected the ranks {deck.ranks}",
            token=word,
        )
    (high, low, suits), *others_too = shapes
    if text.endswith("+") and not others_too and ACE > high > low:
        only = shape_text(shapes[0])
        notes.append(
            f"{quote(text)} is read as {only} alone, since only the lower card rises; "
            f"for all higher connectors, write AK{suits}-{only}"
        )
    return [hand for shape in shapes for hand in hands_of(shape)]


def is_hands(text: str) -> bool:
    return len(spelt_in(text) or ()) == 2 or bool(_shapes(_letters(text)))


@cache
def hands_of(shape: Shape) -> tuple[int, ...]:
    high, low, suits = shape
    return tuple(
        mask_of((4 * high + one, 4 * low + other))
        for one, other in SUIT_PAIRS[suits]
        if high > low or one > other
    )


def shape_text(shape: Shape) -> str:
    return RANKS[shape[0]] + RANKS[shape[1]] + shape[2]


def _letters(text: str) -> str:
    return text.upper().replace("10", "T").replace("\u2013", "-")


def _shapes(text: str) -> list[Shape]:
    first, dash, last = text.partition("-")
    start = _shape(first if dash else first.removesuffix("+"))
    if not start:
        return []
    high, low, suits = start
    if dash:
        end = _shape("22" if high == low and not last else last)
    elif first.endswith("+"):
        end = (ACE, ACE, "") if high == low else (high, high - 1, suits)
    else:
        end = start
    if not end or end[2] != suits:
        return []
    (high, low, _), (top, top_low, _) = sorted([start, end])
    if top - high == top_low - low:
        return [(high + step, low + step, suits) for step in range(top - high + 1)]
    if top == high > top_low:
        return [(high, kicker, suits) for kicker in range(low, top_low + 1)]
    return []


def _shape(text: str) -> Shape | None:
    match = SHAPE.fullmatch(text)
    if not match or (match[1] == match[2] and match[3]):
        return None
    low, high = sorted(map(RANKS.index, match.group(1, 2)))
    return high, low, match[3].lower()


def _best_shapes(deck: Deck, share: Fraction, word: str) -> list[Shape]:
    if deck.game != "holdem" or deck.wild:
        problem = f"{quote(word)} needs the order of hands, which is known only for plain hold'em"
        raise InputError(problem, token=word)
    left, shapes = share * comb(len(deck.ids), 2), []
    for shape in _best_first():
        left -= len(hands_of(shape))
        if left < 0:
            break
        shapes.append(shape)
    if not shapes or share > 1:
        problem = f"{quote(word)} is not a share of hands: expected 0.46% (AA alone) to 100%"
        raise InputError(problem, token=word)
    return shapes


@cache
def _best_first() -> list[Shape]:
    pairs = read_starting_hands()
    return [(max(a, b), min(a, b), "" if a == b else "s" if a > b else "o") for a, b in pairs]
