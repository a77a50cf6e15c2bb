"""The hands of two cards that a word names, such as "A5s-A2s" or "10%"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations, product
from math import comb
from typing import NamedTuple

from lookup._cards import RANKS, SUITS, Deck, mask_of
from lookup._tables.holdem import read_starting_hands
from lookup._wording import ambiguous, bad_token, quote, word_list
from lookup.poker import _notation


class HandClass(NamedTuple):
    """Hands such as AKs, by the places of their ranks in `RANKS`."""

    high: int
    low: int
    suits: str  # "" for any, "s" for suited, "o" for offsuit, or a suit for each card


ACE = len(RANKS) - 1
ANY_RANK = -1  # as the lower rank
ANY_HAND = ("RANDOM", "*", "**")
EXAMPLES = ("AhKh", "AK", "AKs", "AKo", "QQ+", "A2s+", "22-55", "JTs-76s", "Ax", "10%", "random")
CLASS_BY_RANKS = re.compile(f"([{RANKS}])([{RANKS}X])([SO]?)")
TWO_CARDS = re.compile(f"[{RANKS}][CDHS][{RANKS}][CDHS]")
SHARE = r"([0-9]{1,3}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
PER_CENTS = re.compile(f"(?:{SHARE}%?[-\u2013])?{SHARE}%")
# For each `HandClass.suits`, the suits that the higher and the lower card may have.
SUIT_PAIRS: dict[str, list[tuple[int, ...]]] = {
    "": list(product(range(4), repeat=2)),
    "s": [(suit, suit) for suit in range(4)],
    "o": [(one, other) for one in range(4) for other in range(4) if one != other],
    **{SUITS[one] + SUITS[other]: [(one, other)] for one in range(4) for other in range(4)},
}


def holdem_hands(deck: Deck, text: str, word: str) -> Sequence[int]:
    """The masks of the hands that `text` names. `word` is the same with its weight, for errors.

    Most spellings give `kinds`, a list of classes. A new one needs only to do the same.
    """
    letters = range_letters(text)
    if letters in ANY_HAND:
        return list(map(mask_of, combinations(reversed(deck.ids), 2)))
    if letters == "XX":
        problem = f"{quote(word)} may be any hand, or any suited hand as in ProPokerTools"
        raise ambiguous(problem, "'random'", "'2xs+'", word)
    if len(_notation.spelt_in(text) or ()) == 2:
        return [mask_of(*_notation.parse_cards(deck, text))]
    if shares := PER_CENTS.fullmatch(text):
        kinds = _best_classes(deck, [Fraction(each or 0) / 100 for each in shares.groups()], word)
    else:
        kinds = classes_in(letters, deck.ranks)
    if not kinds:
        raise bad_token(word, f"is not a range: expected one like {word_list(EXAMPLES)}")
    if any(RANKS[rank] not in deck.ranks for kind in kinds for rank in kind[:2]):
        expected = f"expected the ranks {deck.ranks}"
        raise bad_token(word, f"has a rank that is not in the {deck.game} deck: {expected}")
    hands = dict.fromkeys(hand for kind in kinds for hand in hands_of(kind))
    _check_connectors(letters, deck.ranks, word, word[len(text) :])
    return list(hands)


@cache
def hands_of(kind: HandClass) -> tuple[int, ...]:
    high, low, suits = kind
    return tuple(
        mask_of((4 * high + one, 4 * low + other))
        for one, other in SUIT_PAIRS[suits]
        # A pair would come twice, once in each order of its suits, unless the suits are named.
        if high > low or one > other or len(suits) == 2
    )


def class_text(kind: HandClass) -> str:
    high, low, suits = kind
    if len(suits) == 2:
        return RANKS[high] + suits[0] + RANKS[low] + suits[1]
    return RANKS[high] + RANKS[low] + suits


def range_letters(text: str) -> str:
    """The text as the patterns here expect it: in capitals, with T for 10, and plain dashes."""
    return text.translate(_notation.TO_LETTERS).upper().replace("10", "T").replace("\u2013", "-")


def classes_in(text: str, ranks: str) -> list[HandClass]:
    """The classes that text such as "AKS", "22-55", "QQ+" or "A5-" names. Other text has none."""
    first, dash, last = text.partition("-")
    start = _class_of(first if dash else first.removesuffix("+"))
    if not start:
        return []
    if last:
        end = _class_of(last)
    elif dash or first.endswith("+"):
        end = _open_end(start, ranks, is_falling=bool(dash))
    else:
        end = start
    if not end or end.suits != start.suits:
        return []
    return _classes_between(min(start, end), max(start, end), ranks)


def _open_end(start: HandClass, ranks: str, is_falling: bool) -> HandClass:
    """The class at which a span such as "QQ+" or "A5-" ends."""
    edge = RANKS.index(ranks[0] if is_falling else ranks[-1])
    if start.low == start.high:
        return HandClass(edge, edge, start.suits)
    if start.low == ANY_RANK:
        return HandClass(edge, ANY_RANK, start.suits)
    return HandClass(start.high, edge if is_falling else start.high - 1, start.suits)


def _classes_between(bottom: HandClass, top: HandClass, ranks: str) -> list[HandClass]:
    """Both ends and all between them, if they have the same gap or the same higher card."""
    suits = bottom.suits
    highs = range(bottom.high, top.high + 1)
    if bottom.low == top.low == ANY_RANK:
        others = [RANKS.index(rank) for rank in reversed(ranks)]
        pairs = [(one, other) for one in highs for other in others if one != other]
        return [HandClass(max(pair), min(pair), suits) for pair in pairs]
    if ANY_RANK in (bottom.low, top.low):
        return []
    gap = bottom.high - bottom.low
    if top.high - top.low == gap:
        return [HandClass(high, high - gap, suits) for high in highs]
    if top.high == bottom.high > top.low:
        return [HandClass(top.high, low, suits) for low in range(bottom.low, top.low + 1)]
    return []


def _class_of(text: str) -> HandClass | None:
    """Of text in capitals, such as "AKS", "AX" or "AHKD"."""
    if match := CLASS_BY_RANKS.fullmatch(text):
        first, second, suits = match.groups()
        if first == second and suits:
            return None
        low, high = sorted([RANKS.find(first), RANKS.find(second)])  # X is not found: ANY_RANK
        return HandClass(high, low, suits.lower())
    if not TWO_CARDS.fullmatch(text) or text[:2] == text[2:]:
        return None
    cards = [(RANKS.index(card[0]), card[1].lower()) for card in (text[:2], text[2:])]
    (low, low_suit), (high, high_suit) = sorted(cards)
    return HandClass(high, low, high_suit + low_suit)


def _check_connectors(letters: str, ranks: str, word: str, weight: str) -> None:
    """Refuse an open span from *connectors*, which are neighbouring ranks.

    For some tools "76s+" raises only the lower card, and so is just 76s. Solvers raise both cards,
    up to AKs. `weight` is the text of the word's weight, which the advice repeats.
    """
    start = _class_of(letters[:-1])
    sign = letters[-1]
    if not start or sign not in "+-" or start.high != start.low + 1 or start.low == ANY_RANK:
        return
    if sign == "+":
        top = RANKS.index(ranks[-1])
        if_lower_moves = start
        if_both_move = HandClass(top, top - 1, start.suits)
    else:
        bottom = RANKS.index(ranks[0])
        if_lower_moves = HandClass(start.high, bottom, start.suits)
        if_both_move = HandClass(bottom + 1, bottom, start.suits)

    def span_to(end: HandClass) -> str:
        return quote("-".join(map(class_text, sorted({start, end}, reverse=True))) + weight)

    if if_lower_moves != if_both_move:
        problem = f"in {quote(word)}, the lower card may move, or both cards"
        raise ambiguous(problem, span_to(if_lower_moves), span_to(if_both_move), word)


def _starting_class(first: int, second: int) -> HandClass:
    """The table of starting hands puts the higher rank first for a suited hand."""
    if first == second:
        return HandClass(first, second, "")
    if first > second:
        return HandClass(first, second, "s")
    return HandClass(second, first, "o")


def _best_classes(deck: Deck, shares: list[Fraction], word: str) -> list[HandClass]:
    """The classes of "5%-10%": within the best 10% of all hands, but not within the best 5%."""
    if deck.game != "holdem" or deck.wild:
        raise bad_token(word, "needs the order of hands, which is known only for plain hold'em")
    fewest, most = (share * comb(len(deck.ids), 2) for share in sorted(shares))
    best = [_starting_class(*ranks) for ranks in read_starting_hands()]
    counts = accumulate(map(len, map(hands_of, best)))
    kinds = [kind for kind, count in zip(best, counts, strict=True) if fewest < count <= most]
    if not kinds or max(shares) > 1:
        raise bad_token(word, "is not a share of hands: expected 0.46% (AA alone) to 100%")
    return kinds
