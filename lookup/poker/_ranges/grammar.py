"""Ranges as people and other tools write them: parts, groups and weights.

    range  = part*  |  1,326 numbers                    between any separators
    part   = atom ("!" atom)* [weight]                  a later weight holds within a wider part
    atom   = hands  |  "(" part* ")"                    or in square or curly brackets
           | number ["%"] "(" part* ")"  |  "[" number "]" part* "[/" number "]"
    weight = ":" number ["%"]  |  "@" number            the last is a per cent

`two_cards` and `four_cards` say what hands are, and `doubts` what is refused all the same.
"""

import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import chain, filterfalse
from math import isfinite
from numbers import Real
from typing import Any

from lookup._cards import Deck, mask_of
from lookup._cards.combinations import COMBINATIONS
from lookup._errors import InputError, quote, wrong_type
from lookup._support.words import CLOSING, OPENING, split_words
from lookup.poker._notation import card_counts, parse_cards, spelt_in, without_phrases
from lookup.poker._ranges.doubts import IN_A_WORD, check_text, check_weights
from lookup.poker._ranges.parts import (
    IS_NUMBER,
    MAX_KNOWN_HANDS,
    NUMBER,
    Part,
    Vocabulary,
    read_weight,
    split_weight,
)

EMPTY = "the range is empty: expected a hand with a weight above 0"
DEEPEST_GROUP = 50
MOST_HANDS = 4_000_000  # that the different parts of a range may name
TOO_LARGE = f"the parts of the range name over {MOST_HANDS:,} hands between them"
PART_COST = 50  # the work of handling a part, in hands
FEW_PARTS = 50

TOKEN = re.compile(rf"\[/?{NUMBER}\]|{NUMBER}%?\(|{IN_A_WORD}+|[{re.escape(OPENING + CLOSING)}!]")
MORE_THAN_A_LIST = re.compile(r"[^0-9A-Za-z,+:.-](?<!, )|:0,")
BARE_NUMBER = re.compile(r"(?<![^, ])([0-9])(?!\1)[0-9](?![^,])")
AROUND_COLON = re.compile(r"""["']?[ \t]?:[ \t]*""")
SPACED_DASH = re.compile("(?<=\\S)[ \t]+[-\u2013][ \t]+")
SOLVER_MARK = re.compile(r"\A\W*?#Range[0-9]#")
CLOSERS = dict(zip(OPENING, CLOSING, strict=True))


def read_parts(words: Vocabulary, text: str) -> list[Part]:
    """In the order in which their weights apply."""
    is_list = not MORE_THAN_A_LIST.search(text)
    if is_list:
        tokens = text.replace(",", " ").split()
    else:
        text = without_phrases(SOLVER_MARK.sub("", text))
        text = SPACED_DASH.sub("-", AROUND_COLON.sub(":", text))
        tokens = split_words(text)
    if len(tokens) == words.size and all(len(spelt_in(word) or ()) == 1 for word in tokens):
        return [Part([_one_hand(words.deck, words.size, tokens)])]
    if words.size == 2 and len(tokens) > 100 and all(map(IS_NUMBER, tokens)):
        return _read_numbers(words.deck, tokens)
    if is_list and words.size == 2:
        if BARE_NUMBER.search(text):
            check_text(text, words, set())
        parts = list(map(words.__getitem__, tokens))
    else:
        parser = _Parser(text, words)
        check_text(text, words, set(parser.last_closed))
        parts = parser.parts("", "", 0)
    parts = parts if words.size == 2 and len(parts) <= FEW_PARTS else _without_repeats(parts)
    return _checked(parts)


def _checked(parts: list[Part]) -> list[Part]:
    if len({part.weight for part in parts}) > 1:
        if sum(len(part.hands) for part in parts) > MOST_HANDS:
            raise InputError(TOO_LARGE)
        hands = list(chain.from_iterable([part.hands for part in parts]))
        if len(set(hands)) < len(hands):
            check_weights(parts)
    return parts


def merged(parts: Iterable[Mapping[Any, float]]) -> dict[Any, float]:
    weights: dict[Any, float] = {}
    for part in parts:
        weights |= part
    if not all(weights.values()):
        weights = {hand: weight for hand, weight in weights.items() if weight}
    if not weights:
        raise InputError(EMPTY)
    return weights


def read_mapping(words: Vocabulary, written: Mapping[Any, Any]) -> tuple[Any, Any]:
    """Arrays of its hands and their weights. A key is one hand, or the text of a range."""
    keys, values = list(written), list(written.values())
    if set(map(type, values)) != {float} or not (isfinite(sum(values)) and min(values) >= 0):
        values = list(map(_any_weight, values))
    with suppress(KeyError, TypeError):
        hands = list(map(words.by_cards.__getitem__, keys))
        if len(set(hands)) == len(hands):
            return array("Q", hands), array("d", values)
    parts, count = list[Part](), 0
    for key, weight in zip(keys, values, strict=True):
        if isinstance(key, str) and not all(card_counts(key)):
            own = read_parts(words, key)
        else:
            own = [Part([_hand_of_key(words, key)])]
        parts += [part.times(weight) for part in own]
        if (count := count + sum(len(part.hands) for part in own)) > MOST_HANDS:
            raise InputError(TOO_LARGE)
    return packed(_checked(parts))


def packed(parts: list[Part]) -> tuple[Any, Any]:
    hands, weights = array("Q"), array("d")
    for part in parts:
        hands += part.packed[0]
        weights += part.packed[1]
    return hands, weights


def _hand_of_key(words: Vocabulary, cards: Any) -> int:
    # Only text is remembered, since an id is equal to a float or a bool that is none.
    if type(cards) is str or (type(cards) is tuple and set(map(type, cards)) == {str}):
        hand = words.by_cards.get(cards) or _one_hand(words.deck, words.size, cards)
        if len(words.by_cards) < MAX_KNOWN_HANDS:
            words.by_cards[cards] = hand
        return hand
    return _one_hand(words.deck, words.size, cards)


def _without_repeats(parts: list[Part]) -> list[Part]:
    """Only a part's first mention, which places its hands, and its last, which may weigh them."""
    keys = [(id(part.hands), part.weight) for part in parts]
    last = {key: at for at, key in enumerate(keys)}
    first = {key: at for at, key in reversed(list(enumerate(keys)))}
    return [parts[at] for at in sorted({*first.values(), *last.values()})]


def _read_numbers(deck: Deck, words: list[str]) -> list[Part]:
    if len(words) != len(COMBINATIONS):
        raise InputError(f"expected 1,326 weights, one for each hand, found {len(words):,}")
    pairs = zip(COMBINATIONS, words, strict=True)
    parts = [Part((hand,), weight) for hand, word in pairs if (weight := read_weight(word, word))]
    if any(part.hands[0] & ~deck.mask for part in parts):
        raise InputError(f"a hand that is not in the {deck.game} deck has a weight above 0")
    return parts


class _Parser:
    def __init__(self, text: str, words: Vocabulary) -> None:
        self._words, self._tokens = words, TOKEN.findall(text)[::-1]  # the next is last
        self._hands_left = MOST_HANDS + PART_COST * len(self._tokens)
        self._seen: dict[int, Part] = {}
        self._differences: dict[tuple[int, int], tuple[Sequence[int], Part, Part]] = {}
        # For each number, how many tokens follow its last closing mark.
        self.last_closed: dict[str, int] = {}
        for at, token in enumerate(self._tokens):
            if token.startswith("[/"):
                self.last_closed.setdefault(token[2:-1], at)

    def parts(self, opening: str, end: str, depth: int) -> list[Part]:
        """Up to and with the bracket or mark `end`."""
        if depth > DEEPEST_GROUP:
            raise InputError(f"the range has groups nested over {DEEPEST_GROUP} deep")
        parts = []
        while self._next not in ("", end):
            parts += self._part(depth)
        if self._take() != end:
            raise InputError(f"{quote(opening)} is not closed by {quote(end)}", token=opening)
        return parts

    def _part(self, depth: int) -> list[Part]:
        parts, weight = self._atom(depth)
        while weight is None and self._next == "!":
            self._take()
            removed, weight = self._atom(depth)
            for other in _without_repeats(removed):
                parts = [self._without(part, other) for part in _without_repeats(parts)]
        return parts if weight is None else [part.times(weight) for part in parts]

    def _without(self, part: Part, other: Part) -> Part:
        key = id(part.hands), id(other.hands)
        self._spend(PART_COST)
        if key not in self._differences:
            self._spend(len(part.hands) + len(other.hands))
            left = list(filterfalse(set(other.hands).__contains__, part.hands))
            # The operands are kept, so that nothing else takes their ids.
            self._differences[key] = (
                left if len(left) < len(part.hands) else part.hands,
                part,
                other,
            )
        removed = f"({other.text})" if "!" in other.text else other.text
        return Part(self._differences[key][0], part.weight, f"{part.text}!{removed}"[:100])

    def _atom(self, depth: int) -> tuple[list[Part], float | None]:
        """A word or a group, and the weight that is written after it."""
        token = self._take()
        if token in ("", "!"):
            raise InputError("'!' needs hands on both sides", token="!")
        if token in tuple(CLOSING) or token.startswith("[/"):
            raise InputError(f"{quote(token)} closes no group", token=token)
        if token in CLOSERS:
            parts = self.parts(token, CLOSERS[token], depth + 1)
            return parts, split_weight(self._take())[1] if self._next[:1] in (":", "@") else None
        if token[-1] == "(":
            number, end = token[:-1], ")"
        elif token[0] == "[" and self.last_closed.get(token[1:-1], len(self._tokens)) < len(
            self._tokens
        ):
            number, end = token[1:-1] + "%", f"[/{token[1:]}"
        else:
            return self._word(token.strip("[]"))
        weight = read_weight(number, token)
        return [part.times(weight) for part in self.parts(token, end, depth + 1)], None

    def _word(self, word: str) -> tuple[list[Part], float | None]:
        part = self._words[word]
        if id(part.hands) not in self._seen:
            self._seen[id(part.hands)] = part
            self._spend(len(part.hands))
        if ":" in word or "@" in word:
            return [Part(part.hands, text=part.text)], part.weight
        return [part], None

    def _spend(self, hands: int) -> None:
        self._hands_left -= hands
        if self._hands_left < 0:
            raise InputError(TOO_LARGE)

    @property
    def _next(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def _take(self) -> str:
        return self._tokens.pop() if self._tokens else ""


def _one_hand(deck: Deck, size: int, cards: Any) -> int:
    (ids,) = parse_cards(deck, cards)
    if len(ids) != size:
        raise InputError(f"expected {size} cards in each hand of a range, found {len(ids)}")
    return mask_of(ids)


def _any_weight(given: Any) -> float:
    if type(given) is not int and (type(given) is bool or not isinstance(given, Real | Decimal)):
        raise wrong_type("a number as a weight", given)
    try:
        weight = float(given)
    except (OverflowError, ValueError):
        raise InputError("a weight is too large for a float") from None
    if given and not weight:
        raise InputError("a weight is too small for a float")
    if weight < 0 or not isfinite(weight):
        problem = f"{weight} is a bad weight: expected a finite number from 0 up"
        raise InputError(problem, token=str(weight))
    return weight
