"""Ranges of two-card hands, such as "QQ+, A5s-A2s, KQo:0.5"."""

import re
from collections.abc import Mapping
from itertools import combinations, product
from numbers import Real
from typing import Any

from lookup._base.cards import RANKS, Deck, mask_of
from lookup._base.errors import InputError, listed, quote, wrong_type
from lookup._base.words import split_words
from lookup.poker._notation.cards import parse_cards, spelt_in

Shape = tuple[int, int, str]  # higher rank, lower rank, and "S", "O" or ""

# Beside a weight of 1, rounding would swamp anything much smaller.
MIN_WEIGHT = 1e-6
SHAPE = re.compile(f"([{RANKS}])([{RANKS}])([SO]?)")
WEIGHT = re.compile(r"([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
SUIT_PAIRS: dict[str, list[tuple[int, ...]]] = {
    "": list(product(range(4), repeat=2)),
    "S": [(suit, suit) for suit in range(4)],
    "O": [(one, other) for one in range(4) for other in range(4) if one != other],
}


def read_weights(deck: Deck, written: str | Mapping[Any, Any]) -> dict[int, float]:
    """The weight of each hand, as a mask, in the order written."""
    weights: dict[int, float] = {}
    if isinstance(written, str):
        words = split_words(written)
        if len(words) == 2 and all(len(spelt_in(word) or ()) == 1 for word in words):
            words = ["".join(words)]
        for word in words:
            hands, colon, number = word.partition(":")
            if colon and not WEIGHT.fullmatch(number):
                raise _bad_weight(word)
            weight = _checked_weight(float(number) if colon else 1.0, word)
            weights |= dict.fromkeys(_hands(deck, hands, word), weight)
    else:
        for cards, weight in written.items():
            if isinstance(weight, bool) or not isinstance(weight, Real):
                raise wrong_type("a number as a weight", weight)
            weights[_one_hand(deck, cards)] = _checked_weight(float(weight), str(weight))
    if weights := {hand: weight for hand, weight in weights.items() if weight}:
        return weights
    raise InputError("the range is empty: expected a hand with a weight above 0")


def _hands(deck: Deck, text: str, word: str) -> list[int]:
    if text.lower() == "random":
        return list(map(mask_of, combinations(reversed(deck.ids), 2)))
    if len(spelt_in(text) or ()) == 2:
        return [_one_hand(deck, text)]
    shapes = _shapes(text.upper().replace("10", "T").replace("\u2013", "-"))
    if not shapes:
        examples = listed(["AhKh", "AK", "AKs", "AKo", "QQ+", "A2s+", "22-55", "JTs-76s", "random"])
        raise InputError(f"{quote(word)} is not a range: expected one like {examples}", token=word)
    if any(RANKS[rank] not in deck.ranks for shape in shapes for rank in shape[:2]):
        raise InputError(
            f"{quote(word)} has a rank that is not in the {deck.game} deck: "
            f"expected the ranks {deck.ranks}",
            token=word,
        )
    return [
        mask_of((4 * high + one, 4 * low + other))
        for high, low, suits in shapes
        for one, other in SUIT_PAIRS[suits]
        if high > low or one > other
    ]


def _shapes(text: str) -> list[Shape]:
    first, dash, last = text.partition("-")
    start = _shape(first if dash else first.removesuffix("+"))
    if not start:
        return []
    high, low, suits = start
    if dash:
        end = _shape(last)
    elif first.endswith("+"):
        end = (len(RANKS) - 1, len(RANKS) - 1, "") if high == low else (high, high - 1, suits)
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
    return high, low, match[3]


def _one_hand(deck: Deck, cards: Any) -> int:
    (ids,) = parse_cards(deck, cards)
    if len(ids) != 2:
        raise InputError(f"expected 2 cards in each hand of a range, found {len(ids)}")
    return mask_of(ids)


def _checked_weight(weight: float, word: str) -> float:
    if weight != 0 and not MIN_WEIGHT <= weight <= 1:
        raise _bad_weight(word)
    return weight


def _bad_weight(word: str) -> InputError:
    expected = f"expected 0, or a number from {MIN_WEIGHT:f} to 1"
    return InputError(f"{quote(word)} has a bad weight: {expected}", token=word)
