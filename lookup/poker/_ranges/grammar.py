"""Ranges as people and other tools write them: parts, groups and weights.

    range  = part*  |  1,326 numbers                    between any separators
    part   = atom ("!" atom)* [weight]                  a hand named twice has the later weight
    atom   = hands  |  "(" part* ")"                    or in square or curly brackets
           | number ["%"] "(" part* ")"  |  "[" number "]" part* "[/" number "]"
    weight = ":" number ["%"]  |  "@" number            the last is a per cent

`two_cards` and `four_cards` say what hands are.
"""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from math import isfinite
from numbers import Real
from typing import Any

from lookup._cards import Deck, mask_of
from lookup._cards.combinations import COMBINATIONS
from lookup._errors import InputError, quote, wrong_type
from lookup._support.words import CLOSING, OPENING, SEPARATORS, split_words
from lookup.poker._notation import parse_cards, spelt_in
from lookup.poker._ranges import four_cards, two_cards

Weights = dict[int, float]  # by hand, as a mask, in the order written

EMPTY = "the range is empty: expected a hand with a weight above 0"
DEEPEST_GROUP = 50
NUMBER = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
IS_NUMBER = re.compile(f"{NUMBER}%?").fullmatch
IN_A_WORD = rf"[^{re.escape(SEPARATORS)}\s!]"
TOKEN = re.compile(rf"\[/?{NUMBER}\]|{NUMBER}%?\(|{IN_A_WORD}+|[{re.escape(OPENING + CLOSING)}!]")
AROUND_COLON = re.compile(r"""["']?[ \t]?:[ \t]*""")
DECIMAL_COMMA = re.compile(rf"{IN_A_WORD}{{0,20}}:0,[0-9]+%?(?!{IN_A_WORD})")
SOLVER_MARK = re.compile(r"\A\W*?#Range[0-9]#")


def read_weights(
    deck: Deck, size: int, written: str | Mapping[Any, Any], notes: list[str]
) -> Weights:
    """What may surprise is added to `notes`."""
    if isinstance(written, str):
        weights = _read_text(deck, size, written, notes)
    else:
        weights = {
            _one_hand(deck, size, cards): _any_weight(each) for cards, each in written.items()
        }
    if weights := {hand: weight for hand, weight in weights.items() if weight}:
        return weights
    raise InputError(EMPTY)


def _read_text(deck: Deck, size: int, text: str, notes: list[str]) -> Weights:
    text = AROUND_COLON.sub(":", SOLVER_MARK.sub("", text))
    words = split_words(text)
    if len(words) == size and all(len(spelt_in(word) or ()) == 1 for word in words):
        text = "".join(words)
    elif size == 2 and len(words) > 100 and all(map(IS_NUMBER, words)):
        return _read_numbers(deck, words)
    if comma := ":0," in text and DECIMAL_COMMA.search(text):
        point = comma[0].replace(",", ".")
        raise InputError(
            f"{quote(comma[0])} may be one weight, or a weight of 0 and a hand: "
            f"write {quote(point)}, or put a space after the comma",
            token=comma[0],
        )
    hands_named = two_cards.hands_named if size == 2 else four_cards.hands_named
    return _Parser(text, lambda hands, word: hands_named(deck, hands, word, notes)).parts("", 0)


def _read_numbers(deck: Deck, words: list[str]) -> Weights:
    if len(words) != len(COMBINATIONS):
        raise InputError(f"expected 1,326 weights, one for each hand, found {len(words):,}")
    weights = {hand: _weight(word, word) for hand, word in zip(COMBINATIONS, words, strict=True)}
    if any(weight and hand & ~deck.mask for hand, weight in weights.items()):
        raise InputError(f"a hand that is not in the {deck.game} deck has a weight above 0")
    return weights


class _Parser:
    def __init__(self, text: str, hands_named: Callable[[str, str], list[int]]) -> None:
        self._text, self._hands_named = text, hands_named
        self._tokens = TOKEN.finditer(text)
        self._last_end, self._last = 0, ""
        self._next = next(self._tokens, None)

    def parts(self, end: str, depth: int) -> Weights:
        """Up to one of the brackets `end`, or the mark; the later weight of a hand stands."""
        if depth > DEEPEST_GROUP:
            raise InputError(f"the range has groups nested over {DEEPEST_GROUP} deep")
        weights: Weights = {}
        while self._next and not self._is_at(end):
            if self._next[0] in tuple(CLOSING):
                self._take()
            else:
                weights |= self._part(depth)
        return weights

    def _part(self, depth: int) -> Weights:
        weights, weight = self._atom(depth)
        while weight is None and self._is_at("!"):
            self._take()
            removed, weight = self._atom(depth)
            weights = {hand: own for hand, own in weights.items() if hand not in removed}
        return weights if weight is None else _scaled(weights, weight)

    def _atom(self, depth: int) -> tuple[Weights, float | None]:
        """A word or a group, and the weight that is written after it."""
        follows_a_word = self._next_touches() and self._last[-1:] not in f"{OPENING}{CLOSING}!"
        token = self._take()
        if token in ("", "!", *CLOSING) or token.startswith("[/"):
            problem = "closes no group" if token.startswith("[/") else "needs hands on both sides"
            shown = token if token.startswith("[/") else "!"
            raise InputError(f"{quote(shown)} {problem}", token=shown)
        close = f"[/{token[1:]}"
        if token[0] == "[" and token != "[" and self._text.find(close, self._last_end) >= 0:
            return _scaled(
                self._group(close, token, depth), _weight(token[1:-1] + "%", token)
            ), None
        if token[-1] == "(" and token != "(":
            return _scaled(self._group(")", token, depth), _weight(token[:-1], token)), None
        if token in tuple(OPENING):
            first = self._next[0] if self._next else ""
            if follows_a_word and IS_NUMBER(first) and self._is_alone_in_brackets():
                raise _weight_or_hands(first)
            weights = self.parts(CLOSING, depth + 1)
            self._take()
            if self._next and self._next[0][0] in ":@" and self._next_touches():
                return weights, _split_weight(self._take())[1]
            return weights, None

        word = token.strip("[]")
        precedes_a_word = self._next and self._next_touches() and self._next[0][0].isalnum()
        like_a_weight = (word != token or word.endswith("%")) and IS_NUMBER(word)
        if like_a_weight and (follows_a_word or precedes_a_word):
            raise _weight_or_hands(word)
        hands, weight = _split_weight(word)
        return dict.fromkeys(self._hands_named(hands, word), 1.0), weight

    def _group(self, end: str, opening: str, depth: int) -> Weights:
        weights = self.parts(end, depth + 1)
        if not self._take():
            raise InputError(f"{quote(opening)} is not closed by {quote(end)}", token=opening)
        return weights

    def _take(self) -> str:
        token, self._next = self._next, next(self._tokens, None)
        if token:
            self._last_end, self._last = token.end(), token[0]
        return token[0] if token else ""

    def _is_at(self, end: str) -> bool:
        return self._next is not None and self._next[0] in (
            tuple(end) if end == CLOSING else (end,)
        )

    def _next_touches(self) -> bool:
        """Whether nothing but spaces lies between the last token and the next."""
        return bool(self._next and not self._text[self._last_end : self._next.start()].strip(" \t"))

    def _is_alone_in_brackets(self) -> bool:
        after = self._text[self._next.end() : self._next.end() + 10] if self._next else ""
        return after.lstrip().startswith(tuple(CLOSING))


def _scaled(weights: Weights, factor: float) -> Weights:
    return weights if factor == 1 else {hand: own * factor for hand, own in weights.items()}


def _split_weight(word: str) -> tuple[str, float | None]:
    if ":" in word:
        hands, _, number = word.partition(":")
        return hands, _weight(number, word)
    hands, at, number = word.partition("@")
    return hands, _weight(number.removesuffix("%") + "%", word) if at else None


def _weight(number: str, word: str) -> float:
    problem = "expected a number from 0 to 1, or a per cent such as 50%"
    if IS_NUMBER(number) and len(number) < 1000:
        digits, _, exponent = number.removesuffix("%").lower().partition("e")
        weight = float(f"{digits}e{int(exponent or 0) - 2 * number.endswith('%')}")
        if 0 < weight <= 1 or not digits.strip("0."):
            return weight
        problem = problem if weight else "it is too small for a float"
    raise InputError(f"{quote(word)} has a bad weight: {problem}", token=word)


def _weight_or_hands(number: str) -> InputError:
    return InputError(
        f"{quote(number)} may be a weight, or more hands: write a weight as in "
        f"AA:{number.removesuffix('%')}%, or put a comma between the parts",
        token=number,
    )


def _one_hand(deck: Deck, size: int, cards: Any) -> int:
    (ids,) = parse_cards(deck, cards)
    if len(ids) != size:
        raise InputError(f"expected {size} cards in each hand of a range, found {len(ids)}")
    return mask_of(ids)


def _any_weight(given: Any) -> float:
    if isinstance(given, bool) or not isinstance(given, Real | Decimal):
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
