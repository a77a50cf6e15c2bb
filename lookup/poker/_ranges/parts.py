"""One word of a range, such as "A5s-A2s:0.5" or "AAxx": the hands that it names, and its weight."""

from __future__ import annotations

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import accumulate, combinations, combinations_with_replacement, groupby, product
from math import comb
from typing import Any

from lookup._cards import CARD_BITS, RANKS, SUITS, Deck, ids_of, mask_of, names_of
from lookup._errors import InputError, ambiguous, listed, quote, refusal
from lookup._tables import read_starting_hands
from lookup.poker import _notation

HandClass = tuple[int, int, str]  # higher rank, lower rank, and "", "s", "o" or a suit for each

ACE = len(RANKS) - 1
ANY_RANK = -1  # as the lower rank
ANY_HAND = ("RANDOM", "*", "**")
EXAMPLES = ("AhKh", "AK", "AKs", "AKo", "QQ+", "A2s+", "22-55", "JTs-76s", "Ax", "10%", "random")
HAND_CLASS = re.compile(f"([{RANKS}])([{RANKS}X])([SO]?)|([{RANKS}])([CDHS])([{RANKS}])([CDHS])")
SHARE = r"([0-9]{1,3}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
PER_CENTS = re.compile(f"(?:{SHARE}%?[-\u2013])?{SHARE}%")
SUIT_PAIRS: dict[str, list[tuple[int, ...]]] = {
    "": list(product(range(4), repeat=2)),
    "s": [(suit, suit) for suit in range(4)],
    "o": [(one, other) for one in range(4) for other in range(4) if one != other],
    **{SUITS[one] + SUITS[other]: [(one, other)] for one in range(4) for other in range(4)},
}
NUMBER = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
IS_NUMBER = re.compile(f"{NUMBER}%?").fullmatch

Ranks = tuple[int, ...]  # falling
OmahaClass = tuple[Ranks, str]  # and how its suits fall

OMAHA_SIZE = 4
SLOT = f"[{RANKS}][CDHS]?|X"
PATTERN = re.compile(f"((?:{SLOT}){{4}}|[{RANKS}X]{{2,3}})(DS|SS|R|)")
SUITS_BY_SUFFIX = {(2, 2): "ds", (2, 1, 1): "ss", (1, 1, 1, 1): "r"}
SUFFIXES = ("ds", "ss", "r", "other")


def _holdem_hands(deck: Deck, text: str, word: str) -> Sequence[int]:
    """`text` is the part without its weight, and `word` the whole of it."""
    letters = _letters(text)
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
        kinds = _classes_in(letters, deck.ranks)
    if not kinds:
        raise refusal(word, f"is not a range: expected one like {listed(EXAMPLES)}")
    if any(RANKS[rank] not in deck.ranks for kind in kinds for rank in kind[:2]):
        expected = f"expected the ranks {deck.ranks}"
        raise refusal(word, f"has a rank that is not in the {deck.game} deck: {expected}")
    hands = dict.fromkeys(hand for kind in kinds for hand in hands_of(kind))
    _check_connectors(letters, deck.ranks, word, word[len(text) :])
    return list(hands)


def _check_connectors(letters: str, ranks: str, word: str, weight: str) -> None:
    """After connectors, some tools move the lower card, and solvers move both."""
    start = high, low, suits = _class_of(letters[:-1]) or (0, 0, "")
    if letters[-1] not in "+-" or high != low + 1 or low == ANY_RANK:
        return
    edge = RANKS.index(ranks[-1] if letters[-1] == "+" else ranks[0])
    one, both = (high, edge, suits), (edge + 1, edge, suits)
    if letters[-1] == "+":
        one, both = start, (edge, edge - 1, suits)
    if one != both:
        first, second = (
            quote("-".join(map(class_text, sorted({start, end}, reverse=True))) + weight)
            for end in (one, both)
        )
        problem = f"in {quote(word)}, the lower card may move, or both cards"
        raise ambiguous(problem, first, second, word)


def is_hands(text: str) -> bool:
    return len(_notation.spelt_in(text) or ()) == 2 or bool(_classes_in(_letters(text), RANKS))


@cache
def hands_of(kind: HandClass) -> tuple[int, ...]:
    high, low, suits = kind
    return tuple(
        mask_of((4 * high + one, 4 * low + other))
        for one, other in SUIT_PAIRS[suits]
        if high > low or one > other or len(suits) == 2
    )


def class_text(kind: HandClass) -> str:
    high, low, suits = kind
    if len(suits) == 2:
        return RANKS[high] + suits[0] + RANKS[low] + suits[1]
    return RANKS[high] + RANKS[low] + suits


def _letters(text: str) -> str:
    return text.translate(_notation.TO_LETTERS).upper().replace("10", "T").replace("\u2013", "-")


def _classes_in(text: str, ranks: str) -> list[HandClass]:
    """Of one shape, of a span, or of a shape and all above it (+) or below it (-)."""
    first, dash, last = text.partition("-")
    start = end = _class_of(first if dash else first.removesuffix("+"))
    if not start:
        return []
    high, low, suits = start
    if last:
        end = _class_of(last)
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


def _class_of(text: str) -> HandClass | None:
    match = HAND_CLASS.fullmatch(text)
    if not match or (match[3] and match[1] == match[2]) or (match[4] and text[:2] == text[2:]):
        return None
    if match[1]:
        low, high = sorted(map(RANKS.find, match.group(1, 2)))
        return high, low, match[3].lower()
    (low, other), (high, one) = sorted((RANKS.index(match[at]), match[at + 1]) for at in (4, 6))
    return high, low, (one + other).lower()


def _best_classes(deck: Deck, shares: list[Fraction], word: str) -> list[HandClass]:
    """Those that fit in the larger share of all hands, and not in the smaller."""
    if deck.game != "holdem" or deck.wild:
        raise refusal(word, "needs the order of hands, which is known only for plain hold'em")
    fewest, most = (share * comb(len(deck.ids), 2) for share in sorted(shares))
    pairs = read_starting_hands()
    best = [(max(a, b), min(a, b), "" if a == b else "s" if a > b else "o") for a, b in pairs]
    counts = accumulate(map(len, map(hands_of, best)))
    kinds = [kind for kind, count in zip(best, counts, strict=True) if fewest < count <= most]
    if not kinds or max(shares) > 1:
        raise refusal(word, "is not a share of hands: expected 0.46% (AA alone) to 100%")
    return kinds


def _holdem_parts(deck: Deck, left: set[int]) -> Iterator[str]:
    """The classes that lie within the hands. It leaves only the rest in `left`."""
    hands = set(left)
    if len(hands) == comb(len(deck.ids), 2):
        left.clear()
        yield "random"
    if len(left) < 4:
        return

    def runs(shapes: list[HandClass]) -> list[tuple[int, int, int]]:
        """Each is the higher card, and the highest and lowest of the other."""
        found = []
        for whole, group in groupby(shapes, lambda shape: hands.issuperset(hands_of(shape))):
            if whole:
                run = list(group)
                left.difference_update(*map(hands_of, run))
                found.append((run[0][0], run[0][1], run[-1][1]))
        return found

    ranks = range(ACE, -1, -1)
    for _, top, bottom in runs([(rank, rank, "") for rank in ranks]):
        yield _span((top, top, ""), (bottom, bottom, ""), reaches_top=top == ACE)
    rows = [[(high, low) for low in ranks[-high:]] for high in ranks[:-1]]
    suited, offsuit = (
        [run for row in rows for run in runs([(*pair, suits) for pair in row])] for suits in "so"
    )
    for high, top, bottom in suited + [run for run in offsuit if run not in suited]:
        kinds = "s" * ((high, top, bottom) in suited) + "o" * ((high, top, bottom) in offsuit)
        suits = "" if kinds == "so" else kinds
        yield _span((high, top, suits), (high, bottom, suits), reaches_top=top == high - 1)


def _span(top: HandClass, bottom: HandClass, reaches_top: bool) -> str:
    if top == bottom:
        return class_text(top)
    return f"{class_text(bottom)}+" if reaches_top else f"{class_text(top)}-{class_text(bottom)}"


def _omaha_hands(deck: Deck, text: str, word: str) -> Sequence[int]:
    """`text` is the part without its weight, and `word` the whole of it."""
    if len(_notation.spelt_in(text) or ()) == OMAHA_SIZE:
        return [mask_of(*_notation.parse_cards(deck, text))]
    letters = _letters(text).replace("*", "X")
    match = PATTERN.fullmatch("XXXX" if letters in ("RANDOM", "X") else letters)
    if not match:
        if letters[:2] in _notation.SPELLINGS:
            _notation.parse_cards(deck, text)  # a slip among cards is best named as such
        expected = "expected 4 cards or ranks, with x for any, and perhaps ds, ss or r"
        examples = "as in AhKhQdJd, AAxx, AhKhxx or AKQJds"
        raise refusal(word, f"is not an Omaha range: {expected}, {examples}")
    slots = [slot for slot in re.findall(SLOT, match[1]) if slot != "X"]
    known = mask_of(
        *_notation.parse_cards(deck, [slot.title() for slot in slots if len(slot) == 2])
    )
    named = tuple(sorted((RANKS.index(slot[0]) for slot in slots), reverse=True))
    hands = _fitting(named, match[2].lower(), known)
    if not hands:
        raise InputError(f"no hand fits {quote(word)}: a suit holds each rank once", token=word)
    return hands


@lru_cache(256)
def _fitting(named: Ranks, suffix: str, known: int) -> list[int]:
    """Remembered, so that the grammar can tell a repeat however it is spelt."""
    classes = _omaha_classes(named, suffix)
    return [hand for ranks, own in classes for hand in _hands(ranks)[own] if hand & known == known]


def _omaha_parts(hands: set[int]) -> Iterator[str]:
    """The widest patterns that lie within the hands. It leaves only the rest in `hands`."""
    touched = {tuple(card // 4 for card in ids_of(hand)[::-1]) for hand in hands}
    whole = {(r, s) for r in touched for s in SUFFIXES if hands.issuperset(_hands(r)[s])}
    for size in range(OMAHA_SIZE + 1):
        choices = {some for ranks, _ in whole for some in combinations(ranks, size)}
        for named, suffix in product(sorted(choices, reverse=True), ("", *SUFFIXES[:-1])):
            classes = _omaha_classes(named, suffix)
            fits = all((r, s) in whole or not _hands(r)[s] for r, s in classes)
            if fits and not hands.isdisjoint(own := _fitting.__wrapped__(named, suffix, 0)):
                hands.difference_update(own)
                yield "".join(RANKS[rank] for rank in named).ljust(OMAHA_SIZE, "x") + suffix


def _omaha_classes(named: Ranks, suffix: str) -> Iterator[OmahaClass]:
    for others in combinations_with_replacement(range(ACE, -1, -1), OMAHA_SIZE - len(named)):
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


def shortest_parts(deck: Deck, hands: set[int]) -> Iterator[str]:
    """Words that name just these hands: whole classes, and then each hand that is left."""
    is_omaha = next(iter(hands)).bit_count() == OMAHA_SIZE
    yield from _omaha_parts(hands) if is_omaha else _holdem_parts(deck, hands)
    for hand in sorted(hands, key=lambda each: ids_of(each)[::-1], reverse=True):
        yield "".join(names_of(hand))


class Part:
    """Some hands, as masks, with one weight. It never changes."""

    def __init__(self, hands: Sequence[int], weight: float = 1.0, text: str = "") -> None:
        """`text` names the hands, for a message."""
        self.hands, self.weight = hands, weight
        self.text = text or "".join(names_of(hands[0]))

    def times(self, factor: float) -> Part:
        return self if factor == 1 else Part(self.hands, self.weight * factor, self.text)

    @cached_property
    def packed(self) -> tuple[array[int], array[float]]:
        return array("Q", self.hands), array("d", [self.weight]) * len(self.hands)

    @cached_property
    def by_name(self) -> dict[tuple[str, ...], float]:
        return dict.fromkeys(map(names_of, self.hands), self.weight)


class Vocabulary:
    """The parts of one game's ranges, by word; and hands, as the keys of dicts spell them."""

    def __init__(self, deck: Deck, size: int) -> None:
        self.deck, self.size = deck, size
        self.part = lru_cache(2048 if size == 2 else 32)(self._part)  # one of Omaha takes megabytes
        self.spelt_hand = lru_cache(1 << 15)(self._spelt_hand)

    def _part(self, word: str) -> Part:
        text, weight = split_weight(word)
        if weight is not None and self.knows(text):
            return Part(self.part(text).hands, weight, text)
        try:
            named = _holdem_hands if self.size == 2 else _omaha_hands
            return Part(named(self.deck, text, word), text=text)
        except InputError as error:
            if not IS_NUMBER(text) or text.endswith("%"):
                raise
            raise InputError(f"{error}; a weight is written as in AA:0.5", token=word) from None

    def knows(self, word: str) -> bool:
        try:
            return bool(self.part(word))
        except InputError:
            return False

    def hand(self, cards: Any) -> int:
        (ids,) = _notation.parse_cards(self.deck, cards)
        return mask_of(_notation.check_count(ids, self.size, " in each hand of a range"))

    def _spelt_hand(self, key: Any) -> int:
        """0 unless it is one hand in text: an id equals a float or a bool that is none."""
        is_text = type(key) is str and all(_notation.card_counts(key))
        is_names = type(key) is tuple and set(map(type, key)) == {str}
        return self.hand(key) if is_text or is_names else 0


def split_weight(word: str) -> tuple[str, float | None]:
    if ":" in word:
        hands, _, number = word.partition(":")
        return hands, weight_of(number, word)
    hands, at, number = word.partition("@")
    weight = weight_of(number.removesuffix("%") + "%", word) if at else None
    if weight and weight <= 0.01 and not number.endswith("%"):
        problem = f"{quote(word)} may be a per cent, as in ProPokerTools, or a share of 1"
        raise ambiguous(problem, quote(f"{hands}:{number}%"), quote(f"{hands}:{number}"), word)
    return hands, weight


def weight_of(number: str, word: str) -> float:
    problem = "expected a number from 0 to 1, or a per cent such as 50%"
    if IS_NUMBER(number) and len(number) < 1000:
        digits, _, exponent = number.removesuffix("%").lower().partition("e")
        weight = float(f"{digits}e{int(exponent or 0) - 2 * number.endswith('%')}")
        if 0 < weight <= 1 or not digits.strip("0."):
            return weight
        problem = problem if weight else "it is too small for a float"
    elif ":" in word and number[:1].isalnum():
        problem += "; ProPokerTools' use of ':' for the hands that two parts share is not read"
    raise refusal(word, f"has a bad weight: {problem}")
